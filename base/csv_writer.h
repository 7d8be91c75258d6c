/* csv_writer.h: writes CSV whose text a spreadsheet takes as text. Start from {.stream = stream}.
 */
#ifndef BASE_CSV_WRITER_H
#define BASE_CSV_WRITER_H
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    bool in_row;
} CsvWriter;

/* Text that a spreadsheet would take for a formula gets an apostrophe in front, and so does text
 * that begins with one, so that dropping the first apostrophe always restores it. NULL is empty. */
void csv_put_text(CsvWriter *writer, const char *text);

/* The cell is empty unless the number is finite. */
void csv_put_number(CsvWriter *writer, double number);
void csv_put_count(CsvWriter *writer, size_t count);
void csv_end_row(CsvWriter *writer);
#endif
