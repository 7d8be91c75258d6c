/* Reads an example file, and searches up to a small cost. PCRE2 checks whatever is found. */
#include "tests/fuzz/reader.h"

#include <stdlib.h>

#include "rei/infer.h"

enum {
    MAX_COST = 6,
    MAX_BYTES = 1 << 20,
    LARGEST_EMULATED_CLOSURE = 12,
};

static bool read_examples(Arena *arena, const char *path, Diag *diag)
{
    Examples examples;
    if (!examples_read(arena, path, &examples, diag))
        return false;

    /* The options follow from the input, so that one input always takes the same course. */
    InferOptions options = {
        .costs = UNIT_COSTS,
        .wildcard = examples.positives.count % 2 == 0,
        .allowed_errors = examples.negatives.count % 3 == 2,
        .backend = INFER_CPU,
        .jobs = 1,
        .max_bytes = MAX_BYTES,
        .max_seconds = 0.1,
        .max_cost = MAX_COST,
    };
    InferResult result;
    if (!infer_regex(arena, &examples, &options, &result, diag))
        return false;
    if (result.status != INFER_FOUND || result.closure_size > LARGEST_EMULATED_CLOSURE)
        return true;

    InferResult emulated;
    options.backend = INFER_CUDA_EMULATED;
    if (!infer_regex(arena, &examples, &options, &emulated, diag))
        return false;
    if (emulated.status != INFER_TIME_LIMIT && emulated.cost != result.cost) {
        fputs("the backends disagree on the least cost\n", stderr);
        abort();
    }
    return true;
}

const Reader reader = {"examples", "words.txt", read_examples};
