/* Damages the library's rules at random. Whatever the prover still accepts must survive being run.
 * MUTANTS_PER_RULE in the environment asks for a longer run, as `make bench-prove` does. */
#include <stdlib.h>

#include "base/random.h"
#include "base/text.h"
#include "pec/language/print.h"
#include "pec/proof/proof.h"
#include "pec/refute/search.h"
#include "tests/support/rule_files.h"

typedef struct {
    Arena *arena;
    Random *random;
    const Rule *rule;
    size_t countdown; /* to the expression or statement that is to change */
} Mutator;

static const Symbol *any_like(const Mutator *mutator, const Symbol *symbol)
{
    const Symbols *symbols = mutator->rule->symbols;
    for (;;) {
        const Symbol *other = symbols->items[random_below(mutator->random, symbols->count)];
        if (other->kind == symbol->kind && other->arity == symbol->arity)
            return other;
    }
}

/* Changes a comparison or a name, or shifts a value by one. */
static const Expr *mutate_expr(void *context, const Expr *expr)
{
    Mutator *mutator = context;
    if (mutator->countdown-- != 0)
        return NULL;
    Expr changed = *expr;
    if (expr->kind >= EXPR_LESS && expr->kind <= EXPR_NOT_EQUAL) {
        changed.kind = EXPR_LESS + random_below(mutator->random, EXPR_NOT_EQUAL - EXPR_LESS + 1);
    } else if (expr->kind == EXPR_NAME && expr->symbol->kind != SYMBOL_INDEX &&
               random_chance(mutator->random, 0.3)) {
        changed.symbol = any_like(mutator, expr->symbol);
    } else {
        ExprKind sign = random_chance(mutator->random, 0.5) ? EXPR_ADD : EXPR_SUBTRACT;
        return expr_binary(mutator->arena, sign, expr, expr_number(mutator->arena, 1));
    }
    return expr_with_operands(mutator->arena, &changed, expr->operands);
}

/* Swaps a statement with the next, or if it is the last, drops or doubles it. */
static Statements mutate_statement(Mutator *mutator, Statements code)
{
    Stmt *copies = arena_copy(mutator->arena, code.items, code.count, sizeof *copies);
    for (size_t i = 0; i < code.count; i++) {
        if (mutator->countdown-- == 0) {
            bool swaps = i + 1 < code.count;
            Stmt pair[] = {copies[swaps ? i + 1 : i], copies[i]};
            size_t kept = swaps || random_chance(mutator->random, 0.5) ? 2 : 0;
            return code_splice(mutator->arena, code, i, swaps ? i + 2 : i + 1,
                               (Statements){pair, kept});
        }
        copies[i].body = mutate_statement(mutator, copies[i].body);
        copies[i].otherwise = mutate_statement(mutator, copies[i].otherwise);
    }
    return (Statements){copies, code.count};
}

static void mutate_condition(Mutator *mutator, Rule *rule)
{
    Condition *conditions = arena_copy(mutator->arena, rule->conditions.items,
                                       rule->conditions.count, sizeof *conditions);
    Condition *chosen = &conditions[random_below(mutator->random, rule->conditions.count)];
    rule->conditions.items = conditions;
    bool keeps = random_chance(mutator->random, 0.5);
    if (keeps && chosen->test != NULL) {
        ExprList nodes = {0};
        expr_list_nodes(mutator->arena, chosen->test, &nodes);
        mutator->countdown = random_below(mutator->random, nodes.count);
        chosen->test = expr_replace(mutator->arena, chosen->test, mutate_expr, mutator);
    } else if (keeps && chosen->kind == CONDITION_NOUSE && chosen->subject->kind == SYMBOL_STMT) {
        chosen->kind = CONDITION_NOMOD;
    } else {
        *chosen = conditions[--rule->conditions.count];
    }
}

