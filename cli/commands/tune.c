/* tune.c: `lsratune tune`. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "cli/tuning.h"
#include "lsra/candidate_text.h"

static const Flag flags[] = {
    FLAG_CORPUS,
    FLAG_DB,
    FLAG_SEED,
    FLAG_BUDGET,
    FLAG_STRATEGY,
    FLAG_COLD,
    {"--start", "ORDERING", "start from this, in place of earlier runs' winners", true},
    FLAG_JOBS,
    FLAG_JSON,
};

static bool read_starts(const Invocation *invocation, Config *config)
{
    const TextList *words = arguments_all(invocation->arguments, "--start");
    for (size_t i = 0; i < words->count; i++) {
        Candidate start = {0};
        if (!config_parse_candidate(config, words->items[i], IN_FILE("--start"), &start,
                                    invocation->diag))
            return false;
        ARRAY_PUSH(invocation->arena, &config->starts, start);
    }
    return true;
}

static void print_as_text(Arena *arena, const Config *config, const RunRow *run,
                          const RunResults *results)
{
    const PickRow *winner = results_pick(results, ROLE_WINNER);
    const PickRow *portable = results_pick(results, ROLE_PORTABLE);
    printf("run        %" PRId64 ", %s: %zu ordering%s in %.1f s, ended by %s\n", run->id,
           run->config, run->evaluations, run->evaluations == 1 ? "" : "s", run->seconds,
           run->stop_reason);
    print_corpora(arena, results, "held-out");
    if (run->second_evaluator != NULL && !isnan(run->agreement))
        printf("agreement  %.2f, the stages' rank correlation over %zu orderings\n", run->agreement,
               results->stage_scores.count);
    printf("verdict    %s: %s\n", run->verdict, run->reason);
    if (run->next != NULL)
        printf("next       %s\n", run->next);
    print_caution(config, &winner->candidate);
    if (portable != NULL &&
        memcmp(&portable->candidate, &winner->candidate, sizeof(Candidate)) != 0)
        printf("portable   %s, held out %s: the best for an unpatched RyuJIT; verdict: %s\n",
               candidate_text(&portable->candidate).text, change_text(arena, portable->holdout),
               portable->verdict != NULL ? portable->verdict : "none");
    printf("winner     %s, against the default%s:\n", candidate_text(&winner->candidate).text,
           config->has_second ? ", by the first stage" : "");
    printf("training   %s\n", change_text(arena, winner->train));
    printf("held out   %s\n", change_text(arena, winner->holdout));
}

static void print_extended(Arena *arena, const RunRow *run, const RunResults *results)
{
    printf("\nextended   the best of %zu policies, with new heuristics and mechanisms, in %.1f s\n",
           run->evaluations, run->seconds);
    print_corpora(arena, results, "held-out");
    printf("judged     %s: %s\n", run->verdict, run->reason);
    if (run->next != NULL)
        printf("then       %s\n", run->next);
}

static bool tune_and_print(const Invocation *invocation, Run *run, Database *db)
{
    Arena *arena = invocation->arena;
    Answers answers;
    if (!run_alone(run, db, invocation->diag) ||
        !read_answers(arena, run, &answers, invocation->diag))
        return false;
    if (arguments_has(invocation->arguments, "--json")) {
        print_json(answers_json(&answers));
        return true;
    }
    print_as_text(arena, run->config, answers.run, &answers.results);
    if (answers.extended_run != NULL)
        print_extended(arena, answers.extended_run, &answers.extended);
    return true;
}

static CommandResult tune_on_rank(const Invocation *invocation, const Resources *resources)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    Config *config = config_load(invocation->arena, arguments->operands.items[0], diag);
    if (config == NULL || !apply_search_flags(invocation, config) ||
        !read_starts(invocation, config))
        return COMMAND_FAILED;
    apply_corpus_flags(invocation, config);
    Run *run = run_open(config, resources, diag);
    if (run == NULL)
        return COMMAND_FAILED;

    Database *db = NULL;
    if (cluster_is_worker(resources->cluster))
        cluster_serve(resources->cluster);
    else if (cluster_verify(resources->cluster, diag))
        db = db_open(arguments_text(arguments, "--db", DEFAULT_DATABASE), DB_CREATE, diag);
    bool tuned = db != NULL && tune_and_print(invocation, run, db);
    run_close(run);
    db_close(db);
    return tuned ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandResult run_tune(const Invocation *invocation)
{
    return run_on_cluster(invocation, tune_on_rank);
}

const Command tune_command = {
    .name = "tune",
    .operands = "CONFIG",
    .summary = "Search for the best ordering, or resume an unfinished search",
    .example = "lsratune tune linux-x64 --budget 500",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_tune,
};
