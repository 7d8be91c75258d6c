#include "reports/advice.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "fitness/aggregate.h"

/* Smaller penalties often leave the winner as it was. */
static const double first_penalty = 5;

/* The gate that the verdict's reason quotes: the last stage's, and a failed one if there is any. */
static const GateRow *deciding_gate(const RunRow *run, const RunResults *results)
{
    const char *outcome = text_equals(run->verdict, "keep") ? "failed" : "unsure";
    const CorpusRows *corpora = &results->corpora;
    size_t last_stage = corpora->items[corpora->count - 1].stage;
    for (size_t i = 0; i < results->gates.count; i++) {
        const GateRow *gate = &results->gates.items[i];
        if (gate->corpus < corpora->count && corpora->items[gate->corpus].stage == last_stage &&
            text_equals(gate->outcome, outcome))
            return gate;
    }
    return NULL;
}

static const char *advice_on_regressions(Arena *arena, const GateRow *gate, double penalty)
{
    const char *change =
        isnan(penalty)
            ? arena_format(arena, "raise fitness.regression_penalty, to %g at least", first_penalty)
            : arena_format(arena, "set fitness.regression_penalty to %g",
                           fmin(fmax(2 * penalty, first_penalty), WORST_RATIO));
    return arena_format(arena, "%s, so that the search avoids regressions, or relax gates.%s",
                        change, gate->name);
}

static const char *advice_on_gate(Arena *arena, const RunRow *run, const GateRow *gate,
                                  double penalty)
{
    if (text_equals(gate->name, "failures"))
        return "rule such orderings out with search.precedences; the report names the methods";
    if (text_equals(gate->name, "worst_target"))
        return "confirm the ordering that the night found for all configs, or relax "
               "gates.worst_target";
    if (text_equals(gate->name, "mean") && text_equals(gate->outcome, "failed"))
        return "search longer, on more methods or under fewer constraints: this winner falls short "
               "of gates.mean";
    if (text_equals(gate->name, "mean") || isnan(gate->value))
        return "add methods to the corpus, so that a real gain can be told from luck";
    if (text_equals(gate->name, "total") &&
        !text_equals(run->objective, aggregation_names[AGGREGATION_TOTAL]))
        return "set fitness.objective to total, so that the search minds the heaviest methods, or "
               "relax gates.total";
    return advice_on_regressions(arena, gate, penalty);
}

const char *advice_on_verdict(Arena *arena, const RunRow *run, const RunResults *results,
                              double regression_penalty)
{
    if (text_equals(run->verdict, "candidate"))
        return NULL;
    const Candidate *winner = &results_pick(results, ROLE_WINNER)->candidate;
    const Candidate *incumbent = &results_pick(results, ROLE_INCUMBENT)->candidate;
    if (memcmp(winner, incumbent, sizeof *winner) == 0) {
        bool is_exhausted = run->stop_reason != NULL && text_equals(run->stop_reason, "exhausted");
        return is_exhausted ? NULL : "search longer, or with another --seed";
    }
    const GateRow *gate = deciding_gate(run, results);
    return gate != NULL ? advice_on_gate(arena, run, gate, regression_penalty) : NULL;
}
