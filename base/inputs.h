/* inputs.h: the files that this process has read, which no output may replace (see files.h).
 * Whatever opens a user's file notes it here, so it does not matter how the file was reached. */
#ifndef BASE_INPUTS_H
#define BASE_INPUTS_H
#include <stdbool.h>

/* Nothing is noted before this, so a program that embeds the library may rewrite what it read. */
void inputs_start_noting(void);

/* text_read_file and db_open do this. Call it for a file that only another program opens. */
void inputs_note(const char *path);

/* Whether the file was noted, under any name. */
bool inputs_include(const char *path);
#endif
