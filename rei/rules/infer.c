#include "rei/rules/infer.h"

#include <math.h>

#include "base/parallel.h"
#include "rei/cuda/backend.h"
#include "rei/rules/search.h"

/* About two seconds of one core, and a few of a large GPU. */
#define CPU_WORK 8e9
#define GPU_WORK 2e11
#define QUICK_WORK_PER_ORDERING 8e5

enum {
    USUAL_COST = 24,
    PATIENCE = 6,
    REFINING_ROUNDS = 6,
    SMALL_SAMPLE = 500,
    LEAST_QUICK_SAMPLE = 200, /* fewer orderings are given as much work as these */
    PROVED_PAST_CHOSEN = 4,   /* costs; dearer rules are of little interest */
};

RuleSearch rule_search(Arena *arena, const RuleSample *sample, const RuleOptions *options)
{
    return (RuleSearch){
        .arena = arena,
        .sample = sample,
        .backend = backend_may_move(options->backend) ? INFER_CPU : options->backend,
        .jobs = options->jobs != 0 ? options->jobs : parallel_core_count(),
        .progress = options->progress,
    };
}

uint32_t dearest_atom(const RuleOptions *options, const RuleSample *sample)
{
    if (!options->is_quick)
        return 5;
    return sample->tables.count < SMALL_SAMPLE ? 3 : 4;
}

void rule_search_offer(RuleSearch *search, const OrderRule *rule, double merit, uint32_t most_cost)
{
    rule = order_rule_merged(search->arena, rule);
    size_t cost = order_rule_cost(rule);
    if (cost <= most_cost && (search->best[cost].rule == NULL || merit > search->best[cost].merit))
        search->best[cost] = (BestRule){rule, merit};
}

/* Minimum description length: the bits that state the rule, and then which examples it gets wrong.
 * On a large sample a letter is charged more, as one that is real but slight is not worth reading.
 */
static double description_bits(const void *context, uint32_t cost, double merit)
{
    const Examples *examples = context;
    double count = (double)(examples->positives.count + examples->negatives.count);
    double errors = fmin((double)examples->positives.count - merit, count / 2);
    double exceptions = (count - errors) * log2(count / (count - errors));
    if (errors > 0)
        exceptions += errors * log2(count / errors);
    return exceptions + fmax(fmin(6, count / 16), count / 100) * cost;
}

static void fill_frontier(const RuleSearch *search, const Examples *examples,
                          const RuleOptions *options, RuleFrontier *frontier)
{
    double least_bits = HUGE_VAL;
    size_t chosen = SIZE_MAX;
    frontier->rules.count = 0;
    for (uint32_t cost = 2; cost <= MAX_RULE_COST; cost++) {
        const BestRule *best = &search->best[cost];
        size_t errors = (size_t)((double)examples->positives.count - best->merit);
        size_t place = frontier->rules.count;
        if (best->rule == NULL || (place > 0 && errors >= frontier->rules.items[place - 1].errors))
            continue;
        ARRAY_PUSH(search->arena, &frontier->rules, (FoundRule){best->rule, cost, errors});
        double bits = description_bits(examples, cost, best->merit);
        if (options->limits_errors ? chosen == SIZE_MAX && errors <= options->allowed_errors
                                   : bits < least_bits) {
            least_bits = bits;
            chosen = place;
        }
    }
    frontier->chosen = chosen != SIZE_MAX ? &frontier->rules.items[chosen] : NULL;
}

static const OrderRule *most_promising(const RuleFrontier *frontier)
{
    if (frontier->chosen != NULL)
        return frontier->chosen->rule;
    return frontier->rules.count > 0 ? frontier->rules.items[frontier->rules.count - 1].rule : NULL;
}

static ProofLimits proof_limits(const RuleOptions *options, uint32_t count,
                                const RuleFrontier *frontier)
{
    double work =
        options->is_quick ? QUICK_WORK_PER_ORDERING * fmax(count, LEAST_QUICK_SAMPLE) : CPU_WORK;
    ProofLimits limits = {
        .most_cost = MAX_RULE_COST,
        .work = options->work > 0 ? options->work : work,
        .gpu_work = GPU_WORK,
        .may_move = backend_may_move(options->backend),
        .gpu = backend_gpu(options->backend),
    };
    if (options->work > 0 || (options->is_quick && limits.may_move))
        limits.gpu_work = limits.work;
    if (frontier->chosen != NULL && options->work == 0 &&
        frontier->chosen->cost + PROVED_PAST_CHOSEN < MAX_RULE_COST)
        limits.most_cost = (uint32_t)frontier->chosen->cost + PROVED_PAST_CHOSEN;
    return limits;
}

bool infer_rules(Arena *arena, const Examples *examples, const char *baseline,
                 const RuleOptions *options, RuleFrontier *frontier, Diag *diag)
{
    Arena tables = {0};
    RuleSample sample = labelled_sample(&tables, examples, baseline);
    RuleSearch search = rule_search(arena, &sample, options);
    size_t allowed_errors = options->limits_errors ? options->allowed_errors : 0;
    Beam beam = {
        .most_cost = options->limits_errors ? MAX_RULE_COST : USUAL_COST,
        .patience = options->limits_errors ? MAX_RULE_COST : PATIENCE,
        .dearest_atom = dearest_atom(options, &sample),
        .band_size = options->is_quick ? 4 : 16,
        .charge = description_bits,
        .context = examples,
        .enough_merit = (double)examples->positives.count - (double)allowed_errors,
    };
    *frontier = (RuleFrontier){0};
    uint32_t exact_up_to = 0;
    bool succeeded = rules_grow(&search, &beam, diag);
    fill_frontier(&search, examples, options, frontier);
    const OrderRule *refined = NULL;
    for (size_t round = 0; round < REFINING_ROUNDS && succeeded && !options->is_draft; round++) {
        const OrderRule *rule = most_promising(frontier);
        if (rule == refined)
            break;
        refined = rule;
        succeeded = rules_refine(&search, rule, examples, baseline, &beam, diag);
        fill_frontier(&search, examples, options, frontier);
    }
    if (succeeded && !options->is_draft) {
        ProofLimits limits = proof_limits(options, sample.tables.count, frontier);
        succeeded = rules_prove(&search, &limits, &exact_up_to, diag);
        fill_frontier(&search, examples, options, frontier);
    }
    frontier->exact_up_to = exact_up_to;
    frontier->backend = search.backend;
    frontier->device = search.device;
    arena_free(&tables);
    return succeeded;
}
