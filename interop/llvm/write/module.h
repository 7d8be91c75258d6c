/* module.h: allocates the functions of a MIR module, and writes them to a file. */
#ifndef INTEROP_LLVM_WRITE_MODULE_H
#define INTEROP_LLVM_WRITE_MODULE_H
#include "base/ordering.h"
#include "interop/llvm/mir/mir.h"

/* `problems` is by function. One that has a problem is written as a stub, as is one that turns out
 * to have: its entry is then set. Fails if the checker rejects an allocation. */
bool write_allocated_module(Arena *arena, const MirModule *module, const Candidate *candidate,
                            bool tidies, const char **problems, const char *path, Diag *diag);

/* The module as it came, with stubs for the functions that have a problem. */
bool write_unallocated_module(Arena *arena, const MirModule *module, const char *const *problems,
                              const char *path, Diag *diag);
#endif
