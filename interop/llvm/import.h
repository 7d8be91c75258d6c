/* import.h: methods from C, C++, LLVM IR and MIR. See docs/importing.md. */
#ifndef INTEROP_LLVM_IMPORT_H
#define INTEROP_LLVM_IMPORT_H
#include "base/progress.h"
#include "interop/input.h"
#include "ir/corpus.h"

typedef struct {
    const Input *inputs;
    size_t input_count;
    size_t jobs;
    const Progress *progress;
} LlvmImport;

typedef struct {
    const char *name; /* with the number that it gained, as in "helper.2" */
    const char *path;
} RenamedMethod;

typedef struct {
    ARRAY(SkippedMethod) failed_files; /* the optional inputs that could not be imported */
    ARRAY(RenamedMethod) renamed;
    size_t merged_count; /* copies of inline functions and templates that earlier files had */
} LlvmImported;

/* Adds each function to the corpus, which must have a target, or else to its skipped methods. */
bool llvm_import(Arena *arena, const LlvmImport *request, Corpus *corpus, LlvmImported *result,
                 Diag *diag);
#endif
