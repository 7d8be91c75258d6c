/* markup.h: writes HTML and Markdown so that users' text stays text. */
#ifndef REPORTS_MARKUP_H
#define REPORTS_MARKUP_H
#include <stdbool.h>
#include <stdio.h>

#include "base/arena.h"

/* A file being written, and memory that lasts until it is done. */
typedef struct {
    FILE *stream;
    Arena *arena;
} Document;

/* Like fprintf, but the format alone is markup: every %s is escaped, for an element or a quoted
 * attribute. The other conversions are %d, %zu, %.Nf and %%. */
void html(const Document *document, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The text on one line, with all that Markdown would act on escaped. */
char *markdown_text(Arena *arena, const char *text);

/* The text as a code span, in which a forge makes no links, mentions or emoji either. */
char *markdown_code(Arena *arena, const char *text);

/* A code span for a table's cell. */
char *markdown_cell(Arena *arena, const char *text);
#endif
