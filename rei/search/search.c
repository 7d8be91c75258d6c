#include "rei/search/search.h"

#include <inttypes.h>
#include <sys/param.h>

#include "rei/search/lookahead.h"
#include "rei/search/regex_text.h"

#define STAGE "ruled out up to cost"

/* A level is built once the cache's work, with it, is this share of the look-ahead's so far.
 * The best share by measurement; half or twice as much costs up to a tenth more time. */
#define GROWTH_PER_LOOKAHEAD 0.4
#define WORK_PER_LEVEL 5000.0 /* however few its candidates */
#define FREE_GROWTH 50000.0   /* before the look-ahead has done anything */
#define NO_COST_LIMIT (INT64_MAX / 8)

typedef struct {
    const Problem *problem;
    Backend *backend;
    const SearchLimits *limits;
    Levels levels;
    Lookahead lookahead;
    double growth_work;
    double lookahead_work;
    bool cache_filled;

    int64_t ruled_out; /* no answer costs this or less */
    int64_t ceiling;   /* no answer that costs more is wanted */
    bool has_answer;   /* which then costs one more than the ceiling */
    Answer answer;
} Search;

/* The two regexes that are of no use as a part of another, and so are never cached. */
static const char *trivial_answer(const Guide *guide)
{
    if (guide->positive_count <= guide->allowed_errors)
        return "(?!)";
    for (size_t i = 0; i < guide->positive_count; i++) {
        if (guide->examples[i] == EMPTY_WORD && guide->positive_count - 1 <= guide->allowed_errors)
            return "()";
    }
    return NULL;
}

/* Costs are tried in windows of about half a letter and its operator. So finely graded costs
 * take no more passes than unit costs do. */
static int64_t window_end(const Search *search)
{
    const RegexCosts *costs = &search->problem->costs;
    return MIN(search->ruled_out + (costs->letter + cheapest_join(costs)) / 2, search->ceiling);
}

static Growth grow_towards(Search *search, int64_t most, Diag *diag)
{
    Levels *levels = &search->levels;
    Backend *backend = search->backend;
    while (!search->cache_filled && levels->next_cost <= most) {
        double work =
            WORK_PER_LEVEL + (double)levels->next_candidates * backend->work_per_candidate;
        double allowance = FREE_GROWTH + GROWTH_PER_LOOKAHEAD * search->lookahead_work;
        if (most <= lookahead_cost_limit(levels) && search->growth_work + work > allowance)
            break;

        Growth growth =
            backend->add_level(backend, levels->next_products.items, levels->next_products.count,
                               search->limits->deadline, diag);
        if (growth == GROWTH_FULL)
            search->cache_filled = true;
        else if (growth != GROWTH_DONE)
            return growth;
        else
            levels_advance(levels, backend->language_count);
        search->growth_work += work;
    }
    return GROWTH_DONE;
}

static int64_t answer_cost(const Levels *levels, const Answer *answer)
{
    int64_t cost = levels_find(levels, answer->language)->cost;
    for (size_t i = 0; i < answer->context.step_count; i++) {
        RegexStep step = answer->context.steps[i];
        cost += operator_cost(&levels->problem->costs, step.op);
        if (step.op >= OPERATOR_PREPEND)
            cost += levels_find(levels, step.operand)->cost;
    }
    return cost;
}

static void show_progress(const Search *search)
{
    char detail[64];
    snprintf(detail, sizeof detail, "%" PRIu32 " languages cached%s", search->levels.language_count,
             search->cache_filled ? ", and no room for more" : "");
    size_t cost = (size_t)search->ruled_out * search->problem->cost_unit;
    progress_step(search->limits->progress, STAGE, cost, 0, detail);
}

static LookaheadOutcome try_window(Search *search, int64_t most, Diag *diag)
{
    LookaheadOutcome outcome =
        lookahead_search(&search->lookahead, search->ruled_out + 1, most, &search->answer, diag);
    if (outcome == LOOKAHEAD_FOUND) {
        search->has_answer = true;
        search->ceiling = answer_cost(&search->levels, &search->answer) - 1;
    } else if (outcome == LOOKAHEAD_NONE) {
        search->ruled_out = most;
        search->lookahead_work += (double)search->lookahead.last_work;
        show_progress(search);
    }
    return outcome;
}

static bool raise_bound(Search *search, InferStatus *status, Diag *diag)
{
    *status = INFER_TIME_LIMIT;
    const SearchLimits *limits = search->limits;
    bool may_give_way = limits->gives_way != NULL;
    while (search->ruled_out < search->ceiling) {
        if (may_give_way && search->growth_work + search->lookahead_work > limits->patience) {
            may_give_way = false;
            if (limits->gives_way(limits->context))
                return true;
        }
        int64_t most = window_end(search);
        Growth growth = grow_towards(search, most, diag);
        if (growth != GROWTH_DONE)
            return growth != GROWTH_FAILED;

        /* No language costs less than the next level but what is cached. */
        if (most < search->levels.next_cost)
            most = MIN(search->levels.next_cost - 1, search->ceiling);
        most = MIN(most, lookahead_cost_limit(&search->levels));
        if (most <= search->ruled_out) {
            *status = INFER_MEMORY_LIMIT;
            return true;
        }

        LookaheadOutcome outcome = try_window(search, most, diag);
        if (outcome == LOOKAHEAD_TIMED_OUT || outcome == LOOKAHEAD_FAILED)
            return outcome != LOOKAHEAD_FAILED;
    }
    *status = search->has_answer ? INFER_FOUND : INFER_COST_LIMIT;
    return true;
}

bool search_run(Arena *arena, const Problem *problem, Backend *backend, const SearchLimits *limits,
                InferResult *result, Diag *diag)
{
    bool has_limit = limits->max_cost != 0 && limits->max_cost < NO_COST_LIMIT;
    Search search = {
        .problem = problem,
        .backend = backend,
        .limits = limits,
        .lookahead =
            {
                .levels = &search.levels,
                .backend = backend,
                .jobs = limits->jobs,
                .deadline = limits->deadline,
            },
        .ruled_out = problem->costs.letter - 1,
        .ceiling = has_limit ? (int64_t)(limits->max_cost / problem->cost_unit) : NO_COST_LIMIT,
    };
    levels_start(&search.levels, arena, problem);

    bool succeeded = true;
    result->status = INFER_FOUND;
    result->regex = search.ruled_out < search.ceiling ? trivial_answer(&problem->guide) : NULL;
    if (result->regex == NULL)
        succeeded = raise_bound(&search, &result->status, diag);
    lookahead_free(&search.lookahead);
    size_t ruled_out = (size_t)search.ruled_out * problem->cost_unit;
    progress_step(limits->progress, STAGE, ruled_out, ruled_out, NULL);

    result->lower_bound = (uint64_t)(search.ruled_out + 1) * problem->cost_unit;
    result->languages = search.levels.language_count;
    result->cache_filled = search.cache_filled;
    if (!succeeded || result->status != INFER_FOUND)
        return succeeded;
    result->cost = result->lower_bound;
    if (result->regex == NULL)
        result->regex = regex_text(arena, problem, backend, &search.answer, diag);
    return result->regex != NULL;
}
