/* nightly.c: `lsratune nightly`. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "cli/builds.h"
#include "cli/tuning.h"
#include "lsra/candidate_text.h"
#include "reports/report.h"

static const Flag flags[] = {
    {"-o", "DIR", "the folder to write the report to", false},
    FLAG_DB,
    {"--budget", "N", "distinct candidates for each search of each config", false},
    {"--minutes", "M", "wall-clock time for the whole night (default: no limit)", false},
    {"--seed", "N", "every search's seed (default: its config's, plus one each night)", false},
    FLAG_STRATEGY,
    FLAG_COLD,
    {"--backend", "NAME", "for explaining: auto, cpu or cuda (default: each config's)", false},
    FLAG_JOBS,
    FLAG_VERBOSE,
    FLAG_JSON,
};

static const char *command_line(Arena *arena, const Arguments *arguments)
{
    TextStream line;
    FILE *stream = text_stream_open(&line);
    fputs("lsratune nightly", stream);
    for (size_t i = 0; i < arguments->operands.count; i++)
        fprintf(stream, " %s", text_shell_word(arena, arguments->operands.items[i]));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const char *value = arguments_text(arguments, flags[i].name, NULL);
        if (value != NULL)
            fprintf(stream, " %s", flags[i].name);
        if (value != NULL && flags[i].value != NULL)
            fprintf(stream, " %s", text_shell_word(arena, value));
    }
    return text_stream_close(&line, arena);
}

static bool apply_flags(const Invocation *invocation, Config *config)
{
    size_t backend = config->analysis.backend;
    bool is_read = apply_search_flags(invocation, config) &&
                   arguments_choice(invocation->arguments, "--backend", infer_backend_names,
                                    COUNT_OF(infer_backend_names), &backend, invocation->diag);
    config->analysis.backend = (InferBackend)backend;
    return is_read;
}

static bool read_flags(const Invocation *invocation, Night *night)
{
    const Arguments *arguments = invocation->arguments;
    if (arguments->operands.count > NIGHT_MAX_CONFIGS) {
        diag_error(invocation->diag, NO_POSITION,
                   "%zu configs are past the limit of %d for a night", arguments->operands.count,
                   NIGHT_MAX_CONFIGS);
        diag_help(invocation->diag, "share them out among several nights");
        return false;
    }
    double minutes = (double)INFINITY;
    Config trial = {0}; /* so that a bad flag is refused once, and not by each config */
    if (arguments_require(arguments, "-o", invocation->diag) == NULL ||
        !arguments_number(arguments, "--minutes", 0.001, 1e6, &minutes, invocation->diag) ||
        !apply_flags(invocation, &trial) ||
        !infer_check_backend(trial.analysis.backend, invocation->diag))
        return false;
    night->command = command_line(invocation->arena, arguments);
    night->deadline = clock_seconds() + 60 * minutes;
    night->varies_seeds = !arguments_has(arguments, "--seed");
    return true;
}

/* Returns how many could be opened. */
static size_t add_members(const Invocation *invocation, Night *night, const Resources *resources)
{
    size_t opened = 0;
    const TextList *paths = &invocation->arguments->operands;
    for (size_t i = 0; i < paths->count; i++) {
        progress_step(resources->progress, "opening", i, paths->count, paths->items[i]);
        Diag cause = {0};
        Config *config = config_load(invocation->arena, paths->items[i], &cause);
        if (config != NULL)
            apply_flags(invocation, config);
        night_add(night, paths->items[i], config, &cause, resources);
        opened += member_is_active(&night->members.items[i]);
    }
    progress_step(resources->progress, "opening", paths->count, paths->count, NULL);
    return opened;
}

static json_t *member_json(Arena *arena, const Member *member, const Answers *answers)
{
    json_t *object =
        json_pack("{so so}", "config", json_text(member->name), "path", json_text(member->path));
    if (!member_is_active(member)) {
        json_object_set_new(object, "verdict", json_string("failed"));
        json_object_set_new(object, "error", json_text(member_error(arena, member)));
        return object;
    }
    json_object_update_new(object, answers_json(answers));
    json_object_set_new(object, "measured", builds_json(arena, &answers->builds));
    return object;
}

