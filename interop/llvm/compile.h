/* compile.h: an object file whose registers our allocator chose. See docs/measuring.md. */
#ifndef INTEROP_LLVM_COMPILE_H
#define INTEROP_LLVM_COMPILE_H
#include "base/ordering.h"
#include "interop/llvm/unit.h"
#include "ir/corpus.h"

typedef struct {
    const char *input;
    TextList clang_flags;
    const Target *target;
    Candidate candidate;
    bool runs_cleanup; /* LLVM's later passes, which improve on any allocation */
    const char *object_path;
    const char *mir_path;         /* NULL, or where to keep the MIR that llc was handed */
    const char *unallocated_path; /* NULL, or where to keep the MIR from before allocation */
    const Build *build;           /* NULL unless clang's driver made the input */
} LlvmCompile;

typedef struct {
    size_t method_count;            /* allocated by us */
    ARRAY(SkippedMethod) fallbacks; /* compiled by LLVM alone */
} LlvmCompiled;

bool llvm_compile(Arena *arena, const LlvmCompile *request, LlvmCompiled *result, Diag *diag);

/* Copies what a tool wrote to where the user wants it. Does nothing if `to` is NULL. */
bool llvm_deliver(Arena *arena, const char *from, const char *to, Diag *diag);
#endif
