/* shell_words.h: splits a command line into words as a POSIX shell would, but expands nothing. */
#ifndef INTEROP_PROJECT_SHELL_WORDS_H
#define INTEROP_PROJECT_SHELL_WORDS_H
#include "interop/input.h"

/* Appends the words. Only white space, quotes and backslashes mean anything. Returns false if a
 * quote is never closed. */
bool shell_words_split(Arena *arena, const char *text, TextList *words);

/* The same as Windows' C library would: a backslash means something only before a double quote. */
bool shell_words_split_as_windows(Arena *arena, const char *text, TextList *words);
#endif
