/* stage_programs.c: scores from outside programs, and the database's memory of them. */
#include <math.h>
#include <string.h>

#include "base/interrupt.h"
#include "db/measurements.h"
#include "tune/stage.h"

/* One run of one corpus's program for each candidate of a request. */
typedef struct {
    Stage *stage;
    const StageRequest *request;
    size_t corpus;
    size_t repeat;
    Arena *arena;    /* the caller's */
    double **scores; /* this repeat's, by candidate */
    CandidateScores *rows;

    Arena scratch;
    Candidates wanted;       /* those that must be run */
    ARRAY(size_t) positions; /* of the wanted, in the request */
} Round;

static Evaluator *evaluator_of(const Round *round)
{
    return round->stage->sources.items[round->corpus].evaluator;
}

/* A steady program beside a noisy one need not be run for every repeat. */
static bool is_fresh(const Round *round)
{
    return round->request->fresh_runs > 0 && (evaluator_of(round)->is_noisy || round->repeat == 0);
}

static MeasurementRow key_of(Round *round, const Candidate *candidate)
{
    return (MeasurementRow){
        .evaluator_hash = db_hash_text(&round->scratch, evaluator_of(round)->identity),
        .candidate = *candidate,
        .repeat = evaluator_of(round)->is_noisy ? round->repeat : 0,
    };
}

/* `scores` are of all the corpus's methods. */
static void take_result(Round *round, size_t position, const double *scores, const char *failure)
{
    const MethodSet *methods = &round->stage->sets[round->request->methods];
    const CorpusSlice *slice = &methods->corpora[round->corpus];
    size_t first_method = round->stage->slices.items[round->corpus].first;
    for (size_t i = slice->first; i < slice->first + slice->count; i++)
        round->scores[position][i] = scores[methods->indices[i] - first_method];
    if (failure != NULL && round->rows[position].failure == NULL)
        round->rows[position].failure = arena_string(round->arena, failure);
}

static bool is_whole(const Round *round, const MeasurementRow *row)
{
    return row->scores.size == evaluator_of(round)->method_count * sizeof(double);
}

/* A failure may have been bad luck, so it is tried again when next needed. */
static bool recall(Round *round, size_t position, Diag *diag)
{
    Database *db = round->stage->db;
    const Candidate *candidate = &round->request->candidates[position];
    MeasurementRow key = key_of(round, candidate);
    Arena arena = {0};
    MeasurementRows found = {0};
    bool searched = is_fresh(round) || db_find_measurement(db, &arena, &key, &found, diag);
    if (found.count > 0 && is_whole(round, found.items) && found.items[0].failure == NULL) {
        take_result(round, position, found.items[0].scores.bytes, NULL);
        round->stage->sources.items[round->corpus].has_old_scores |=
            strcmp(found.items[0].at, round->stage->opened) <= 0;
    } else {
        ARRAY_PUSH(&round->scratch, &round->wanted, *candidate);
        ARRAY_PUSH(&round->scratch, &round->positions, position);
    }
    arena_free(&arena);
    return searched;
}

static bool do_agree(const double *left, const double *right, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (left[i] != right[i] && !isnan(left[i]) && !isnan(right[i]))
            return false;
    }
    return true;
}

/* If one stored score no longer holds, something that the program reads has changed unseen, and
 * none can be trusted. */
static bool drop_scores(Stage *stage, CorpusSource *source, const char *witness, Diag *diag)
{
    progress_note(stage->progress,
                  "%s no longer scores %s as it did, so its stored scores are dropped",
                  source->origin, witness);
    stage->drop_count++;
    source->has_old_scores = false;
    memset(stage->references, 0, sizeof stage->references);
    return db_drop_measurements(stage->db, db_hash_text(&stage->arena, source->evaluator->identity),
                                diag);
}

static bool drop_if_belied(Round *round, const MeasurementRow *fresh, Diag *diag)
{
    Stage *stage = round->stage;
    MeasurementRows stored;
    if (!db_find_measurement(stage->db, &round->scratch, fresh, &stored, diag))
        return false;
    if (stored.count == 0 || !is_whole(round, stored.items) ||
        do_agree(stored.items[0].scores.bytes, fresh->scores.bytes,
                 evaluator_of(round)->method_count))
        return true;
    return drop_scores(stage, &stage->sources.items[round->corpus],
                       ordering_text(&fresh->candidate.ordering).letters, diag);
}

