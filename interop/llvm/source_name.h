/* source_name.h: a symbol's name in the source: the same on every target, and for all clones,
 * overloads and template instantiations of one function. */
#ifndef INTEROP_LLVM_SOURCE_NAME_H
#define INTEROP_LLVM_SOURCE_NAME_H
#include "base/arena.h"
#include "base/diag.h"

/* Replaces each symbol by its source name. Runs LLVM's demangler if any is from C++. */
bool source_names_find(Arena *arena, const char **symbols, size_t count, Diag *diag);
#endif
