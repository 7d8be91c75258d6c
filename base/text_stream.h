/* text_stream.h: builds a string with the stdio functions. */
#ifndef BASE_TEXT_STREAM_H
#define BASE_TEXT_STREAM_H
#include <stdio.h>

#include "base/arena.h"

/* It must stay where it is while open. */
typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} TextStream;

FILE *text_stream_open(TextStream *text);

/* Returns what was written, in `arena`. */
char *text_stream_close(TextStream *text, Arena *arena);
#endif
