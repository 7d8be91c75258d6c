#include "tune/score/score.h"

#include <math.h>

#include "base/clock.h"
#include "base/csv_writer.h"
#include "base/memory.h"
#include "fitness/builtin.h"
#include "lsra/candidate_text.h"

enum {
    /* Scores held at once, which bounds memory however many orderings there are. */
    SCORES_IN_A_BATCH = 8 << 20,
};

typedef struct {
    Arena *arena;
    const ScoreRequest *request;
    ScoreSheet *sheet;
    Evaluator *evaluator;
    uint32_t *methods;
    double *weights;
    const double *baseline;
    size_t batch_start;
    CsvWriter csv;
} Scoring;

static void write_csv_header(CsvWriter *csv)
{
    static const char *const columns[] = {"ordering", "options", "method", "weight",
                                          "default",  "score",   "ratio"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        csv_put_text(csv, columns[i]);
    csv_end_row(csv);
}

static void write_csv_rows(Scoring *scoring, const Candidate *candidate, const double *scores)
{
    const Corpus *corpus = scoring->request->corpus;
    CsvWriter *csv = &scoring->csv;
    OrderingText ordering = ordering_text(&candidate->ordering);
    CandidateText options = candidate_options_text(candidate);
    for (size_t i = 0; i < corpus->methods.count; i++) {
        csv_put_text(csv, ordering.letters);
        csv_put_text(csv, options.text);
        csv_put_text(csv, corpus->methods.items[i].name);
        csv_put_number(csv, scoring->weights[i]);
        csv_put_number(csv, scoring->baseline[i]);
        csv_put_number(csv, scores[i]);
        csv_put_number(csv,
                       isnan(scores[i]) ? scores[i] : score_ratio(scores[i], scoring->baseline[i]));
        csv_end_row(csv);
    }
}

static void take_result(Scoring *scoring, size_t index, const Evaluation *evaluation)
{
    Arena *arena = scoring->arena;
    size_t count = scoring->request->corpus->methods.count;
    const double *scores = evaluation->scores;
    if (index == 0)
        scoring->baseline = arena_copy(arena, scores, count, sizeof(double));
    scoring->sheet->by_candidate[index] = (CandidateScore){
        .aggregate = aggregate_scores(scores, scoring->baseline, NULL, count),
        .total = aggregate_scores(scores, scoring->baseline, scoring->weights, count).total,
        .failure = evaluation->failure != NULL ? arena_string(arena, evaluation->failure) : NULL,
    };
    if (index > 0 && scoring->csv.stream != NULL)
        write_csv_rows(scoring, &scoring->request->candidates.items[index], scores);
}

/* Shows one batch's progress as part of the whole. */
static void show_progress(void *context, const char *stage, size_t done, size_t total,
                          const char *detail)
{
    (void)total;
    const Scoring *scoring = context;
    progress_step(scoring->request->progress, stage, scoring->batch_start + done,
                  scoring->request->candidates.count, detail);
}

static bool score_batch(Scoring *scoring, size_t count, Diag *diag)
{
    EvaluationRequest batch = {
        .candidates = scoring->request->candidates.items + scoring->batch_start,
        .candidate_count = count,
        .methods = scoring->methods,
        .method_count = scoring->request->corpus->methods.count,
        .check = scoring->request->check,
        .progress = &(Progress){.step = show_progress, .context = scoring},
    };
    Arena arena = {0};
    Evaluation *evaluations = ARENA_NEW(&arena, Evaluation, count);
    Evaluator *evaluator = scoring->evaluator;
    double start = clock_seconds();
    bool is_scored = evaluator->evaluate(evaluator, &batch, &arena, evaluations, diag);
    scoring->sheet->seconds += clock_seconds() - start;
    for (size_t i = 0; is_scored && i < count; i++)
        take_result(scoring, scoring->batch_start + i, &evaluations[i]);
    arena_free(&arena);
    return is_scored;
}

static bool score_in_batches(Scoring *scoring, Diag *diag)
{
    size_t count = scoring->request->candidates.count;
    size_t batch_size = SCORES_IN_A_BATCH / (scoring->request->corpus->methods.count + 1) + 1;
    for (; scoring->batch_start < count; scoring->batch_start += batch_size) {
        size_t left = count - scoring->batch_start;
        if (!score_batch(scoring, left < batch_size ? left : batch_size, diag))
            return false;
    }
    return true;
}

bool score_candidates(Arena *arena, const ScoreRequest *request, ScoreSheet *sheet, Diag *diag)
{
    const Corpus *corpus = request->corpus;
    Scoring scoring = {
        .arena = arena,
        .request = request,
        .sheet = sheet,
        .evaluator = builtin_evaluator_open(arena, corpus, request->jobs, diag),
        .methods = ARENA_NEW(arena, uint32_t, corpus->methods.count),
        .weights = ARENA_NEW(arena, double, corpus->methods.count),
        .csv.stream = request->csv,
    };
    if (scoring.evaluator == NULL)
        return false;
    for (uint32_t i = 0; i < corpus->methods.count; i++) {
        scoring.methods[i] = i;
        scoring.weights[i] = corpus->methods.items[i].weight;
    }
    if (request->csv != NULL)
        write_csv_header(&scoring.csv);

    *sheet = (ScoreSheet){
        .by_candidate = ARENA_NEW(arena, CandidateScore, request->candidates.count),
    };
    bool is_scored = score_in_batches(&scoring, diag);
    scoring.evaluator->close(scoring.evaluator);
    return is_scored;
}
