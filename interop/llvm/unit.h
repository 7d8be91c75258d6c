/* unit.h: one input on its way through clang and llc, in a temporary folder of its own. */
#ifndef INTEROP_LLVM_UNIT_H
#define INTEROP_LLVM_UNIT_H
#include "interop/llvm/mir/mir.h"
#include "interop/llvm/tools.h"

#define UNIT_MIR_NAME "input.mir" /* in its folder, as it is before allocation */
#define LARGEST_LLVM_FILE ((size_t)2 << 30)

/* What clang would have told its back end. Such an input is bitcode, and keeps its line tables. */
typedef struct {
    TextList llc_flags;
    bool wants_assembly;
} Build;

/* Set the first five fields, and close it in the end. */
typedef struct {
    Arena *arena;
    const Machine *machine;
    Tools *tools;
    Input input;
    const Build *build; /* NULL unless clang's driver made the input */

    const char *folder;
    const char *ir_path; /* NULL if the input is MIR */
    bool names_triple;
    ProcessResult latest_run;
    MirModule module;
} Unit;

/* Takes the input as far as register allocation, and parses the result into `module`. */
bool unit_open(Unit *unit, Diag *diag);
void unit_close(Unit *unit);

/* Of a file in the unit's folder. */
const char *unit_path(const Unit *unit, const char *name);

/* Runs llc with the flags that every run shares, and the NULL-terminated `flags`. */
bool unit_run_llc(Unit *unit, const char *const *flags, const char *input, const char *output,
                  Diag *diag);

/* If the latest tool reported an error, makes that the user's to mend, not a failure of ours. */
void unit_blame_input(const Unit *unit, Diag *diag);

/* Those of the input's build, each after a space. */
const char *unit_dropped_flags(const Unit *unit);

bool unit_assemble(Unit *unit, const char *input, const char *output, Diag *diag);

bool unit_read_mir(const Unit *unit, const char *path, MirModule *module, Diag *diag);
#endif
