/* tools.h: runs LLVM's programs. */
#ifndef INTEROP_LLVM_TOOLS_H
#define INTEROP_LLVM_TOOLS_H
#include <stdatomic.h>

#include "base/process.h"
#include "interop/input.h"

typedef enum {
    TOOL_CLANG,
    TOOL_LLC,
    TOOL_OPT,
    TOOL_DEMANGLER,
    TOOL_NM,
    TOOL_SPLIT,
    TOOL_OBJCOPY,
    TOOL_PROFDATA,
    TOOL_COUNT,
} Tool;

/* Start from zero. Threads may share it, so that a version is not checked for each file. */
typedef struct {
    atomic_bool is_checked[TOOL_COUNT];
} Tools;

const char *tool_program(Tool tool);

/* Fails if the tool is missing, or is of another version. */
bool tool_check(Arena *arena, Tools *tools, Tool tool, Diag *diag);

/* The line with the first error in what a tool printed, or NULL. It is never a dump of code. */
const char *tool_first_error(Arena *arena, const char *errors);

/* Fails if the tool is missing or of another version, or if it ends with a status other than 0:
 * only then is `result->status` not 0. */
bool tool_run(Arena *arena, Tools *tools, Tool tool, const TextList *arguments,
              ProcessResult *result, Diag *diag);
#endif
