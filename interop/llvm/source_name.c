#include "interop/llvm/source_name.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    RUST_HASH_DIGITS = 16,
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

static bool is_name_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

/* Of "operator" and its symbol, if that is at `at`; or 0. In "operator<<int>", the last '<' opens
 * template arguments. */
static size_t operator_length(const char *name, const char *at)
{
    size_t length = strlen("operator");
    if (!text_starts_with(at, "operator") || (at > name && is_name_letter(at[-1])) ||
        is_name_letter(at[length]))
        return 0;
    static const char *const symbols[] = {"()",        "[]",      " new[]",    " new",
                                          " delete[]", " delete", " co_await", "\"\" "};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (text_starts_with(at + length, symbols[i]))
            return length + strlen(symbols[i]);
    }
    length += strspn(at + length, "<>=-+*/%^&|~!,");
    bool opens_arguments = length > strlen("operator<") && at[length - 1] == '<' &&
                           at[length] != '\0' && strchr("([", at[length]) == NULL;
    return opens_arguments ? length - 1 : length;
}

/* What follows the bracket that closes the one at `at`. Within round or square brackets, '<' and
 * '>' may be comparisons, and are not counted. */
static const char *after_brackets(const char *name, const char *at)
{
    int round = 0;
    int angle = 0;
    do {
        size_t length = operator_length(name, at);
        round += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (round == 0)
            angle += (*at == '<') - (*at == '>');
        at += length > 0 ? length : 1;
    } while (*at != '\0' && (round > 0 || angle > 0));
    return at;
}

/* Those of a member function stand before the name of a lambda within it. */
static const char *after_qualifiers(const char *at)
{
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &"};
    const char *rest = at;
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        rest += text_starts_with(rest, qualifiers[i]) ? strlen(qualifiers[i]) : 0;
    return text_starts_with(rest, "::") ? rest : at;
}

/* Drops all that differs between a template's instances: arguments, parameters, the result of the
 * function that holds a lambda, the type that an operator converts to, and Rust's hash. */
static const char *without_types(Arena *arena, const char *name)
{
    char *plain = ARENA_NEW(arena, char, strlen(name) + 1);
    char *end = plain;
    for (const char *at = name; *at != '\0';) {
        size_t length = operator_length(name, at);
        if (length > 0) {
            end = mempcpy(end, at, length);
            at += length;
            if (length == strlen("operator"))
                at += strcspn(at, "(");
        } else if (strchr("<([", *at) != NULL) {
            at = after_qualifiers(after_brackets(name, at));
        } else if (*at == ' ' && at[1] != '\0') {
            end = plain;
            at++;
        } else if (text_starts_with(at, "::h") && strlen(at) == strlen("::h") + RUST_HASH_DIGITS &&
                   strspn(at + strlen("::h"), "0123456789abcdef") == RUST_HASH_DIGITS) {
            break;
        } else {
            *end++ = *at++;
        }
    }
    *end = '\0';
    return end > plain ? plain : "unnamed";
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
        symbols[indices.items[i]] = without_types(arena, line);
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
