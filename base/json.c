#include "base/json.h"

#include <assert.h>
#include <math.h>

#include "base/utf8.h"

json_t *json_text(const char *text)
{
    if (text == NULL)
        return json_null();
    Arena arena = {0};
    json_t *value = json_string(text_as_utf8(&arena, text));
    arena_free(&arena);
    return value;
}

json_t *json_finite(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

void json_write(json_t *value, FILE *stream)
{
    assert(value != NULL && "a text or number bypassed json_text or json_finite");
    json_dumpf(value, stream, JSON_INDENT(2));
    putc('\n', stream);
    json_decref(value);
}
