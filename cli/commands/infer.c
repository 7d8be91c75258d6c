/* infer.c: a minimal regex for any examples. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/command.h"
#include "rei/infer.h"

#define DEFAULT_MAX_SECONDS 600

enum {
    MEBIBYTE = 1 << 20,
};

static const Flag flags[] = {
    {"--costs", "L,Q,S,C,U", "of a letter, ?, *, concatenation and | (default: 1,1,1,1,1)", false},
    {"--backend", "NAME", "auto (the CPU, then a GPU if the work is worth it), cpu or cuda", false},
    {"--wildcard", NULL, "allow '.', at the cost of a letter", false},
    {"--class", "CLASS", "allow a class such as '[a-f]', at the cost of a letter", true},
    {"--any", "LETTER", "in the examples, this stands for each other letter, as AlphaRegex's X",
     false},
    {"--errors", "N", "examples that may be misclassified (default: 0)", false},
    {"--max-cost", "N", "look for no regex that costs more", false},
    {"--max-seconds", "S", "give up after this long (default: 600; 0 for never)", false},
    {"--max-memory", "MIB", "for the cache (default: half of what the backend has)", false},
    FLAG_JOBS,
    FLAG_JSON,
};

static bool read_options(const Invocation *invocation, InferOptions *options)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    const TextList *classes = arguments_all(arguments, "--class");
    *options = (InferOptions){
        .wildcard = arguments_has(arguments, "--wildcard"),
        .classes = classes->items,
        .class_count = classes->count,
        .max_seconds = DEFAULT_MAX_SECONDS,
        .progress = invocation->progress,
    };

    size_t backend = INFER_AUTO;
    uint64_t errors = 0;
    double mebibytes = 0;
    bool read =
        infer_parse_costs(arguments_text(arguments, "--costs", "1,1,1,1,1"), &options->costs,
                          diag) &&
        arguments_choice(arguments, "--backend", infer_backend_names, COUNT_OF(infer_backend_names),
                         &backend, diag) &&
        arguments_unsigned(arguments, "--errors", 0, UINT32_MAX, &errors, diag) &&
        arguments_unsigned(arguments, "--max-cost", 1, INT64_MAX, &options->max_cost, diag) &&
        arguments_number(arguments, "--max-seconds", 0, 1e9, &options->max_seconds, diag) &&
        arguments_number(arguments, "--max-memory", 0.001, 1e9, &mebibytes, diag) &&
        arguments_jobs(arguments, &options->jobs, diag);
    options->backend = (InferBackend)backend;
    options->allowed_errors = errors;
    options->max_bytes = (size_t)(mebibytes * MEBIBYTE);
    return read;
}

static json_t *whole_number(uint64_t value)
{
    return json_integer((json_int_t)value);
}

static void print_as_json(const InferResult *result)
{
    bool found = result->status == INFER_FOUND;
    json_t *object = json_object();
    json_object_set_new(object, "status", json_string(infer_status_name(result->status)));
    json_object_set_new(object, "regex", found ? json_string(result->regex) : json_null());
    json_object_set_new(object, "cost", found ? whole_number(result->cost) : json_null());
    json_object_set_new(object, "errors", found ? whole_number(result->errors) : json_null());
    json_object_set_new(object, "lower_bound", whole_number(result->lower_bound));
    json_object_set_new(object, "backend", json_string(infer_backend_name(result->backend)));
    json_object_set_new(object, "device", json_string(result->device));
    json_object_set_new(object, "closure_size", whole_number(result->closure_size));
    json_object_set_new(object, "languages", whole_number(result->languages));
    json_object_set_new(object, "cache_filled", json_boolean(result->cache_filled));
    json_object_set_new(object, "seconds", json_real(result->seconds));
    print_json(object);
}

static void print_as_text(const InferResult *result)
{
    static const char *const limits[] = {
        [INFER_COST_LIMIT] = "--max-cost",
        [INFER_TIME_LIMIT] = "--max-seconds",
        [INFER_MEMORY_LIMIT] = "--max-memory",
    };
    if (result->status == INFER_FOUND) {
        printf("%s\ncost %" PRIu64 ", the least possible", result->regex, result->cost);
        if (result->errors > 0)
            printf(", with %zu of the examples misclassified", result->errors);
    } else {
        printf("no regex found: raise %s to go on\nnone costs less than %" PRIu64,
               limits[result->status], result->lower_bound);
    }
    printf("; %.3f s on %s (%s)\n", result->seconds, infer_backend_name(result->backend),
           result->device);
}

static CommandResult run(const Invocation *invocation)
{
    const char *path = invocation->arguments->operands.items[0];
    InferOptions options;
    Examples examples;
    if (!read_options(invocation, &options) ||
        !examples_read(invocation->arena, path, &examples, invocation->diag))
        return COMMAND_FAILED;
    const char *any = arguments_text(invocation->arguments, "--any", NULL);
    if (any != NULL && !examples_expand(invocation->arena, any, &examples, invocation->diag))
        return COMMAND_FAILED;
    if (examples.blank_line != 0)
        progress_note(invocation->progress,
                      "%s:%zu: note: a blank line is the empty word; write \"\" if you mean that, "
                      "and remove the line if not",
                      path, examples.blank_line);

    void *small_pages = memory_prepare_heap();
    InferResult result;
    bool searched = infer_regex(invocation->arena, &examples, &options, &result, invocation->diag);
    free(small_pages);
    if (!searched)
        return COMMAND_FAILED;
    if (arguments_has(invocation->arguments, "--json"))
        print_as_json(&result);
    else
        print_as_text(&result);
    return result.status == INFER_FOUND ? COMMAND_DONE : COMMAND_NEGATIVE;
}

const Command infer_command = {
    .name = "infer",
    .operands = "FILE",
    .summary = "Find a least-cost regex that tells two sets of words apart",
    .example = "lsratune infer words.txt --costs 20,20,20,5,30",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run,
};
