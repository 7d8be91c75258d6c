/* Each input is read as a command's output and as SuperPMI's details file. No program is run. */
#include "tests/fuzz/reader.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "base/key_table.h"
#include "base/text.h"
#include "fitness/program/output.h"
#include "fitness/summary.h"

enum {
    MAX_INPUT_BYTES = 1 << 20,
};

static void require(bool holds, const char *property)
{
    if (holds)
        return;
    fprintf(stderr, "it is false that %s\n", property);
    abort();
}

static bool is_storable(const char *name)
{
    json_t *string = json_string(name);
    bool is_utf8 = string != NULL;
    json_decref(string);
    return is_utf8 && name[0] != '\0';
}

static void check_rows(Arena *arena, const ScoreRows *rows)
{
    require(rows->count > 0, "there is a row");
    KeyTable keys = {.arena = arena};
    for (size_t i = 0; i < rows->count; i++) {
        const ScoreRow *row = &rows->items[i];
        require(key_table_add_string(&keys, row->key) == i, "no key is there twice");
        require(is_storable(row->method.name) && is_storable(row->method.source_name),
                "names are UTF-8 and not empty");
        require(isnan(row->score) || (isfinite(row->score) && row->score >= 0),
                "a score is a failure or a number from 0 up");
    }
}

/* The same scores backwards stand for the default ordering's. */
static void check_aggregate(Arena *arena, const ScoreRows *rows)
{
    double *scores = ARENA_NEW(arena, double, rows->count);
    double *baseline = ARENA_NEW(arena, double, rows->count);
    StagedMethod *methods = ARENA_NEW(arena, StagedMethod, rows->count);
    uint32_t *indices = ARENA_NEW(arena, uint32_t, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        scores[i] = rows->items[i].score;
        baseline[i] = rows->items[rows->count - 1 - i].score;
        methods[i].about = rows->items[i].method;
        indices[i] = (uint32_t)i;
    }
    MethodSet set = {methods, indices, .count = rows->count};
    Summary summary = summarize(&(Pairing){&set, 0, rows->count, scores, baseline});
    for (Aggregation kind = 0; kind < AGGREGATION_COUNT; kind++)
        require(isfinite(summary.ratios[kind]), "fitness is finite");
}

static bool read_with(OutputReader *read, Arena *arena, const char *text, Diag *diag)
{
    ScoreRows rows = {0};
    if (!read(arena, text, &rows, diag)) {
        require(diag->message[0] != '\0' && diag->help[0] != '\0', "a refusal is explained");
        return false;
    }
    check_rows(arena, &rows);
    check_aggregate(arena, &rows);
    return true;
}

static bool read_output(Arena *arena, const char *path, Diag *diag)
{
    const char *text = text_read_file(arena, path, MAX_INPUT_BYTES, diag);
    if (text == NULL)
        return false;
    bool is_command_output = read_with(command_output_read, arena, text, diag);
    return read_with(superpmi_output_read, arena, text, diag) || is_command_output;
}

const Reader reader = {"evaluator_csv", "scores.csv", read_output};
