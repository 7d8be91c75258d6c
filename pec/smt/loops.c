#include "pec/smt/loops.h"

#include "pec/language/effects.h"
#include "pec/smt/encoder.h"

/* Looks in `test` for a comparison that must hold to go on, and whose gap every round narrows. */
static bool gap_narrows(const Encoder *encoder, const Expr *test, const SymbolicState *start,
                        const SymbolicState *end)
{
    if (test->kind == EXPR_AND)
        return gap_narrows(encoder, test->operands[0], start, end) ||
               gap_narrows(encoder, test->operands[1], start, end);
    if (test->kind < EXPR_LESS || test->kind > EXPR_GREATER_EQUAL)
        return false;

    Smt *smt = encoder->smt;
    size_t larger = test->kind == EXPR_LESS || test->kind == EXPR_LESS_EQUAL ? 1 : 0;
    const Expr *gap =
        expr_binary(smt->arena, EXPR_SUBTRACT, test->operands[larger], test->operands[1 - larger]);
    Z3_ast narrower =
        Z3_mk_lt(smt->z3, encode_value(encoder, end, gap), encode_value(encoder, start, gap));
    return smt_implies(smt, end->known, narrower, NULL);
}

static SymbolicState after_one_round(const Encoder *encoder, const SymbolicState *start,
                                     const Stmt *loop)
{
    SymbolicState end = encoder_copy(encoder, start);
    encode_assumption(encoder, &end, loop->value, true);
    encode_code(encoder, &end, loop->body);
    return end;
}

bool code_terminates(Smt *smt, const Symbols *symbols, Statements code)
{
    Encoder encoder = {.smt = smt, .symbols = symbols};
    StmtList statements = {0};
    code_list_statements(smt->arena, code, &statements);
    for (size_t i = 0; i < statements.count; i++) {
        const Stmt *loop = statements.items[i];
        if (loop->kind != STMT_WHILE)
            continue;
        SymbolicState start = encoder_state(&encoder, "start");
        SymbolicState end = after_one_round(&encoder, &start, loop);
        if (!gap_narrows(&encoder, loop->value, &start, &end))
            return false;
    }
    return true;
}

static Z3_ast array_contents(Smt *smt, const Execution *execution, const Symbol *array)
{
    Z3_ast contents = Z3_mk_const_array(smt->z3, smt->integers, smt_number(smt, 0));
    for (size_t i = 0; i < execution->elements.count; i++) {
        Cell cell = execution->elements.items[i];
        if (cell.symbol == array)
            contents = Z3_mk_store(smt->z3, contents, smt_number(smt, cell.index),
                                   smt_number(smt, cell.value));
    }
    return contents;
}

/* By symbol number: what the loop's test reads, and all that those values depend on. */
static const bool *steering_places(Arena *arena, const Execution *execution)
{
    const Stmt *loop = execution->loop;
    bool *steers = effects_of(arena, execution->symbols, loop->value, (Statements){0}).reads;
    StmtList statements = {0};
    code_list_statements(arena, loop->body, &statements);
    for (size_t pass = 0; pass < statements.count; pass++) {
        for (size_t i = 0; i < statements.count; i++) {
            const Stmt *stmt = statements.items[i];
            if (stmt->kind != STMT_ASSIGN || steers[stmt->target->symbol->number]) {
                effects_mark_reads(stmt->target, steers);
                effects_mark_reads(stmt->value, steers);
            }
        }
    }
    return steers;
}

/* Things that are true where the execution stopped, said of `state`. Z3 can lose itself in
 * remainders and long arrays, so what cannot affect the test is left out. */
static Terms describe_stop(const Encoder *encoder, const Execution *execution,
                           const SymbolicState *state)
{
    Smt *smt = encoder->smt;
    const bool *steers = steering_places(smt->arena, execution);
    Terms facts = {0};
    ARRAY_PUSH(smt->arena, &facts, encode_test(encoder, state, execution->loop->value));
    for (size_t i = 0; i < execution->symbols->count; i++) {
        const Symbol *symbol = execution->symbols->items[i];
        Z3_ast cell = state->cells[i];
        if (!steers[i])
            continue;
        if (symbol->kind == SYMBOL_ARRAY) {
            Z3_ast contents = array_contents(smt, execution, symbol);
            ARRAY_PUSH(smt->arena, &facts, smt_equal(smt, cell, contents));
        } else if (symbol->kind == SYMBOL_VAR) {
            int64_t value = execution->scalars[i];
            ARRAY_PUSH(smt->arena, &facts, Z3_mk_ge(smt->z3, cell, smt_number(smt, value)));
            ARRAY_PUSH(smt->arena, &facts, Z3_mk_le(smt->z3, cell, smt_number(smt, value)));
            if (execution->loop->value->kind == EXPR_NOT_EQUAL)
                ARRAY_PUSH(smt->arena, &facts, smt_has_remainder(smt, cell, 2, value % 2 != 0));
        }
    }
    return facts;
}

/* Drops facts until a round of the loop keeps all that remain. If its test is among them, the
 * loop can never be left. */
bool execution_never_ends(Smt *smt, const Execution *execution)
{
    Encoder encoder = {.smt = smt, .symbols = execution->symbols, .stays_linear = true};
    SymbolicState start = encoder_state(&encoder, "start");
    SymbolicState end = after_one_round(&encoder, &start, execution->loop);
    Terms assumed = describe_stop(&encoder, execution, &start);
    Terms kept = describe_stop(&encoder, execution, &end);

    for (bool dropped = true; dropped;) {
        Z3_ast premise = smt_and(smt, smt_all(smt, &assumed), end.known);
        dropped = false;
        for (size_t i = 0; i < kept.count; i++) {
            if (kept.items[i] == NULL || smt_implies(smt, premise, kept.items[i], NULL))
                continue;
            if (i == 0)
                return false;
            assumed.items[i] = smt_truth(smt, true);
            kept.items[i] = NULL;
            dropped = true;
        }
    }
    return true;
}
