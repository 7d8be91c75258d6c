#include "interop/dotnet/source_name.h"

#include <stdbool.h>
#include <string.h>

const char *dotnet_source_name(Arena *arena, const char *name)
{
    char *source = arena_substring(arena, name, strcspn(name, "("));
    size_t length = 0;
    int depth = 0;
    for (const char *next = source; *next != '\0'; next++) {
        depth += *next == '[';
        bool is_outside = depth <= 0;
        depth -= *next == ']';
        if (is_outside)
            source[length++] = *next;
    }
    source[length] = '\0';
    return length > 0 ? source : name;
}