/* The same change to both sides often leaves a sound rule, which the prover has not seen. */
static void mutate(Mutator *mutator, Rule *rule)
{
    if (rule->conditions.count > 0 && random_chance(mutator->random, 0.35)) {
        mutate_condition(mutator, rule);
        return;
    }
    size_t sides = 1 + random_below(mutator->random, 3);
    bool moves_statement = random_chance(mutator->random, 0.4);
    StmtList statements = {0};
    code_list_statements(mutator->arena, rule->sides[sides == 2], &statements);
    size_t place = random_below(mutator->random, (moves_statement ? 1 : 2) * statements.count + 1);
    Random choices = {random_next(mutator->random)};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Random same_choices = choices;
        Mutator of_side = {mutator->arena, &same_choices, rule, place};
        if (((sides >> side) & 1) == 0)
            continue;
        rule->sides[side] = moves_statement ? mutate_statement(&of_side, rule->sides[side])
                                            : code_replace(mutator->arena, rule->sides[side],
                                                           mutate_expr, &of_side);
    }
}

static const char *mutant_text(Arena *arena, const Rule *rule)
{
    const char *text = arena_format(arena, "%s: before %s after %s where", rule->name,
                                    code_text(arena, rule->sides[SIDE_BEFORE]),
                                    code_text(arena, rule->sides[SIDE_AFTER]));
    for (size_t i = 0; i < rule->conditions.count; i++)
        text =
            arena_format(arena, "%s %s;", text, condition_text(arena, &rule->conditions.items[i]));
    return text;
}

typedef struct {
    size_t proved;
    size_t refuted;
    size_t inapplicable;
    size_t neither;
    size_t agreements; /* runs of proved mutants in which both sides ended alike */
} Tally;

static void judge_mutant(const Rule *mutant, const char *text, Tally *tally)
{
    Arena arena = {0};
    Smt smt = smt_open(&arena, 600);
    Referee referee = {.smt = &smt};
    Proof proof = proof_search(&smt, mutant, (ProofRequest){.effort = PROOF_THOROUGH});
    RefutationPlan plan = {.seed = 7, .random_trials = 3000, .aimed_trials = 3};
    bool refuted = counterexample_search(&referee, mutant, plan) != NULL;
    smt_close(&smt);
    arena_free(&arena);

    if (refuted && proof.status != PROOF_NOT_FOUND)
        FAIL("accepted, yet its sides disagree: %s", text);
    if (!refuted && proof.status == PROOF_NOT_FOUND)
        print_message("neither proved nor refuted: %s\n", text);
    tally->proved += proof.status == PROOF_FOUND;
    tally->agreements += proof.status == PROOF_FOUND ? referee.agreements : 0;
    tally->inapplicable += proof.status == PROOF_VACUOUS;
    tally->refuted += refuted;
    tally->neither += !refuted && proof.status == PROOF_NOT_FOUND;
}

static void test_proved_mutants_never_disagree(void **state)
{
    Test *test = *state;
    uint64_t per_rule = 3;
    const char *asked = getenv("MUTANTS_PER_RULE");
    assert_true(asked == NULL || text_to_unsigned(asked, &per_rule));

    Rules rules = test_rules_in(test, "rules");
    KeyTable seen = {.arena = &test->arena};
    Random random = {1};
    Tally tally = {0};
    for (size_t i = 0; i < rules.count * per_rule; i++) {
        Rule mutant = *rules.items[i % rules.count];
        key_table_add_string(&seen, mutant_text(&test->arena, &mutant));
        Mutator mutator = {&test->arena, &random, &mutant, 0};
        do
            mutate(&mutator, &mutant);
        while (random_chance(&random, 0.2));

        const char *text = mutant_text(&test->arena, &mutant);
        size_t known = seen.keys.count;
        if (key_table_add_string(&seen, text) == known)
            judge_mutant(&mutant, text, &tally);
    }

    print_message(
        "mutants: %zu proved (%zu runs agreed), %zu refuted, %zu inapplicable, %zu neither\n",
        tally.proved, tally.agreements, tally.refuted, tally.inapplicable, tally.neither);
    assert_true(tally.proved >= 5 && tally.agreements >= 500 * tally.proved);
    assert_true(tally.refuted >= 10 * tally.neither);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(test_proved_mutants_never_disagree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
