#include "base/text_stream.h"

#include <stdlib.h>

FILE *text_stream_open(TextStream *text)
{
    text->stream = open_memstream(&text->text, &text->length);
    if (text->stream == NULL)
        abort();
    return text->stream;
}

char *text_stream_close(TextStream *text, Arena *arena)
{
    if (fclose(text->stream) != 0)
        abort();
    char *copy = arena_substring(arena, text->text, text->length);
    free(text->text);
    return copy;
}
