#include "interop/llvm/tools.h"

#include <stdlib.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"

#define SUPPORTED_VERSION "19"
#define CRASH_MARK "\tRunning pass "

enum {
    LONGEST_QUOTE = 1500, /* of what a tool printed, in a message */
};

static const struct {
    const char *program;
    const char *variable;
    bool needs_version; /* because MIR changes from one version to the next */
} descriptions[TOOL_COUNT] = {
    [TOOL_CLANG] = {"clang-" SUPPORTED_VERSION, "LSRATUNE_CLANG", true},
    [TOOL_LLC] = {"llc-" SUPPORTED_VERSION, "LSRATUNE_LLC", true},
    [TOOL_OPT] = {"opt-" SUPPORTED_VERSION, "LSRATUNE_OPT", false},
    [TOOL_DEMANGLER] = {"llvm-cxxfilt-" SUPPORTED_VERSION, "LSRATUNE_CXXFILT", false},
    [TOOL_NM] = {"llvm-nm-" SUPPORTED_VERSION, "LSRATUNE_NM", false},
    [TOOL_SPLIT] = {"llvm-split-" SUPPORTED_VERSION, "LSRATUNE_SPLIT", false},
    [TOOL_OBJCOPY] = {"llvm-objcopy-" SUPPORTED_VERSION, "LSRATUNE_OBJCOPY", false},
    [TOOL_PROFDATA] = {"llvm-profdata-" SUPPORTED_VERSION, "LSRATUNE_PROFDATA", false},
};

const char *tool_program(Tool tool)
{
    const char *chosen = getenv(descriptions[tool].variable);
    return chosen != NULL && chosen[0] != '\0' ? chosen : descriptions[tool].program;
}

static void help_install(Tool tool, Diag *diag)
{
    const char *package =
        tool == TOOL_CLANG ? "clang-" SUPPORTED_VERSION : "llvm-" SUPPORTED_VERSION;
    diag_help(diag, "install Debian's %s, or set %s to the path of LLVM %s's program", package,
              descriptions[tool].variable, SUPPORTED_VERSION);
}

static bool start(Arena *arena, Tool tool, const char *const *arguments, size_t count,
                  ProcessResult *result, Diag *diag)
{
    TextList words = {0};
    ARRAY_PUSH(arena, &words, tool_program(tool));
    text_list_add(arena, &words, arguments, count);
    ARRAY_PUSH(arena, &words, NULL);
    if (process_run(arena, &(ProcessRequest){.arguments = words.items}, result, diag))
        return true;
    result->status = 0;
    if (interrupt_was_caught()) {
        diag_help(diag, "nothing was written");
    } else {
        diag_failure(diag, "LLVM %s is needed: %s", SUPPORTED_VERSION, diag->message);
        help_install(tool, diag);
    }
    return false;
}

static bool check_version(Arena *arena, Tool tool, Diag *diag)
{
    ProcessResult result = {0};
    if (!start(arena, tool, (const char *[]){"--version"}, 1, &result, diag))
        return false;
    const char *version = strstr(result.output, "version ");
    if (version != NULL && text_starts_with(version, "version " SUPPORTED_VERSION "."))
        return true;
    if (version == NULL)
        version = "of an unknown version";
    diag_failure(diag, "%s is %.*s, but only LLVM %s is supported", tool_program(tool),
                 (int)strcspn(version, "\n("), version, SUPPORTED_VERSION);
    help_install(tool, diag);
    return false;
}

bool tool_check(Arena *arena, Tools *tools, Tool tool, Diag *diag)
{
    if (descriptions[tool].needs_version && !tools->is_checked[tool] &&
        !check_version(arena, tool, diag))
        return false;
    tools->is_checked[tool] = true;
    return true;
}

const char *tool_first_error(Arena *arena, const char *errors)
{
    static const char *const marks[] = {"*** Bad machine code: ", "error: ", "LLVM ERROR: "};
    LineReader lines = {.rest = arena_string(arena, errors)};
    const char *crashed_pass = NULL;
    for (const char *line; (line = text_next_line(&lines)) != NULL;) {
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            if (strstr(line, marks[i]) != NULL)
                return line;
        }
        if (strstr(line, CRASH_MARK) != NULL)
            crashed_pass = strstr(line, CRASH_MARK) + strlen(CRASH_MARK);
    }
    return crashed_pass != NULL ? arena_format(arena, "it crashed in pass %s", crashed_pass) : NULL;
}

bool tool_run(Arena *arena, Tools *tools, Tool tool, const TextList *arguments,
              ProcessResult *result, Diag *diag)
{
    *result = (ProcessResult){0};
    if (!tool_check(arena, tools, tool, diag) ||
        !start(arena, tool, arguments->items, arguments->count, result, diag))
        return false;
    if (result->status == 0)
        return true;
    const char *cause = tool == TOOL_LLC ? tool_first_error(arena, result->errors) : NULL;
    diag_failure(diag, "%s failed with status %d:\n%.*s", tool_program(tool), result->status,
                 LONGEST_QUOTE, cause != NULL ? cause : text_trim(result->errors));
    return false;
}