static void print_member(const Invocation *invocation, const Member *member, const Answers *answers)
{
    if (member_is_active(member))
        print_answers(invocation, answers, arguments_has(invocation->arguments, "--verbose"));
    else
        printf("%s: failed: %s\n", member->name, member_error(invocation->arena, member));
    putchar('\n');
}

static void print_shared_picks(Arena *arena, const SharedPickRows *picks)
{
    for (size_t i = 0; i < picks->count; i++) {
        const SharedPickRow *pick = &picks->items[i];
        printf("one for all, by the %s: %s, held out against the default: %s\n", pick->criterion,
               candidate_text(&pick->candidate).text, change_text(arena, pick->holdout));
    }
}

static bool print_night(const Invocation *invocation, const Night *night)
{
    Arena *arena = invocation->arena;
    Answers *answers = ARENA_NEW(arena, Answers, night->members.count);
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *member = &night->members.items[i];
        if (member_is_active(member) &&
            !read_answers(arena, night->db, member->run->row.id, &answers[i], invocation->diag))
            return false;
    }

    if (arguments_has(invocation->arguments, "--json")) {
        json_t *list = json_array();
        for (size_t i = 0; i < night->members.count; i++)
            json_array_append_new(list, member_json(arena, &night->members.items[i], &answers[i]));
        print_json(list);
        return true;
    }
    for (size_t i = 0; i < night->members.count; i++)
        print_member(invocation, &night->members.items[i], &answers[i]);
    print_shared_picks(arena, &night->results.shared_picks);
    return true;
}

/* Writes out each member's failure. The status is that of bad input only if all of them are. */
static bool check_members(const Night *night, Diag *diag)
{
    fflush(stdout);
    size_t failed = 0;
    DiagKind kind = DIAG_BAD_INPUT;
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *member = &night->members.items[i];
        if (member_is_active(member))
            continue;
        diag_write(&member->failure, stderr);
        failed++;
        if (member->failure.kind == DIAG_FAILURE)
            kind = DIAG_FAILURE;
    }
    if (failed == 0)
        return true;
    diag_failure(diag, "%zu of %zu configs failed", failed, night->members.count);
    diag_help(diag, "mend what is said above, and run the same command again");
    diag->kind = kind;
    return false;
}

/* Better now than at the end of the night. */
static bool prepare_folder(Arena *arena, const char *folder, Diag *diag)
{
    if (!folder_create(folder, diag))
        return false;
    if (folder[0] != '\0' && access(arena_format(arena, "%s/.", folder), W_OK) == 0)
        return true;
    diag_error(diag, NO_POSITION, "cannot write a report in '%s': %s", folder,
               folder[0] != '\0' ? strerror(errno) : "the name is empty");
    diag_help(diag, "name a folder, which need not exist yet, as in -o site");
    return false;
}

static bool run_and_report(const Invocation *invocation, Night *night)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    const char *path = arguments_database(arguments);
    const char *folder = arguments_text(arguments, "-o", NULL);
    Database *db =
        prepare_folder(invocation->arena, folder, diag) ? db_open(path, DB_CREATE, diag) : NULL;
    bool done = db != NULL && night_run(night, db, diag) && print_night(invocation, night) &&
                report_write(path, folder, diag) && night_finish(night, diag);
    db_close(db);
    if (done && !arguments_has(arguments, "--json"))
        printf("report     %s\n", path_within(invocation->arena, folder, "index.html"));
    return done;
}

static CommandResult nightly_on_rank(const Invocation *invocation, const Resources *resources)
{
    Night night = {.progress = resources->progress};
    if (!read_flags(invocation, &night))
        return COMMAND_FAILED;
    size_t opened = add_members(invocation, &night, resources);

    bool done = false;
    if (cluster_is_worker(resources->cluster))
        cluster_serve(resources->cluster);
    else if (cluster_verify(resources->cluster, invocation->diag))
        done = opened > 0 ? run_and_report(invocation, &night) : print_night(invocation, &night);
    done = done && check_members(&night, invocation->diag);
    night_close(&night);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandResult run_nightly(const Invocation *invocation)
{
    return run_on_cluster(invocation, nightly_on_rank);
}

const Command nightly_command = {
    .name = "nightly",
    .operands = "CONFIG... -o DIR",
    .summary = "Tune several configs, compare their winners, judge them and report",
    .example = "lsratune nightly linux-x64 linux-arm64 --budget 500 -o site",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_nightly,
};
