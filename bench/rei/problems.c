#include "bench/rei/problems.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "tests/support/random_examples.h"

enum {
    SEEDS = 5,
    MAX_SECONDS = 2,
};

ProblemTable problem_table_read(Arena *arena, const char *path)
{
    Diag absent;
    ProblemTable table = {0};
    LineReader lines = {.rest = text_read_file(arena, path, EXAMPLES_MAX_BYTES, &absent)};
    text_next_line(&lines);
    for (char *line; (line = text_next_line(&lines)) != NULL;) {
        Row row;
        for (size_t i = 0; i < MAX_FIELDS; i++)
            row.fields[i] = line != NULL ? strsep(&line, "\t") : "";
        ARRAY_PUSH(arena, &table, row);
    }
    return table;
}

static int by_seconds(const void *left, const void *right)
{
    double difference =
        ((const InferResult *)left)->seconds - ((const InferResult *)right)->seconds;
    return (difference > 0) - (difference < 0);
}

static bool time_shape(Arena *arena, const ExampleShape *shape, InferBackend backend, Diag *diag)
{
    InferResult results[SEEDS];
    size_t solved = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Examples examples = random_examples(arena, shape, &(Random){seed});
        InferOptions options = {
            .costs = UNIT_COSTS, .backend = backend, .max_seconds = MAX_SECONDS};
        if (!infer_regex(arena, &examples, &options, &results[seed], diag))
            return false;
        solved += results[seed].status == INFER_FOUND;
    }
    qsort(results, SEEDS, sizeof *results, by_seconds);
    const InferResult *median = &results[SEEDS / 2];
    printf("%8zu %7zu %8zu %8s %5zu/%d %8zu %5" PRIu64 "%s %8.1f\n", shape->alphabet,
           shape->max_length, shape->count, shape->planted_letters > 0 ? "regex" : "coin", solved,
           SEEDS, median->closure_size, median->lower_bound,
           median->status == INFER_FOUND ? " " : "+", median->seconds * 1e3);
    return true;
}

bool time_generated_problems(InferBackend backend, Diag *diag)
{
    static const ExampleShape shapes[] = {
        {2, 5, 12, 0}, {4, 5, 12, 0}, {8, 5, 12, 0}, {2, 8, 12, 0},  {2, 12, 12, 0},
        {2, 5, 8, 0},  {2, 5, 16, 0}, {2, 5, 20, 0}, {2, 16, 50, 8}, {3, 20, 40, 8},
    };
    printf("\nGenerated problems: %d seeds each, for at most %d s; the median one is shown\n",
           SEEDS, MAX_SECONDS);
    printf("alphabet  length examples   labels  solved  closure  cost        ms\n");
    Arena arena = {0};
    bool timed = true;
    for (size_t i = 0; timed && i < COUNT_OF(shapes); i++)
        timed = time_shape(&arena, &shapes[i], backend, diag);
    arena_free(&arena);
    return timed;
}
