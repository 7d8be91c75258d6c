/* stage_score.c: from candidates to a table of scores. */
#include <math.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/key_table.h"
#include "tune/stage.h"

enum {
    SCORES_AT_ONCE = 4 << 20,
};

Candidate stage_canonical(const Stage *stage, const Candidate *candidate)
{
    return stage->canonical != NULL ? stage->canonical(candidate) : *candidate;
}

bool stage_are_equivalent(const Stage *stage, const Candidate *left, const Candidate *right)
{
    Candidate first = stage_canonical(stage, left);
    Candidate second = stage_canonical(stage, right);
    return memcmp(&first, &second, sizeof first) == 0;
}

size_t stage_batch_size(const Stage *stage, MethodChoice methods)
{
    return SCORES_AT_ONCE / (stage->sets[methods].count + 1) + 1;
}

size_t stage_repeat_count(const Stage *stage, const StageRequest *request)
{
    if (!stage->is_noisy)
        return 1;
    return request->fresh_runs > 0 ? request->fresh_runs : stage->repeats;
}

static bool run_allocator(Arena *arena, Stage *stage, const StageRequest *request,
                          CandidateScores *rows, Diag *diag)
{
    const MethodSet *methods = &stage->sets[request->methods];
    EvaluationRequest work = {
        .candidates = request->candidates,
        .candidate_count = request->count,
        .methods = methods->indices,
        .method_count = methods->count,
        .check = request->check,
        .progress = request->progress,
    };
    Evaluation *results = ARENA_NEW(arena, Evaluation, request->count);
    if (methods->count > 0 &&
        !stage->allocator->evaluate(stage->allocator, &work, arena, results, diag))
        return false;
    for (size_t i = 0; i < request->count; i++)
        rows[i] = (CandidateScores){.raw = results[i].scores, .failure = results[i].failure};
    return true;
}

static bool evaluate(Arena *arena, Stage *stage, const StageRequest *request, CandidateScores *rows,
                     Diag *diag)
{
    if (request->count == 0)
        return true;
    return stage->is_dear ? stage_run_programs(arena, stage, request, rows, diag)
                          : run_allocator(arena, stage, request, rows, diag);
}

/* They are kept for later requests, unless they are this one's own fresh runs. */
static bool find_references(Arena *arena, Stage *stage, const StageRequest *request,
                            CandidateScores *rows, Diag *diag)
{
    References fresh = {0};
    bool is_fresh = request->fresh_runs > 0 && stage->is_dear;
    References *references = is_fresh ? &fresh : &stage->references[request->methods];
    bool lacks_check = request->check && stage->can_check && !references->is_checked;
    if (!references->is_known || lacks_check) {
        Candidate both[] = {stage->baseline, stage->incumbent};
        bool are_one = stage_are_equivalent(stage, &both[0], &both[1]);
        StageRequest own = {both, are_one ? 1 : 2, request->methods, request->check,
                            .fresh_runs = request->fresh_runs};
        if (!evaluate(is_fresh ? arena : &stage->arena, stage, &own, references->rows, diag))
            return false;
        if (are_one)
            references->rows[ROW_INCUMBENT] = references->rows[ROW_DEFAULT];
        references->is_known = true;
        references->is_checked = request->check;
    }
    memcpy(rows, references->rows, sizeof references->rows);
    return true;
}

static const Candidate *candidate_in_row(const Stage *stage, const StageRequest *request,
                                         size_t row)
{
    if (row >= ROW_FIRST)
        return &request->candidates[row - ROW_FIRST];
    return row == ROW_DEFAULT ? &stage->baseline : &stage->incumbent;
}

/* Equivalent candidates are scored once. Gives each row the place of its scores, where the
 * references come first and then the distinct candidates. */
static size_t *find_distinct(Arena *arena, const Stage *stage, const StageRequest *request,
                             Candidates *distinct)
{
    KeyTable seen = {.arena = arena};
    size_t *place_of_key = ARENA_NEW(arena, size_t, ROW_FIRST + request->count);
    size_t *places = ARENA_NEW(arena, size_t, ROW_FIRST + request->count);
    for (size_t row = 0; row < ROW_FIRST + request->count; row++) {
        const Candidate *candidate = candidate_in_row(stage, request, row);
        Candidate key = stage_canonical(stage, candidate);
        size_t known = seen.keys.count;
        size_t number = key_table_add(&seen, &key, sizeof key);
        if (number == known)
            place_of_key[number] = row < ROW_FIRST ? row : ROW_FIRST + distinct->count;
        if (number == known && row >= ROW_FIRST)
            ARRAY_PUSH(arena, distinct, *candidate);
        places[row] = place_of_key[number];
    }
    return places;
}

static const double *counted_scores(Arena *arena, const MethodSet *methods, const double *raw,
                                    const double *baseline)
{
    double *counted = ARENA_NEW(arena, double, methods->count);
    for (size_t i = 0; i < methods->count; i++)
        counted[i] = score_as_counted(raw[i], baseline[i], method_set_at(methods, i)->jit_score);
    return counted;
}

const Scores *stage_score(Arena *arena, Stage *stage, const StageRequest *request, Diag *diag)
{
    Candidates distinct = {0};
    const size_t *places = find_distinct(arena, stage, request, &distinct);
    StageRequest lean = *request;
    lean.candidates = distinct.items;
    lean.count = distinct.count;
    CandidateScores *found = ARENA_NEW(arena, CandidateScores, ROW_FIRST + distinct.count);
    if (!interrupt_check(diag) || !find_references(arena, stage, request, found, diag) ||
        !evaluate(arena, stage, &lean, found + ROW_FIRST, diag))
        return NULL;

    const MethodSet *methods = &stage->sets[request->methods];
    for (size_t i = 0; i < ROW_FIRST + distinct.count; i++)
        found[i].scores = stage->has_jit_scores
                              ? counted_scores(arena, methods, found[i].raw, found[ROW_DEFAULT].raw)
                              : found[i].raw;

    CandidateScores *rows = ARENA_NEW(arena, CandidateScores, ROW_FIRST + request->count);
    for (size_t row = 0; row < ROW_FIRST + request->count; row++) {
        rows[row] = found[places[row]];
        rows[row].candidate = *candidate_in_row(stage, request, row);
    }
    Scores *scores = ARENA_NEW(arena, Scores, 1);
    *scores =
        (Scores){*methods, rows, ROW_FIRST + request->count, stage_repeat_count(stage, request)};
    return scores;
}
