/* tune.c: `lsratune tune`. */
#include "base/memory.h"
#include "cli/tuning.h"

static const Flag flags[] = {
    FLAG_CORPUS,
    FLAG_DB,
    FLAG_SEED,
    FLAG_BUDGET,
    FLAG_STRATEGY,
    FLAG_COLD,
    {"--start", "ORDERING", "start from this, in place of earlier runs' winners", true},
    FLAG_JOBS,
    FLAG_VERBOSE,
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

static bool tune_and_print(const Invocation *invocation, Run *run, Database *db)
{
    Answers answers;
    if (!run_alone(run, db, invocation->diag) ||
        !read_answers(invocation->arena, db, run->row.id, &answers, invocation->diag))
        return false;
    if (arguments_has(invocation->arguments, "--json"))
        print_json(answers_json(&answers));
    else
        print_answers(invocation, &answers, arguments_has(invocation->arguments, "--verbose"));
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
        db = db_open(arguments_database(arguments), DB_CREATE, diag);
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
