#include "tune/measure/outside.h"

#include <math.h>

#include "base/interrupt.h"
#include "db/measurements.h"

/* One run of one suite's program for each candidate of a measurement. */
typedef struct {
    Workload *workload;
    const Suite *suite;
    const Measurement *measurement;
    size_t repeat;
    double share; /* of this round in the mean */
    Arena *arena; /* the caller's */
    Evaluation *evaluations;

    Arena scratch;
    Candidates wanted;       /* those that are not stored */
    ARRAY(size_t) positions; /* of the wanted, in the measurement */
} Round;

static MeasurementRow key_of(Round *round, const Candidate *candidate)
{
    return (MeasurementRow){
        .evaluator_hash = db_hash_text(&round->scratch, round->suite->evaluator->identity),
        .candidate = workload_canonical(round->workload, candidate),
        .repeat = round->repeat,
    };
}

/* `scores` are by the suite's own method index. */
static void add_result(Round *round, size_t position, const double *scores, const char *failure)
{
    const Sample *sample = round->measurement->sample;
    Evaluation *evaluation = &round->evaluations[position];
    Span span = sample_span(sample, round->suite);
    for (size_t i = span.first; i < span.first + span.count; i++)
        evaluation->scores[i] +=
            round->share * scores[sample->methods[i] - round->suite->first_method];
    if (failure != NULL && evaluation->failure == NULL)
        evaluation->failure = arena_string(round->arena, failure);
}

/* A run that gave no score at all may have been unlucky, so it is tried again when next needed. */
static bool is_reusable(const Round *round, const MeasurementRow *row)
{
    if (row->scores.size != round->suite->method_count * sizeof(double))
        return false;
    const double *scores = row->scores.bytes;
    for (size_t i = 0; i < round->suite->method_count; i++) {
        if (!isnan(scores[i]))
            return true;
    }
    return false;
}

static bool recall(Round *round, size_t position, Diag *diag)
{
    Database *db = round->workload->db;
    const Candidate *candidate = &round->measurement->candidates[position];
    MeasurementRow key = key_of(round, candidate);
    Arena arena = {0};
    MeasurementRows found = {0};
    bool searched = db == NULL || db_find_measurement(db, &arena, &key, &found, diag);
    if (found.count > 0 && is_reusable(round, &found.items[0])) {
        add_result(round, position, found.items[0].scores.bytes, found.items[0].failure);
    } else {
        ARRAY_PUSH(&round->scratch, &round->wanted, *candidate);
        ARRAY_PUSH(&round->scratch, &round->positions, position);
    }
    arena_free(&arena);
    return searched;
}

static bool store_result(void *context, size_t index, const Evaluation *evaluation, Diag *diag)
{
    /* The signal may be what ended the program, and then its failure is not the candidate's. */
    if (evaluation->failure != NULL && !interrupt_check(diag))
        return false;
    Round *round = context;
    add_result(round, round->positions.items[index], evaluation->scores, evaluation->failure);

    MeasurementRow row = key_of(round, &round->wanted.items[index]);
    row.at = db_now(&round->scratch);
    row.scores = (Blob){evaluation->scores, round->suite->method_count * sizeof(double)};
    row.failure = evaluation->failure;
    Database *db = round->workload->db;
    return (db == NULL || db_put_measurement(db, &row, diag)) && interrupt_check(diag);
}

static bool run_round(Round *round, Diag *diag)
{
    for (size_t i = 0; i < round->measurement->count; i++) {
        if (!recall(round, i, diag))
            return false;
    }
    if (round->wanted.count == 0)
        return true;

    Evaluator *evaluator = round->suite->evaluator;
    uint32_t *all = ARENA_NEW(&round->scratch, uint32_t, evaluator->method_count);
    for (uint32_t i = 0; i < evaluator->method_count; i++)
        all[i] = i;
    EvaluationRequest request = {
        .candidates = round->wanted.items,
        .candidate_count = round->wanted.count,
        .methods = all,
        .method_count = evaluator->method_count,
        .progress = round->workload->progress,
        .on_result = store_result,
        .context = round,
    };
    Arena arena = {0};
    Evaluation *results = ARENA_NEW(&arena, Evaluation, round->wanted.count);
    bool evaluated = evaluator->evaluate(evaluator, &request, &arena, results, diag);
    arena_free(&arena);
    return evaluated;
}

bool outside_measure(Workload *workload, const Suite *suite, const Measurement *measurement,
                     Arena *arena, Evaluation *evaluations, Diag *diag)
{
    bool is_noisy = suite->evaluator->is_noisy;
    size_t first = is_noisy ? measurement->repeat : 0;
    size_t count = is_noisy && first == 0 ? workload->config->fitness.repeats : 1;
    bool measured = true;
    for (size_t i = 0; measured && i < count; i++) {
        Round round = {
            .workload = workload,
            .suite = suite,
            .measurement = measurement,
            .repeat = first + i,
            .share = 1 / (double)count,
            .arena = arena,
            .evaluations = evaluations,
        };
        measured = run_round(&round, diag);
        arena_free(&round.scratch);
    }
    return measured;
}
