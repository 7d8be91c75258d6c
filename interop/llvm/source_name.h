/* source_name.h: a symbol's name in the source: the same on every target, and for all clones,
 * overloads and template instantiations of one function. */
#ifndef INTEROP_LLVM_SOURCE_NAME_H
#define INTEROP_LLVM_SOURCE_NAME_H
#include "interop/llvm/tools.h"

/* Replaces each symbol by its source name. Runs LLVM's demangler if any is from C++. */
bool source_names_find(Arena *arena, Tools *tools, const char **symbols, size_t count, Diag *diag);
#endif
