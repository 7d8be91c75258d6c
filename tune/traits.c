/* traits.c: what each mechanism and feature of a winning policy is worth, and what it costs. */
#include "lsra/traits.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "lsra/allocator.h"
#include "tune/passes.h"

enum {
    LONGEST_EXAMPLE = 200, /* instructions */
    TIMED_INSTRUCTIONS = 2000,
    TIMINGS = 3,
};

/* A trait that adds less than this share of the policy's gain does not earn its place. */
static const double least_share = 0.002;

/* Each trait is tried once, since dropping one changes what the others are worth. */
static bool try_without_each(Arena *arena, Run *run, EvaluationRow *policy,
                             const EvaluationRow *incumbent, Diag *diag)
{
    const Candidate *base = &run->first->baseline;
    double fitness_slack = least_share * fmax(incumbent->fitness - policy->fitness, 0);
    double objective_slack = least_share * fmax(incumbent->objective - policy->objective, 0);
    for (size_t kept = 0;;) {
        Traits traits = traits_of(arena, &policy->candidate, base);
        if (kept >= traits.count)
            return true;
        EvaluationRow row;
        if (!cache_rate(run->cache, &traits.items[kept].without, 1, false, &row, diag))
            return false;
        if (row.fitness <= policy->fitness + fitness_slack &&
            row.objective <= policy->objective + objective_slack &&
            traits_of(arena, &row.candidate, base).count < traits.count)
            *policy = row;
        else
            kept++;
    }
}

bool traits_prune(Run *run, Candidate *policy, Diag *diag)
{
    Candidate both[] = {*policy, run->config->incumbent};
    EvaluationRow rows[2];
    if (!cache_rate(run->cache, both, 2, false, rows, diag))
        return false;
    Arena arena = {0};
    bool pruned = try_without_each(&arena, run, &rows[0], &rows[1], diag);
    arena_free(&arena);
    *policy = rows[0].candidate;
    return pruned;
}

typedef ARRAY(const Plan *) Plans;

/* Held-out methods from all over the corpus, with few enough instructions to time often. */
static bool plan_timed_methods(Arena *arena, const Stage *stage, Plans *plans, Diag *diag)
{
    const MethodSet *methods = &stage->sets[METHODS_HELD_OUT];
    size_t instructions = 0;
    for (size_t i = 0; i < methods->count; i++)
        instructions += method_set_at(methods, i)->about.size;
    for (size_t i = 0; i < methods->count; i += instructions / TIMED_INSTRUCTIONS + 1) {
        const Plan *plan =
            plan_build(arena, &stage->corpus.methods.items[methods->indices[i]], diag);
        if (plan == NULL)
            return false;
        ARRAY_PUSH(arena, plans, plan);
    }
    return true;
}

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_to_allocate(Arena *arena, const Plan *plan, const Candidate *candidate)
{
    double start = thread_seconds();
    allocate(arena, plan, candidate, NULL);
    arena_reset(arena);
    return thread_seconds() - start;
}

/* The time that the policy takes beyond `without`, over the default's. The three take turns on each
 * method, so that a busy machine slows them alike. */
static double added_time(const Plans *plans, const Candidate *policy, const Candidate *without,
                         const Candidate *baseline)
{
    Arena arena = {0};
    const Candidate *candidates[] = {policy, without, baseline};
    double sums[COUNT_OF(candidates)] = {0};
    for (size_t i = 0; i < plans->count; i++) {
        double least[] = {(double)INFINITY, (double)INFINITY, (double)INFINITY};
        for (size_t turn = 0; turn < TIMINGS * COUNT_OF(candidates); turn++) {
            size_t which = turn % COUNT_OF(candidates);
            least[which] =
                fmin(least[which], seconds_to_allocate(&arena, plans->items[i], candidates[which]));
        }
        for (size_t which = 0; which < COUNT_OF(candidates); which++)
            sums[which] += least[which];
    }
    arena_free(&arena);
    return (sums[0] - sums[1]) / sums[2];
}

/* Counts the methods that the policy makes worse than `without` does, and shows the short one that
 * it helps most. */
static bool compare_methods(Arena *arena, const Stage *stage, const Scores *scores, size_t without,
                            TraitRow *row, Diag *diag)
{
    Pairing pairing = pairing_of_all(scores, ROW_FIRST, without);
    double best = 1;
    size_t example = 0;
    row->worst = 1;
    for (size_t i = pairing.first; i < pairing.end; i++) {
        double ratio = pairing_ratio(&pairing, i);
        row->regressed += ratio > 1;
        row->worst = fmax(row->worst, ratio);
        if (ratio < best && method_set_at(&scores->methods, i)->about.size <= LONGEST_EXAMPLE) {
            best = ratio;
            example = scores->methods.indices[i];
        }
    }
    if (best == 1)
        return true;
    const Method *method = &stage->corpus.methods.items[example];
    row->method = method->name;
    row->listing = detail_listing(arena, method, &scores->rows[without].candidate,
                                  &scores->rows[ROW_FIRST].candidate, diag);
    return row->listing != NULL;
}

static int compare_most_needed_first(const void *left, const void *right)
{
    const TraitRow *first = left;
    const TraitRow *second = right;
    if (first->left_out != second->left_out)
        return first->left_out < second->left_out ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

/* The policy is in ROW_FIRST, and after it each trait alone and then left out. */
static const Scores *score_traits(Arena *arena, Stage *stage, const Candidate *policy,
                                  const Traits *traits, Diag *diag)
{
    Candidates candidates = {0};
    ARRAY_PUSH(arena, &candidates, *policy);
    for (size_t i = 0; i < traits->count; i++) {
        ARRAY_PUSH(arena, &candidates, traits->items[i].alone);
        ARRAY_PUSH(arena, &candidates, traits->items[i].without);
    }
    StageRequest request = {candidates.items, candidates.count, .methods = METHODS_HELD_OUT};
    return stage_score(arena, stage, &request, diag);
}

bool analyse_traits(Arena *arena, Run *run, const Candidate *policy, RunResults *results,
                    Diag *diag)
{
    Stage *stage = run->first;
    Traits traits = traits_of(arena, policy, &stage->baseline);
    if (traits.count == 0 || stage->sets[METHODS_HELD_OUT].count == 0)
        return true;
    Plans plans = {0};
    const Scores *scores = score_traits(arena, stage, policy, &traits, diag);
    if (scores == NULL || !plan_timed_methods(arena, stage, &plans, diag))
        return false;

    for (size_t i = 0; i < traits.count; i++) {
        const PolicyTrait *trait = &traits.items[i];
        size_t alone = ROW_FIRST + 1 + 2 * i;
        TraitRow row = {
            .run = run->row.id,
            .position = i,
            .name = trait->name,
            .kind = trait->is_mechanism ? "mechanism" : "feature",
            .summary = trait->summary,
            .alone = summarize_corpora(scores, alone, ROW_DEFAULT, AGGREGATION_GEOMEAN),
            .left_out = summarize_corpora(scores, ROW_FIRST, alone + 1, AGGREGATION_GEOMEAN),
            .seconds = added_time(&plans, policy, &trait->without, &stage->baseline),
        };
        if (!compare_methods(arena, stage, scores, alone + 1, &row, diag))
            return false;
        ARRAY_PUSH(arena, &results->traits, row);
    }
    qsort(results->traits.items, results->traits.count, sizeof(TraitRow),
          compare_most_needed_first);
    for (size_t i = 0; i < results->traits.count; i++)
        results->traits.items[i].position = i;
    return true;
}
