/* batch.c: candidates go through a method in groups, which part where their picks differ. Most
 * differences are soon over, so a long method is scanned a stretch at a time, and groups whose
 * states have met again go into the next stretch as one. */
#include "fitness/batch.h"

#include <sys/param.h>

#include "base/key_table.h"
#include "fitness/groups.h"
#include "fitness/perfscore.h"
#include "lsra/code/emitter.h"
#include "lsra/options.h"
#include "lsra/scan/stretch.h"

enum {
    FEWEST_TO_MERGE = 8,
};

typedef struct {
    const Batch *batch;
    double *scores;
    Groups *groups;
    Scan scan;
    Emitter emitter;
    Arena code_arena;
} Scoring;

/* Of the scan's results. Only the clean-up needs the code itself. */
static double score_of_scan(Scoring *scoring)
{
    if (!option_is_on(scoring->scan.candidate, OPTION_RESOLUTION_CLEANUP)) {
        emitter_run(&scoring->emitter, NULL);
        return writer_score(&scoring->emitter.writer);
    }
    arena_reset(&scoring->code_arena);
    Allocation allocation = emit_allocation(&scoring->code_arena, &scoring->scan);
    return perfscore_of(scoring->scan.plan->method, &allocation).total;
}

static void score_whole(Scoring *scoring, const CandidateSet *members)
{
    Groups *groups = scoring->groups;
    groups_start(groups, members);
    for (const Candidate *leader; (leader = groups_next(groups)) != NULL;) {
        scan_run(&scoring->scan, leader);
        double score = score_of_scan(scoring);
        for (size_t i = 0; i < groups->count; i++)
            scoring->scores[groups->numbers[i] - scoring->batch->first] = score;
    }
}

/* The distinct snapshots at the start of a stretch, and which candidates have each. */
typedef struct {
    Arena arena;
    KeyTable snapshots;
    ARRAY(CandidateSet) members;
} Junction;

/* Some candidates on their way through the stretches. */
typedef struct {
    Scoring *scoring;
    Stretches stretches;
    Arena arena;
    const StretchRecord **records; /* by the candidate's place in the batch, and then by stretch */
    Junction junctions[2];         /* for the even stretches and the odd ones */
    Snapshot *latest;
} Passage;

static const StretchRecord **records_of(const Passage *passage, size_t number)
{
    return &passage->records[(number - passage->scoring->batch->first) * passage->stretches.count];
}

static void arrive(Passage *passage, size_t position, const CandidateSet *members)
{
    Junction *junction = &passage->junctions[position % 2];
    size_t size = snapshot_take(&passage->scoring->scan, &passage->stretches.items[position],
                                passage->latest);
    size_t found = key_table_add(&junction->snapshots, passage->latest, size);
    if (found == junction->members.count)
        ARRAY_PUSH(&junction->arena, &junction->members, *members);
    else
        set_add_all(passage->scoring->batch->roster, &junction->members.items[found], members);
}

static void clear_junction(Junction *junction)
{
    arena_reset(&junction->arena);
    *junction = (Junction){junction->arena, .snapshots.arena = &junction->arena};
}

/* Takes the group that has just started, and those that leave it, through a stretch. */
static void scan_from(Passage *passage, size_t position, const Snapshot *snapshot)
{
    Groups *groups = passage->scoring->groups;
    Scan *scan = &passage->scoring->scan;
    const Stretch *stretch = &passage->stretches.items[position];
    while (groups_next(groups) != NULL) {
        snapshot_restore(scan, stretch, snapshot);
        scan_blocks(scan, stretch->positions);
        const StretchRecord *record = stretch_record(&passage->arena, scan, stretch);
        for (size_t i = 0; i < groups->count; i++)
            records_of(passage, groups->numbers[i])[position] = record;
        if (position + 1 < passage->stretches.count)
            arrive(passage, position + 1, &groups->members);
    }
}

static void scan_stretch(Passage *passage, size_t position)
{
    Junction *junction = &passage->junctions[position % 2];
    for (size_t i = 0; i < junction->members.count; i++) {
        groups_start(passage->scoring->groups, &junction->members.items[i]);
        scan_from(passage, position, (const Snapshot *)junction->snapshots.keys.items[i].bytes);
    }
    clear_junction(junction);
}

/* Candidates with the same records have the same code. */
static void score_records(Passage *passage, const CandidateSet *members)
{
    Scoring *scoring = passage->scoring;
    const Stretches *stretches = &passage->stretches;
    uint16_t numbers[ROSTER_LIMIT];
    size_t count = set_list(scoring->batch->roster, members, numbers);
    KeyTable seen = {.arena = &passage->arena};
    double *scores = ARENA_NEW(&passage->arena, double, count);
    for (size_t i = 0; i < count; i++) {
        const StretchRecord **records = records_of(passage, numbers[i]);
        size_t known = seen.keys.count;
        size_t code = key_table_add(&seen, records, stretches->count * sizeof *records);
        if (code == known) {
            for (size_t j = 0; j < stretches->count; j++)
                stretch_replay(&scoring->scan, &stretches->items[j], records[j]);
            scores[code] = score_of_scan(scoring);
        }
        scoring->scores[numbers[i] - scoring->batch->first] = scores[code];
    }
}

