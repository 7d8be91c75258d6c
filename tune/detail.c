/* detail.c: the winner against the incumbent, method by method. */
#include <math.h>

#include "base/text_stream.h"
#include "db/changes.h"
#include "db/excerpt.h"
#include "fitness/perfscore.h"
#include "lsra/listing.h"
#include "tune/passes.h"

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

static void write_saves(const Method *method, RegSet registers, FILE *stream)
{
    if (registers != 0)
        fputs(SAVES_PREFIX, stream);
    while (registers != 0)
        fprintf(stream, " %s", method->target->register_names[regset_pop(&registers)]);
}

/* Saves have no line in an allocation, so they get the first row if their cost differs. */
static void write_both(Arena *arena, const Method *method, const Allocation *left,
                       const Allocation *right, FILE *stream)
{
    PerfScore before = perfscore_of(method, left);
    PerfScore after = perfscore_of(method, right);
    if (before.parts[PART_SAVES] != after.parts[PART_SAVES]) {
        putc('!', stream);
        write_saves(method, before.saved & ~after.saved, stream);
        putc('\t', stream);
        write_saves(method, after.saved & ~before.saved, stream);
        putc('\n', stream);
    }
    AlignedRows rows = listing_compare(arena, method, left, right);
    listing_write_stored(&rows, stream);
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
        TextStream whole;
        write_both(&scratch, method, &left, &right, text_stream_open(&whole));
        Excerpt excerpt = excerpt_read(&scratch, text_stream_close(&whole, &scratch));
        listing = excerpt_text(arena, &excerpt);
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

static bool add_listings(Detailer *detailer, MoveDirection direction, Diag *diag)
{
    Arena *arena = detailer->arena;
    RunResults *results = detailer->results;
    Movers movers = movers_of(arena, &results->methods, detailer->corpus->position, direction);
    for (size_t i = 0; i < movers.leading.count; i++) {
        const MethodRow *row = movers.leading.items[i].method;
        const char *listing =
            detail_listing(arena, method_of(detailer, row), candidate_in(detailer, ROW_INCUMBENT),
                           candidate_in(detailer, ROW_FIRST), diag);
        if (listing == NULL)
            return false;
        double ratio = score_ratio(row->winner_score, row->incumbent_score);
        ARRAY_PUSH(arena, &results->listings,
                   (ListingRow){row->run, row->corpus, row->method, row->name, ratio, listing});
    }
    return true;
}

bool detail_add(Arena *arena, const Judgement *judgement, RunResults *results, Diag *diag)
{
    const Stage *stage = judgement->stage;
    CorpusRow *corpora = results->corpora.items + results->corpora.count - stage->sources.count;
    for (size_t i = 0; i < stage->sources.count; i++) {
        Detailer detailer = {arena, judgement, i, &corpora[i], results};
        if (!add_methods(&detailer, SPLIT_TRAIN, diag) ||
            !add_methods(&detailer, SPLIT_HOLDOUT, diag))
            return false;
        if (stage->allocator != NULL && (!add_listings(&detailer, MOVED_WORSE, diag) ||
                                         !add_listings(&detailer, MOVED_BETTER, diag)))
            return false;
    }
    return true;
}
