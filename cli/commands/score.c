/* score.c: scores orderings against the default, on every method of a corpus. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/csv_writer.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/candidates.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "fitness/aggregate.h"
#include "fitness/builtin.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"

enum {
    MAX_ORDERINGS_BYTES = 64 << 20,
    /* Scores held at once, which bounds memory however many orderings there are. */
    SCORES_IN_A_BATCH = 8 << 20,
};

typedef struct {
    Aggregate aggregate; /* each method counts once */
    double total;        /* each counts by its weight */
    const char *failure;
} Result;

typedef struct {
    const Invocation *invocation;
    ARRAY(Candidate) candidates; /* the first is the default, which the rest are compared to */
    Corpus corpus;
    Evaluator *evaluator;
    uint32_t *methods;
    double *weights;
    const double *baseline;
    Result *results; /* by candidate */
    double seconds;
    CsvWriter csv; /* with no stream unless asked for */
} Scoring;

static bool add_candidate(Scoring *scoring, const char *text, SourcePosition position,
                          Candidate candidate)
{
    if (!candidate_parse(text, HEURISTIC_COUNT, position, &candidate, scoring->invocation->diag))
        return false;
    ARRAY_PUSH(scoring->invocation->arena, &scoring->candidates, candidate);
    return true;
}

static bool add_listed(Scoring *scoring, const char *path, Candidate base)
{
    Diag *diag = scoring->invocation->diag;
    char *text = text_read_file(scoring->invocation->arena, path, MAX_ORDERINGS_BYTES, diag);
    if (text == NULL)
        return false;
    size_t count_before = scoring->candidates.count;
    LineReader reader = {.rest = text, .position.path = path};
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        line[strcspn(line, "#")] = '\0';
        line = text_trim(line);
        if (line[0] != '\0' && !add_candidate(scoring, line, reader.position, base))
            return false;
    }
    if (scoring->candidates.count > count_before)
        return true;
    diag_error(diag, IN_FILE(path), "the file lists no ordering");
    diag_help(diag, "write one a line, such as ABCDEFGHIJKLMNOPQ");
    return false;
}

static bool gather_candidates(Scoring *scoring)
{
    Arena *arena = scoring->invocation->arena;
    const Arguments *arguments = scoring->invocation->arguments;
    Candidate base;
    if (!candidate_from_options(arguments, &base, scoring->invocation->diag))
        return false;
    ARRAY_PUSH(arena, &scoring->candidates, (Candidate){.ordering = base.ordering});

    const Words *given = arguments_all(arguments, "--ordering");
    for (size_t i = 0; i < given->count; i++) {
        if (!add_candidate(scoring, given->items[i], IN_FILE("--ordering"), base))
            return false;
    }
    const char *path = arguments_text(arguments, "--orderings", NULL);
    if (path != NULL && !add_listed(scoring, path, base))
        return false;
    for (size_t i = 0; arguments_has(arguments, "--published") && i < PUBLISHED_ORDERING_COUNT; i++)
        ARRAY_PUSH(arena, &scoring->candidates,
                   (Candidate){published_ordering(i).ordering, base.toggles});
    if (scoring->candidates.count == 1)
        ARRAY_PUSH(arena, &scoring->candidates, base);
    return true;
}

static bool open_corpus(Scoring *scoring)
{
    const Invocation *invocation = scoring->invocation;
    Arena *arena = invocation->arena;
    size_t jobs = 1;
    if (!arguments_jobs(invocation->arguments, &jobs, invocation->diag))
        return false;
    const Words *paths = &invocation->arguments->operands;
    for (size_t i = 0; i < paths->count; i++) {
        if (!corpus_read(arena, paths->items[i], &scoring->corpus, invocation->diag))
            return false;
    }
    scoring->evaluator = builtin_evaluator_open(arena, &scoring->corpus, jobs, invocation->diag);

    size_t count = scoring->corpus.methods.count;
    scoring->methods = ARENA_NEW(arena, uint32_t, count);
    scoring->weights = ARENA_NEW(arena, double, count);
    for (uint32_t i = 0; i < count; i++) {
        scoring->methods[i] = i;
        scoring->weights[i] = scoring->corpus.methods.items[i].weight;
    }
    return scoring->evaluator != NULL;
}

