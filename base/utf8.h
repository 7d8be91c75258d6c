/* utf8.h: JSON and pages take UTF-8 alone, while paths and programs' output may be any bytes. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H
#include <stdbool.h>

#include "base/arena.h"

bool text_is_utf8(const char *text);

/* The text itself if it is UTF-8, and else a copy with '?' for each byte outside ASCII. */
const char *text_as_utf8(Arena *arena, const char *text);
#endif
