/* explain.c: how well and how fast `explain --examples` recovers planted rules.
 * Usage: explain SCRATCH_FILE */
#include "tune/explain/explain.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/files.h"
#include "tests/support/planted.h"

enum {
    EXAMPLE_COUNT = 2000,
    RULES_A_CLAUSE = 20,
};

typedef struct {
    double least_accuracy;
    double accuracy_sum;
    size_t longest;
    double slowest;
} Summary;

static bool try_rule(Arena *arena, const char *path, size_t clause_count, Random *random,
                     Summary *summary, Diag *diag)
{
    PlantedRule rule = planted_rule(clause_count, random);
    OutputFile file;
    if (!output_file_open(&file, arena, path, diag))
        return false;
    fputs(planted_examples(arena, &rule, EXAMPLE_COUNT, random), file.stream);
    if (!output_file_commit(&file, diag))
        return false;

    double start = clock_seconds();
    Explanation explanation;
    Examples examples;
    if (!examples_read(arena, path, &examples, diag) ||
        !explain_examples(arena, &examples, &(RuleOptions){.jobs = 1}, &explanation, diag))
        return false;
    summary->slowest = fmax(summary->slowest, clock_seconds() - start);

    const char *regex = explanation_rule(&explanation, RULE_WINNERS)->regex;
    Pattern *pattern = pattern_compile(regex, NO_POSITION, diag);
    if (pattern == NULL)
        return false;
    double accuracy = planted_accuracy(&rule, pattern, EXAMPLE_COUNT, random);
    pattern_free(pattern);
    summary->least_accuracy = fmin(summary->least_accuracy, accuracy);
    summary->accuracy_sum += accuracy;
    if (strlen(regex) > summary->longest)
        summary->longest = strlen(regex);
    return true;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "usage: %s SCRATCH_FILE\n", arguments[0]);
        return 2;
    }
    Random random = {1};
    printf("clauses  rules  mean accuracy  least accuracy  longest regex  slowest\n");
    for (size_t clauses = 1; clauses <= 3; clauses++) {
        Summary summary = {.least_accuracy = 1};
        size_t rules = RULES_A_CLAUSE * clauses;
        for (size_t i = 0; i < rules; i++) {
            Arena arena = {0};
            Diag diag = {0};
            bool succeeded = try_rule(&arena, arguments[1], clauses, &random, &summary, &diag);
            arena_free(&arena);
            if (!succeeded) {
                diag_write(&diag, stderr);
                return 3;
            }
        }
        printf("%7zu  %5zu  %12.2f%%  %13.2f%%  %13zu  %5.2f s\n", clauses, rules,
               100 * summary.accuracy_sum / (double)rules, 100 * summary.least_accuracy,
               summary.longest, summary.slowest);
    }
    return 0;
}
