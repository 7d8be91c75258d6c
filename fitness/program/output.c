#include "fitness/program/output.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "fitness/program/table.h"
#include "interop/dotnet/source_name.h"
#include "interop/dotnet/tier.h"
#include "ir/method.h"

static void add_row(Arena *arena, ScoreRows *rows, ScoreRow row)
{
    row.method.name = text_as_utf8(arena, row.method.name);
    row.method.source_name = text_as_utf8(arena, row.method.source_name);
    ARRAY_PUSH(arena, rows, row);
}

static int compare_rows(const void *left, const void *right)
{
    const ScoreRow *left_row = left;
    const ScoreRow *right_row = right;
    int order = strverscmp(left_row->key, right_row->key);
    if (order != 0)
        return order;
    return (left_row->line > right_row->line) - (left_row->line < right_row->line);
}

/* Programs that work in parallel give their rows in any order. */
static bool sort_rows(ScoreRows *rows, Diag *diag)
{
    qsort(rows->items, rows->count, sizeof(ScoreRow), compare_rows);
    for (size_t i = 1; i < rows->count; i++) {
        const ScoreRow *earlier = &rows->items[i - 1];
        const ScoreRow *row = &rows->items[i];
        if (text_equals(earlier->key, row->key)) {
            diag_error(diag, (SourcePosition){.line = row->line},
                       "'%.200s' has a row already, on line %zu", row->key, earlier->line);
            diag_help(diag, "write one row for each method, under a name of its own");
            return false;
        }
    }
    return true;
}

static bool refuse_cell(const TableRow *row, const char *column, const char *cell, const char *help,
                        Diag *diag)
{
    diag_error(diag, row->position, "the %s cannot be '%.40s'", column, cell);
    diag_help(diag, "%s", help);
    return false;
}

static bool read_score(const char *text, double *score)
{
    return text_to_double(text, score) && *score >= 0;
}

/* ---- Any command ---- */

#define TOTAL_TOLERANCE 1e-3
#define HEADING_HELP "start with the heading method,score"

enum {
    COMMAND_METHOD,
    COMMAND_SCORE,
    COMMAND_WEIGHT,
    COMMAND_SOURCE,
};

static const TableColumn command_columns[] = {
    [COMMAND_METHOD] = {"method", HEADING_HELP},
    [COMMAND_SCORE] = {"score", HEADING_HELP},
    [COMMAND_WEIGHT] = {"weight", NULL},
    [COMMAND_SOURCE] = {"source", NULL},
};

static bool is_given(const char *cell)
{
    return cell != NULL && cell[0] != '\0';
}

static bool read_command_row(Arena *arena, const TableRow *row, void *rows, Diag *diag)
{
    const char *name = row->cells[COMMAND_METHOD];
    const char *score = row->cells[COMMAND_SCORE];
    const char *weight = row->cells[COMMAND_WEIGHT];
    const char *source = row->cells[COMMAND_SOURCE];
    ScoreRow read = {
        .key = name,
        .method = {name, is_given(source) ? source : name, .weight = 1},
        .score = NAN,
        .line = row->position.line,
    };
    if (!is_given(name))
        return refuse_cell(row, "method", name, "give each method a name", diag);
    if (is_given(score) && strcasecmp(score, "failed") != 0 && !read_score(score, &read.score))
        return refuse_cell(
            row, "score", score,
            "write 'failed', or a number from 0 up as in 1520.5, with no comma or unit", diag);
    if (is_given(weight) &&
        (!read_score(weight, &read.method.weight) || read.method.weight > MAX_WEIGHT))
        return refuse_cell(row, "weight", weight, "write a number from 0 to 1e100, with no comma",
                           diag);
    add_row(arena, rows, read);
    return true;
}

static bool is_called(const ScoreRow *row, const char *label)
{
    size_t length = strlen(label);
    return strncasecmp(row->key, label, length) == 0 &&
           (row->key[length] == '\0' || text_equals(row->key + length, ":"));
}

static bool is_called_total(const ScoreRow *row)
{
    return is_called(row, "total") || is_called(row, "totals") || is_called(row, "grand total");
}

/* Plain or weighted, and as far as rounding allows. */
static bool is_sum_of_others(const ScoreRows *rows, const ScoreRow *total)
{
    double plain = 0;
    double weighted = 0;
    for (const ScoreRow *row = rows->items; row < rows->items + rows->count; row++) {
        if (row != total && !isnan(row->score)) {
            plain += row->score;
            weighted += row->score * row->method.weight;
        }
    }
    double tolerance = TOTAL_TOLERANCE * total->score;
    return rows->count > 1 &&
           (fabs(plain - total->score) <= tolerance || fabs(weighted - total->score) <= tolerance);
}

/* A method may be called total too, so the row's score decides. */
static bool drop_total(ScoreRows *rows, Diag *diag)
{
    for (ScoreRow *row = rows->items; row < rows->items + rows->count; row++) {
        const ScoreRow *last = &rows->items[rows->count - 1];
        bool may_be_total = is_called_total(row) || (is_called(row, "sum") && rows->count > 2);
        if (may_be_total && is_sum_of_others(rows, row)) {
            *row = *last;
            rows->count--;
            return true;
        }
        bool is_closing = row == last && rows->count > 1 && isupper((unsigned char)row->key[0]);
        if ((is_closing && is_called_total(row)) || is_called(row, "subtotal")) {
            diag_error(diag, (SourcePosition){.line = row->line},
                       "'%s' may be a total or a method: it is not the sum of the other rows",
                       row->key);
            diag_help(diag, "leave out a total, or give the method a longer name");
            return false;
        }
    }
    return true;
}

