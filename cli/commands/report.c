/* report.c: `lsratune report`. */
#include "reports/report.h"
#include "base/files.h"
#include "base/memory.h"
#include "cli/answers.h"

static const Flag flags[] = {
    {"-o", "DIR", "the folder to write index.html, summary.md, CSV files and exports in", false},
    FLAG_DB,
    {"--summary", NULL, "also print the newest run's answers", false},
    FLAG_JSON,
};

static bool print_summary(const Invocation *invocation, const char *database, const char *page)
{
    Answers answers;
    Database *db = db_open(database, DB_READ, invocation->diag);
    bool is_read = db != NULL && read_answers(invocation->arena, db, 0, &answers, invocation->diag);
    db_close(db);
    if (!is_read)
        return false;
    putchar('\n');
    print_answers(invocation, &answers, false);
    printf("\nreport     %s\n", page);
    return true;
}

static CommandResult run_report(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    const char *folder = arguments_require(arguments, "-o", invocation->diag);
    const char *database = arguments_database(arguments);
    if (folder == NULL || !report_write(database, folder, invocation->diag))
        return COMMAND_FAILED;

    const char *page = path_within(invocation->arena, folder, "index.html");
    if (arguments_has(arguments, "--json"))
        print_json(json_pack("{s:o}", "report", json_text(page)));
    else if (!arguments_has(arguments, "--summary"))
        printf("%s\n", page);
    else if (!print_summary(invocation, database, page))
        return COMMAND_FAILED;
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
