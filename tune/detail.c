/* detail.c: the winner against the incumbent, method by method. */
#include <math.h>
#include <stdlib.h>

#include "base/text_stream.h"
#include "fitness/perfscore.h"
#include "lsra/listing.h"
#include "tune/passes.h"

enum {
    LISTINGS_EACH_WAY = 3,
    LONGEST_LISTED = 1500, /* instructions; nobody reads more, and they would swell the database */
};

typedef struct {
    Arena *arena;
    const Judgement *judgement;
    size_t index; /* of the corpus */
    CorpusRow *corpus;
    RunResults *results;
} Detailer;

static const Method *method_of(const Detailer *detailer, const MethodRow *row)
{
    const Stage *stage = detailer->judgement->stage;
    return &stage->corpus.methods.items[stage->slices.items[detailer->index].first + row->method];
}

static const Candidate *candidate_in(const Detailer *detailer, size_t row)
{
    return &detailer->judgement->scores->rows[row].candidate;
}

const char *detail_listing(Arena *arena, const Method *method, const Candidate *before,
                           const Candidate *after, Diag *diag)
{
    Arena scratch = {0};
    const char *listing = NULL;
    const Plan *plan = plan_build(&scratch, method, diag);
    if (plan != NULL) {
        Allocation left = allocate(&scratch, plan, before, NULL);
        Allocation right = allocate(&scratch, plan, after, NULL);
        AlignedRows rows = listing_compare(&scratch, method, &left, &right);
        TextStream text;
        listing_write_stored(&rows, text_stream_open(&text));
        listing = text_stream_close(&text, arena);
    }
    arena_free(&scratch);
    return listing;
}

static void set_changes(MethodRow *row, const double changes[PART_COUNT])
{
    row->instructions = changes[PART_INSTRUCTIONS];
    row->spills = changes[PART_SPILLS];
    row->reloads = changes[PART_RELOADS];
    row->folded = changes[PART_FOLDED];
    row->copies = changes[PART_COPIES];
    row->resolution = changes[PART_RESOLUTION];
    row->saves = changes[PART_SAVES];
}

static bool split_change(Detailer *detailer, MethodRow *row, SplitPart part, Diag *diag)
{
    Arena arena = {0};
    const Method *method = method_of(detailer, row);
    const Plan *plan = plan_build(&arena, method, diag);
    if (plan != NULL) {
        Allocation incumbent = allocate(&arena, plan, candidate_in(detailer, ROW_INCUMBENT), NULL);
        Allocation winner = allocate(&arena, plan, candidate_in(detailer, ROW_FIRST), NULL);
        PerfScore before = perfscore_of(method, &incumbent);
        PerfScore after = perfscore_of(method, &winner);
        double changes[PART_COUNT];
        for (ScorePart which = 0; which < PART_COUNT; which++)
            changes[which] = after.parts[which] - before.parts[which];
        set_changes(row, changes);
        if (part == SPLIT_HOLDOUT) {
            detailer->corpus->instructions_before += before.instruction_count;
            detailer->corpus->instructions_after += after.instruction_count;
        }
    }
    arena_free(&arena);
    return plan != NULL;
}

static bool add_methods(Detailer *detailer, SplitPart part, Diag *diag)
{
    const Stage *stage = detailer->judgement->stage;
    const Scores *scores = detailer->judgement->scores;
    double unknown[PART_COUNT];
    for (ScorePart which = 0; which < PART_COUNT; which++)
        unknown[which] = (double)NAN;

    const CorpusSlice *slice = &scores->methods.corpora[detailer->index];
    for (size_t i = slice->first; i < slice->first + slice->count; i++) {
        if (method_set_at(&scores->methods, i)->part != part)
            continue;
        const ScoredMethod *method = &method_set_at(&scores->methods, i)->about;
        MethodRow row = {
            .run = detailer->corpus->run,
            .corpus = detailer->corpus->position,
            .method = scores->methods.indices[i] - stage->slices.items[detailer->index].first,
            .name = method->name,
            .part = split_part_name(part),
            .weight = method->weight,
            .size = method->size,
            .default_score = scores->rows[ROW_DEFAULT].raw[i],
            .incumbent_score = scores->rows[ROW_INCUMBENT].raw[i],
            .winner_score = scores->rows[ROW_FIRST].raw[i],
            .jit_score = method_set_at(&scores->methods, i)->jit_score,
        };
        set_changes(&row, unknown);
        if (stage->allocator != NULL && !split_change(detailer, &row, part, diag))
            return false;
        ARRAY_PUSH(detailer->arena, &detailer->results->methods, row);
    }
    return true;
}

static double ratio_of(const MethodRow *row)
{
    return score_ratio(row->winner_score, row->incumbent_score);
}

static bool add_listing(Detailer *detailer, const MethodRow *row, Diag *diag)
{
    const char *listing = detail_listing(detailer->arena, method_of(detailer, row),
                                         candidate_in(detailer, ROW_INCUMBENT),
                                         candidate_in(detailer, ROW_FIRST), diag);
    if (listing != NULL)
        ARRAY_PUSH(
            detailer->arena, &detailer->results->listings,
            (ListingRow){row->run, row->corpus, row->method, row->name, ratio_of(row), listing});
    return listing != NULL;
}

static int compare_ratios(const void *left, const void *right)
{
    const MethodRow *first = left;
    const MethodRow *second = right;
    if (ratio_of(first) != ratio_of(second))
        return ratio_of(first) < ratio_of(second) ? -1 : 1;
    return first->method < second->method ? -1 : 1;
}

/* The held-out methods are the results' from `first` on. */
static bool add_listings(Detailer *detailer, size_t first, Diag *diag)
{
    const MethodRows *methods = &detailer->results->methods;
    MethodRow *ranked = ARENA_NEW(detailer->arena, MethodRow, methods->count - first);
    size_t count = 0;
    for (size_t i = first; i < methods->count; i++) {
        if (methods->items[i].size <= LONGEST_LISTED)
            ranked[count++] = methods->items[i];
    }
    qsort(ranked, count, sizeof *ranked, compare_ratios);
    for (size_t i = 0; i < count; i++) {
        double ratio = ratio_of(&ranked[i]);
        bool is_listed =
            (ratio < 1 && i < LISTINGS_EACH_WAY) || (ratio > 1 && count - i <= LISTINGS_EACH_WAY);
        if (is_listed && !add_listing(detailer, &ranked[i], diag))
            return false;
    }
    return true;
}

bool detail_add(Arena *arena, const Judgement *judgement, RunResults *results, Diag *diag)
{
    const Stage *stage = judgement->stage;
    CorpusRow *corpora = results->corpora.items + results->corpora.count - stage->sources.count;
    for (size_t i = 0; i < stage->sources.count; i++) {
        Detailer detailer = {arena, judgement, i, &corpora[i], results};
        if (!add_methods(&detailer, SPLIT_TRAIN, diag))
            return false;
        size_t first = results->methods.count;
        if (!add_methods(&detailer, SPLIT_HOLDOUT, diag) ||
            (stage->allocator != NULL && !add_listings(&detailer, first, diag)))
            return false;
    }
    return true;
}
