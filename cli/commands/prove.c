/* prove.c: the verdict on each of some rewrite rules. */
#include "pec/prove.h"
#include "pec/smt/solver.h"

#include "base/bundled.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "cli/command.h"
#include "pec/isolation.h"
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
} RuleFile;

typedef struct {
    Arena *arena;
    ProverOptions options;
    RuleFile *files;
    size_t count;
} RuleBatch;

static bool read_rules(const Invocation *invocation, RuleBatch *batch)
{
    const TextList *names = &invocation->arguments->operands;
    batch->count = names->count;
    batch->files = ARENA_NEW(batch->arena, RuleFile, names->count);
    for (size_t i = 0; i < names->count; i++) {
        RuleFile *file = &batch->files[i];
        file->path =
            bundled_or_path(batch->arena, BUNDLED_RULES, names->items[i], invocation->diag);
        if (file->path != NULL)
            file->rule = rule_read(batch->arena, file->path, invocation->diag);
        if (file->rule == NULL)
            return false;
    }
    return true;
}

/* A judgement in each of the forms that may be printed. */
static json_t *account_of(Arena *arena, const RuleJudgement *judgement)
{
    TextStream text;
    TextStream queries;
    judgement_write(arena, judgement, text_stream_open(&text));
    judgement_write_queries(judgement, text_stream_open(&queries));
    return json_pack("{s:b, s:s, s:s, s:o}", "proved", judgement->verdict == RULE_PROVED, "text",
                     text_stream_close(&text, arena), "queries", text_stream_close(&queries, arena),
                     "json", judgement_json(arena, judgement));
}

static json_t *prove_one(void *context, size_t index)
{
    const RuleBatch *batch = context;
    RuleJudgement judgement = rule_prove(batch->arena, batch->files[index].rule, batch->options);
    return account_of(batch->arena, &judgement);
}

/* Returns an account of each rule, or NULL on failure. */
static json_t *prove_all(const Invocation *invocation, RuleBatch *batch, size_t jobs)
{
    Isolation isolation = {
        .task = prove_one,
        .context = batch,
        .count = batch->count,
        .jobs = jobs,
        .seconds = batch->options.seconds + PROVER_GRACE_SECONDS,
        .progress = invocation->progress,
        .stage = "proving",
    };
    json_t *accounts = isolation_run(&isolation, invocation->diag);
    for (size_t i = 0; i < json_array_size(accounts); i++) {
        if (!json_is_null(json_array_get(accounts, i)))
            continue;
        RuleJudgement ended = {
            .rule = batch->files[i].rule,
            .verdict = RULE_UNKNOWN,
            .out_of_time = true,
            .seconds = isolation.seconds,
        };
        json_array_set_new(accounts, i, account_of(batch->arena, &ended));
    }
    return accounts;
}

static json_t *part_of(const json_t *accounts, size_t index, const char *key)
{
    return json_object_get(json_array_get(accounts, index), key);
}

static void write_each(const json_t *accounts, const char *key, FILE *stream)
{
    for (size_t i = 0; i < json_array_size(accounts); i++)
        fputs(json_string_value(part_of(accounts, i, key)), stream);
}

static bool write_queries(const Invocation *invocation, const json_t *accounts, const char *path)
{
    OutputFile output;
    if (!output_file_open(&output, invocation->arena, path, invocation->diag))
        return false;
    write_each(accounts, "queries", output.stream);
    return output_file_commit(&output, invocation->diag);
}

static void print_as_json(const RuleBatch *batch, const json_t *accounts)
{
    json_t *list = json_array();
    for (size_t i = 0; i < batch->count; i++) {
        json_t *entry = part_of(accounts, i, "json");
        json_object_set_new(entry, "file", json_text(batch->files[i].path));
        json_array_append(list, entry);
    }
    print_json(list);
}

static CommandResult print_results(const Invocation *invocation, const RuleBatch *batch,
                                   const json_t *accounts)
{
    size_t proved = 0;
    for (size_t i = 0; i < batch->count; i++)
        proved += json_is_true(part_of(accounts, i, "proved"));

    if (arguments_has(invocation->arguments, "--json")) {
        print_as_json(batch, accounts);
    } else {
        write_each(accounts, "text", stdout);
        if (batch->count > 1)
            printf("%zu of %zu rules proved\n", proved, batch->count);
    }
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
        .arena = invocation->arena,
        .options.seconds = PROVER_DEFAULT_SECONDS,
        .options.wants_steps = arguments_has(arguments, "--proof"),
        .options.wants_queries = queries_path != NULL,
    };
    size_t jobs = 1;
    if (!check_queries_path(queries_path, invocation->diag) ||
        !arguments_number(arguments, "--timeout", 1e-6, 1e6, &batch.options.seconds,
                          invocation->diag) ||
        !arguments_jobs(arguments, &jobs, invocation->diag) || !read_rules(invocation, &batch) ||
        !smt_load(invocation->diag))
        return COMMAND_FAILED;

    json_t *accounts = prove_all(invocation, &batch, jobs);
    if (accounts == NULL)
        return COMMAND_FAILED;
    CommandResult result = print_results(invocation, &batch, accounts);
    if (queries_path != NULL && !write_queries(invocation, accounts, queries_path))
        result = COMMAND_FAILED;
    json_decref(accounts);
    return result;
}

const Command prove_command = {
    .name = "prove",
    .operands = "RULE.pec...",
    .summary = "Prove rewrite rules for every program they could match, or refute them",
    .example = "lsratune prove loop_peeling --proof",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_prove,
};