static bool read_lone_number(Arena *arena, const char *text, ScoreRows *rows, Diag *diag)
{
    const char *number = text_trim(arena_string(arena, text));
    ScoreRow row = {.key = "score", .method = {"score", "score", .weight = 1}};
    if (read_score(number, &row.score)) {
        add_row(arena, rows, row);
        return true;
    }
    if (number[0] == '\0') {
        diag_error(diag, NO_POSITION, "it is empty");
    } else {
        const char *start = arena_substring(arena, number, strcspn(number, "\r\n"));
        diag_error(diag, NO_POSITION, "it is not one number from 0 up, and starts '%.60s'", start);
    }
    diag_help(diag, "print a number such as 1520.5 and nothing else, or " HEADING_HELP);
    return false;
}

bool command_output_read(Arena *arena, const char *text, ScoreRows *rows, Diag *diag)
{
    static const TableFormat format = {
        .columns = command_columns,
        .column_count = COUNT_OF(command_columns),
        .read_row = read_command_row,
    };
    bool may_be_table =
        strpbrk(text, TABLE_DELIMITERS) != NULL && strcasestr(text, "score") != NULL;
    if (!may_be_table)
        return read_lone_number(arena, text, rows, diag);
    return table_read(arena, text, &format, rows, diag) && drop_total(rows, diag) &&
           sort_rows(rows, diag);
}

/* ---- SuperPMI ---- */

#define VERSION_HELP "only newer versions of SuperPMI write it"
#define DETAILS_HELP "check that 'program' is the native superpmi, and that its disk is not full"

enum {
    DETAILS_CONTEXT,
    DETAILS_NAME,
    DETAILS_TIER,
    DETAILS_MINOPTS,
    DETAILS_RESULT,
    DETAILS_PERFSCORE,
};

static const TableColumn details_columns[] = {
    [DETAILS_CONTEXT] = {"Context", DETAILS_HELP},
    [DETAILS_NAME] = {"Method full name", NULL},
    [DETAILS_TIER] = {"Tier name", NULL},
    [DETAILS_MINOPTS] = {"MinOpts", NULL},
    [DETAILS_RESULT] = {"Result", VERSION_HELP},
    [DETAILS_PERFSCORE] = {"PerfScore", VERSION_HELP},
};

/* A collection may hold one method many times, so the context is part of its name. */
static ScoredMethod method_in_context(Arena *arena, const char *name, const char *context)
{
    if (!is_given(name)) {
        const char *label = arena_format(arena, "#%s", context);
        return (ScoredMethod){label, label, .weight = 1};
    }
    return (ScoredMethod){arena_format(arena, "%s #%s", name, context),
                          dotnet_source_name(arena, name), .weight = 1};
}

/* Unoptimised code never reads the ordering, and instrumented code is soon thrown away. */
static bool is_worth_scoring(const TableRow *row)
{
    const char *name = row->cells[DETAILS_TIER];
    const TierName *tier = is_given(name) ? tier_find(name, strlen(name)) : NULL;
    const char *min_opts = row->cells[DETAILS_MINOPTS];
    return (tier == NULL || tier->tier >= TIER_REPLACEMENT) &&
           (min_opts == NULL || !text_equals(min_opts, "True"));
}

static bool read_details_row(Arena *arena, const TableRow *row, void *rows, Diag *diag)
{
    const char *context = row->cells[DETAILS_CONTEXT];
    const char *result = row->cells[DETAILS_RESULT];
    const char *perfscore = row->cells[DETAILS_PERFSCORE];
    uint64_t number = 0;
    if (!text_to_unsigned(context, &number))
        return refuse_cell(row, "context", context, DETAILS_HELP, diag);
    bool has_succeeded = text_equals(result, "Success");
    if (!has_succeeded && !text_equals(result, "Error") && !text_equals(result, "Miss"))
        return refuse_cell(row, "result", result, DETAILS_HELP, diag);
    double score = 0;
    if (has_succeeded && !read_score(perfscore, &score))
        return refuse_cell(row, "PerfScore", perfscore, DETAILS_HELP, diag);
    if (!is_worth_scoring(row))
        return true;

    ScoreRow read = {
        .key = context,
        .method = method_in_context(arena, row->cells[DETAILS_NAME], context),
        /* A success with no PerfScore made no code, which must not pass for perfect code. */
        .score = score > 0 ? score : (double)NAN,
        .line = row->position.line,
    };
    add_row(arena, rows, read);
    return true;
}

static bool ends_within_row(const char *text)
{
    const char *line_end = strrchr(text, '\n');
    return line_end == NULL || strpbrk(line_end, ",;") != NULL;
}

bool superpmi_output_read(Arena *arena, const char *text, ScoreRows *rows, Diag *diag)
{
    static const TableFormat format = {
        .columns = details_columns,
        .column_count = COUNT_OF(details_columns),
        .allows_other_columns = true,
        .read_row = read_details_row,
    };
    if (!table_read(arena, text, &format, rows, diag))
        return false;
    /* SuperPMI ends every line, and a number that has lost its last digits is still a number. */
    if (ends_within_row(text)) {
        diag_error(diag, NO_POSITION, "it stops in the middle of a row");
        diag_help(diag, DETAILS_HELP);
        return false;
    }
    if (rows->count == 0) {
        diag_error(diag, NO_POSITION, "all its methods are unoptimised or instrumented");
        diag_help(diag, "use a collection of optimised code");
        return false;
    }
    return sort_rows(rows, diag);
}
