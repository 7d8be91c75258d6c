/* import.h: a project's files, of whatever kinds, into one corpus. See docs/importing.md. */
#ifndef TUNE_IMPORT_H
#define TUNE_IMPORT_H
#include "interop/llvm/import.h"
#include "interop/project/project.h"

typedef struct {
    TextList clang_flags; /* for every file, after its own */
    bool is_strict; /* a file that fails ends the import, even if it was found and not named */
    size_t jobs;
} ImportOptions;

typedef struct {
    size_t file_count; /* that were imported */
    LlvmImported llvm;
} ImportSummary;

/* Listings come first, and give the corpus a target if it has none. Files that fail join those that
 * the project left out. Fails unless some method is imported. */
bool import_project(Project *project, const ImportOptions *options, Corpus *corpus,
                    ImportSummary *summary, Diag *diag);

/* Adds the methods of a .NET listing to the corpus, each with RyuJIT's own score. */
bool import_listing(Arena *arena, const char *path, Corpus *corpus, Diag *diag);

/* The same for the listings of one run's processes. Fails unless some method is imported. */
bool import_run(Arena *arena, TextList listings, const char *origin, Corpus *corpus, Diag *diag);
#endif
