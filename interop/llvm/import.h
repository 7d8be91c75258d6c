/* import.h: methods from C, C++, LLVM IR and MIR. See docs/import.md. */
#ifndef INTEROP_LLVM_IMPORT_H
#define INTEROP_LLVM_IMPORT_H
#include "base/progress.h"
#include "ir/corpus.h"

typedef struct {
    const char *const *inputs;
    size_t input_count;
    const char *const *clang_flags;
    size_t clang_flag_count;
    size_t jobs;
    const Progress *progress;
} LlvmImport;

/* Adds each function to the corpus, which must have a target, or else to its skipped methods. A
 * name that is taken gains a number, as in "helper.2". */
bool llvm_import(Arena *arena, const LlvmImport *request, Corpus *corpus, Diag *diag);
#endif
