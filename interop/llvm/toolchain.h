/* toolchain.h: runs clang and llc, in a temporary folder of its own. */
#ifndef INTEROP_LLVM_TOOLCHAIN_H
#define INTEROP_LLVM_TOOLCHAIN_H
#include "interop/llvm/mir/mir.h"

#define LARGEST_LLVM_FILE ((size_t)2 << 30)

typedef enum {
    TOOL_CLANG,
    TOOL_LLC,
    TOOL_OPT,
    TOOL_DEMANGLER,
} Tool;

/* One input on its way through LLVM. Set the first five fields, and close it in the end. */
typedef struct {
    Arena *arena;
    const Machine *machine;
    const char *input;
    const char *const *clang_flags;
    size_t clang_flag_count;

    const char *folder;
    const char *ir_path; /* NULL if the input is MIR */
    bool names_triple;
    bool has_checked_version;
    MirModule module;
} Unit;

/* In either case. */
bool unit_has_suffix(const char *path, const char *suffix);

/* Whether the path has the suffix of C, C++, LLVM IR or MIR. */
bool unit_accepts(const char *path);

/* Takes the input as far as register allocation, and parses the result into `module`. */
bool unit_open(Unit *unit, Diag *diag);
void unit_close(Unit *unit);

const char *unit_path(const Unit *unit, const char *name);

/* Runs llc with the flags that every run shares, and the NULL-terminated `flags`. */
bool unit_run_llc(Unit *unit, const char *const *flags, const char *input, const char *output,
                  Diag *diag);

/* If a tool ran and reported an error, makes that the user's to mend, not a failure of ours. */
void unit_blame_input(const Unit *unit, Diag *diag);

bool unit_assemble(const Unit *unit, const char *input, const char *output, Diag *diag);

bool unit_read_mir(const Unit *unit, const char *path, MirModule *module, Diag *diag);

/* Runs a tool with the NULL-terminated arguments, and gives what it printed, or NULL. */
char *tool_run(Arena *arena, Tool tool, const char *const *arguments, Diag *diag);
#endif
