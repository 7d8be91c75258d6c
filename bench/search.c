/* search.c: compares the strategies on a corpus, starting cold.
 *
 *     search compare CORPUS    prints a table for orderings
 *     search policies CORPUS   and one for the built-in policy's numbers, which all start at 1
 *     search genes CORPUS      prints that start, and then the names of its signed numbers
 *     search serve CORPUS      scores candidates for an outside search: to each line of them it
 *                              answers with a line of CLASS:FITNESS; equivalent ones share a class
 */
#include "ga/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/key_table.h"
#include "base/memory.h"
#include "base/statistics.h"
#include "base/text.h"
#include "fitness/aggregate.h"
#include "fitness/builtin.h"
#include "fitness/split.h"
#include "lsra/alphabet.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "lsra/scan/features.h"

enum {
    SEED_COUNT = 10,
    SMALL_BUDGET = 500,
    LARGE_BUDGET = 5000,
    POLICY_SEED_COUNT = 3,
    POLICY_BUDGET = 600,
};

typedef struct {
    ARRAY(uint32_t) methods;
    const double *baseline;
} Part;

typedef struct {
    Arena arena;
    Arena scratch;
    Diag diag;
    Evaluator *evaluator;
    Part train;
    Part holdout;
    SearchProblem problem;
} Bench;

/* One seed's search. */
typedef struct {
    double best[LARGE_BUDGET]; /* after each evaluation */
    Candidate winner[LARGE_BUDGET];
} Course;

static void require(const Bench *bench, bool succeeded)
{
    if (succeeded)
        return;
    diag_write(&bench->diag, stderr);
    exit(3);
}

static Evaluation *evaluate(Bench *bench, Arena *arena, const Part *part,
                            const Candidate *candidates, size_t count)
{
    Evaluation *evaluations = ARENA_NEW(arena, Evaluation, count);
    EvaluationRequest request = {.candidates = candidates,
                                 .candidate_count = count,
                                 .methods = part->methods.items,
                                 .method_count = part->methods.count};
    require(bench, bench->evaluator->evaluate(bench->evaluator, &request, arena, evaluations,
                                              &bench->diag));
    return evaluations;
}

/* The result lasts until the next call. */
static const double *fitness_of(Bench *bench, const Part *part, const Candidate *candidates,
                                size_t count)
{
    arena_reset(&bench->scratch);
    const Evaluation *evaluations = evaluate(bench, &bench->scratch, part, candidates, count);
    double *fitness = ARENA_NEW(&bench->scratch, double, count);
    for (size_t i = 0; i < count; i++) {
        double log_sum = 0;
        for (size_t j = 0; j < part->methods.count; j++)
            log_sum += log(score_ratio(evaluations[i].scores[j], part->baseline[j]));
        fitness[i] = exp(log_sum / (double)part->methods.count);
    }
    return fitness;
}

static Part part_of(Bench *bench, SplitPart which)
{
    Part part = {0};
    for (uint32_t i = 0; i < bench->evaluator->method_count; i++) {
        if (split_part_of(bench->evaluator->methods[i].source_name) == which)
            ARRAY_PUSH(&bench->arena, &part.methods, i);
    }
    Candidate origin = {.ordering = ordering_default(HEURISTIC_COUNT)};
    part.baseline = evaluate(bench, &bench->arena, &part, &origin, 1)->scores;
    return part;
}

static void open_bench(Bench *bench, const char *path)
{
    Corpus *corpus = ARENA_NEW(&bench->arena, Corpus, 1);
    require(bench, corpus_read(&bench->arena, path, corpus, &bench->diag));
    bench->evaluator = builtin_evaluator_open(&bench->arena, corpus, 1, &bench->diag);
    require(bench, bench->evaluator != NULL);

    bench->train = part_of(bench, SPLIT_TRAIN);
    bench->holdout = part_of(bench, SPLIT_HOLDOUT);
    bench->problem =
        (SearchProblem){.letter_count = HEURISTIC_COUNT, .canonical = bench->evaluator->canonical};
}

