#include "interop/llvm/tools.h"

#include <stdlib.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/text.h"

#define SUPPORTED_VERSION "19"

enum {
    LONGEST_QUOTE = 1500, /* of what a tool printed, in a message */
};

static const struct {
    const char *program;
    const char *variable;
    const char *package;
    bool needs_version; /* because MIR changes from one version to the next */
} descriptions[TOOL_COUNT] = {
    [TOOL_CLANG] = {"clang-" SUPPORTED_VERSION, "LSRATUNE_CLANG", "clang-" SUPPORTED_VERSION, true},
    [TOOL_LLC] = {"llc-" SUPPORTED_VERSION, "LSRATUNE_LLC", "llvm-" SUPPORTED_VERSION, true},
    [TOOL_OPT] = {"opt-" SUPPORTED_VERSION, "LSRATUNE_OPT", "llvm-" SUPPORTED_VERSION, false},
    [TOOL_DEMANGLER] = {"llvm-cxxfilt-" SUPPORTED_VERSION, "LSRATUNE_CXXFILT",
                        "llvm-" SUPPORTED_VERSION, false},
};

static const char *program_of(Tool tool)
{
    const char *chosen = getenv(descriptions[tool].variable);
    return chosen != NULL && chosen[0] != '\0' ? chosen : descriptions[tool].program;
}

static void help_install(Tool tool, Diag *diag)
{
    diag_help(diag, "install Debian's %s, or set %s to the path of LLVM %s's program",
              descriptions[tool].package, descriptions[tool].variable, SUPPORTED_VERSION);
}

static bool start(Arena *arena, Tool tool, const char *const *arguments, size_t count,
                  ProcessResult *result, Diag *diag)
{
    TextList words = {0};
    ARRAY_PUSH(arena, &words, program_of(tool));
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
    diag_failure(diag, "%s is %.*s, but only LLVM %s is supported", program_of(tool),
                 (int)strcspn(version, "\n("), version, SUPPORTED_VERSION);
    help_install(tool, diag);
    return false;
}

bool tool_run(Arena *arena, Tools *tools, Tool tool, const TextList *arguments,
              ProcessResult *result, Diag *diag)
{
    *result = (ProcessResult){0};
    if (descriptions[tool].needs_version && !tools->is_checked[tool] &&
        !check_version(arena, tool, diag))
        return false;
    tools->is_checked[tool] = true;
    if (!start(arena, tool, arguments->items, arguments->count, result, diag))
        return false;
    if (result->status != 0)
        diag_failure(diag, "%s failed with status %d:\n%.*s", program_of(tool), result->status,
                     LONGEST_QUOTE, text_trim(result->errors));
    return result->status == 0;
}
