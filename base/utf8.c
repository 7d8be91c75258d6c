#include "base/utf8.h"

#include <ctype.h>
#include <jansson.h>

bool text_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    bool is_valid = string != NULL;
    json_decref(string);
    return is_valid;
}

const char *text_as_utf8(Arena *arena, const char *text)
{
    if (text_is_utf8(text))
        return text;
    char *ascii = arena_string(arena, text);
    for (char *next = ascii; *next != '\0'; next++) {
        if (!isascii(*next))
            *next = '?';
    }
    return ascii;
}
