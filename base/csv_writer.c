#include "base/csv_writer.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "base/arena.h"

static void begin_cell(CsvWriter *writer)
{
    if (writer->in_row)
        putc(',', writer->stream);
    writer->in_row = true;
}

void csv_put_text(CsvWriter *writer, const char *text)
{
    begin_cell(writer);
    if (text == NULL || text[0] == '\0')
        return;
    Arena arena = {0};
    char first = text[strspn(text, " ")];
    if (first != '\0' && strchr("=+-@\t\r\n'", first) != NULL)
        text = arena_format(&arena, "'%s", text);
    csv_fwrite(writer->stream, text, strlen(text));
    arena_free(&arena);
}

void csv_put_number(CsvWriter *writer, double number)
{
    begin_cell(writer);
    if (isfinite(number))
        fprintf(writer->stream, "%.15g", number);
}

void csv_put_count(CsvWriter *writer, size_t count)
{
    begin_cell(writer);
    fprintf(writer->stream, "%zu", count);
}

void csv_end_row(CsvWriter *writer)
{
    putc('\n', writer->stream);
    writer->in_row = false;
}
