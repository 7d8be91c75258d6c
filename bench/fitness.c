/* fitness.c: how fast candidates are scored. usage: fitness CORPUS [GREEDY_SECONDS]
 * bench/fitness.sh supplies LLVM's time for the same code. */
#include <math.h>
#include <time.h>

#include "base/clock.h"
#include "base/key_table.h"
#include "base/text.h"
#include "fitness/builtin.h"
#include "ga/numbers.h"
#include "lsra/alphabet.h"
#include "lsra/orderings.h"

#define POLICY_STEP 0.25 /* as in the middle of a search */

enum {
    BATCH_SIZE = 1000,
    MOST_MOVES = 3,
    REPEATS = 3,                 /* of which the least counts, as it does for greedy */
    GOOD_PUBLISHED_ORDERING = 4, /* the one tuned on linux-x64 benchmarks */
};

typedef struct {
    Arena arena;
    Corpus corpus;
    uint32_t *all_methods;
    double greedy_seconds;
    Alphabet alphabet;
    Diag diag;
} Bench;

static Candidate near_good_one(const Bench *bench, Random *random)
{
    (void)bench;
    Ordering ordering = published_ordering(GOOD_PUBLISHED_ORDERING).ordering;
    for (size_t moves = 1 + random_below(random, MOST_MOVES); moves > 0; moves--) {
        size_t from = random_below(random, HEURISTIC_COUNT);
        ordering_move(&ordering, from, random_below(random, HEURISTIC_COUNT));
    }
    return (Candidate){.ordering = ordering};
}

static Candidate uniformly_random(const Bench *bench, Random *random)
{
    (void)bench;
    return (Candidate){.ordering = ordering_random(HEURISTIC_COUNT, random)};
}

static Candidate near_built_in_policy(const Bench *bench, Random *random)
{
    Candidate policy = bench->alphabet.seed;
    mutate_numbers(&bench->alphabet.numbers, &policy, POLICY_STEP, random);
    return policy;
}

/* No two are equivalent, so the batch has nothing that a cache would have answered. */
static const Candidate *draw_batch(Bench *bench, Candidate (*draw)(const Bench *, Random *))
{
    Random random = {1};
    KeyTable seen = {.arena = &bench->arena};
    Candidate *candidates = ARENA_NEW(&bench->arena, Candidate, BATCH_SIZE);
    while (seen.keys.count < BATCH_SIZE) {
        Candidate drawn = draw(bench, &random);
        Candidate canonical = candidate_canonical(&drawn);
        candidates[key_table_add(&seen, &canonical, sizeof canonical)] = drawn;
    }
    return candidates;
}

/* One core is timed as greedy is, by the processor time that it uses. */
static double seconds_now(size_t jobs)
{
    return jobs == 1 ? (double)clock() / CLOCKS_PER_SEC : clock_seconds();
}

/* The seconds for each candidate, or a negative number on failure. */
static double measure(Bench *bench, const Candidate *candidates, size_t count, size_t jobs)
{
    Arena arena = {0};
    Evaluator *evaluator = builtin_evaluator_open(&arena, &bench->corpus, jobs, &bench->diag);
    EvaluationRequest request = {
        .candidates = candidates,
        .candidate_count = count,
        .methods = bench->all_methods,
        .method_count = bench->corpus.methods.count,
    };
    Evaluation *evaluations = ARENA_NEW(&arena, Evaluation, count);
    double least = INFINITY;
    bool succeeded = evaluator != NULL;
    for (size_t i = 0; succeeded && i < REPEATS; i++) {
        double start = seconds_now(jobs);
        succeeded = evaluator->evaluate(evaluator, &request, &arena, evaluations, &bench->diag);
        least = fmin(least, (seconds_now(jobs) - start) / (double)count);
    }
    if (evaluator != NULL)
        evaluator->close(evaluator);
    arena_free(&arena);
    return succeeded ? least : -1;
}

static void print_row(const Bench *bench, const char *name, double seconds)
{
    printf("%-44s %8.3f ms each", name, seconds * 1000);
    if (bench->greedy_seconds > 0)
        printf("  %6.1f times greedy's speed", bench->greedy_seconds / seconds);
    putchar('\n');
}

static bool run(Bench *bench, const char *path)
{
    if (!corpus_read(&bench->arena, path, &bench->corpus, &bench->diag))
        return false;
    bench->all_methods = ARENA_NEW(&bench->arena, uint32_t, bench->corpus.methods.count);
    for (uint32_t i = 0; i < bench->corpus.methods.count; i++)
        bench->all_methods[i] = i;
    printf("%s: %zu methods, %zu instructions\n", path, bench->corpus.methods.count,
           corpus_instruction_count(&bench->corpus));

    Candidate single = {.ordering = ordering_default(HEURISTIC_COUNT)};
    double alone = measure(bench, &single, 1, 1);
    if (alone < 0)
        return false;
    print_row(bench, "one ordering, one core", alone);

    const Candidate *near = draw_batch(bench, near_good_one);
    double one_core = measure(bench, near, BATCH_SIZE, 1);
    print_row(bench, "1,000 near a good one, one core", one_core);
    const Candidate *random = draw_batch(bench, uniformly_random);
    print_row(bench, "1,000 uniformly random, one core", measure(bench, random, BATCH_SIZE, 1));
    if (!alphabet_read(NULL, &bench->alphabet, &bench->diag))
        return false;
    bench->alphabet = alphabet_extended(&bench->alphabet);
    const Candidate *policies = draw_batch(bench, near_built_in_policy);
    print_row(bench, "one policy, one core", measure(bench, policies, 1, 1));
    print_row(bench, "1,000 near the built-in policy, one core",
              measure(bench, policies, BATCH_SIZE, 1));
    double two_cores = measure(bench, near, BATCH_SIZE, 2);
    print_row(bench, "1,000 near a good one, two cores", two_cores);
    printf("two cores give %.2f times one\n", one_core / two_cores);
    return true;
}

int main(int count, char **words)
{
    Bench bench = {0};
    if (count < 2 || count > 3 ||
        (count == 3 && !text_to_double(words[2], &bench.greedy_seconds))) {
        fputs("usage: fitness CORPUS [GREEDY_SECONDS]\n", stderr);
        return 2;
    }
    bool succeeded = run(&bench, words[1]);
    if (!succeeded)
        diag_write(&bench.diag, stderr);
    arena_free(&bench.arena);
    return succeeded ? 0 : 2;
}
