/* cpu.c: `lsratune infer` beside Paresy's CPU program, whole process against whole process.
 * usage: cpu LSRATUNE DATA_FOLDER SAVED_TIMES [PARESY] */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "bench/rei/problems.h"
#include "bench/rei/usage.h"

#define MEGABYTE 1e6
#define OUR_COST "\"cost\": "
#define OUR_SECONDS "\"seconds\": "
#define PARESY_COST "Cost of Final RE: "

enum {
    RUNS = 5,
};

enum {
    FIELD_FILE,
    FIELD_COSTS,
    FIELD_LEAST_COST,
    FIELD_SAVED_SECONDS,
    FIELD_SAVED_BYTES,
    FIELD_LISTED_SECONDS,
};

typedef struct {
    Arena arena;
    Diag diag;
    const char *program;
    const char *folder;
    const char *saved_times;
} Bench;

static const char *case_path(Bench *bench, const Row *row)
{
    return arena_format(&bench->arena, "%s/cases/%s", bench->folder, row->fields[FIELD_FILE]);
}

static bool is_slow_for_paresy(const Row *row)
{
    return strtod(row->fields[FIELD_LISTED_SECONDS], NULL) > 1;
}

static bool run_ours(Bench *bench, const Row *row, const char *jobs, Usage *usage)
{
    const char *arguments[] = {bench->program,
                               "infer",
                               case_path(bench, row),
                               "--costs",
                               row->fields[FIELD_COSTS],
                               "--jobs",
                               jobs,
                               "--backend=cpu",
                               "--max-seconds=120",
                               "--json",
                               NULL};
    return usage_of(arguments, usage, &bench->diag);
}

static bool has_least_cost(Bench *bench, const Row *row, const char *solver, double cost)
{
    if (cost == strtod(row->fields[FIELD_LEAST_COST], NULL))
        return true;
    diag_failure(&bench->diag, "%s gave cost %.0f, not %s, for %s with costs %s", solver, cost,
                 row->fields[FIELD_LEAST_COST], row->fields[FIELD_FILE], row->fields[FIELD_COSTS]);
    return false;
}

static bool check_costs(Bench *bench, const ProblemTable *expected)
{
    for (const Row *row = expected->items; row < expected->items + expected->count; row++) {
        Usage usage;
        if (!run_ours(bench, row, "2", &usage) ||
            !has_least_cost(bench, row, "lsratune", usage_printed(&usage, OUR_COST)))
            return false;
    }
    printf("All %zu solved problems get their least cost.\n", expected->count);
    return true;
}

static bool run_paresy(Bench *bench, const char *paresy, const Row *row, FILE *saved)
{
    const char *arguments[9] = {paresy, case_path(bench, row), [7] = "500"};
    char *costs = arena_string(&bench->arena, row->fields[FIELD_COSTS]);
    for (size_t i = 2; i < 7; i++)
        arguments[i] = strsep(&costs, ",");
    Usage usage;
    if (!usage_of(arguments, &usage, &bench->diag) ||
        !has_least_cost(bench, row, "Paresy", usage_printed(&usage, PARESY_COST)))
        return false;
    fprintf(saved, "%s\t%s\t%s\t%.3f\t%.0f\n", row->fields[FIELD_FILE], row->fields[FIELD_COSTS],
            row->fields[FIELD_LEAST_COST], usage.cpu_seconds, usage.peak_bytes);
    return true;
}

static bool save_paresy_times(Bench *bench, const char *paresy, const ProblemTable *expected)
{
    OutputFile saved;
    if (!output_file_open(&saved, &bench->arena, bench->saved_times, &bench->diag))
        return false;
    printf("Running Paresy, which takes a minute or two; its times go to %s.\n",
           bench->saved_times);
    fputs("file\tcosts\tcost\tcpu_seconds\tpeak_bytes\n", saved.stream);
    for (const Row *row = expected->items; row < expected->items + expected->count; row++) {
        if (is_slow_for_paresy(row) && !run_paresy(bench, paresy, row, saved.stream)) {
            output_file_discard(&saved);
            return false;
        }
    }
    return output_file_commit(&saved, &bench->diag);
}

static int by_wall_time(const void *left, const void *right)
{
    double difference = ((const Usage *)left)->wall_seconds - ((const Usage *)right)->wall_seconds;
    return (difference > 0) - (difference < 0);
}

static bool median_run(Bench *bench, const Row *row, const char *jobs, Usage *median)
{
    Usage runs[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (!run_ours(bench, row, jobs, &runs[i]))
            return false;
    }
    qsort(runs, RUNS, sizeof *runs, by_wall_time);
    *median = runs[RUNS / 2];
    return has_least_cost(bench, row, "lsratune", usage_printed(median, OUR_COST));
}

