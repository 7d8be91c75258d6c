/* files.h: paths, folders, and output that appears whole or not at all. */
#ifndef BASE_FILES_H
#define BASE_FILES_H
#include "base/arena.h"
#include "base/diag.h"

/* `path` as seen from the folder that holds `file`; an absolute path stays as it is. */
char *path_beside(Arena *arena, const char *file, const char *path);
bool path_exists(const char *path);
bool path_is_file(const char *path); /* a regular one, or a link to one */

/* With links and dots resolved, if the file exists. */
char *path_absolute(Arena *arena, const char *path);

/* The last part of a path, without its extension. */
char *path_stem(Arena *arena, const char *path);

char *path_within(Arena *arena, const char *folder, const char *name);

/* Adds the paths of the entries that end in `suffix`, in byte order. Hidden ones, which editors and
 * archivers leave, are passed over. Returns false, with errno set, if it is no readable folder. */
bool folder_list(Arena *arena, const char *folder, const char *suffix, TextList *paths);

/* Makes the folder and any missing parents. */
bool folder_create(const char *path, Diag *diag);
char *folder_create_temporary(Arena *arena, Diag *diag);
void folder_remove(const char *path);

/* Every output is one of these. It is written under a temporary name and renamed once complete, so
 * a failure leaves the old file whole. A link stays a link, and a file keeps its permissions. */
typedef struct {
    FILE *stream;
    char *path;
    char *final_path;     /* where links lead */
    char *temporary_path; /* NULL for a device or pipe, which is written directly */
    bool replaces;
} OutputFile;

/* Makes missing folders, and refuses an input (see inputs.h). After success, end with either commit
 * or discard. */
bool output_file_open(OutputFile *output, Arena *arena, const char *path, Diag *diag);
bool output_file_commit(OutputFile *output, Diag *diag);
void output_file_discard(OutputFile *output);

bool output_write_text(const char *path, const char *text, Diag *diag);

/* The refusal of an input alone, for a command that would otherwise work for long first. */
bool output_check(const char *path, Diag *diag);

/* Refuses two outputs of one command that are one file. `other` may be NULL. */
bool outputs_check_distinct(Arena *arena, const char *path, const char *other, Diag *diag);
#endif
