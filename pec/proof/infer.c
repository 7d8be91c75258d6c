/* infer.c: first invariants, by elimination. Every pair starts with the same candidates, made from
 * the rule's own expressions, and loses each one that some move may falsify. */
#include "pec/proof/assumptions.h"
#include "pec/proof/invariants.h"

enum {
    VALUE_LIMIT = 16, /* for each side: candidates grow with its square */
    LONGEST_STRIDE = 8,
};

typedef struct {
    const Product *product;
    Smt *smt;
    Terms candidates;
    Terms values;   /* integers that the code names or computes, on both sides */
    Terms counters; /* the variables among them that some loop steps */
    Terms offsets;  /* by which counters might differ, as a sum or as a factor */
} Inference;

static void propose(Inference *inference, Z3_ast candidate)
{
    terms_add_once(inference->smt, &inference->candidates, candidate);
}

static bool is_arithmetic(const Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        return expr->symbol->kind != SYMBOL_STMT;
    return expr->kind < EXPR_LESS && expr->kind != EXPR_NOT;
}

static void gather_values(Inference *inference, Side side)
{
    const Encoder *encoder = inference->product->encoder;
    const SymbolicState *state = &inference->product->sides[side].state;
    ExprList nodes = {0};
    code_list_nodes(inference->smt->arena, encoder->rule->sides[side], &nodes);
    size_t limit = inference->values.count + VALUE_LIMIT;
    for (size_t i = 0; i < nodes.count && inference->values.count < limit; i++) {
        const Expr *node = nodes.items[i];
        if (!is_arithmetic(node))
            continue;
        Z3_ast value = encode_value(encoder, state, node);
        terms_add_once(inference->smt, &inference->values, value);
        if (node->kind == EXPR_NUMBER ||
            (node->kind == EXPR_NAME && node->symbol->kind == SYMBOL_CONST))
            terms_add_once(inference->smt, &inference->offsets, value);
    }
}

/* How far one round moves the variable, if its body steps it by numbers alone. */
static int64_t stride_of(const Stmt *loop, const Expr *variable)
{
    int64_t stride = 0;
    for (size_t i = 0; i < loop->body.count; i++) {
        const Stmt *stmt = &loop->body.items[i];
        if (expr_equal(stmt->target, variable) && stmt->value->operand_count == 2 &&
            stmt->value->operands[1]->number <= LONGEST_STRIDE)
            stride += stmt->value->operands[1]->number;
    }
    return stride;
}

static void gather_counters(Inference *inference, const Stmt *loop, const SymbolicState *state)
{
    Smt *smt = inference->smt;
    for (size_t i = 0; i < loop->body.count; i++) {
        const Expr *target = loop->body.items[i].target;
        if (target == NULL || target->symbol->kind != SYMBOL_VAR)
            continue;
        Z3_ast counter = state->cells[target->symbol->number];
        terms_add_once(smt, &inference->counters, counter);
        int64_t stride = stride_of(loop, target);
        for (int64_t rest = 0; stride > 1 && stride <= LONGEST_STRIDE && rest < stride; rest++)
            propose(inference, smt_has_remainder(smt, counter, stride, rest));
    }
}

static void propose_from_statements(Inference *inference, Side side)
{
    const Encoder *encoder = inference->product->encoder;
    const SymbolicState *state = &inference->product->sides[side].state;
    StmtList statements = {0};
    code_list_statements(inference->smt->arena, encoder->rule->sides[side], &statements);
    for (size_t i = 0; i < statements.count; i++) {
        const Stmt *stmt = statements.items[i];
        if (stmt->kind == STMT_WHILE)
            gather_counters(inference, stmt, state);
        if (stmt->kind != STMT_WHILE && stmt->kind != STMT_IF)
            continue;
        Z3_ast test = encode_test(encoder, state, stmt->value);
        propose(inference, test);
        propose(inference, smt_not(inference->smt, test));
    }
    Terms facts = entry_facts(encoder, state);
    for (size_t i = 0; i < facts.count; i++)
        propose(inference, facts.items[i]);
}

static void propose_for_counter(Inference *inference, Z3_ast counter)
{
    Smt *smt = inference->smt;
    for (size_t i = 0; i < inference->values.count; i++) {
        Z3_ast value = inference->values.items[i];
        if (value == counter)
            continue;
        propose(inference, Z3_mk_le(smt->z3, counter, value));
        propose(inference, Z3_mk_ge(smt->z3, counter, value));
    }
    for (size_t i = 0; i < inference->counters.count; i++) {
        Z3_ast other = inference->counters.items[i];
        for (size_t j = 0; other != counter && j < inference->offsets.count; j++) {
            Z3_ast offset = inference->offsets.items[j];
            propose(inference, smt_equal(smt, counter, smt_add(smt, other, offset)));
            if (Z3_is_numeral_ast(smt->z3, offset))
                propose(inference, smt_equal(smt, counter, smt_multiply(smt, offset, other)));
        }
    }
}

