/* report.c: `lsratune report`. */
#include "reports/report.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"

static const Flag flags[] = {
    {"-o", "DIR", "the folder to write index.html, summary.md, CSV files and exports in", false},
    FLAG_DB,
    FLAG_JSON,
};

static CommandResult run_report(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    const char *folder = arguments_require(arguments, "-o", invocation->diag);
    const char *database = arguments_text(arguments, "--db", DEFAULT_DATABASE);
    if (folder == NULL || !report_write(database, folder, invocation->diag))
        return COMMAND_FAILED;

    const char *page = arena_format(invocation->arena, "%s%sindex.html", folder,
                                    text_ends_with(folder, "/") ? "" : "/");
    if (arguments_has(arguments, "--json"))
        print_json(json_pack("{s:o}", "report", json_text(page)));
    else
        printf("%s\n", page);
    return COMMAND_DONE;
}

const Command report_command = {
    .name = "report",
    .operands = "-o DIR",
    .summary = "Write the stored results as a web page, a summary and CSV",
    .example = "lsratune report -o out/report",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_report,
};
