#include "rei/infer.h"

#include <math.h>

#include "base/clock.h"
#include "base/key_table.h"
#include "base/parallel.h"
#include "base/pattern.h"
#include "rei/cpu/backend.h"
#include "rei/cuda/backend.h"
#include "rei/search/search.h"

enum {
    EMULATED_BYTES = 32 << 20,
};

const char *infer_status_name(InferStatus status)
{
    static const char *const names[] = {
        [INFER_FOUND] = "found",
        [INFER_COST_LIMIT] = "cost_limit",
        [INFER_TIME_LIMIT] = "time_limit",
        [INFER_MEMORY_LIMIT] = "memory_limit",
    };
    return names[status];
}

const char *infer_backend_name(InferBackend backend)
{
    static const char *const names[] = {
        [INFER_AUTO] = "auto",
        [INFER_CPU] = "cpu",
        [INFER_CUDA] = "cuda",
        [INFER_CUDA_EMULATED] = "cuda-emulated",
    };
    return names[backend];
}

static Backend *open_backend(const BackendSettings *settings, const InferOptions *options,
                             InferBackend *opened, Diag *diag)
{
    *opened = options->backend;
    if (options->backend == INFER_CUDA_EMULATED)
        return cuda_backend_open(settings, emulated_device_open(EMULATED_BYTES, 1), diag);

    if (options->backend != INFER_CPU) {
        Diag cause = {0};
        Device *device = cuda_device_open(&cause);
        Backend *backend = device != NULL ? cuda_backend_open(settings, device, &cause) : NULL;
        *opened = INFER_CUDA;
        if (backend != NULL)
            return backend;
        if (options->backend == INFER_CUDA) {
            *diag = cause;
            return NULL;
        }
        progress_note(options->progress, "using the CPU, because %s", cause.message);
    }
    *opened = INFER_CPU;
    return cpu_backend_open(settings, vector_kernels(0));
}

static size_t count_errors(Arena *arena, const Pattern *pattern, const ExampleList *side,
                           bool should_match)
{
    KeyTable misclassified = {.arena = arena};
    for (size_t i = 0; i < side->count; i++) {
        if (pattern_matches(pattern, side->items[i].word) != should_match)
            key_table_add_string(&misclassified, side->items[i].word);
    }
    return misclassified.keys.count;
}

/* PCRE2 shares nothing with the search, not even the closure. */
static bool check_answer(Arena *arena, const Examples *examples, size_t allowed_errors,
                         InferResult *result, Diag *diag)
{
    Pattern *pattern = pattern_compile(result->regex, NO_POSITION, diag);
    if (pattern == NULL) {
        diag_failure(diag, "PCRE2 cannot check the answer: %s", diag->message);
        return false;
    }
    result->errors = count_errors(arena, pattern, &examples->positives, true) +
                     count_errors(arena, pattern, &examples->negatives, false);
    pattern_free(pattern);
    if (result->errors <= allowed_errors)
        return true;
    diag_failure(diag, "the %s backend found %s, but PCRE2 says that it misclassifies %zu examples",
                 infer_backend_name(result->backend), result->regex, result->errors);
    diag_help(diag, "this is a fault in lsratune; please report it with the example file");
    return false;
}

static bool solve(Arena *arena, const Examples *examples, const InferOptions *options,
                  InferResult *result, Diag *diag)
{
    SearchLimits limits = {
        .jobs = options->jobs != 0 ? options->jobs : parallel_core_count(),
        .deadline = options->max_seconds > 0 ? clock_seconds() + options->max_seconds : HUGE_VAL,
        .max_cost = options->max_cost,
        .progress = options->progress,
    };
    Problem problem;
    if (!problem_build(arena, examples, options, &problem, diag))
        return false;
    BackendSettings settings = {&problem, limits.jobs, options->max_bytes};
    Backend *backend = open_backend(&settings, options, &result->backend, diag);
    if (backend == NULL)
        return false;

    result->closure_size = problem.guide.size;
    result->device = arena_string(arena, backend->device);
    bool searched = search_run(arena, &problem, backend, &limits, result, diag);
    backend->close(backend);
    return searched && (result->status != INFER_FOUND ||
                        check_answer(arena, examples, options->allowed_errors, result, diag));
}

bool infer_regex(Arena *arena, const Examples *examples, const InferOptions *options,
                 InferResult *result, Diag *diag)
{
    double started = clock_seconds();
    Arena tables = {0};
    *result = (InferResult){0};
    bool solved = solve(&tables, examples, options, result, diag);
    result->regex = result->regex != NULL ? arena_string(arena, result->regex) : NULL;
    result->device = result->device != NULL ? arena_string(arena, result->device) : NULL;
    arena_free(&tables);
    result->seconds = clock_seconds() - started;
    return solved;
}
