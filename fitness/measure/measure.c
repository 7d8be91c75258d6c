/* measure.c: makes each build, checks what it prints, counts it, and times them all in turns. */
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/statistics.h"
#include "base/text.h"
#include "fitness/measure/workshop.h"
#include "lsra/candidate_text.h"

typedef struct {
    Workshop workshop;
    MeasuredBuilds *builds;
    ProcessResult *expected; /* by run command: what clang's build first gave */
    double **seconds;        /* by build and repeat */
} Measuring;

static MeasuredBuild unmeasured(const char *name, const Candidate *candidate)
{
    const double none = (double)NAN;
    return (MeasuredBuild){
        .name = name,
        .candidate = *candidate,
        .methods = none,
        .fallbacks = none,
        .instructions = none,
        .data_references = none,
        .code_bytes = none,
        .seconds = none,
        .to_clang = {none, none, none},
        .to_incumbent = {none, none, none},
    };
}

MeasuredBuilds builds_start(Arena *arena, const Candidate *incumbent)
{
    MeasuredBuilds builds = {0};
    Candidate none = {.ordering = ordering_default(HEURISTIC_COUNT)};
    ARRAY_PUSH(arena, &builds, unmeasured("clang", &none));
    ARRAY_PUSH(arena, &builds, unmeasured("incumbent", incumbent));
    return builds;
}

const MeasuredBuild *builds_find(const MeasuredBuilds *builds, const Candidate *candidate)
{
    for (size_t i = BUILD_INCUMBENT; i < builds->count; i++) {
        if (memcmp(&builds->items[i].candidate, candidate, sizeof *candidate) == 0)
            return &builds->items[i];
    }
    return NULL;
}

void builds_add(Arena *arena, MeasuredBuilds *builds, const char *name, const Candidate *candidate)
{
    if (builds_find(builds, candidate) == NULL)
        ARRAY_PUSH(arena, builds, unmeasured(name, candidate));
}

static void compare_output(const Measuring *measuring, Arena *arena, size_t run,
                           const ProcessResult *result, MeasuredBuild *build)
{
    const ProcessResult *expected = &measuring->expected[run];
    if (result->output_length == expected->output_length &&
        memcmp(result->output, expected->output, result->output_length) == 0)
        return;
    size_t line = 1;
    size_t start = 0;
    for (size_t i = 0; i < result->output_length && i < expected->output_length &&
                       result->output[i] == expected->output[i];
         i++) {
        if (result->output[i] == '\n') {
            line++;
            start = i + 1;
        }
    }
    bool is_clang = build == &measuring->builds->items[BUILD_CLANG];
    const char *failure = arena_format(
        arena, "the output of run command %zu differs from %s at line %zu%s", run + 1,
        is_clang ? "that of its first run" : "clang's", line,
        is_clang ? ", so builds cannot be compared: send what varies to standard error" : "");
    const char *wanted = expected->output + start;
    const char *found = result->output + start;
    workshop_blame(&measuring->workshop, build, failure,
                   arena_format(arena, "expected: %.*s\nfound:    %.*s\n",
                                (int)strcspn(wanted, "\n"), wanted, (int)strcspn(found, "\n"),
                                found));
}

/* Runs each command of the build at the working path. */
static bool run_checked(const Measuring *measuring, MeasuredBuild *build, double *seconds,
                        Diag *diag)
{
    const Workshop *workshop = &measuring->workshop;
    const TextList *runs = &workshop->request->settings->runs;
    *seconds = 0;
    bool has_run = true;
    for (size_t i = 0; has_run && build->failure == NULL && i < runs->count; i++) {
        Arena scratch = {0};
        bool is_first = measuring->expected[i].output == NULL;
        ProcessResult result;
        has_run = workshop_run(workshop, is_first ? workshop->arena : &scratch,
                               (ShellStep){.command = runs->items[i]}, build, &result, diag);
        if (is_first)
            measuring->expected[i] = result;
        else if (has_run && build->failure == NULL)
            compare_output(measuring, &scratch, i, &result, build);
        *seconds += result.processor_seconds;
        arena_free(&scratch);
    }
    return has_run;
}

/* A second run shows at once whether the output is the same each time. */
static bool check_clang(const Measuring *measuring, MeasuredBuild *clang, Diag *diag)
{
    const MeasureRequest *request = measuring->workshop.request;
    double seconds = 0;
    if (!run_checked(measuring, clang, &seconds, diag) ||
        !workshop_require(&measuring->workshop, clang, diag))
        return false;
    size_t printed = 0;
    for (size_t i = 0; i < request->settings->runs.count; i++)
        printed += measuring->expected[i].output_length;
    if (printed == 0)
        progress_note(request->progress, "warning: the runs print nothing on standard output, so "
                                         "only their exit status would show wrong code");
    return true;
}

static bool make_and_count(const Measuring *measuring, size_t index, Diag *diag)
{
    const Workshop *workshop = &measuring->workshop;
    Arena *arena = workshop->arena;
    MeasuredBuild *build = &measuring->builds->items[index];
    bool is_clang = index == BUILD_CLANG;
    const char *ordering =
        text_shell_word(arena, arena_string(arena, candidate_text(&build->candidate).text));
    const char *setting = is_clang ? "LSRATUNE_ALLOCATOR=clang"
                                   : arena_format(arena, "LSRATUNE_ORDERING=%s", ordering);
    if (!workshop_build(workshop, setting, build, diag))
        return false;
    if (!is_clang && build->failure == NULL && !workshop_count_methods(workshop, build, diag))
        return false;
    build->code_bytes = count_code_bytes(workshop);
    double seconds = 0;
    return run_checked(measuring, build, &seconds, diag) &&
           (!is_clang || check_clang(measuring, build, diag)) &&
           count_executed(workshop, build, diag) && workshop_park(workshop, index, diag);
}

