/* orderings_file.h: a file of candidates, one a line. Blank lines and '#' comments are skipped. */
#ifndef TUNE_SCORE_ORDERINGS_FILE_H
#define TUNE_SCORE_ORDERINGS_FILE_H
#include "tune/config/config.h"

enum {
    ORDERINGS_FILE_MAX_BYTES = 64 << 20,
};

/* Adds them to the list. Each has the options of `base`, but for those that its line sets. */
bool orderings_file_read(Arena *arena, const char *path, Candidate base, Candidates *list,
                         Diag *diag);
#endif
