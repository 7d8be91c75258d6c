/* excerpt.h: what is worth reading of two allocations of one method, and its stored form.
 *
 * A whole listing is what listing_write_stored writes, which is all that version 1 stored. An
 * excerpt's text opens with "#CHANGES RENAMES", and has "~COUNT" for each run of lines left out. */
#ifndef DB_EXCERPT_H
#define DB_EXCERPT_H
#include <stdbool.h>

#include "base/arena.h"

/* How a side that saves more registers than the other begins its first row. */
#define SAVES_PREFIX "+ save"

enum {
    EXCERPT_MOST_CHANGES = 16,
};

typedef enum {
    EXCERPT_HEADING,
    EXCERPT_CONTEXT, /* the sides cost the same, though they may name other registers */
    EXCERPT_CHANGE,
    EXCERPT_GAP,
} ExcerptRowKind;

typedef struct {
    ExcerptRowKind kind;
    const char *left; /* "" where only the other side has a line */
    const char *right;
    size_t line_count; /* of a gap */
} ExcerptRow;

typedef struct {
    ARRAY(ExcerptRow) rows;
    size_t changes; /* of cost, in the whole method; the rows hold those in the hottest blocks */
    size_t renames; /* lines of the whole method that only name other registers */
} Excerpt;

/* Of a whole listing, or of an excerpt's text. */
Excerpt excerpt_read(Arena *arena, const char *text);

char *excerpt_text(Arena *arena, const Excerpt *excerpt);
#endif
