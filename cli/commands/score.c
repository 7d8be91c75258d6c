/* score.c: `lsratune score`. */
#include "base/files.h"
#include "base/memory.h"
#include "cli/candidates.h"
#include "cli/command.h"
#include "cli/corpora.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "lsra/policy_file.h"
#include "tune/tune.h"

static bool gather_candidates(const Arguments *arguments, Candidates *list, Diag *diag)
{
    Arena *arena = arguments->arena;
    Candidate base;
    if (!candidate_from_options(arguments, &base, diag))
        return false;

    const TextList *given = arguments_all(arguments, "--ordering");
    for (size_t i = 0; i < given->count; i++) {
        Candidate parsed = base;
        if (!candidate_parse_any(given->items[i], IN_FILE("--ordering"), &parsed, diag))
            return false;
        ARRAY_PUSH(arena, list, parsed);
    }
    const TextList *policies = arguments_all(arguments, "--policy");
    for (size_t i = 0; i < policies->count; i++) {
        Candidate policy;
        if (!policy_read(arena, policies->items[i], &policy, NULL, diag) ||
            !option_parse_each(*arguments_all(arguments, "--option"), &policy, diag))
            return false;
        ARRAY_PUSH(arena, list, policy);
    }
    const char *path = arguments_text(arguments, "--orderings", NULL);
    if (path != NULL && !orderings_file_read(arena, path, base, list, diag))
        return false;
    for (size_t i = 0; arguments_has(arguments, "--published") && i < PUBLISHED_ORDERING_COUNT;
         i++) {
        Candidate published = base;
        published.ordering = published_ordering(i).ordering;
        ARRAY_PUSH(arena, list, published);
    }
    if (list->count == 0)
        ARRAY_PUSH(arena, list, base);
    return true;
}

static bool score_into_csv(const Invocation *invocation, const char *path, ScoreRequest request,
                           ScoreSheet *sheet)
{
    OutputFile output;
    if (!output_file_open(&output, invocation->arena, path, invocation->diag))
        return false;
    request.csv = output.stream;
    if (score_candidates(invocation->arena, &request, sheet, invocation->diag))
        return output_file_commit(&output, invocation->diag);
    output_file_discard(&output);
    return false;
}

static json_t *result_json(const Candidate *candidate, const ScoredCandidate *result)
{
    const Summary *sum = &result->summary;
    return json_pack("{s:s, s:s, s:f, s:f, s:f, s:I, s:I, s:I, s:I, s:o*}", "ordering",
                     ordering_text(&candidate->ordering).letters, "options",
                     candidate_options_text(candidate).text, "geomean",
                     sum->ratios[AGGREGATION_GEOMEAN], "total", sum->total, "relative_sum",
                     sum->relative_sum, "improved", (json_int_t)sum->improved, "same",
                     (json_int_t)sum->same, "regressed", (json_int_t)sum->regressed, "failed",
                     (json_int_t)sum->failed, "failure",
                     result->failure != NULL ? json_text(result->failure) : NULL);
}

static void print_as_json(const ScoreRequest *request, const ScoreSheet *sheet)
{
    json_t *results = json_array();
    for (size_t i = 0; i < request->candidates.count; i++)
        json_array_append_new(results,
                              result_json(&request->candidates.items[i], &sheet->by_candidate[i]));
    print_json(json_pack(
        "{s:o, s:I, s:I, s:f, s:f, s:o}", "target", json_text(request->corpus->target->name),
        "methods", (json_int_t)request->corpus->methods.count, "instructions",
        (json_int_t)corpus_instruction_count(request->corpus), "seconds", sheet->seconds,
        "default_total", sheet->baseline.summary.total, "results", results));
}

