/* guess.c: first invariants, read off the rule's text. */
#include "pec/language/effects.h"
#include "pec/proof/assumptions.h"
#include "pec/proof/invariants.h"

/* By symbol number. */
static const bool *named_in_loop_tests(const Encoder *encoder)
{
    Arena *arena = encoder->smt->arena;
    StmtList statements = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        code_list_statements(arena, encoder->rule->sides[side], &statements);
    bool *named = ARENA_NEW(arena, bool, encoder->symbols->count);
    for (size_t i = 0; i < statements.count; i++) {
        if (statements.items[i]->kind == STMT_WHILE)
            effects_mark_reads(statements.items[i]->value, named);
    }
    return named;
}

static bool always_preserved(const Product *product, size_t fact_number, Z3_ast fact)
{
    Smt *smt = product->encoder->smt;
    const Segmented *side = &product->sides[SIDE_BEFORE];
    for (size_t i = 0; i < side->points.count; i++) {
        const CutPoint *point = &side->points.items[i];
        for (size_t j = 0; j < point->segments.count; j++) {
            const Segment *segment = &point->segments.items[j];
            Z3_ast later = entry_facts(product->encoder, &segment->state).items[fact_number];
            if (segment->end != EXIT_POINT && later != fact &&
                !smt_implies(smt, smt_and(smt, fact, segment->condition), later, NULL))
                return false;
        }
    }
    return true;
}

static Terms lasting_entry_facts(const Product *product)
{
    Terms facts = entry_facts(product->encoder, &product->sides[SIDE_BEFORE].state);
    Terms lasting = {0};
    for (size_t i = 0; i < facts.count; i++) {
        if (always_preserved(product, i, facts.items[i]))
            ARRAY_PUSH(product->encoder->smt->arena, &lasting, facts.items[i]);
    }
    return lasting;
}

/* Whether the sides may well differ in a variable here, since what comes next ignores it. */
static bool may_differ(const Rule *rule, const Symbol *parameter, const Symbol *variable)
{
    if (parameter == NULL)
        return rule_states(rule, CONDITION_DEAD, variable, NULL);
    return rule_states(rule, CONDITION_NOUSE, parameter, variable);
}

static void guess_pair(const Product *product, size_t pair, const bool *tested, Terms *facts)
{
    const Encoder *encoder = product->encoder;
    const Symbol *parameter = point_parameter(product_point(product, pair, SIDE_BEFORE));
    for (size_t i = 0; i < encoder_cell_count(encoder); i++) {
        Z3_ast agreement = product_agreement(product, i);
        bool omitted = i < encoder->symbols->count && !tested[i] &&
                       may_differ(encoder->rule, parameter, encoder->symbols->items[i]);
        if (agreement != NULL && !omitted)
            terms_add_once(encoder->smt, facts, agreement);
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        terms_add_once(encoder->smt, facts, product_point(product, pair, side)->outcomes);
}

Terms *invariants_guess(const Product *product)
{
    Smt *smt = product->encoder->smt;
    const bool *tested = named_in_loop_tests(product->encoder);
    Terms lasting = lasting_entry_facts(product);
    Terms *invariants = ARENA_NEW(smt->arena, Terms, product_pair_count(product));
    for (size_t pair = 0; pair < product_pair_count(product); pair++) {
        if (!product_in_step(product, pair))
            continue;
        guess_pair(product, pair, tested, &invariants[pair]);
        for (size_t i = 0; i < lasting.count; i++)
            terms_add_once(smt, &invariants[pair], lasting.items[i]);
    }
    return invariants;
}
