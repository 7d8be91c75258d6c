/* run.c: makes an experiment of a stored run. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tune/explain/explain.h"
#include "tune/tune.h"

static int compare_fitness(const void *left, const void *right)
{
    const EvaluationRow *first = left;
    const EvaluationRow *second = right;
    if (first->fitness != second->fitness)
        return first->fitness < second->fitness ? -1 : 1;
    return memcmp(&first->candidate, &second->candidate, sizeof first->candidate);
}

/* An explanation is of what gains, whether or not it would pass the gates. */
static void rank_by_objective(Run *run, EvaluationRows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        EvaluationRow *row = &rows->items[i];
        if (!row->is_estimate)
            cache_remember(run->cache, row);
        row->fitness = row->is_estimate || isnan(row->objective) ? HUGE_VAL : row->objective;
    }
    qsort(rows->items, rows->count, sizeof *rows->items, compare_fitness);
}

/* A regex speaks only of the order, so all orderings get the other genes of the best. */
static Experiment plan(Arena *arena, Run *run, const EvaluationRows *rows)
{
    const Candidate *best = &rows->items[0].candidate;
    NumberSpace *numbers = ARENA_NEW(arena, NumberSpace, 1);
    memcpy(numbers->values, best->numbers, sizeof numbers->values);
    Candidate *seeds = ARENA_NEW(arena, Candidate, rows->count);
    double *fitness = ARENA_NEW(arena, double, rows->count);
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        seeds[count] = rows->items[i].candidate;
        fitness[count] = rows->items[i].fitness;
        count += seeds[count].toggles == best->toggles;
    }
    return (Experiment){
        .problem = {.letter_count = run->row.letters,
                    .toggles = best->toggles,
                    .numbers = numbers,
                    .canonical = run->first->canonical,
                    .seeds = seeds,
                    .seed_count = count},
        .seed_fitness = fitness,
        .searched = rows->count,
        .names = run->config->alphabet.names,
        .constraints = &run->config->search.constraints,
        .oracle = cache_objective_oracle(run->cache),
        .is_dear = run->first->is_dear,
        .seed = run->row.seed,
    };
}

static bool find_baseline(const Config *config, Experiment *experiment, Diag *diag)
{
    const FitnessOracle *oracle = &experiment->oracle;
    Candidate baseline = experiment->problem.seeds[0];
    const Ordering *incumbent = &config->incumbent.ordering;
    baseline.ordering = ordering_default(experiment->problem.letter_count);
    memcpy(baseline.ordering.step, incumbent->step, incumbent->length);
    experiment->baseline = baseline.ordering;
    if (!oracle->measure(oracle->context, &baseline, 1, &experiment->baseline_fitness, diag))
        return false;
    /* Those genes may rule the incumbent's ordering out, as when they break a regression cap. */
    return isfinite(experiment->baseline_fitness) ||
           oracle->measure(oracle->context, &config->incumbent, 1, &experiment->baseline_fitness,
                           diag);
}

bool explain_run(Arena *arena, Run *run, ExplainOptions options, Explanation *out, Diag *diag)
{
    EvaluationRows rows = {0};
    if (!db_read_evaluations(run->db, arena, run->row.id, 0, &rows, diag))
        return false;
    if (rows.count == 0) {
        diag_error(diag, NO_POSITION, "run %" PRId64 " has no stored evaluations to explain",
                   run->row.id);
        diag_help(diag, "it was pruned or has not begun; tune again, or pick another with --run");
        return false;
    }
    rank_by_objective(run, &rows);
    Experiment experiment = plan(arena, run, &rows);
    options.inference.jobs = run->jobs;
    options.inference.progress = run->progress;
    if (!find_baseline(run->config, &experiment, diag) ||
        !explain_by_experiment(arena, &experiment, options, out, diag))
        return false;

    out->head.run = run->row.id;
    for (size_t i = 0; i < out->rules.count; i++)
        out->rules.items[i].run = run->row.id;
    return db_begin(run->db, diag) && db_end(run->db, db_put_explanation(run->db, out, diag), diag);
}
