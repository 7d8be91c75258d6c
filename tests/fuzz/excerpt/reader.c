#include "tests/fuzz/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/text_stream.h"
#include "db/excerpt.h"
#include "reports/page/sections.h"

enum {
    MOST_BYTES = 1 << 20,
};

/* Any text in the database is shown somehow, as text, and an excerpt of an excerpt is itself. */
static bool read_excerpt(Arena *arena, const char *path, Diag *diag)
{
    const char *text = text_read_file(arena, path, MOST_BYTES, diag);
    if (text == NULL)
        return false;
    Excerpt excerpt = excerpt_read(arena, text);
    const char *stored = excerpt_text(arena, &excerpt);
    Excerpt again = excerpt_read(arena, stored);
    if (!text_equals(excerpt_text(arena, &again), stored))
        abort();

    TextStream page;
    put_listing(&(Document){text_stream_open(&page), arena}, text, "Before", "After");
    if (strstr(text_stream_close(&page, arena), "<script") != NULL)
        abort();
    return true;
}

const Reader reader = {"excerpt", "listing.txt", read_excerpt};