static void print_table(const ScoreRequest *request, const ScoreSheet *sheet)
{
    printf("%s: %zu methods, %zu instructions; the default's total is %.2f\n\n",
           request->corpus->target->name, request->corpus->methods.count,
           corpus_instruction_count(request->corpus), sheet->baseline.summary.total);
    printf("%-17s  %8s  %8s  %14s  %8s  %9s  %6s\n", "ordering", "geomean", "change", "total",
           "improved", "regressed", "failed");
    for (size_t i = 0; i < request->candidates.count; i++) {
        const Candidate *candidate = &request->candidates.items[i];
        const Summary *sum = &sheet->by_candidate[i].summary;
        CandidateText options = candidate_options_text(candidate);
        const char *genes =
            candidate->ordering.length > HEURISTIC_COUNT ? "a policy" : options.text;
        printf("%-17s  %8.5f  %+7.2f%%  %14.2f  %8zu  %9zu  %6zu%s%s\n",
               ordering_text(&candidate->ordering).letters, sum->ratios[AGGREGATION_GEOMEAN],
               100 * (sum->ratios[AGGREGATION_GEOMEAN] - 1), sum->total, sum->improved,
               sum->regressed, sum->failed, genes[0] != '\0' ? "  " : "", genes);
    }
}

static CommandResult report(const Invocation *invocation, const ScoreRequest *request,
                            const ScoreSheet *sheet)
{
    if (arguments_has(invocation->arguments, "--json"))
        print_as_json(request, sheet);
    else
        print_table(request, sheet);

    CommandResult result = COMMAND_DONE;
    if (sheet->baseline.failure != NULL) {
        progress_note(invocation->progress, "the default: %s", sheet->baseline.failure);
        result = COMMAND_NEGATIVE;
    }
    for (size_t i = 0; i < request->candidates.count; i++) {
        if (sheet->by_candidate[i].failure == NULL)
            continue;
        progress_note(invocation->progress, "%s: %s",
                      candidate_text(&request->candidates.items[i]).text,
                      sheet->by_candidate[i].failure);
        result = COMMAND_NEGATIVE;
    }
    return result;
}

static bool read_target(const Invocation *invocation, Corpus *corpus)
{
    const char *name = arguments_text(invocation->arguments, "--target", NULL);
    if (name == NULL)
        return true;
    corpus->is_retargeted = true;
    corpus->target = target_load(invocation->arena, name, IN_FILE("--target"), invocation->diag);
    return corpus->target != NULL;
}

static CommandResult run(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    Corpus corpus = {0};
    ScoreRequest request = {
        .corpus = &corpus,
        .check = arguments_has(arguments, "--check"),
        .progress = invocation->progress,
    };
    if (!gather_candidates(arguments, &request.candidates, diag) ||
        !arguments_jobs(arguments, &request.jobs, diag) || !read_target(invocation, &corpus) ||
        !read_corpus_operands(arguments, &corpus, diag))
        return COMMAND_FAILED;

    ScoreSheet sheet;
    const char *csv_path = arguments_text(arguments, "--csv", NULL);
    bool is_scored = csv_path != NULL ? score_into_csv(invocation, csv_path, request, &sheet)
                                      : score_candidates(invocation->arena, &request, &sheet, diag);
    return is_scored ? report(invocation, &request, &sheet) : COMMAND_FAILED;
}

static const Flag flags[] = {
    {"--ordering", "O", "an order of heuristics A to Q to score", true},
    {"--policy", "FILE", "a policy file to score", true},
    {"--orderings", "FILE", "more of them, one a line", false},
    {"--published", NULL, "and the seven that the .NET team published", false},
    FLAG_OPTION,
    {"--target", "FILE", "price the corpus by this target file, not its own", false},
    {"--check", NULL, "run the checker on every allocation", false},
    {"--csv", "FILE", "write each method's score under each ordering", false},
    FLAG_JOBS,
    FLAG_JSON,
};

const Command score_command = {
    .name = "score",
    .operands = "CORPUS...",
    .summary = "Score orderings against the default",
    .example = "lsratune score linux-x64 --ordering HGIDJNLCPOBKAEFMQ --check",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run,
};
