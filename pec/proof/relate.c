#include "pec/proof/relate.h"

#include "pec/smt/term_text.h"

enum {
    ROUND_LIMIT = 10, /* strengthening can go on for ever */
};

/* That `goal` holds after a move from the pair `source`. */
typedef struct {
    size_t source;
    const JointMove *move;
    Z3_ast goal;
} Obligation;

typedef struct {
    Z3_ast formula;
    const Obligation *cause; /* for a fact added by strengthening, what first called for it */
} Fact;

typedef struct {
    JointMove move;
    size_t facts_shown; /* of its target; they stay shown, since its source only gets stronger */
} Transition;

typedef struct {
    bool reached;
    ARRAY(Fact) invariant;
    ARRAY(Transition) transitions;
} Pair;

typedef struct {
    const Product *product;
    Smt *smt;
    const Terms *first_invariants;
    Pair *pairs;
    ARRAY(size_t) order;    /* the pairs reached, as found */
    const Obligation *open; /* the cause of the latest strengthening */
} Relation;

static Terms exit_facts(const Product *product)
{
    const Encoder *encoder = product->encoder;
    Terms facts = {0};
    for (size_t i = 0; i < encoder_cell_count(encoder); i++) {
        Z3_ast agreement = product_agreement(product, i);
        bool dead = i < encoder->symbols->count &&
                    rule_states(encoder->rule, CONDITION_DEAD, encoder->symbols->items[i], NULL);
        if (agreement != NULL && !dead)
            ARRAY_PUSH(encoder->smt->arena, &facts, agreement);
    }
    return facts;
}

static Terms first_facts(const Relation *relation, size_t pair)
{
    const Product *product = relation->product;
    if (pair == ENTRY_PAIR)
        return product_entry_facts(product);
    if (pair == product_exit_pair(product))
        return exit_facts(product);
    if (product_in_step(product, pair))
        return relation->first_invariants[pair];
    Terms never = {0};
    ARRAY_PUSH(relation->smt->arena, &never, smt_truth(relation->smt, false));
    return never;
}

static void visit(Relation *relation, size_t number)
{
    Smt *smt = relation->smt;
    Pair *pair = &relation->pairs[number];
    if (pair->reached)
        return;
    pair->reached = true;
    ARRAY_PUSH(smt->arena, &relation->order, number);
    Terms facts = first_facts(relation, number);
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i] != smt_truth(smt, true))
            ARRAY_PUSH(smt->arena, &pair->invariant, (Fact){facts.items[i], NULL});
    }
}

static Z3_ast facts_from(const Relation *relation, size_t number, size_t first)
{
    const Pair *pair = &relation->pairs[number];
    Terms formulas = {0};
    for (size_t i = first; i < pair->invariant.count; i++)
        ARRAY_PUSH(relation->smt->arena, &formulas, pair->invariant.items[i].formula);
    return smt_all(relation->smt, &formulas);
}

static const char *move_text(const Relation *relation, size_t source, const JointMove *move)
{
    return arena_format(relation->smt->arena, "from %s to %s",
                        product_pair_text(relation->product, source),
                        product_pair_text(relation->product, move->target));
}

static const char *purpose(const Relation *relation, const char *verb, size_t source,
                           const JointMove *move)
{
    if (relation->smt->log == NULL)
        return NULL;
    return arena_format(relation->smt->arena, "%s a move %s", verb,
                        move_text(relation, source, move));
}

/* Finds the pairs that can be reached, leaving out moves that their source's invariant forbids. */
static bool explore(Relation *relation)
{
    Smt *smt = relation->smt;
    visit(relation, ENTRY_PAIR);
    for (size_t i = 0; i < relation->order.count; i++) {
        size_t source = relation->order.items[i];
        if (!product_in_step(relation->product, source))
            continue;
        Z3_ast invariant = facts_from(relation, source, 0);
        Moves moves = product_moves(relation->product, source);
        for (size_t j = 0; j < moves.count; j++) {
            const JointMove *move = &moves.items[j];
            if (product_exhausted(relation->product))
                return false;
            if (move->condition != smt_truth(smt, true) &&
                smt_impossible(smt, smt_and(smt, invariant, move->condition),
                               purpose(relation, "rule out", source, move)))
                continue;
            ARRAY_PUSH(smt->arena, &relation->pairs[source].transitions, (Transition){*move, 0});
            visit(relation, move->target);
        }
    }
    return true;
}

