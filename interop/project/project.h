/* project.h: the files to import, gathered from those named, from folders and from a build's
 * compile commands. See docs/importing.md. */
#ifndef INTEROP_PROJECT_PROJECT_H
#define INTEROP_PROJECT_PROJECT_H
#include "base/key_table.h"
#include "base/progress.h"
#include "interop/input.h"
#include "ir/corpus.h"

enum {
    MAX_PROJECT_FILES = 100000,
    MAX_FOLDER_DEPTH = 100,
};

typedef struct {
    Arena *arena;
    const Progress *progress;
    ARRAY(Input) inputs;
    ARRAY(SkippedMethod) left_out; /* files, by path, that were found and cannot be imported */
    SkippedMethod first_failure;   /* of those, the first that should have been; or zero */
    size_t repeat_count;           /* of times that a file came up again */
    KeyTable dropped_flags;
    KeyTable real_paths; /* of every file above, and of the compile commands */
} Project;

Project project_start(Arena *arena, const Progress *progress);

/* Adds a file, the files that a compile_commands.json lists, or those of a folder. */
bool project_add(Project *project, const char *path, Diag *diag);
#endif
