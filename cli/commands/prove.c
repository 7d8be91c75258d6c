#include "pec/prove.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/command.h"
#include "pec/judgement_text.h"

static const Flag flags[] = {
    {"--proof", NULL, "show the proof: point pairs and invariants, or Permute's steps", false},
    {"--smt", "FILE", "write the solver's queries as an SMT-LIB script", false},
    {"--timeout", "SECONDS", "for each rule, after which it is unknown (default: 60)", false},
    FLAG_JOBS,
    FLAG_JSON,
};

typedef struct {
    const char *path;
    const Rule *rule;
    Arena arena;
    Judgement judgement;
} RuleTask;

typedef struct {
    const Progress *progress;
    ProverOptions options;
    RuleTask *tasks;
    size_t count;
    _Atomic size_t done;
} RuleBatch;

static bool read_rules(const Invocation *invocation, RuleBatch *batch)
{
    const Words *paths = &invocation->arguments->operands;
    batch->count = paths->count;
    batch->tasks = ARENA_NEW(invocation->arena, RuleTask, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        RuleTask *task = &batch->tasks[i];
        task->path = paths->items[i];
        task->rule = rule_read(invocation->arena, task->path, invocation->diag);
        if (task->rule == NULL)
            return false;
    }
    return true;
}

static void prove_one(void *context, size_t index, size_t worker)
{
    (void)worker;
    RuleBatch *batch = context;
    RuleTask *task = &batch->tasks[index];
    task->judgement = rule_prove(&task->arena, task->rule, batch->options);
    progress_step(batch->progress, "proving", ++batch->done, batch->count, task->rule->name);
}

static bool write_queries(const Invocation *invocation, const RuleBatch *batch, const char *path)
{
    OutputFile output;
    if (!output_file_open(&output, invocation->arena, path, invocation->diag))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        judgement_write_queries(&batch->tasks[i].judgement, output.stream);
    return output_file_commit(&output, invocation->diag);
}

static void print_as_json(Arena *arena, const RuleBatch *batch)
{
    json_t *list = json_array();
    for (size_t i = 0; i < batch->count; i++) {
        json_t *entry = judgement_json(arena, &batch->tasks[i].judgement);
        json_object_set_new(entry, "file", json_string(batch->tasks[i].path));
        json_array_append_new(list, entry);
    }
    print_json(list);
}

static CommandResult print_results(const Invocation *invocation, const RuleBatch *batch)
{
    bool as_json = arguments_has(invocation->arguments, "--json");
    size_t proved = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const Judgement *judgement = &batch->tasks[i].judgement;
        proved += judgement->verdict == RULE_PROVED;
        if (!as_json)
            judgement_write(invocation->arena, judgement, stdout);
    }
    if (as_json)
        print_as_json(invocation->arena, batch);
    else if (batch->count > 1)
        printf("%zu of %zu rules proved\n", proved, batch->count);
    return proved == batch->count ? COMMAND_DONE : COMMAND_NEGATIVE;
}

/* "--smt rules/a.pec rules/b.pec", as a wildcard gives it, would write over the first rule. */
static bool check_queries_path(const char *path, Diag *diag)
{
    if (path == NULL || !text_ends_with(path, ".pec"))
        return true;
    diag_error(diag, NO_POSITION, "--smt would write over the rule file '%s'", path);
    diag_help(diag, "name the script first, as in --smt proof.smt2");
    return false;
}

static CommandResult run_prove(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    const char *queries_path = arguments_text(arguments, "--smt", NULL);
    RuleBatch batch = {
        .progress = invocation->progress,
        .options.wants_steps = arguments_has(arguments, "--proof"),
        .options.wants_queries = queries_path != NULL,
    };
    size_t jobs = 1;
    if (!check_queries_path(queries_path, invocation->diag) ||
        !arguments_number(arguments, "--timeout", 1e-6, 1e6, &batch.options.seconds,
                          invocation->diag) ||
        !arguments_jobs(arguments, &jobs, invocation->diag) || !read_rules(invocation, &batch))
        return COMMAND_FAILED;

    parallel_for(batch.count, jobs, prove_one, &batch);
    CommandResult result = print_results(invocation, &batch);
    if (queries_path != NULL && !write_queries(invocation, &batch, queries_path))
        result = COMMAND_FAILED;
    for (size_t i = 0; i < batch.count; i++)
        arena_free(&batch.tasks[i].arena);
    return result;
}

const Command prove_command = {
    .name = "prove",
    .operands = "RULE.pec...",
    .summary = "Prove rewrite rules for every program they could match, or refute them",
    .example = "lsratune prove rules/loop_peeling.pec --proof",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_prove,
};