/* Makes the source's invariant demand whatever the move could not be shown to give its target. */
static bool strengthen(Relation *relation, size_t source, const JointMove *move, size_t first_fact)
{
    Smt *smt = relation->smt;
    const Pair *target = &relation->pairs[move->target];
    Z3_ast premise = smt_and(smt, facts_from(relation, source, 0), move->condition);
    const Obligation *cause = NULL;
    Terms missing = {0};
    for (size_t i = first_fact; i < target->invariant.count; i++) {
        Fact fact = target->invariant.items[i];
        Z3_ast needed = product_precondition(relation->product, move, fact.formula);
        if (smt_implies(smt, premise, needed, purpose(relation, "check part of", source, move)))
            continue;
        ARRAY_PUSH(smt->arena, &missing, needed);
        if (cause == NULL)
            cause = fact.cause;
        if (cause == NULL)
            cause = arena_copy(smt->arena, &(Obligation){source, move, fact.formula}, 1,
                               sizeof(Obligation));
    }
    if (cause == NULL)
        return false;

    Z3_ast demand = smt_all(smt, &missing);
    if (demand == smt_truth(smt, false))
        demand = smt_not(smt, move->condition);
    else if (move->condition != smt_truth(smt, true))
        demand = Z3_mk_implies(smt->z3, move->condition, demand);
    ARRAY_PUSH(smt->arena, &relation->pairs[source].invariant, (Fact){demand, cause});
    relation->open = cause;
    return true;
}

/* Says whether the source had to be strengthened. */
static bool check_transition(Relation *relation, size_t source, Transition *transition)
{
    Smt *smt = relation->smt;
    const JointMove *move = &transition->move;
    size_t first_fact = transition->facts_shown;
    transition->facts_shown = relation->pairs[move->target].invariant.count;
    if (first_fact == transition->facts_shown)
        return false;

    Z3_ast premise = smt_and(smt, facts_from(relation, source, 0), move->condition);
    Z3_ast goal = product_precondition(relation->product, move,
                                       facts_from(relation, move->target, first_fact));
    return !smt_implies(smt, premise, goal, purpose(relation, "check", source, move)) &&
           strengthen(relation, source, move, first_fact);
}

/* Sweeps from the last pair found to the entry, the way that demands travel, until none is new. */
static bool settle(Relation *relation)
{
    for (size_t round = 0; round < ROUND_LIMIT; round++) {
        bool strengthened = false;
        for (size_t i = relation->order.count; i-- > 0;) {
            size_t source = relation->order.items[i];
            Pair *pair = &relation->pairs[source];
            for (size_t j = 0; j < pair->transitions.count; j++) {
                bool weak = check_transition(relation, source, &pair->transitions.items[j]);
                /* Nothing more may be asked of the start states. */
                if ((weak && source == ENTRY_PAIR) || product_exhausted(relation->product))
                    return false;
                strengthened |= weak;
            }
        }
        if (!strengthened)
            return true;
    }
    return false;
}

static void describe_pairs(const Relation *relation, ProofArgument *argument)
{
    Arena *arena = relation->smt->arena;
    for (size_t i = 0; i < relation->order.count; i++) {
        size_t number = relation->order.items[i];
        const Pair *pair = &relation->pairs[number];
        const char *place = product_pair_text(relation->product, number);
        ProofStep step = {.title = arena_format(arena, "at %s", place)};
        for (size_t j = 0; j < pair->invariant.count; j++)
            ARRAY_PUSH(arena, &step.lines,
                       term_text(relation->smt, pair->invariant.items[j].formula));
        ARRAY_PUSH(arena, &argument->steps, step);
    }
}

static ProofStep describe_failure(const Relation *relation)
{
    Smt *smt = relation->smt;
    const Obligation *open = relation->open;
    if (open == NULL)
        return (ProofStep){.title = "there are too many moves to check"};

    ProofStep step = {.title = move_text(relation, open->source, open->move)};
    if (open->move->condition != smt_truth(smt, true))
        ARRAY_PUSH(smt->arena, &step.lines,
                   arena_format(smt->arena, "when: %s", term_text(smt, open->move->condition)));
    const char *goal = open->goal == smt_truth(smt, false) ? "the sides never get there together"
                                                           : term_text(smt, open->goal);
    ARRAY_PUSH(smt->arena, &step.lines, arena_format(smt->arena, "not shown: %s", goal));
    return step;
}

bool relate(const Product *product, const Terms *first_invariants, ProofArgument *argument)
{
    Smt *smt = product->encoder->smt;
    Relation relation = {
        .product = product,
        .smt = smt,
        .first_invariants = first_invariants,
        .pairs = ARENA_NEW(smt->arena, Pair, product_pair_count(product)),
    };
    bool proved = explore(&relation) && settle(&relation);
    if (argument->wants_steps)
        describe_pairs(&relation, argument);
    if (!proved)
        argument->failure = describe_failure(&relation);
    return proved;
}