/* Sums of logarithms of ratios to Paresy. */
typedef struct {
    double one_core;
    double two_cores;
    double search_alone;
    double memory;
    double worst_memory; /* the greatest, not a sum */
} Totals;

static bool compare_row(Bench *bench, const Row *row, Totals *totals)
{
    Usage one;
    Usage two;
    if (!median_run(bench, row, "1", &one) || !median_run(bench, row, "2", &two))
        return false;
    double seconds = strtod(row->fields[FIELD_SAVED_SECONDS], NULL);
    double bytes = strtod(row->fields[FIELD_SAVED_BYTES], NULL);
    double our_bytes = fmax(one.peak_bytes, two.peak_bytes);
    double search_seconds = usage_printed(&one, OUR_SECONDS);
    printf("%-18s %-15s %8.2f %6.1f %9.1f %6.1f %7.1f %10.1f %5.1f\n", row->fields[FIELD_FILE],
           row->fields[FIELD_COSTS], seconds, bytes / MEGABYTE, one.wall_seconds * 1e3,
           one.cpu_seconds * 1e3, search_seconds * 1e3, two.wall_seconds * 1e3,
           our_bytes / MEGABYTE);

    totals->one_core += log(seconds / one.wall_seconds);
    totals->two_cores += log(seconds / two.wall_seconds);
    totals->search_alone += log(seconds / search_seconds);
    totals->memory += log(our_bytes / bytes);
    totals->worst_memory = fmax(totals->worst_memory, our_bytes / bytes);
    return true;
}

static bool compare(Bench *bench, const ProblemTable *saved)
{
    printf("\nParesy's CPU time, from %s, against our wall time (median of %d)\n",
           bench->saved_times, RUNS);
    printf("%-34s Paresy s     MB 1 core ms    CPU  search 2 cores ms    MB\n", "file and costs");
    Totals totals = {0};
    for (size_t i = 0; i < saved->count; i++) {
        if (!compare_row(bench, &saved->items[i], &totals))
            return false;
    }
    double rows = (double)saved->count;
    printf("Geomean speed-up: %.0f on one core (%.0f without the program's start), %.0f on two.\n",
           exp(totals.one_core / rows), exp(totals.search_alone / rows),
           exp(totals.two_cores / rows));
    printf("Memory: %.2f of Paresy's, and %.2f at worst.\n", exp(totals.memory / rows),
           totals.worst_memory);
    return true;
}

static bool time_unsolved(Bench *bench, const ProblemTable *unsolved)
{
    printf("\nProblems beyond Paresy's CPU program, for at most 120 s; cost 0 is unsolved\n");
    printf("%-18s %-15s %5s %9s %10s %7s\n", "file", "costs", "cost", "1 core s", "2 cores s",
           "MB");
    for (const Row *row = unsolved->items; row < unsolved->items + unsolved->count; row++) {
        Usage one;
        Usage two;
        if (!run_ours(bench, row, "1", &one) || !run_ours(bench, row, "2", &two))
            return false;
        printf("%-18s %-15s %5.0f %9.3f %10.3f %7.0f\n", row->fields[FIELD_FILE],
               row->fields[FIELD_COSTS], usage_printed(&two, OUR_COST), one.wall_seconds,
               two.wall_seconds, two.peak_bytes / MEGABYTE);
    }
    return true;
}

static ProblemTable read_data(Bench *bench, const char *name)
{
    return problem_table_read(&bench->arena,
                              arena_format(&bench->arena, "%s/%s", bench->folder, name));
}

static bool time_reference_problems(Bench *bench, const char *paresy)
{
    ProblemTable expected = read_data(bench, "expected.tsv");
    if (expected.count == 0) {
        printf("Skipped Paresy's problems: REI_DATA (%s) has no expected.tsv.\n", bench->folder);
        return true;
    }
    if (!check_costs(bench, &expected) ||
        (paresy != NULL && !save_paresy_times(bench, paresy, &expected)))
        return false;

    ProblemTable saved = problem_table_read(&bench->arena, bench->saved_times);
    ProblemTable unsolved = read_data(bench, "unsolved.tsv");
    if (saved.count == 0)
        printf("Skipped the comparison: set PARESY to the path of Paresy's CPU program.\n");
    return (saved.count == 0 || compare(bench, &saved)) && time_unsolved(bench, &unsolved);
}

int main(int count, char **words)
{
    if (count < 4) {
        fputs("usage: cpu LSRATUNE DATA_FOLDER SAVED_TIMES [PARESY]\n", stderr);
        return 2;
    }
    setlinebuf(stdout);
    Bench bench = {.program = words[1], .folder = words[2], .saved_times = words[3]};
    bool passed = time_reference_problems(&bench, words[4]) &&
                  time_generated_problems(INFER_CPU, &bench.diag);
    if (!passed)
        diag_write(&bench.diag, stderr);
    arena_free(&bench.arena);
    return passed ? 0 : 1;
}
