/* splice.h: one assembly file from two that llc made of the same module.
 *
 * Some functions cannot be resumed from MIR at all. Taking them from LLVM's own assembly keeps
 * everything in one object file, where static functions and data can still see each other.
 * Data and debug information come from LLVM's file. */
#ifndef INTEROP_LLVM_WRITE_SPLICE_H
#define INTEROP_LLVM_WRITE_SPLICE_H
#include "base/arena.h"
#include "base/diag.h"

/* Writes `plain`, but with each function for which `is_ours` is set taken from `ours`. Cuts up both
 * texts. Fails unless each has `count` functions. */
bool splice_assembly(Arena *arena, char *plain, char *ours, const bool *is_ours, size_t count,
                     FILE *stream, Diag *diag);
#endif
