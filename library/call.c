#include "library/call.h"

#include <stdlib.h>

#include "base/arena.h"
#include "base/utf8.h"

void call_begin(PublicCall *call)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (plain == NULL)
        abort();
    *call = (PublicCall){.host_locale = uselocale(plain)};
}

static const char *place_of(Arena *arena, const Diag *diag)
{
    if (diag->path[0] == '\0')
        return "";
    if (diag->line == 0)
        return arena_format(arena, "%s: ", diag->path);
    if (diag->column == 0)
        return arena_format(arena, "%s:%zu: ", diag->path, diag->line);
    return arena_format(arena, "%s:%zu:%zu: ", diag->path, diag->line, diag->column);
}

static void fill_error(const Diag *diag, LsratuneError *error)
{
    Arena arena = {0};
    const char *message = arena_format(&arena, "%s%s", place_of(&arena, diag), diag->message);
    error->is_bad_input = diag->kind == DIAG_BAD_INPUT;
    snprintf(error->message, sizeof error->message, "%s", message);
    snprintf(error->help, sizeof error->help, "%s", diag->help);
    arena_free(&arena);
}

bool call_end(PublicCall *call, bool succeeded, LsratuneError *error)
{
    if (!succeeded && error != NULL)
        fill_error(&call->diag, error);
    freelocale(uselocale(call->host_locale));
    return succeeded;
}

bool argument_require(const void *argument, const char *name, Diag *diag)
{
    if (argument != NULL)
        return true;
    diag_error(diag, NO_POSITION, "%s is NULL", name);
    diag_help(diag, "check the result of the call that should have made it");
    return false;
}

bool argument_require_texts(const char *const *texts, size_t count, const char *name, Diag *diag)
{
    for (size_t i = 0; i < count; i++) {
        if (texts == NULL || texts[i] == NULL || !text_is_utf8(texts[i])) {
            diag_error(diag, NO_POSITION, "%s %zu is NULL, or is not UTF-8", name, i);
            diag_help(diag, "check the array and its count");
            return false;
        }
    }
    return true;
}
