/* listing_rows.c: two listings of one method, side by side. */
#include <string.h>

#include "base/text.h"
#include "lsra/listing.h"

enum {
    WIDEST_COLUMN = 64, /* a longer line pushes its neighbour along */
};

static size_t place_at(const Listing *listing, size_t index)
{
    return index < listing->count ? listing->items[index].place : SIZE_MAX;
}

AlignedRows listing_align(Arena *arena, const Listing *left, const Listing *right)
{
    AlignedRows rows = {0};
    size_t next_left = 0;
    size_t next_right = 0;
    while (next_left < left->count || next_right < right->count) {
        size_t left_place = place_at(left, next_left);
        size_t right_place = place_at(right, next_right);
        AlignedRow row = {.left = "", .right = ""};
        if (left_place <= right_place) {
            row.is_heading = left->items[next_left].is_heading;
            row.left = left->items[next_left++].text;
        }
        if (right_place <= left_place)
            row.right = right->items[next_right++].text;
        row.differs = !text_equals(row.left, row.right);
        ARRAY_PUSH(arena, &rows, row);
    }
    return rows;
}

static Listing final_code_of(Arena *arena, const Method *method, Allocation allocation)
{
    allocation.dropped.count = 0;
    return listing_of(arena, method, &allocation, NULL);
}

AlignedRows listing_compare(Arena *arena, const Method *method, const Allocation *left,
                            const Allocation *right)
{
    Listing left_listing = final_code_of(arena, method, *left);
    Listing right_listing = final_code_of(arena, method, *right);
    return listing_align(arena, &left_listing, &right_listing);
}

void listing_write_columns(const AlignedRows *rows, FILE *stream)
{
    size_t width = 0;
    for (size_t i = 0; i < rows->count; i++) {
        size_t length = strlen(rows->items[i].left);
        if (!rows->items[i].is_heading && length > width && length <= WIDEST_COLUMN)
            width = length;
    }
    for (size_t i = 0; i < rows->count; i++) {
        const AlignedRow *row = &rows->items[i];
        if (row->is_heading)
            fprintf(stream, "%s\n", row->left);
        else
            fprintf(stream, "%-*s  %c%s%s\n", (int)width, row->left, row->differs ? '|' : ' ',
                    row->right[0] != '\0' ? "  " : "", row->right);
    }
}

void listing_write_stored(const AlignedRows *rows, FILE *stream)
{
    for (size_t i = 0; i < rows->count; i++) {
        const AlignedRow *row = &rows->items[i];
        if (row->is_heading)
            fprintf(stream, " %s\n", row->left);
        else
            fprintf(stream, "%c%s\t%s\n", row->differs ? '!' : ' ', row->left, row->right);
    }
}
