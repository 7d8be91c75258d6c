/* gpu.c: the CUDA backend beside the CPU backend on all cores, within one process.
 * usage: gpu DATA_FOLDER [emulated] */
#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "bench/rei/problems.h"
#include "tests/support/rule_checks.h"

enum {
    MAX_SECONDS = 5,
};

typedef struct {
    Arena arena;
    Diag diag;
    const char *folder;
    InferBackend backend;
} Bench;

static bool solve(Bench *bench, const Row *row, InferBackend backend, InferResult *result)
{
    const char *path = arena_format(&bench->arena, "%s/cases/%s", bench->folder, row->fields[0]);
    InferOptions options = {.backend = backend, .max_seconds = MAX_SECONDS};
    Examples examples;
    return infer_parse_costs(row->fields[1], &options.costs, &bench->diag) &&
           examples_read(&bench->arena, path, &examples, &bench->diag) &&
           infer_regex(&bench->arena, &examples, &options, result, &bench->diag);
}

static bool refuse_cost(Bench *bench, const Row *row, const InferResult *result)
{
    diag_failure(&bench->diag, "CUDA gave the wrong cost, %" PRIu64 ", for %s with costs %s",
                 result->lower_bound, row->fields[0], row->fields[1]);
    return false;
}

/* The first problem of a process pays for starting the driver. */
static bool start_device(Bench *bench)
{
    Examples examples = {0};
    ARRAY_PUSH(&bench->arena, &examples.positives, (Example){.word = "ab"});
    InferOptions options = {.costs = UNIT_COSTS, .backend = bench->backend};
    InferResult result;
    if (!infer_regex(&bench->arena, &examples, &options, &result, &bench->diag))
        return false;
    printf("%s: starting took %.3f s, which the times below leave out.\n", result.device,
           result.seconds);
    return true;
}

static bool time_hard_problems(Bench *bench, const ProblemTable *table)
{
    printf("\n%-18s %-15s %5s %8s %11s %8s\n", "file", "costs", "cost", "CUDA s", "languages",
           "CPU s");
    for (const Row *row = table->items; row < table->items + table->count; row++) {
        InferResult gpu;
        InferResult cpu;
        if (!solve(bench, row, bench->backend, &gpu) || !solve(bench, row, INFER_CPU, &cpu))
            return false;
        if ((cpu.status == INFER_FOUND && gpu.lower_bound > cpu.cost) ||
            (gpu.status == INFER_FOUND && cpu.lower_bound > gpu.cost))
            return refuse_cost(bench, row, &gpu);
        printf("%-18s %-15s %5" PRIu64 "%s%8.3f %11zu %8.3f\n", row->fields[0], row->fields[1],
               gpu.lower_bound, gpu.status == INFER_FOUND ? " " : "+", gpu.seconds, gpu.languages,
               cpu.seconds);
    }
    return true;
}

static bool check_costs(Bench *bench, const ProblemTable *table)
{
    double started = clock_seconds();
    for (const Row *row = table->items; row < table->items + table->count; row++) {
        InferResult result;
        if (!solve(bench, row, bench->backend, &result))
            return false;
        if (result.cost != strtoull(row->fields[2], NULL, 10))
            return refuse_cost(bench, row, &result);
    }
    printf("\nAll %zu solved problems get their least cost, in %.2f s.\n", table->count,
           clock_seconds() - started);
    return true;
}

static bool time_reference_problems(Bench *bench)
{
    Arena *arena = &bench->arena;
    ProblemTable expected =
        problem_table_read(arena, arena_format(arena, "%s/expected.tsv", bench->folder));
    ProblemTable unsolved =
        problem_table_read(arena, arena_format(arena, "%s/unsolved.tsv", bench->folder));
    if (expected.count > 0)
        return time_hard_problems(bench, &unsolved) && check_costs(bench, &expected);
    printf("Skipped Paresy's problems: REI_DATA (%s) has no expected.tsv.\n", bench->folder);
    return true;
}

/* More work proves more letters. The CPU is spared the largest. */
static bool time_rules(Bench *bench)
{
    static const double works[] = {8e9, 2e11};
    Examples examples = labelled_orderings(&bench->arena, 17, 3000, 0.12, &(Random){1});
    printf("\nRules for 3,000 orderings of 17 letters:\n%-14s %8s %12s %8s\n", "backend", "work",
           "exact up to", "s");
    for (size_t i = 0; i < (bench->backend == INFER_CUDA ? 3 : 1); i++) {
        RuleOptions options = {.backend = i == 0 ? INFER_CPU : bench->backend,
                               .work = works[i / 2]};
        RuleFrontier frontier;
        double started = clock_seconds();
        if (!infer_rules(&bench->arena, &examples, NULL, &options, &frontier, &bench->diag))
            return false;
        printf("%-14s %8.0e %12zu %8.2f\n", infer_backend_name(frontier.backend), options.work,
               frontier.exact_up_to, clock_seconds() - started);
    }
    return true;
}

int main(int count, char **words)
{
    if (count < 2) {
        fputs("usage: gpu DATA_FOLDER [emulated]\n", stderr);
        return 2;
    }
    setlinebuf(stdout);
    Bench bench = {.folder = words[1], .backend = count > 2 ? INFER_CUDA_EMULATED : INFER_CUDA};
    bool passed = start_device(&bench) && time_rules(&bench) && time_reference_problems(&bench) &&
                  time_generated_problems(bench.backend, &bench.diag);
    if (!passed)
        diag_write(&bench.diag, stderr);
    arena_free(&bench.arena);
    return passed ? 0 : 1;
}