/* An array that agrees but for one element, which the other side holds in a variable. */
static void propose_for_elements(Inference *inference, Side side)
{
    const Product *product = inference->product;
    Smt *smt = inference->smt;
    const SymbolicState *state = &product->sides[side].state;
    const SymbolicState *other = &product->sides[1 - side].state;
    StmtList statements = {0};
    code_list_statements(smt->arena, product->encoder->rule->sides[side], &statements);
    for (size_t i = 0; i < statements.count; i++) {
        const Stmt *stmt = statements.items[i];
        if (stmt->kind != STMT_ASSIGN || stmt->target->symbol->kind != SYMBOL_ARRAY)
            continue;
        SymbolicState stored = encoder_copy(product->encoder, state);
        encode_code(product->encoder, &stored, (Statements){stmt, 1});
        size_t array = stmt->target->symbol->number;
        propose(inference, smt_equal(smt, stored.cells[array], other->cells[array]));
    }
}

/* The plainest come first, since later ones that they imply are left out of the proof. */
static Terms list_candidates(const Product *product)
{
    Inference inference = {.product = product, .smt = product->encoder->smt};
    propose(&inference, smt_truth(inference.smt, false));
    for (size_t i = 0; i < encoder_cell_count(product->encoder); i++) {
        Z3_ast agreement = product_agreement(product, i);
        if (agreement != NULL)
            propose(&inference, agreement);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        gather_values(&inference, side);
        propose_from_statements(&inference, side);
        propose_for_elements(&inference, side);
    }
    const Terms *values = &inference.values;
    for (size_t i = 0; i < values->count; i++) {
        for (size_t j = 0; j < i; j++)
            propose(&inference, smt_equal(inference.smt, values->items[j], values->items[i]));
    }
    for (size_t i = 0; i < inference.counters.count && i < VALUE_LIMIT; i++)
        propose_for_counter(&inference, inference.counters.items[i]);
    return inference.candidates;
}

/* Drops the facts that may not hold after the move, and says whether there were any. One
 * counter-model usually rules out many; with none to go by, each is tried alone. */
static bool weaken(const Product *product, Z3_ast premise, const JointMove *move, Terms *facts)
{
    Smt *smt = product->encoder->smt;
    size_t count_at_first = facts->count;
    while (!product_exhausted(product)) {
        Z3_ast goal = product_precondition(product, move, smt_all(smt, facts));
        ModelSearch search = smt_find_model(smt, smt_and(smt, premise, smt_not(smt, goal)));
        if (search == MODEL_IMPOSSIBLE)
            break;

        Terms kept = {0};
        for (size_t i = 0; i < facts->count && !product_exhausted(product); i++) {
            Z3_ast needed = product_precondition(product, move, facts->items[i]);
            if (search == MODEL_FOUND ? !smt_model_denies(smt, needed)
                                      : smt_implies(smt, premise, needed, NULL))
                ARRAY_PUSH(smt->arena, &kept, facts->items[i]);
        }
        if (kept.count == facts->count)
            break;
        *facts = kept;
    }
    return facts->count < count_at_first;
}

static Terms without_redundancy(Smt *smt, const Terms *facts)
{
    Terms needed = {0};
    for (size_t i = 0; i < facts->count; i++) {
        if (facts->items[i] == smt_truth(smt, false))
            return (Terms){.items = &facts->items[i], .count = 1};
        if (!smt_implies(smt, smt_all(smt, &needed), facts->items[i], NULL))
            ARRAY_PUSH(smt->arena, &needed, facts->items[i]);
    }
    return needed;
}

/* Marks the pairs that it weakens as `changed`. */
static void follow_moves(const Product *product, size_t pair, Terms *invariants, bool *changed)
{
    Smt *smt = product->encoder->smt;
    Z3_ast invariant = smt_all(smt, &invariants[pair]);
    Moves moves = product_moves(product, pair);
    for (size_t i = 0; i < moves.count; i++) {
        const JointMove *move = &moves.items[i];
        size_t target = move->target;
        if (target != product_exit_pair(product) && product_in_step(product, target) &&
            weaken(product, smt_and(smt, invariant, move->condition), move, &invariants[target]))
            changed[target] = true;
    }
}

Terms *invariants_infer(const Product *product)
{
    Smt *smt = product->encoder->smt;
    size_t pair_count = product_pair_count(product);
    Terms candidates = list_candidates(product);
    Terms *invariants = ARENA_NEW(smt->arena, Terms, pair_count);
    for (size_t pair = 0; pair < pair_count; pair++)
        invariants[pair] = pair == ENTRY_PAIR ? product_entry_facts(product) : candidates;

    bool *changed = ARENA_NEW(smt->arena, bool, pair_count);
    changed[ENTRY_PAIR] = true;
    for (size_t pair = 0; pair < pair_count && !product_exhausted(product);) {
        if (!changed[pair]) {
            pair++;
            continue;
        }
        changed[pair] = false;
        follow_moves(product, pair, invariants, changed);
        pair = 0;
    }
    for (size_t pair = 0; pair < pair_count && !product_exhausted(product); pair++)
        invariants[pair] = without_redundancy(smt, &invariants[pair]);
    return invariants;
}
