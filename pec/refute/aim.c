#include "pec/refute/aim.h"

#include "pec/smt/encoder.h"

enum {
    FOLLOWED_STATEMENT_LIMIT = 400,
    MOST_ROUNDS = 4,
};

static size_t unrolled_size(Statements code, size_t rounds)
{
    size_t size = code.count;
    for (size_t i = 0; i < code.count && size <= FOLLOWED_STATEMENT_LIMIT; i++) {
        const Stmt *stmt = &code.items[i];
        size += unrolled_size(stmt->body, rounds) * (stmt->kind == STMT_WHILE ? rounds : 1) +
                unrolled_size(stmt->otherwise, rounds);
    }
    return size;
}

static Z3_ast sides_disagree(Encoder *encoder, const Bindings *bindings, const SymbolicState *start)
{
    Smt *smt = encoder->smt;
    SymbolicState ends[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Statements code =
            instantiate_code(smt->arena, bindings, bindings->rule->sides[side], PASS_BY_VALUE);
        encoder->rounds = MOST_ROUNDS;
        while (encoder->rounds > 1 &&
               unrolled_size(code, encoder->rounds) > FOLLOWED_STATEMENT_LIMIT)
            encoder->rounds--;
        ends[side] = encoder_copy(encoder, start);
        encode_code(encoder, &ends[side], code);
    }

    SymbolList outputs = trial_outputs(smt->arena, bindings);
    Z3_ast same = smt_truth(smt, true);
    for (size_t i = 0; i < outputs.count; i++) {
        size_t cell = outputs.items[i]->number;
        same = smt_and(smt, same, smt_equal(smt, ends[0].cells[cell], ends[1].cells[cell]));
    }
    return smt_and(smt, smt_and(smt, ends[0].known, ends[1].known), smt_not(smt, same));
}

static bool read_start(const Encoder *encoder, const SymbolicState *start, Cells *cells)
{
    Smt *smt = encoder->smt;
    *cells = (Cells){0};
    for (size_t i = 0; i < encoder->symbols->count; i++) {
        Cell cell = {.symbol = encoder->symbols->items[i]};
        if (cell.symbol->kind != SYMBOL_VAR)
            continue;
        if (!smt_model_number(smt, start->cells[i], &cell.value))
            return false;
        ARRAY_PUSH(smt->arena, cells, cell);
    }
    for (size_t i = 0; i < encoder->accesses->count; i++) {
        ArrayAccess access = encoder->accesses->items[i];
        Cell cell = {.symbol = access.array};
        Z3_ast element = Z3_mk_select(smt->z3, start->cells[access.array->number], access.index);
        if (smt_model_number(smt, access.index, &cell.index) &&
            smt_model_number(smt, element, &cell.value))
            ARRAY_PUSH(smt->arena, cells, cell);
    }
    return true;
}

/* A const, or an expr that is just a number, becomes an unknown. */
static bool is_open(const Binding *binding)
{
    const Expr *expr = binding->expr;
    return expr != NULL && (expr->kind == EXPR_NUMBER || expr->kind == EXPR_NEGATE);
}

bool trial_aim(Smt *smt, const World *world, RuleTrial *trial)
{
    const Rule *rule = world->rule;
    Bindings open = bindings_copy(smt->arena, &trial->bindings);
    for (size_t i = 0; i < rule->symbols->count; i++) {
        if (is_open(&trial->bindings.items[i]))
            open.items[i].expr = expr_name(smt->arena, world->namesakes[i]);
    }

    ArrayAccesses accesses = {0};
    Encoder encoder = {.smt = smt, .symbols = world->symbols, .accesses = &accesses};
    SymbolicState start = encoder_state(&encoder, "start");
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == CONDITION_ENTRY)
            encode_assumption(&encoder, &start,
                              instantiate_expr(smt->arena, &open, condition->test), true);
    }
    if (smt_find_model(smt, sides_disagree(&encoder, &open, &start)) != MODEL_FOUND)
        return false;

    for (size_t i = 0; i < rule->symbols->count; i++) {
        int64_t value = 0;
        if (is_open(&trial->bindings.items[i]) &&
            smt_model_number(smt, start.cells[world->namesakes[i]->number], &value))
            trial->bindings.items[i].expr = expr_number(smt->arena, value);
    }
    return read_start(&encoder, &start, &trial->start);
}
