#include "rei/infer.h"

#include <math.h>

#include "base/clock.h"
#include "base/key_table.h"
#include "base/parallel.h"
#include "base/pattern.h"
#include "rei/cpu/backend.h"
#include "rei/cuda/backend.h"
#include "rei/search/search.h"

/* In nanoseconds of one core: about as long as a GPU takes to start, on a few cores. */
#define WORK_WORTH_A_GPU 1e9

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

const char *const infer_backend_names[INFER_CUDA + 1] = {"auto", "cpu", "cuda"};

const char *infer_backend_name(InferBackend backend)
{
    return backend <= INFER_CUDA ? infer_backend_names[backend] : "cuda-emulated";
}

bool infer_check_backend(InferBackend backend, Diag *diag)
{
    if (backend != INFER_CUDA)
        return true;
    Device *device = cuda_device_open(diag);
    if (device != NULL)
        device->close(device);
    return device != NULL;
}

typedef struct {
    const InferOptions *options;
    BackendSettings settings;
    Backend *gpu; /* once it is open */
} Solver;

static bool open_gpu(Solver *solver, Diag *diag)
{
    Device *device = device_open(backend_gpu(solver->options->backend), EMULATED_BYTES, diag);
    solver->gpu = device != NULL ? cuda_backend_open(&solver->settings, device, diag) : NULL;
    return solver->gpu != NULL;
}

static bool gives_way_to_gpu(void *context)
{
    Solver *solver = context;
    Diag cause = {0};
    if (!open_gpu(solver, &cause))
        progress_note(solver->options->progress, "using the CPU, because %s", cause.message);
    return solver->gpu != NULL;
}

static bool search_on(Arena *arena, Backend *backend, const Problem *problem,
                      const SearchLimits *limits, InferResult *result, Diag *diag)
{
    result->device = arena_string(arena, backend->device);
    bool searched = search_run(arena, problem, backend, limits, result, diag);
    backend->close(backend);
    return searched;
}

/* A GPU that takes over starts afresh: what the CPU had done takes it little time. */
static bool search(Arena *arena, Solver *solver, SearchLimits limits, InferResult *result,
                   Diag *diag)
{
    InferBackend asked = solver->options->backend;
    const Problem *problem = solver->settings.problem;
    if (asked == INFER_CPU || backend_may_move(asked)) {
        SearchLimits on_cpu = limits;
        on_cpu.gives_way = asked == INFER_CPU ? NULL : gives_way_to_gpu;
        on_cpu.context = solver;
        on_cpu.patience = asked == INFER_AUTO ? WORK_WORTH_A_GPU : 0;
        result->backend = INFER_CPU;
        Backend *cpu = cpu_backend_open(&solver->settings, vector_kernels(0));
        bool searched = search_on(arena, cpu, problem, &on_cpu, result, diag);
        if (solver->gpu == NULL)
            return searched;
    } else if (!open_gpu(solver, diag)) {
        return false;
    }
    result->backend = backend_gpu(asked);
    return search_on(arena, solver->gpu, problem, &limits, result, diag);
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
    result->closure_size = problem.guide.size;
    Solver solver = {.options = options, .settings = {&problem, limits.jobs, options->max_bytes}};
    bool searched = search(arena, &solver, limits, result, diag);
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