static void write_csv_rows(Scoring *scoring, const Candidate *candidate, const double *scores)
{
    CsvWriter *csv = &scoring->csv;
    OrderingText ordering = ordering_text(&candidate->ordering);
    CandidateText options = candidate_options_text(candidate);
    for (size_t i = 0; i < scoring->corpus.methods.count; i++) {
        csv_put_text(csv, ordering.letters);
        csv_put_text(csv, options.text);
        csv_put_text(csv, scoring->corpus.methods.items[i].name);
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
    Arena *arena = scoring->invocation->arena;
    size_t count = scoring->corpus.methods.count;
    if (index == 0)
        scoring->baseline = arena_copy(arena, evaluation->scores, count, sizeof(double));
    const double *scores = evaluation->scores;
    scoring->results[index] = (Result){
        .aggregate = aggregate_scores(scores, scoring->baseline, NULL, count),
        .total = aggregate_scores(scores, scoring->baseline, scoring->weights, count).total,
        .failure = evaluation->failure != NULL ? arena_string(arena, evaluation->failure) : NULL,
    };
    if (index > 0 && scoring->csv.stream != NULL)
        write_csv_rows(scoring, &scoring->candidates.items[index], scores);
}

/* Shows one batch's progress as part of the whole. */
typedef struct {
    const Scoring *scoring;
    size_t done_before;
} BatchProgress;

static void show_progress(void *context, const char *stage, size_t done, size_t total,
                          const char *detail)
{
    (void)total;
    const BatchProgress *batch = context;
    progress_step(batch->scoring->invocation->progress, stage, batch->done_before + done,
                  batch->scoring->candidates.count, detail);
}

static bool score_batch(Scoring *scoring, size_t first, size_t count)
{
    BatchProgress batch = {scoring, first};
    EvaluationRequest request = {
        .candidates = scoring->candidates.items + first,
        .candidate_count = count,
        .methods = scoring->methods,
        .method_count = scoring->corpus.methods.count,
        .check = arguments_has(scoring->invocation->arguments, "--check"),
        .progress = &(Progress){.step = show_progress, .context = &batch},
    };
    Arena arena = {0};
    Evaluation *evaluations = ARENA_NEW(&arena, Evaluation, count);
    double start = clock_seconds();
    bool is_scored = scoring->evaluator->evaluate(scoring->evaluator, &request, &arena, evaluations,
                                                  scoring->invocation->diag);
    scoring->seconds += clock_seconds() - start;
    for (size_t i = 0; is_scored && i < count; i++)
        take_result(scoring, first + i, &evaluations[i]);
    arena_free(&arena);
    return is_scored;
}

static bool score_all(Scoring *scoring)
{
    size_t count = scoring->candidates.count;
    size_t batch_size = SCORES_IN_A_BATCH / scoring->corpus.methods.count + 1;
    scoring->results = ARENA_NEW(scoring->invocation->arena, Result, count);
    for (size_t first = 0; first < count; first += batch_size) {
        if (!score_batch(scoring, first, count - first < batch_size ? count - first : batch_size))
            return false;
    }
    return true;
}

static bool check_csv_spares_inputs(const Invocation *invocation, const char *path)
{
    Arguments inputs = *invocation->arguments;
    inputs.operands = *arguments_all(invocation->arguments, "--orderings");
    return check_output_spares_inputs(invocation->arguments, path, invocation->diag) &&
           check_output_spares_inputs(&inputs, path, invocation->diag);
}

static bool score_into_csv(Scoring *scoring, const char *path)
{
    static const char *const columns[] = {"ordering", "options", "method", "weight",
                                          "default",  "score",   "ratio"};
    OutputFile output;
    const Invocation *invocation = scoring->invocation;
    if (!check_csv_spares_inputs(invocation, path) ||
        !output_file_open(&output, invocation->arena, path, invocation->diag))
        return false;
    scoring->csv.stream = output.stream;
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        csv_put_text(&scoring->csv, columns[i]);
    csv_end_row(&scoring->csv);
    if (score_all(scoring))
        return output_file_commit(&output, invocation->diag);
    output_file_discard(&output);
    return false;
}

static json_t *result_json(const Candidate *candidate, const Result *result)
{
    const Aggregate *sum = &result->aggregate;
    return json_pack("{s:s, s:s, s:f, s:f, s:f, s:I, s:I, s:I, s:I, s:s*}", "ordering",
                     ordering_text(&candidate->ordering).letters, "options",
                     candidate_options_text(candidate).text, "geomean", sum->geomean, "total",
                     result->total, "relative_sum", sum->relative_sum, "improved",
                     (json_int_t)sum->improved, "same", (json_int_t)sum->same, "regressed",
                     (json_int_t)sum->regressed, "failed", (json_int_t)sum->failed, "failure",
                     result->failure);
}

static void print_as_json(const Scoring *scoring)
{
    json_t *results = json_array();
    for (size_t i = 1; i < scoring->candidates.count; i++)
        json_array_append_new(results,
                              result_json(&scoring->candidates.items[i], &scoring->results[i]));
    print_json(json_pack("{s:s, s:I, s:I, s:f, s:f, s:o}", "target", scoring->corpus.target->name,
                         "methods", (json_int_t)scoring->corpus.methods.count, "instructions",
                         (json_int_t)corpus_instruction_count(&scoring->corpus), "seconds",
                         scoring->seconds, "default_total", scoring->results[0].total, "results",
                         results));
}

static void print_table(const Scoring *scoring)
{
    printf("%s: %zu methods, %zu instructions; the default's total is %.2f\n\n",
           scoring->corpus.target->name, scoring->corpus.methods.count,
           corpus_instruction_count(&scoring->corpus), scoring->results[0].total);
    printf("%-17s  %8s  %8s  %14s  %8s  %9s  %6s\n", "ordering", "geomean", "change", "total",
           "improved", "regressed", "failed");
    for (size_t i = 1; i < scoring->candidates.count; i++) {
        const Candidate *candidate = &scoring->candidates.items[i];
        const Aggregate *sum = &scoring->results[i].aggregate;
        printf("%s  %8.5f  %+7.2f%%  %14.2f  %8zu  %9zu  %6zu%s%s\n",
               ordering_text(&candidate->ordering).letters, sum->geomean, 100 * (sum->geomean - 1),
               scoring->results[i].total, sum->improved, sum->regressed, sum->failed,
               candidate->toggles != 0 ? "  " : "", candidate_options_text(candidate).text);
    }
}

static CommandResult report(const Scoring *scoring)
{
    if (arguments_has(scoring->invocation->arguments, "--json"))
        print_as_json(scoring);
    else
        print_table(scoring);

    CommandResult result = COMMAND_DONE;
    for (size_t i = 0; i < scoring->candidates.count; i++) {
        if (scoring->results[i].failure == NULL)
            continue;
        progress_note(scoring->invocation->progress, "%s: %s",
                      candidate_text(&scoring->candidates.items[i]).text,
                      scoring->results[i].failure);
        result = COMMAND_NEGATIVE;
    }
    return result;
}

static CommandResult run(const Invocation *invocation)
{
    Scoring scoring = {.invocation = invocation};
    if (!gather_candidates(&scoring) || !open_corpus(&scoring))
        return COMMAND_FAILED;
    const char *csv_path = arguments_text(invocation->arguments, "--csv", NULL);
    bool is_scored = csv_path != NULL ? score_into_csv(&scoring, csv_path) : score_all(&scoring);
    scoring.evaluator->close(scoring.evaluator);
    return is_scored ? report(&scoring) : COMMAND_FAILED;
}

static const Flag flags[] = {
    {"--ordering", "O", "an order of heuristics A to Q to score", true},
    {"--orderings", "FILE", "more of them, one a line", false},
    {"--published", NULL, "and the seven that the .NET team published", false},
    FLAG_OPTION,
    {"--check", NULL, "run the checker on every allocation", false},
    {"--csv", "FILE", "write each method's score under each ordering", false},
    FLAG_JOBS,
    FLAG_JSON,
};

const Command score_command = {
    .name = "score",
    .operands = "CORPUS...",
    .summary = "Score orderings against the default",
    .example = "lsratune score corpus/linux-x64 --ordering HGIDJNLCPOBKAEFMQ --check",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run,
};