static bool require_clang(const Measuring *measuring, Diag *diag)
{
    return workshop_require(&measuring->workshop, &measuring->builds->items[BUILD_CLANG], diag);
}

static bool make_all(const Measuring *measuring, Diag *diag)
{
    const Progress *progress = measuring->workshop.request->progress;
    size_t count = measuring->builds->count;
    for (size_t i = 0; i < count; i++) {
        progress_step(progress, "building and counting", i, count,
                      measuring->builds->items[i].name);
        if (!make_and_count(measuring, i, diag) || !require_clang(measuring, diag))
            return false;
    }
    progress_step(progress, "building and counting", count, count, NULL);
    return true;
}

/* A command that gives the same in an empty folder runs some other copy of the program. */
static bool check_runs_need_build(const Measuring *measuring, Diag *diag)
{
    const Workshop *workshop = &measuring->workshop;
    const MeasureSettings *settings = workshop->request->settings;
    if (!folder_create(workshop->work, diag))
        return false;
    for (size_t i = 0; i < settings->runs.count; i++) {
        ShellStep step = {.command = settings->runs.items[i]};
        ProcessResult result;
        if (!workshop_run(workshop, workshop->arena, step, NULL, &result, diag))
            return false;
        if (result.status != 0 || !text_equals(result.output, measuring->expected[i].output)) {
            folder_remove(workshop->work);
            return true;
        }
    }
    diag_error(diag, settings->position,
               "the runs give the same without the build, so do not use it");
    diag_help(diag, "name the program by a path within the project, as in ./app");
    return false;
}

/* Each round starts with another build, so that drift and a warm cache favour none. */
static bool time_all(const Measuring *measuring, Diag *diag)
{
    const Workshop *workshop = &measuring->workshop;
    size_t repeats = workshop->request->settings->repeats;
    size_t count = measuring->builds->count;
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        progress_step(workshop->request->progress, "timing", repeat, repeats, NULL);
        for (size_t turn = 0; turn < count; turn++) {
            size_t index = (repeat + turn) % count;
            if (!workshop_fetch(workshop, index, diag) ||
                !run_checked(measuring, &measuring->builds->items[index],
                             &measuring->seconds[index][repeat], diag) ||
                !workshop_park(workshop, index, diag) || !require_clang(measuring, diag))
                return false;
        }
    }
    progress_step(workshop->request->progress, "timing", repeats, repeats, NULL);
    return true;
}

/* Student's interval of the mean logarithm of each round's ratio. */
static TimeRatio time_ratio(const Measuring *measuring, size_t build, size_t reference)
{
    size_t repeats = measuring->workshop.request->settings->repeats;
    double *logarithms = ARENA_NEW(measuring->workshop.arena, double, repeats);
    for (size_t i = 0; i < repeats; i++)
        logarithms[i] = log(measuring->seconds[build][i] / measuring->seconds[reference][i]);
    MeanEstimate estimate = estimate_mean(logarithms, repeats);
    double half_width = student_t_975((double)repeats - 1) * estimate.error;
    return (TimeRatio){exp(estimate.mean), exp(estimate.mean - half_width),
                       exp(estimate.mean + half_width)};
}

static void conclude(const Measuring *measuring, size_t index)
{
    MeasuredBuild *builds = measuring->builds->items;
    MeasuredBuild *build = &builds[index];
    if (build->failure != NULL) {
        MeasuredBuild failed = unmeasured(build->name, &build->candidate);
        failed.failure = build->failure;
        failed.log = build->log;
        *build = failed;
        return;
    }
    build->to_clang = time_ratio(measuring, index, BUILD_CLANG);
    if (builds[BUILD_INCUMBENT].failure == NULL)
        build->to_incumbent = time_ratio(measuring, index, BUILD_INCUMBENT);
    size_t repeats = measuring->workshop.request->settings->repeats;
    double *sorted =
        arena_copy(measuring->workshop.arena, measuring->seconds[index], repeats, sizeof(double));
    sort_ascending(sorted, repeats);
    build->seconds = (sorted[(repeats - 1) / 2] + sorted[repeats / 2]) / 2;
}

bool measure_builds(Arena *arena, const MeasureRequest *request, MeasuredBuilds *builds, Diag *diag)
{
    Measuring measuring = {
        .builds = builds,
        .expected = ARENA_NEW(arena, ProcessResult, request->settings->runs.count),
        .seconds = ARENA_NEW(arena, double *, builds->count),
    };
    for (size_t i = 0; i < builds->count; i++)
        measuring.seconds[i] = ARENA_NEW(arena, double, request->settings->repeats);
    bool is_measured = cachegrind_check(arena, diag) &&
                       workshop_open(&measuring.workshop, arena, request, diag) &&
                       workshop_profile(&measuring.workshop, diag) && make_all(&measuring, diag) &&
                       check_runs_need_build(&measuring, diag) && time_all(&measuring, diag);
    workshop_close(&measuring.workshop);
    for (size_t i = 0; is_measured && i < builds->count; i++)
        conclude(&measuring, i);
    return is_measured;
}
