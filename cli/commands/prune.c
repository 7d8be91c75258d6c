/* prune.c: `lsratune prune`. */
#include "db/prune.h"
#include "base/memory.h"
#include "cli/command.h"

enum {
    DEFAULT_KEEP = 7,
};

static const Flag flags[] = {
    FLAG_DB,
    {"--keep", "N", "finished runs of each config that keep their detail (default: 7)", false},
    FLAG_JSON,
};

static void print_summary(const PruneSummary *summary, bool as_json)
{
    if (as_json) {
        print_json(json_pack("{sI sI sI sI}", "runs", (json_int_t)summary->runs, "measurements",
                             (json_int_t)summary->measurements, "bytes_before",
                             (json_int_t)summary->bytes_before, "bytes_after",
                             (json_int_t)summary->bytes_after));
        return;
    }
    printf("runs pruned           %zu\n", summary->runs);
    printf("measurements dropped  %zu\n", summary->measurements);
    printf("size                  %.1f MB, from %.1f MB\n", (double)summary->bytes_after / 1e6,
           (double)summary->bytes_before / 1e6);
}

static CommandResult run_prune(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    uint64_t keep = DEFAULT_KEEP;
    if (!arguments_unsigned(arguments, "--keep", 1, INT32_MAX, &keep, invocation->diag))
        return COMMAND_FAILED;

    const char *path = arguments_database(arguments);
    Database *db = db_open(path, DB_WRITE, invocation->diag);
    PruneSummary summary;
    bool pruned = db != NULL && db_prune(db, keep, &summary, invocation->diag);
    db_close(db);
    if (!pruned)
        return COMMAND_FAILED;
    print_summary(&summary, arguments_has(arguments, "--json"));
    return COMMAND_DONE;
}

const Command prune_command = {
    .name = "prune",
    .operands = "",
    .summary = "Drop the detail of old runs, keeping their winners and verdicts",
    .example = "lsratune prune --keep 7",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_prune,
};
