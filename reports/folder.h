/* folder.h: puts a report's files in a folder that may also hold the user's own. */
#ifndef REPORTS_FOLDER_H
#define REPORTS_FOLDER_H
#include "base/arena.h"
#include "base/diag.h"

typedef struct {
    const char *name; /* within the folder */
    const char *text;
} ReportFile;

typedef ARRAY(ReportFile) ReportFiles;

/* Writes the files in order, and removes those of earlier reports that are not among them. Writes
 * nothing if one would replace an input, or a file that is not as lsratune left it. */
bool report_folder_update(Arena *arena, const char *folder, const ReportFiles *files, Diag *diag);
#endif
