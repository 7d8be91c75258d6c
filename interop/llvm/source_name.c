#include "interop/llvm/source_name.h"

#include <string.h>

#include "base/text.h"

enum {
    BATCH_BYTES = 60000, /* well within any system's limit on a command line */
};

/* Clones are "f.cold" or "f.constprop.0", and 32-bit Windows has "\1_f@8" and "\1@f@8". */
static const char *undecorated(Arena *arena, const char *symbol)
{
    if (symbol[0] == '\1')
        symbol += symbol[1] == '_' || symbol[1] == '@' ? 2 : 1;
    if (symbol[0] == '\0')
        return "unnamed";
    return arena_substring(arena, symbol, 1 + strcspn(symbol + 1, ".@"));
}

/* Of "operator" and its symbol. In "operator<<int>", the last '<' opens template arguments. */
static size_t operator_length(const char *name)
{
    if (text_starts_with(name, "operator()"))
        return strlen("operator()");
    size_t length = strlen("operator") + strspn(name + strlen("operator"), "<>=-[]");
    bool opens_arguments =
        length > strlen("operator<") && name[length - 1] == '<' && name[length] != '\0';
    return opens_arguments ? length - 1 : length;
}

/* Drops template arguments, parameters and ABI tags, but not the brackets of an operator's name. */
static const char *without_brackets(Arena *arena, const char *name)
{
    char *plain = ARENA_NEW(arena, char, strlen(name) + 1);
    size_t length = 0;
    int depth = 0;
    while (*name != '\0') {
        if (depth == 0 && text_starts_with(name, "operator")) {
            for (size_t left = operator_length(name); left > 0; left--)
                plain[length++] = *name++;
            continue;
        }
        if (strchr("<([", *name) != NULL)
            depth++;
        else if (depth == 0)
            plain[length++] = *name;
        else if (strchr(">)]", *name) != NULL)
            depth--;
        name++;
    }
    return length > 0 ? plain : "unnamed";
}

/* Demangles the C++ symbols from *next on, as many as fit one command. */
static bool demangle_some(Arena *arena, Tools *tools, const char **symbols, size_t count,
                          size_t *next, Diag *diag)
{
    TextList arguments = {0};
    ARRAY(size_t) indices = {0};
    ARRAY_PUSH(arena, &arguments, "--no-params");
    for (size_t bytes = 0; *next < count && bytes < BATCH_BYTES; ++*next) {
        const char *symbol = symbols[*next];
        if (!text_starts_with(symbol, "_Z") || strlen(symbol) > BATCH_BYTES)
            continue;
        ARRAY_PUSH(arena, &arguments, symbol);
        ARRAY_PUSH(arena, &indices, *next);
        bytes += strlen(symbol) + 1;
    }
    if (indices.count == 0)
        return true;
    ProcessResult result;
    if (!tool_run(arena, tools, TOOL_DEMANGLER, &arguments, &result, diag))
        return false;
    LineReader reader = {.rest = result.output};
    const char *line = NULL;
    for (size_t i = 0; i < indices.count && (line = text_next_line(&reader)) != NULL; i++)
        symbols[indices.items[i]] = without_brackets(arena, line);
    return true;
}

bool source_names_find(Arena *arena, Tools *tools, const char **symbols, size_t count, Diag *diag)
{
    for (size_t i = 0; i < count; i++)
        symbols[i] = undecorated(arena, symbols[i]);
    for (size_t next = 0; next < count;) {
        if (!demangle_some(arena, tools, symbols, count, &next, diag))
            return false;
    }
    return true;
}
