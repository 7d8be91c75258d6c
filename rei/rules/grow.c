/* grow.c: builds rules bottom-up, keeping of each cost the best in each band of size.
 *
 * A rule that matches few orderings, or nearly all, is poor alone and may be a good part: hence the
 * bands. So may any atom, and each is therefore joined with the leader of every band. */
#include <math.h>

#include "base/interrupt.h"
#include "rei/rules/search.h"

enum {
    BANDS = 16,
    MOST_BAND_SIZE = 32,
    FIRST_CHUNK_PAIRS = 512, /* until the bands fill, every join passes */
    CHANGE_ONE_IN = 200,     /* a join that changes less of the sample is dropped */

    /* Of the atoms of one cost. */
    MOST_OPERAND_LIMBS = 1 << 24,
    MOST_TRIED_LIMBS = 1 << 28,
};

typedef struct {
    RuleHit hit;
    double merit;
} Member;

typedef struct {
    Member members[MOST_BAND_SIZE]; /* the best first, and of equals the earliest */
    uint32_t count;
} Band;

typedef struct {
    JoinSink sink;
    RuleSearch *search;
    const Beam *beam;
    RuleStore store;
    Arena arena;
    SumWindow *windows;
    double *spreads; /* by count: what a sum is divided by */

    RowNumbers atoms[MAX_RULE_COST + 1];
    RowNumbers kept[MAX_RULE_COST + 1];
    RowNumbers leaders[MAX_RULE_COST + 1];
    Band bands[2][BANDS]; /* of the cost in hand: by whether it is the complement that is good */
    Member best;          /* of the cost in hand */
    bool best_is_negated;
} Grower;

static Band *band_of(Grower *grower, bool is_negated, uint32_t count)
{
    return &grower->bands[is_negated][count * BANDS / (grower->search->sample->tables.count + 1)];
}

static double merit_to_beat(const Grower *grower, const Band *band)
{
    return band->count < grower->beam->band_size ? -HUGE_VAL : band->members[band->count - 1].merit;
}