bool stage_test_old_scores(Arena *arena, Stage *stage, StageRequest request, const Scores *fresh,
                           Diag *diag)
{
    request.fresh_runs = 0;
    for (size_t i = 0; i < stage->sources.count; i++) {
        CorpusSource *source = &stage->sources.items[i];
        if (!source->evaluator->is_noisy || !source->has_old_scores)
            continue;
        const Scores *stored = stage_score(arena, stage, &request, diag);
        if (stored == NULL || (repeats_disagree(stored, fresh, i) &&
                               !drop_scores(stage, source, "the best orderings", diag)))
            return false;
    }
    return true;
}

static bool store(Round *round, const MeasurementRow *row, Diag *diag)
{
    if (is_fresh(round) && evaluator_of(round)->is_noisy)
        return true;
    return (!is_fresh(round) || drop_if_belied(round, row, diag)) &&
           db_put_measurement(round->stage->db, row, diag);
}

static bool store_result(void *context, size_t index, const Evaluation *evaluation, Diag *diag)
{
    /* The signal may be what ended the program, and then its failure is not the candidate's. */
    if (evaluation->failure != NULL && !interrupt_check(diag))
        return false;
    Round *round = context;
    take_result(round, round->positions.items[index], evaluation->scores, evaluation->failure);

    MeasurementRow row = key_of(round, &round->wanted.items[index]);
    row.at = db_now(&round->scratch);
    row.scores = (Blob){evaluation->scores, evaluator_of(round)->method_count * sizeof(double)};
    row.failure = evaluation->failure;
    return store(round, &row, diag) && interrupt_check(diag);
}

static bool run_round(Round *round, Diag *diag)
{
    for (size_t i = 0; i < round->request->count; i++) {
        if (!recall(round, i, diag))
            return false;
    }
    if (round->wanted.count == 0)
        return true;

    Evaluator *evaluator = evaluator_of(round);
    EvaluationRequest request = {
        .candidates = round->wanted.items,
        .candidate_count = round->wanted.count,
        .methods = round->stage->sets[METHODS_ALL].indices, /* they count from 0 */
        .method_count = evaluator->method_count,
        .progress = round->stage->progress,
        .on_result = store_result,
        .context = round,
    };
    Arena arena = {0};
    Evaluation *results = ARENA_NEW(&arena, Evaluation, round->wanted.count);
    bool evaluated = evaluator->evaluate(evaluator, &request, &arena, results, diag);
    arena_free(&arena);
    return evaluated;
}

/* Gives each candidate's scores in one repeat, or NULL on failure. */
static double **run_repeat(Arena *arena, Stage *stage, const StageRequest *request, size_t repeat,
                           CandidateScores *rows, Diag *diag)
{
    const MethodSet *methods = &stage->sets[request->methods];
    double **scores = ARENA_NEW(arena, double *, request->count);
    for (size_t i = 0; i < request->count; i++)
        scores[i] = ARENA_NEW(arena, double, methods->count);
    for (size_t corpus = 0; corpus < methods->corpus_count; corpus++) {
        Round round = {stage, request, corpus, repeat, arena, scores, .rows = rows};
        bool has_run = methods->corpora[corpus].count == 0 || run_round(&round, diag);
        arena_free(&round.scratch);
        if (!has_run)
            return NULL;
    }
    return scores;
}

static const double *mean_of(Arena *arena, const double *const *repeats, size_t repeat_count,
                             size_t method_count)
{
    double *mean = ARENA_NEW(arena, double, method_count);
    for (size_t repeat = 0; repeat < repeat_count; repeat++) {
        for (size_t i = 0; i < method_count; i++)
            mean[i] += repeats[repeat][i] / (double)repeat_count;
    }
    return mean;
}

bool stage_run_programs(Arena *arena, Stage *stage, const StageRequest *request,
                        CandidateScores *rows, Diag *diag)
{
    size_t repeat_count = stage_repeat_count(stage, request);
    size_t run_count = request->count * repeat_count;
    const double **repeats = ARENA_NEW(arena, const double *, run_count);
    for (size_t i = 0; i < request->count; i++)
        rows[i] = (CandidateScores){0};
    for (size_t repeat = 0; repeat < repeat_count; repeat++) {
        double **scores = run_repeat(arena, stage, request, repeat, rows, diag);
        if (scores == NULL)
            return false;
        for (size_t i = 0; i < request->count; i++)
            repeats[i * repeat_count + repeat] = scores[i];
    }
    for (size_t i = 0; i < request->count; i++) {
        const double **own = &repeats[i * repeat_count];
        rows[i].raw = mean_of(arena, own, repeat_count, stage->sets[request->methods].count);
        rows[i].repeats = stage->is_noisy ? own : NULL;
    }
    return true;
}