static void score_by_stretches(Scoring *scoring, const CandidateSet *members)
{
    Passage passage = {.scoring = scoring};
    Arena *arena = &passage.arena;
    passage.stretches = stretches_of(arena, scoring->scan.plan, scoring->batch->stretch_refs);
    size_t limit = 0;
    for (size_t i = 0; i < passage.stretches.count; i++)
        limit = MAX(limit, snapshot_limit(&passage.stretches.items[i]));
    passage.latest = arena_allocate(arena, limit, 1);
    passage.records =
        ARENA_NEW(arena, const StretchRecord *, scoring->batch->count *passage.stretches.count);
    clear_junction(&passage.junctions[0]);
    clear_junction(&passage.junctions[1]);

    scoring->groups->selector = (Selector){0}; /* or a policy's features would be measured */
    scan_start(&scoring->scan, &scoring->batch->roster->candidates[set_lowest(members)]);
    scoring->scan.is_cached = true; /* each stretch is scanned many times in a row */
    arrive(&passage, 0, members);
    for (size_t i = 0; i < passage.stretches.count; i++)
        scan_stretch(&passage, i);
    score_records(&passage, members);
    arena_free(&passage.junctions[0].arena);
    arena_free(&passage.junctions[1].arena);
    arena_free(arena);
}

/* Those with the same options, of which only some are policies, go together. */
static size_t kind_of(const Roster *roster, size_t number)
{
    return (size_t)roster->candidates[number].toggles << 1 | (roster->features[number] != 0);
}

static bool looks_back(const Roster *roster, size_t number)
{
    const Candidate *candidate = &roster->candidates[number];
    return roster->features[number] != 0 || option_is_on(candidate, OPTION_LOOP_AWARENESS) ||
           option_is_on(candidate, OPTION_MOVE_INSTEAD_OF_SPILL);
}

/* How many of that kind may go through the stretches at once. */
static size_t most_to_merge(const Scoring *scoring, size_t number)
{
    const Plan *plan = scoring->scan.plan;
    if (plan->ref_count < 2 * scoring->batch->stretch_refs ||
        looks_back(scoring->batch->roster, number))
        return 0;
    return scoring->batch->record_bytes / stretch_records_size(plan);
}

/* Scores the candidate, and all the later ones of its kind. */
static void score_kind(Scoring *scoring, size_t first)
{
    const Batch *batch = scoring->batch;
    size_t most = most_to_merge(scoring, first);
    bool can_merge = most >= FEWEST_TO_MERGE;
    CandidateSet members = {0};
    size_t count = 0;
    for (size_t i = first; i < batch->first + batch->count; i++) {
        if (kind_of(batch->roster, i) != kind_of(batch->roster, first))
            continue;
        if (can_merge && count == most) {
            score_by_stretches(scoring, &members);
            members = (CandidateSet){0};
            count = 0;
        }
        set_add(&members, i);
        count++;
    }
    if (can_merge && count >= FEWEST_TO_MERGE)
        score_by_stretches(scoring, &members);
    else
        score_whole(scoring, &members);
}

void batch_score(const Plan *plan, const Batch *batch, Arena *scratch, double *scores)
{
    Scoring scoring = {batch, scores, .groups = ARENA_NEW(scratch, Groups, 1)};
    scoring.groups->arena = scratch;
    scoring.groups->roster = batch->roster;
    scan_prepare(&scoring.scan, scratch, plan);
    scoring.scan.selector = &scoring.groups->selector;
    emitter_prepare(&scoring.emitter, scratch, &scoring.scan);
    bool is_scored[2 << OPTION_COUNT] = {false}; /* by kind */
    for (size_t i = batch->first; i < batch->first + batch->count; i++) {
        if (!is_scored[kind_of(batch->roster, i)])
            score_kind(&scoring, i);
        is_scored[kind_of(batch->roster, i)] = true;
    }
    arena_free(&scoring.code_arena);
}

void batch_score_candidates(const Plan *plan, const Candidate *candidates, size_t count,
                            double *scores)
{
    Arena scratch = {0};
    for (size_t first = 0; first < count; first += ROSTER_LIMIT) {
        const Roster *roster =
            roster_new(&scratch, candidates + first, MIN(ROSTER_LIMIT, count - first));
        Batch batch = {roster, 0, roster->count, USUAL_STRETCH_REFS, USUAL_RECORD_BYTES};
        batch_score(plan, &batch, &scratch, scores + first);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}