static int32_t as_sum(double value)
{
    return (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
}

static void set_windows(Grower *grower)
{
    const RuleTables *tables = &grower->search->sample->tables;
    grower->windows[0] = (SumWindow){INT32_MIN, INT32_MAX};
    for (uint32_t count = 1; count <= tables->count; count++) {
        double spread = grower->spreads[count];
        double plain = merit_to_beat(grower, band_of(grower, false, count)) * spread;
        double negated = merit_to_beat(grower, band_of(grower, true, count)) * spread;
        grower->windows[count] =
            (SumWindow){as_sum(tally_sum(tables->total) - negated), as_sum(plain)};
    }
}

/* Languages of one tally are taken to be the same, which also keeps a band varied. */
static bool admit(const Grower *grower, Band *band, Member member)
{
    if (member.merit <= merit_to_beat(grower, band))
        return false;
    for (size_t i = 0; i < band->count; i++) {
        if (band->members[i].hit.tally == member.hit.tally)
            return false;
    }
    size_t place = band->count < grower->beam->band_size ? band->count++ : band->count - 1;
    for (; place > 0 && band->members[place - 1].merit < member.merit; place--)
        band->members[place] = band->members[place - 1];
    band->members[place] = member;
    return true;
}

static bool offer(Grower *grower, RuleHit hit, bool is_negated)
{
    const RuleSample *sample = grower->search->sample;
    uint32_t count = tally_count(hit.tally);
    RuleTally matched = is_negated ? sample->tables.total - hit.tally : hit.tally;
    Member member = {hit, tally_sum(matched) / grower->spreads[count]};
    bool is_rule = count < sample->tables.count && !(is_negated && sample->has_baseline);
    if (is_rule && member.merit > grower->best.merit) {
        grower->best = member;
        grower->best_is_negated = is_negated;
    }
    return admit(grower, band_of(grower, is_negated, count), member);
}

static bool take(JoinSink *sink, const RuleHit *hits, size_t count)
{
    Grower *grower = (Grower *)sink;
    bool has_changed = false;
    for (size_t i = 0; i < count; i++) {
        if (tally_count(hits[i].tally) == 0)
            continue;
        has_changed |= offer(grower, hits[i], false);
        has_changed |= offer(grower, hits[i], true);
    }
    if (has_changed)
        set_windows(grower);
    return interrupt_check(grower->store.diag);
}

static bool offer_atoms(Grower *grower, uint32_t cost)
{
    const RuleSample *sample = grower->search->sample;
    double limbs = atoms_count(sample, cost) * sample->tables.width;
    if (cost > grower->beam->dearest_atom + 1 || limbs > MOST_TRIED_LIMBS)
        return true;
    Recipes operands = {0};
    if (cost <= grower->beam->dearest_atom && cost + 2 <= grower->beam->most_cost &&
        limbs <= MOST_OPERAND_LIMBS)
        atoms_next(&(AtomLister){.sample = sample, .cost = cost}, SIZE_MAX, &grower->arena,
                   &operands);
    return rule_store_push(&grower->store, &operands, &grower->arena, &grower->atoms[cost]) &&
           rule_store_atoms(&grower->store, cost, &grower->sink);
}

static bool offer_joins(Grower *grower, uint32_t cost)
{
    bool goes_on = true;
    for (uint32_t part = 2; 2 * part <= cost && goes_on; part++) {
        const RowNumbers *cheaper = part == 2 ? &grower->atoms[2] : &grower->kept[part];
        const RowNumbers *dearer = 2 * part == cost ? cheaper : &grower->kept[cost - part];
        goes_on = rule_store_join(&grower->store, cheaper, dearer, &grower->sink);
    }
    for (uint32_t part = 3; part + 2 <= cost && goes_on; part++)
        goes_on = rule_store_join(&grower->store, &grower->leaders[cost - part],
                                  &grower->atoms[part], &grower->sink);
    return goes_on;
}

static bool keep_members(Grower *grower, uint32_t from, uint32_t to, RowNumbers *numbers)
{
    Recipes recipes = {0};
    for (size_t i = 0; i < 2 * (size_t)BANDS; i++) {
        const Band *band = &grower->bands[i / BANDS][i % BANDS];
        for (size_t place = from; place < to && place < band->count; place++)
            ARRAY_PUSH(&grower->arena, &recipes, band->members[place].hit.recipe);
    }
    return rule_store_keep(&grower->store, &recipes, &grower->arena, numbers);
}

static void record_best(const Grower *grower)
{
    RuleSearch *search = grower->search;
    const OrderRule *rule = rule_store_rule(&grower->store, grower->best.hit.recipe, search->arena);
    if (grower->best_is_negated)
        rule = order_rule_negated(search->arena, rule);
    rule_search_offer(search, rule, grower->best.merit, MAX_RULE_COST);
}

static bool grow_level(Grower *grower, uint32_t cost)
{
    for (size_t band = 0; band < BANDS; band++)
        grower->bands[0][band].count = grower->bands[1][band].count = 0;
    grower->best.merit = -HUGE_VAL;
    grower->sink.chunk_pairs = FIRST_CHUNK_PAIRS;
    set_windows(grower);
    if (!offer_atoms(grower, cost) || !offer_joins(grower, cost) ||
        !keep_members(grower, 0, 1, &grower->leaders[cost]))
        return false;
    for (size_t i = 0; i < grower->leaders[cost].count; i++)
        ARRAY_PUSH(&grower->arena, &grower->kept[cost], grower->leaders[cost].items[i]);

    if (grower->best.merit > -HUGE_VAL)
        record_best(grower);
    return keep_members(grower, 1, MOST_BAND_SIZE, &grower->kept[cost]);
}

static bool grow(Grower *grower)
{
    const Beam *beam = grower->beam;
    double least_charge = HUGE_VAL;
    uint32_t worthy_cost = 2;
    for (uint32_t cost = 2; cost <= beam->most_cost && cost <= worthy_cost + beam->patience;
         cost++) {
        if (!grow_level(grower, cost))
            return false;
        const Member *best = &grower->best;
        if (best->merit == -HUGE_VAL)
            continue;
        if (best->merit >= beam->enough_merit)
            break;
        double charge = beam->charge(beam->context, cost, best->merit);
        if (charge < least_charge) {
            least_charge = charge;
            worthy_cost = cost;
        }
    }
    return true;
}

bool rules_grow(RuleSearch *search, const Beam *beam, Diag *diag)
{
    uint32_t total = search->sample->tables.count;
    Grower grower = {
        .sink = {.take = take, .least_change = 1 + total / CHANGE_ONE_IN},
        .search = search,
        .beam = beam,
    };
    if (!rule_store_open(&grower.store, search->sample, search->backend, search->jobs, diag))
        return false;
    search->device = arena_string(search->arena, grower.store.backend->device);
    grower.sink.windows = grower.windows = ARENA_NEW(&grower.arena, SumWindow, total + 1);
    grower.spreads = ARENA_NEW(&grower.arena, double, total + 1);
    for (uint32_t count = 0; count <= total; count++)
        grower.spreads[count] =
            search->is_term ? sqrt(fmax((double)count * (total - count) / total, 1)) : 1;

    bool succeeded = grow(&grower);
    rule_store_close(&grower.store);
    arena_free(&grower.arena);
    return succeeded;
}
