/* driver.h: clang's command line, compiled with our allocator. See docs/measuring.md. */
#ifndef INTEROP_LLVM_DRIVER_DRIVER_H
#define INTEROP_LLVM_DRIVER_DRIVER_H
#include "interop/llvm/compile.h"

typedef struct {
    TextList arguments; /* clang's */
    Candidate candidate;
    bool uses_clang_allocator;
    const char *corpus_folder; /* NULL, or where each source leaves its methods */
} DriverRequest;

typedef struct {
    const char *path;
    const char *problem; /* NULL, or why clang alone compiled all of it */
    LlvmCompiled compiled;
} DriverSource;

typedef struct {
    /* If there is any, nothing has been run: this NULL-terminated command does all that is left. */
    TextList handover;
    int status; /* otherwise, these three are as clang would have left them */
    ARRAY(char) output;
    const char *errors;
    ARRAY(DriverSource) sources;
} DriverResult;

/* An error in the user's code is no failure: it is in the result. */
bool llvm_drive(Arena *arena, const DriverRequest *request, DriverResult *result, Diag *diag);
#endif
