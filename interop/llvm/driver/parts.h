/* parts.h: compiles a large module in parts.
 *
 * For each function that it prints as MIR, LLVM walks the whole module. For a source such as
 * SQLite's, that would take several times as long as all the rest. */
#ifndef INTEROP_LLVM_DRIVER_PARTS_H
#define INTEROP_LLVM_DRIVER_PARTS_H
#include "interop/llvm/compile.h"

typedef ARRAY(Input) PartInputs;

/* As llvm_compile, for a request with a `build`, and with files of its own in `folder`. If the
 * request has an `unallocated_path`, `unallocated` gains the files that take its place. */
bool compile_in_parts(Arena *arena, const LlvmCompile *request, const char *folder,
                      LlvmCompiled *result, PartInputs *unallocated, Diag *diag);
#endif