static void run_search(Bench *bench, const SearchSettings *settings, Course *course)
{
    Search *search = search_new(&bench->problem, settings, &bench->diag);
    require(bench, search != NULL);
    size_t done = 0;
    for (SearchBatch batch; (batch = search_ask(search)).count > 0;) {
        const double *fitness = fitness_of(bench, &bench->train, batch.candidates, batch.count);
        for (size_t i = 0; i < batch.count; i++, done++) {
            bool is_best = done == 0 || fitness[i] < course->best[done - 1];
            course->best[done] = is_best ? fitness[i] : course->best[done - 1];
            course->winner[done] = is_best ? batch.candidates[i] : course->winner[done - 1];
        }
        search_tell(search, fitness);
    }
    /* The article's search may end early. */
    for (; done < LARGE_BUDGET; done++) {
        course->best[done] = course->best[done - 1];
        course->winner[done] = course->winner[done - 1];
    }
    search_free(search);
}

static Course *run_seeds(Bench *bench, Strategy strategy, size_t budget)
{
    Course *courses = ARENA_NEW(&bench->arena, Course, SEED_COUNT);
    SearchSettings settings = search_settings_default();
    settings.strategy = strategy;
    settings.budget = budget;
    for (size_t i = 0; i < SEED_COUNT; i++) {
        settings.seed = i + 1;
        run_search(bench, &settings, &courses[i]);
    }
    return courses;
}

/* Sorts the values. */
static double median(double values[SEED_COUNT])
{
    sort_ascending(values, SEED_COUNT);
    return (values[(SEED_COUNT - 1) / 2] + values[SEED_COUNT / 2]) / 2;
}

static double median_after(const Course *courses, size_t evaluations)
{
    double values[SEED_COUNT];
    for (size_t i = 0; i < SEED_COUNT; i++)
        values[i] = courses[i].best[evaluations - 1];
    return median(values);
}

static void print_row(Bench *bench, Strategy strategy, const Course *courses, size_t budget,
                      double article)
{
    double train[SEED_COUNT];
    double holdout[SEED_COUNT];
    for (size_t i = 0; i < SEED_COUNT; i++) {
        train[i] = courses[i].best[budget - 1];
        holdout[i] = *fitness_of(bench, &bench->holdout, &courses[i].winner[budget - 1], 1);
    }
    double middle = median(train);
    double held_out = median(holdout);
    printf("%-8s  %6zu  %.6f  %.6f  %.6f  %.6f  %.6f", strategy_names[strategy], budget, middle,
           train[0], train[SEED_COUNT - 1], held_out, holdout[SEED_COUNT - 1]);
    size_t needed = 1;
    while (needed <= budget && median_after(courses, needed) > article)
        needed++;
    if (needed <= budget)
        printf("  %15zu", needed);
    putchar('\n');
    fflush(stdout);
}

static void compare(Bench *bench, const char *path)
{
    double published = HUGE_VAL;
    for (size_t i = 0; i < PUBLISHED_ORDERING_COUNT; i++) {
        Candidate candidate = {.ordering = published_ordering(i).ordering};
        published = fmin(published, *fitness_of(bench, &bench->holdout, &candidate, 1));
    }
    printf("\n%s: %zu training methods; on %zu held out, the best published ordering has %.6f\n",
           path, bench->train.methods.count, bench->holdout.methods.count, published);
    printf("strategy  budget    median      best     worst  held out     worst  matches article\n");

    /* Only ga plans by its budget: the others' short searches are the starts of their long ones. */
    static const Strategy order[] = {STRATEGY_ARTICLE, STRATEGY_RANDOM, STRATEGY_LOCAL,
                                     STRATEGY_GA};
    const Course *article = run_seeds(bench, STRATEGY_ARTICLE, LARGE_BUDGET);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const Course *large = i == 0 ? article : run_seeds(bench, order[i], LARGE_BUDGET);
        const Course *small =
            order[i] == STRATEGY_GA ? run_seeds(bench, order[i], SMALL_BUDGET) : large;
        print_row(bench, order[i], small, SMALL_BUDGET, median_after(article, SMALL_BUDGET));
        print_row(bench, order[i], large, LARGE_BUDGET, median_after(article, LARGE_BUDGET));
    }
}

