#include "tests/support/backend_checks.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "rei/cpu/backend.h"
#include "rei/cuda/backend.h"
#include "rei/search/lookahead.h"
#include "tests/support/random_examples.h"
#include "tests/support/regex_oracle.h"

enum {
    ORACLE_CANDIDATES = 10000,
};

static size_t random_between(Random *random, size_t least, size_t most)
{
    return least + random_below(random, most - least + 1);
}

static RegexCosts random_costs(Random *random)
{
    static const uint32_t usual[] = {1, 1, 1, 1, 2, 3, 5, 10};
    if (random_chance(random, 0.3))
        return UNIT_COSTS;
    uint32_t costs[5];
    for (size_t i = 0; i < COUNT_OF(costs); i++)
        costs[i] = usual[random_below(random, COUNT_OF(usual))];
    return (RegexCosts){costs[0], costs[1], costs[2], costs[3], costs[4]};
}

static InferOptions random_options(InferBackend backend, Random *random)
{
    static const char *const classes[] = {"[ab]", "[bc]"};
    InferOptions options = {.costs = random_costs(random), .classes = classes, .backend = backend};
    options.wildcard = random_chance(random, 0.15);
    options.class_count = random_chance(random, 0.15) ? COUNT_OF(classes) : 0;
    options.allowed_errors = random_chance(random, 0.2) ? random_between(random, 1, 3) : 0;
    options.jobs = random_between(random, 1, 3);
    return options;
}

static Examples easy_examples(Arena *arena, Random *random)
{
    bool is_wide = random_chance(random, 0.3);
    ExampleShape shape = {.alphabet = random_between(random, is_wide ? 2 : 1, 3)};
    shape.max_length = is_wide ? 15 : random_between(random, 3, 5);
    shape.count = is_wide ? random_between(random, 12, 20) : random_between(random, 4, 16);
    shape.planted_letters = is_wide ? random_between(random, 3, 6) : 0;
    return random_examples(arena, &shape, random);
}

/* Whether the result is what the verdict, and the options' limits, allow. */
static bool agrees(const InferResult *result, OracleVerdict verdict, const InferOptions *options)
{
    if (result->status == INFER_FOUND)
        return verdict.found && result->cost == verdict.cost &&
               result->cost == oracle_regex_cost(result->regex, &options->costs);
    if (result->status == INFER_COST_LIMIT)
        return !verdict.found && result->lower_bound >= verdict.cost;
    return result->status == INFER_MEMORY_LIMIT && result->cache_filled &&
           (!verdict.found || result->lower_bound <= verdict.cost);
}

static bool solve_and_compare(Arena *arena, const Examples *examples, const InferOptions *options,
                              OracleVerdict verdict, InferResult *result, Diag *diag)
{
    if (!infer_regex(arena, examples, options, result, diag))
        return false;
    if (agrees(result, verdict, options))
        return true;
    diag_failure(diag, "expected %s %" PRIu64 ", but with %zu bytes got %s %s, bound %" PRIu64,
                 verdict.found ? "cost" : "none below", verdict.cost, options->max_bytes,
                 infer_status_name(result->status), result->regex != NULL ? result->regex : "",
                 result->lower_bound);
    return false;
}

static bool finish(bool passed, uint64_t seed, Arena *arena, Diag *diag)
{
    if (!passed)
        diag_failure(diag, "seed %" PRIu64 ": %s", seed, diag->message);
    arena_free(arena);
    return passed;
}

bool check_against_oracle(InferBackend backend, uint64_t seed, Coverage *coverage, Diag *diag)
{
    Arena arena = {0};
    Random random = {seed};
    Examples examples = easy_examples(&arena, &random);
    InferOptions options = random_options(backend, &random);
    OracleVerdict verdict = oracle_least_cost(&examples, &options, ORACLE_CANDIDATES);
    options.max_cost = verdict.found ? 0 : verdict.cost - 1;

    static const size_t sizes[] = {0, 500, 2000, 10000};
    bool passed = true;
    for (size_t i = 0; passed && i < COUNT_OF(sizes); i++) {
        InferResult result;
        options.max_bytes = sizes[i];
        passed = solve_and_compare(&arena, &examples, &options, verdict, &result, diag);
        bool solved = passed && result.status == INFER_FOUND;
        coverage->solved += solved;
        coverage->on_the_fly += solved && result.cache_filled;
        coverage->out_of_memory += passed && result.status == INFER_MEMORY_LIMIT;
        coverage->wide += solved && result.closure_size > 128;
        coverage->with_errors += solved && result.errors > 0;
    }
    return finish(passed, seed, &arena, diag);
}

bool check_cache_sizes(InferBackend backend, uint64_t seed, Diag *diag)
{
    Arena arena = {0};
    Random random = {seed};
    ExampleShape shape = {.alphabet = 2, .max_length = 4, .count = random_between(&random, 9, 14)};
    InferOptions options = {.costs = random_costs(&random), .backend = INFER_CPU, .jobs = 1};
    Examples examples = random_examples(&arena, &shape, &random);

    InferResult result;
    bool passed = infer_regex(&arena, &examples, &options, &result, diag);
    OracleVerdict verdict = {true, result.cost};
    options.backend = backend;
    options.jobs = 2;
    for (size_t bytes = 3000; passed && bytes < 1000000; bytes *= 4) {
        options.max_bytes = bytes;
        passed = solve_and_compare(&arena, &examples, &options, verdict, &result, diag);
    }
    return finish(passed, seed, &arena, diag);
}

