/* runs.c: `lsratune runs`. */
#include "db/runs.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "cli/answers.h"
#include "lsra/candidate_text.h"
#include "tune/tune.h"

static const Flag flags[] = {FLAG_DB, FLAG_JSON};

typedef struct {
    const RunRow *run;
    RunState state;
    const PickRow *winner;   /* or NULL */
    const PickRow *extended; /* the winner of the run that extends it, or NULL */
    const char *command;     /* that repeats both */
} Entry;

typedef ARRAY(Entry) Entries;

static bool read_entries(Database *db, Arena *arena, Entries *entries, Diag *diag)
{
    RunRows runs;
    if (!db_read_runs(db, arena, &runs, diag))
        return false;
    for (size_t i = 0; i < runs.count; i++) {
        const RunRow *run = &runs.items[i];
        PickRow *winner = run->finished != NULL ? ARENA_NEW(arena, PickRow, 1) : NULL;
        if (winner != NULL && !db_read_pick(db, arena, run->id, ROLE_WINNER, winner, diag))
            return false;
        if (run->extends == 0)
            ARRAY_PUSH(arena, entries,
                       (Entry){run, db_run_state(db, run), winner, .command = run->command});
        for (size_t j = 0; run->extends != 0 && j < entries->count; j++) {
            Entry *parent = &entries->items[j];
            if (parent->run->id == run->extends) {
                parent->extended = winner;
                parent->command = run->command;
            }
        }
    }
    return true;
}

static json_t *entry_json(const Entry *entry)
{
    const RunRow *run = entry->run;
    json_t *object = json_object();
    json_object_set_new(object, "run", json_integer(run->id));
    json_object_set_new(object, "config", json_text(run->config));
    json_object_set_new(object, "target", json_text(run->target));
    json_object_set_new(object, "evaluator", json_text(run->evaluator));
    json_object_set_new(object, "strategy", json_text(run->strategy));
    json_object_set_new(object, "state", json_text(run_state_names[entry->state]));
    json_object_set_new(object, "night", run->night != 0 ? json_integer(run->night) : json_null());
    json_object_set_new(object, "seed", json_integer((json_int_t)run->seed));
    json_object_set_new(object, "budget", json_integer((json_int_t)run->budget));
    json_object_set_new(object, "evaluations", json_integer((json_int_t)run->evaluations));
    json_object_set_new(object, "started", json_text(run->started));
    json_object_set_new(object, "finished", json_text(run->finished));
    json_object_set_new(object, "verdict", json_text(run->verdict));
    json_object_set_new(object, "error", json_text(run->error));
    json_object_set_new(object, "command", json_text(entry->command));
    json_object_set_new(object, "best", pick_json(entry->winner, run->allocator_version != 0));
    json_object_set_new(object, "extended", pick_json(entry->extended, true));
    return object;
}

static void print_table(Arena *arena, const Entries *entries)
{
    int width = (int)strlen("config");
    for (size_t i = 0; i < entries->count; i++) {
        int length = (int)strlen(entries->items[i].run->config);
        width = length > width ? length : width;
    }
    printf("%4s  %-20s  %-*s  %11s  %-12s  %-13s  %s\n", "run", "started", width, "config",
           "evaluations", "verdict", "held out", "winner");
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        const RunRow *run = entry->run;
        printf("%4" PRId64 "  %-20s  %-*s  %11zu  ", run->id, run->started, width, run->config,
               run->evaluations);
        if (entry->winner != NULL)
            printf("%-12s  %-13s  %s\n", run->verdict, change_text(arena, entry->winner->holdout),
                   candidate_text(&entry->winner->candidate).text);
        else
            printf("(%s)\n", run_state_names[entry->state]);
        if (entry->extended != NULL)
            printf("%4" PRId64 "  %-20s  %-*s  %11s  %-12s  %-13s  a policy\n",
                   entry->extended->run, "", width, "", "extended", entry->extended->verdict,
                   change_text(arena, entry->extended->holdout));
    }
}

static CommandResult run_runs(const Invocation *invocation)
{
    const char *path = arguments_database(invocation->arguments);
    Database *db = db_open(path, DB_READ, invocation->diag);
    Entries entries = {0};
    bool listed = db != NULL && read_entries(db, invocation->arena, &entries, invocation->diag);
    db_close(db);
    if (!listed)
        return COMMAND_FAILED;

    if (!arguments_has(invocation->arguments, "--json")) {
        print_table(invocation->arena, &entries);
        return COMMAND_DONE;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < entries.count; i++)
        json_array_append_new(list, entry_json(&entries.items[i]));
    print_json(list);
    return COMMAND_DONE;
}

const Command runs_command = {
    .name = "runs",
    .operands = "",
    .summary = "List the stored runs",
    .example = "lsratune runs --db out/lsratune.db",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_runs,
};
