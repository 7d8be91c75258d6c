/* listing.h: allocations as text for people: one, or two of the same method side by side. */
#ifndef LSRA_LISTING_H
#define LSRA_LISTING_H
#include "lsra/allocator.h"

typedef struct {
    const char *text;
    /* Where in the method it belongs. Places ascend, and mean the same in every listing of one
     * method, so that two can be lined up. */
    size_t place;
    bool is_heading; /* a block's, which no allocation changes */
} ListingLine;

typedef ARRAY(ListingLine) Listing;

/* Unless `trace` is NULL, each pick is shown under its instruction. */
Listing listing_of(Arena *arena, const Method *method, const Allocation *allocation,
                   const Trace *trace);

void listing_write(const Listing *listing, FILE *stream);

typedef struct {
    const char *left; /* "" where only the other side has a line */
    const char *right;
    bool differs;
    bool is_heading;
} AlignedRow;

typedef ARRAY(AlignedRow) AlignedRows;

AlignedRows listing_align(Arena *arena, const Listing *left, const Listing *right);

/* Lists both, without traces or dropped steps, and lines them up. */
AlignedRows listing_compare(Arena *arena, const Method *method, const Allocation *left,
                            const Allocation *right);

/* For a terminal: two columns, with '|' between the sides of a row that differs. */
void listing_write_columns(const AlignedRows *rows, FILE *stream);

/* For storing: each row is a marker (' ', or '!' if it differs), its left side, a tab and its right
 * side. A heading has no tab. No side holds a tab or a newline. */
void listing_write_stored(const AlignedRows *rows, FILE *stream);
#endif