static bool differ(const char *what, int64_t cost, Diag *diag)
{
    diag_failure(diag, "the backends' %s differ at cost %" PRId64, what, cost);
    return false;
}

static bool add_same_level(Levels *levels, Backend *const backends[2], Diag *diag)
{
    const Guide *guide = &levels->problem->guide;
    uint64_t *rows[2];
    LanguageRange added = {levels->language_count, 0};
    for (size_t i = 0; i < 2; i++) {
        diag_failure(diag, "the cache is full");
        if (backends[i]->add_level(backends[i], levels->next_products.items,
                                   levels->next_products.count, HUGE_VAL, diag) != GROWTH_DONE)
            return false;
        added.end = backends[i]->language_count;
        rows[i] = ARENA_NEW(levels->arena, uint64_t, (size_t)range_size(added) * guide->width);
        if (!backends[i]->read_rows(backends[i], added, rows[i], diag))
            return false;
    }
    if (backends[0]->language_count != added.end ||
        !row_equals(rows[0], rows[1], (size_t)range_size(added) * guide->width))
        return differ("rows", levels->next_cost, diag);

    for (uint32_t language = added.begin; language < added.end; language += 1 + added.end / 500) {
        Origin origins[2];
        if (!backends[0]->read_origin(backends[0], language, &origins[0], diag) ||
            !backends[1]->read_origin(backends[1], language, &origins[1], diag))
            return false;
        if (origins[0] != origins[1])
            return differ("origins", levels->next_cost, diag);
    }
    levels_advance(levels, added.end);
    return true;
}

static bool find_same_answer(const Levels *levels, Backend *const backends[2], size_t jobs,
                             Diag *diag)
{
    LookaheadOutcome outcome = LOOKAHEAD_NONE;
    for (int64_t cost = 1; outcome == LOOKAHEAD_NONE && cost < levels->next_cost + 4; cost++) {
        Answer answers[2] = {0};
        LookaheadOutcome outcomes[2];
        for (size_t i = 0; i < 2; i++) {
            /* Much work before makes it cut many tasks, and use all its threads. */
            Lookahead lookahead = {levels, backends[i], i == 0 ? 1 : jobs, HUGE_VAL,
                                   .last_work = UINT32_MAX};
            outcomes[i] = lookahead_search(&lookahead, cost, cost, &answers[i], diag);
            lookahead_free(&lookahead);
            if (outcomes[i] == LOOKAHEAD_FAILED)
                return false;
        }
        const Context *context = &answers[0].context;
        outcome = outcomes[0];
        if (outcomes[1] != outcome || answers[0].language != answers[1].language ||
            context->step_count != answers[1].context.step_count ||
            memcmp(context->steps, answers[1].context.steps,
                   context->step_count * sizeof(RegexStep)) != 0)
            return differ("answers", cost, diag);
    }
    return true;
}

bool check_same_cache(const Contender *contender, uint64_t seed, size_t languages, Diag *diag)
{
    static const ExampleShape shapes[] = {{2, 5, 12, 0}, {2, 10, 14, 6}, {3, 14, 16, 5}};
    Arena arena = {0};
    Random random = {seed};
    Examples examples = random_examples(&arena, &shapes[seed % COUNT_OF(shapes)], &random);
    InferOptions options = {.costs = UNIT_COSTS, .allowed_errors = seed % 4 == 3};
    Problem problem;
    if (!problem_build(&arena, &examples, &options, &problem, diag))
        return finish(false, seed, &arena, diag);

    BackendSettings settings = {&problem, contender->jobs, contender->max_bytes};
    Backend *backends[2] = {
        cpu_backend_open(&(BackendSettings){&problem, 1, 0}, &portable_kernels),
        contender->device != NULL ? cuda_backend_open(&settings, contender->device, diag)
                                  : cpu_backend_open(&settings, contender->kernels),
    };
    Levels levels;
    levels_start(&levels, &arena, &problem);
    bool passed = backends[1] != NULL;
    while (passed && levels.language_count < languages && levels.next_candidates < 20 * languages)
        passed = add_same_level(&levels, backends, diag);
    passed = passed && find_same_answer(&levels, backends, contender->jobs, diag);
    for (size_t i = 0; i < 2 && backends[i] != NULL; i++)
        backends[i]->close(backends[i]);
    return finish(passed, seed, &arena, diag);
}

bool check_full_hash_set(Device *device, Diag *diag)
{
    typedef struct {
        uint64_t rows[5];
        uint32_t slots[4];
        uint32_t overflowed;
    } Memory;
    Memory memory = {{1, 2, 3, 4, 5}, {VACANT, VACANT, VACANT, VACANT}, 0};
    Memory *on_device = device->allocate(device, sizeof memory);
    device->copy(device, on_device, &memory, sizeof memory, COPY_TO_DEVICE);

    KernelArguments arguments = {
        .guide = {.size = 3, .width = 1},
        .cache = {.count = 5,
                  .rows = on_device->rows,
                  .slots = on_device->slots,
                  .slot_count = 4,
                  .overflowed = &on_device->overflowed},
    };
    uint32_t overflowed[2] = {0};
    for (uint32_t i = 0; i < 2; i++) {
        device->launch(device, KERNEL_REHASH, &arguments, 4 + i);
        device->copy(device, &overflowed[i], &on_device->overflowed, sizeof(uint32_t),
                     COPY_TO_HOST);
    }
    device->release(device, on_device);

    bool passed = !device->failed && overflowed[0] == 0 && overflowed[1] == 1;
    diag_failure(diag, "%s",
                 device->failed ? device->failure.message : "4 slots must hold 4 rows, and not 5");
    device->close(device);
    return passed;
}
