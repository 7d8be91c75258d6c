/* measure.c: `lsratune measure`. */
#include "base/files.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/builds.h"
#include "cli/command.h"
#include "cli/corpora.h"
#include "lsra/candidate_text.h"
#include "lsra/policy_file.h"
#include "tune/tune.h"

static const Flag flags[] = {
    {"--ordering", "O", "a candidate (default: the config's latest winners)", true},
    {"--policy", "FILE", "a candidate from a policy file", true},
    {"--collect", "OUT.lir", "write the program's methods as a corpus, and measure nothing", false},
    FLAG_DB,
    FLAG_JSON,
};

static const char *name_for(Arena *arena, const char *kind, size_t index, size_t count)
{
    return count == 1 ? kind : arena_format(arena, "%s-%zu", kind, index + 1);
}

static bool add_candidates(const Invocation *invocation, const Config *config,
                           MeasuredBuilds *builds)
{
    Arena *arena = invocation->arena;
    const TextList *orderings = arguments_all(invocation->arguments, "--ordering");
    for (size_t i = 0; i < orderings->count; i++) {
        Candidate candidate = {.toggles = config->toggles};
        if (!candidate_parse_any(orderings->items[i], IN_FILE("--ordering"), &candidate,
                                 invocation->diag))
            return false;
        builds_add(arena, builds, name_for(arena, "ordering", i, orderings->count), &candidate);
    }
    const TextList *policies = arguments_all(invocation->arguments, "--policy");
    for (size_t i = 0; i < policies->count; i++) {
        Candidate candidate;
        if (!policy_read(arena, policies->items[i], &candidate, NULL, invocation->diag))
            return false;
        builds_add(arena, builds, name_for(arena, "policy", i, policies->count), &candidate);
    }
    return true;
}

static bool has_candidates(const Arguments *arguments)
{
    return arguments_has(arguments, "--ordering") || arguments_has(arguments, "--policy");
}

static CommandResult measure(const Invocation *invocation, const Config *config,
                             const char *database)
{
    Arena *arena = invocation->arena;
    MeasuredBuilds builds = builds_start(arena, &config->incumbent);
    if (!add_candidates(invocation, config, &builds))
        return COMMAND_FAILED;
    Database *db = db_open(database, DB_CREATE, invocation->diag);
    bool is_measured =
        db != NULL && measure_config(arena, config, db, !has_candidates(invocation->arguments),
                                     invocation->progress, &builds, invocation->diag);
    db_close(db);
    if (!is_measured)
        return COMMAND_FAILED;

    if (arguments_has(invocation->arguments, "--json"))
        print_json(json_pack("{so so}", "config", json_text(config->name), "builds",
                             builds_json(arena, &builds)));
    else
        print_builds(arena, &builds);
    for (size_t i = 0; i < builds.count; i++) {
        if (builds.items[i].failure != NULL)
            return COMMAND_NEGATIVE;
    }
    return COMMAND_DONE;
}

/* The build's sources are inputs that we never open, so only the name can protect them. */
static bool check_collection(const Arguments *arguments, const char *path, Diag *diag)
{
    if (text_ends_with(path, ".lir") && !has_candidates(arguments))
        return output_check(path, diag);
    diag_error(diag, IN_FILE("--collect"), "it takes the name of a .lir file, and no candidates");
    diag_help(diag, "for example: lsratune measure lsratune.yaml --collect app.lir");
    return false;
}

static CommandResult collect(const Invocation *invocation, const Config *config,
                             const char *database, const char *path)
{
    Diag *diag = invocation->diag;
    Corpus corpus = {0};
    if (!check_collection(invocation->arguments, path, diag) ||
        !collect_corpus(invocation->arena, config, database, invocation->progress, &corpus, diag) ||
        !save_corpus(invocation->arena, &corpus, path, diag))
        return COMMAND_FAILED;

    const char *weights = config->measure->profiles ? "profiled" : "static";
    if (arguments_has(invocation->arguments, "--json"))
        print_json(json_pack("{so sI ss}", "corpus", json_text(path), "methods",
                             (json_int_t)corpus.methods.count, "weights", weights));
    else
        printf("%s: %zu methods, %zu instructions, %s weights\n", path, corpus.methods.count,
               corpus_instruction_count(&corpus), weights);
    return COMMAND_DONE;
}

static CommandResult run_measure(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    const Config *config = config_load(invocation->arena, arguments->operands.items[0], diag);
    if (config == NULL)
        return COMMAND_FAILED;
    if (config->measure == NULL) {
        diag_error(diag, IN_FILE(config->path), "the config has no 'measure' section");
        diag_help(diag, "write a config with: lsratune init --build make --run ./app");
        return COMMAND_FAILED;
    }
    interrupt_catch(); /* so that the scratch copy is removed */
    const char *database = arguments_database(arguments);
    const char *corpus = arguments_text(arguments, "--collect", NULL);
    return corpus != NULL ? collect(invocation, config, database, corpus)
                          : measure(invocation, config, database);
}

const Command measure_command = {
    .name = "measure",
    .operands = "CONFIG",
    .summary = "Build and run a whole program with clang and under each candidate",
    .example = "lsratune measure app.yaml",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_measure,
};
