/* refine.c: improves a rule by putting a hole in it, in place of a clause or beside any part, and
 * filling that. Only the examples that the hole decides bear on it, so that is the same search
 * again on fewer. It finds clauses that are of use nowhere else, which the bands would drop. */
#include "rei/rules/search.h"

enum {
    FILLER_COST = 6,
    FILLER_BAND_SIZE = 2,
};

/* The way from a hole up to the root. */
typedef struct Frame Frame;
struct Frame {
    OrderRuleKind join;
    const OrderRule *sibling;
    const Frame *outer;
};

typedef struct {
    RuleSearch *search;
    const Examples *examples;
    const char *baseline;
    uint32_t most_cost;
    uint32_t dearest_atom;
    Diag *diag;
} Refiner;

static bool frame_matches(const Frame *frame, bool hole, const char *word)
{
    for (; frame != NULL; frame = frame->outer) {
        if (hole == (frame->join == ORDER_AND))
            hole = order_rule_matches(frame->sibling, word);
    }
    return hole;
}

static const OrderRule *fill(Arena *arena, const Frame *frame, const OrderRule *filler)
{
    for (; frame != NULL; frame = frame->outer) {
        OrderRule join = {.kind = frame->join, .left = frame->sibling, .right = filler};
        filler = arena_copy(arena, &join, 1, sizeof join);
    }
    return filler;
}

/* Lists those that the hole decides, and returns how many others match whatever fills it. */
static size_t divide(const Frame *frame, const ExampleList *side, Arena *arena,
                     ExampleList *decided)
{
    size_t matched = 0;
    for (size_t i = 0; i < side->count; i++) {
        if (frame_matches(frame, false, side->items[i].word))
            matched++;
        else if (frame_matches(frame, true, side->items[i].word))
            ARRAY_PUSH(arena, decided, side->items[i]);
    }
    return matched;
}

static double no_charge(const void *context, uint32_t cost, double merit)
{
    (void)context;
    (void)cost;
    return -merit;
}

static bool find_fillers(const Refiner *refiner, const Frame *frame, Arena *arena)
{
    const char *baseline = refiner->baseline;
    if (baseline != NULL && frame_matches(frame, false, baseline))
        return true;
    Examples decided = {0};
    size_t winners = divide(frame, &refiner->examples->positives, arena, &decided.positives);
    size_t losers = divide(frame, &refiner->examples->negatives, arena, &decided.negatives);
    if (decided.positives.count == 0 || decided.negatives.count == 0)
        return true;

    bool decides_baseline = baseline != NULL && frame_matches(frame, true, baseline);
    RuleSample sample = labelled_sample(arena, &decided, decides_baseline ? baseline : NULL);
    RuleSearch *search = refiner->search;
    RuleSearch inner = {.arena = search->arena,
                        .sample = &sample,
                        .backend = search->backend,
                        .jobs = search->jobs};
    Beam beam = {.most_cost = FILLER_COST,
                 .patience = FILLER_COST,
                 .dearest_atom = refiner->dearest_atom,
                 .band_size = FILLER_BAND_SIZE,
                 .charge = no_charge,
                 .enough_merit = (double)decided.positives.count};
    if (!rules_grow(&inner, &beam, refiner->diag))
        return false;
    for (size_t cost = 2; cost <= FILLER_COST; cost++) {
        const BestRule *best = &inner.best[cost];
        if (best->rule != NULL)
            rule_search_offer(search, fill(search->arena, frame, best->rule),
                              best->merit + (double)winners - (double)losers, refiner->most_cost);
    }
    return true;
}

static bool try_frame(const Refiner *refiner, const Frame *frame)
{
    Arena scratch = {0};
    bool succeeded = frame == NULL || find_fillers(refiner, frame, &scratch);
    arena_free(&scratch);
    return succeeded;
}

static bool refine(const Refiner *refiner, const OrderRule *part, const Frame *outer)
{
    /* Beside an operand of an AND, another AND is one beside the whole, which has been tried. */
    bool continues_run = outer != NULL && outer->join == part->kind;
    for (OrderRuleKind join = ORDER_AND; join <= ORDER_OR && !continues_run; join++) {
        if ((outer == NULL || outer->join != join) &&
            !try_frame(refiner, &(Frame){join, part, outer}))
            return false;
    }
    if (part->kind < ORDER_AND)
        return try_frame(refiner, outer);
    return refine(refiner, part->left, &(Frame){part->kind, part->right, outer}) &&
           refine(refiner, part->right, &(Frame){part->kind, part->left, outer});
}

bool rules_refine(RuleSearch *search, const OrderRule *rule, const Examples *examples,
                  const char *baseline, const Beam *beam, Diag *diag)
{
    Refiner refiner = {search, examples, baseline, beam->most_cost, beam->dearest_atom, diag};
    return refine(&refiner, rule, NULL);
}
