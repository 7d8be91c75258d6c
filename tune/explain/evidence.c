#include "tune/explain/evidence.h"

#include <math.h>

#include "base/pattern.h"
#include "base/statistics.h"
#include "base/text.h"

/* A running mean and sum of squared deviations (Welford). */
typedef struct {
    double count;
    double mean;
    double squares;
} Moments;

typedef struct {
    size_t counts[2][2]; /* by whether it matches, then whether it should */
    Moments fitness[2];  /* by whether it matches; orderings that were ruled out are left out */
} Tally;

static bool should_match(const Evidence *evidence, const char *kind, const Observation *observation)
{
    if (text_equals(kind, RULE_LOSERS))
        return observation->fitness > evidence->loser_threshold;
    return observation->fitness <= evidence->winner_threshold;
}

Examples evidence_examples(Arena *arena, const Evidence *evidence)
{
    Examples examples = {0};
    for (size_t i = 0; i < evidence->fitted.count; i++) {
        const Observation *observation = &evidence->fitted.items[i];
        bool wins = should_match(evidence, RULE_WINNERS, observation);
        ExampleList *side = wins ? &examples.positives : &examples.negatives;
        ARRAY_PUSH(arena, side, (Example){.word = observation->word});
    }
    return examples;
}

static void moments_add(Moments *moments, double value)
{
    double deviation = value - moments->mean;
    moments->count++;
    moments->mean += deviation / moments->count;
    moments->squares += deviation * (value - moments->mean);
}

static Tally take_tally(const Evidence *evidence, const Observations *observations,
                        const char *kind, const Pattern *pattern)
{
    Tally tally = {0};
    for (size_t i = 0; i < observations->count; i++) {
        const Observation *observation = &observations->items[i];
        bool matches = pattern_matches(pattern, observation->word);
        tally.counts[matches][should_match(evidence, kind, observation)]++;
        if (evidence->has_fitness && isfinite(observation->fitness))
            moments_add(&tally.fitness[matches], observation->fitness);
    }
    return tally;
}

static double share(size_t part, size_t whole)
{
    return whole > 0 ? (double)part / (double)whole : nan("");
}

/* Welch's interval, with the cautious count of degrees of freedom. */
static void compare_means(const Moments *matching, const Moments *others, RuleRow *rule)
{
    double freedom = fmin(matching->count, others->count) - 1;
    double half_width = nan("");
    if (freedom >= 3) {
        half_width = student_t_975(freedom) *
                     sqrt(matching->squares / (matching->count - 1) / matching->count +
                          others->squares / (others->count - 1) / others->count);
    }
    rule->difference = freedom >= 0 ? matching->mean - others->mean : nan("");
    rule->difference_low = rule->difference - half_width;
    rule->difference_high = rule->difference + half_width;
}

bool evidence_test(const Evidence *evidence, RuleRow *rule, Diag *diag)
{
    Pattern *pattern = pattern_compile(rule->regex, NO_POSITION, diag);
    if (pattern == NULL) {
        diag_failure(diag, "PCRE2 refuses an inferred rule: %s", diag->message);
        return false;
    }
    Tally fitted = take_tally(evidence, &evidence->fitted, rule->kind, pattern);
    Tally fresh = take_tally(evidence, &evidence->fresh, rule->kind, pattern);
    pattern_free(pattern);

    size_t total = evidence->fresh.count;
    size_t wanted = fresh.counts[true][true] + fresh.counts[false][true];
    rule->fitted_accuracy =
        share(fitted.counts[true][true] + fitted.counts[false][false], evidence->fitted.count);
    rule->matched = fresh.counts[true][true] + fresh.counts[true][false];
    rule->unmatched = total - rule->matched;
    rule->accuracy = share(fresh.counts[true][true] + fresh.counts[false][false], total);
    rule->precision = share(fresh.counts[true][true], rule->matched);
    rule->recall = share(fresh.counts[true][true], wanted);
    rule->majority = share(2 * wanted > total ? wanted : total - wanted, total);
    compare_means(&fresh.fitness[true], &fresh.fitness[false], rule);
    return true;
}