static Alphabet untuned_alphabet(Bench *bench)
{
    Alphabet alphabet;
    require(bench, alphabet_read(NULL, &alphabet, &bench->diag));
    alphabet = alphabet_extended(&alphabet);
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++) {
        if (alphabet.numbers.freedoms[i] != NUMBER_FIXED)
            alphabet.seed.numbers[i] = alphabet.numbers.values[i] = number_of(1);
    }
    return alphabet;
}

static void compare_policies(Bench *bench, const char *path)
{
    Alphabet alphabet = untuned_alphabet(bench);
    bench->problem.letter_count = alphabet.letter_count;
    bench->problem.free_toggles = alphabet.free_toggles;
    bench->problem.numbers = &alphabet.numbers;
    bench->problem.seeds = &alphabet.seed;
    bench->problem.seed_count = 1;
    printf("\n%s: policies, from a fitness of %.6f\nstrategy  budget  each seed's best\n", path,
           *fitness_of(bench, &bench->train, &alphabet.seed, 1));
    printf("%-8s  %6d", strategy_names[STRATEGY_GA], POLICY_BUDGET);
    Course *course = ARENA_NEW(&bench->arena, Course, 1);
    SearchSettings settings = search_settings_default();
    settings.budget = POLICY_BUDGET;
    for (settings.seed = 1; settings.seed <= POLICY_SEED_COUNT; settings.seed++) {
        run_search(bench, &settings, course);
        printf("  %.6f", course->best[POLICY_BUDGET - 1]);
    }
    putchar('\n');
}

static void print_genes(Bench *bench)
{
    Alphabet alphabet = untuned_alphabet(bench);
    puts(candidate_text(&alphabet.seed).text);
    for (size_t feature = 0; feature < feature_count(); feature++) {
        if (alphabet.numbers.freedoms[weight_index(HEURISTIC_COUNT, feature)] == NUMBER_SIGNED)
            printf("R.%s\n", feature_name(feature).text);
    }
}

static void serve(Bench *bench)
{
    KeyTable classes = {.arena = &bench->arena};
    ARRAY(Candidate) batch = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        batch.count = 0;
        for (char *rest = text_trim(line); rest != NULL;) {
            Candidate candidate = {0};
            require(bench,
                    candidate_parse_any(strsep(&rest, " "), NO_POSITION, &candidate, &bench->diag));
            ARRAY_PUSH(&bench->arena, &batch, bench->evaluator->canonical(&candidate));
        }
        const double *fitness = fitness_of(bench, &bench->train, batch.items, batch.count);
        for (size_t i = 0; i < batch.count; i++)
            printf("%zu:%.17g ", key_table_add(&classes, &batch.items[i], sizeof(Candidate)),
                   fitness[i]);
        putchar('\n');
        fflush(stdout);
    }
    free(line);
}

int main(int count, char **arguments)
{
    const char *mode = count == 3 ? arguments[1] : "";
    if (!text_equals(mode, "compare") && !text_equals(mode, "policies") &&
        !text_equals(mode, "genes") && !text_equals(mode, "serve")) {
        fprintf(stderr, "usage: %s compare|policies|genes|serve CORPUS\n", arguments[0]);
        return 2;
    }
    Bench bench = {0};
    open_bench(&bench, arguments[2]);
    if (text_equals(mode, "serve"))
        serve(&bench);
    else if (text_equals(mode, "genes"))
        print_genes(&bench);
    else if (text_equals(mode, "policies"))
        compare_policies(&bench, arguments[2]);
    else
        compare(&bench, arguments[2]);
    bench.evaluator->close(bench.evaluator);
    arena_free(&bench.scratch);
    arena_free(&bench.arena);
    return 0;
}
