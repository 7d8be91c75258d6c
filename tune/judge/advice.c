#include "tune/judge/advice.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lsra/candidate_text.h"
#include "tune/judge/gates.h"

/* Smaller penalties often leave the winner as it was. */
static const double first_penalty = 5;

static const char *confirm_command(Arena *arena, const Config *config, const Candidate *winner)
{
    const char *command =
        arena_format(arena, "lsratune confirm %s %s", text_shell_word(arena, config->path),
                     candidate_text(winner).text);
    return config->has_second
               ? command
               : arena_format(arena, "%s%s", command, config_corpus_flags(arena, config));
}

/* The gate that the verdict's reason quotes: the last stage's, and a failed one if there is any. */
static const GateRow *deciding_gate(const RunRow *run, const RunResults *results)
{
    const char *outcome = text_equals(run->verdict, VERDICT_KEEP) ? GATE_FAILED : GATE_UNSURE;
    size_t last_stage = results->corpora.items[results->corpora.count - 1].stage;
    for (size_t i = 0; i < results->gates.count; i++) {
        const GateRow *gate = &results->gates.items[i];
        if (results->corpora.items[gate->corpus].stage == last_stage &&
            text_equals(gate->outcome, outcome))
            return gate;
    }
    return NULL;
}

static const char *advice_on_gate(Arena *arena, const Config *config, const GateRow *gate)
{
    const FitnessConfig *fitness = &config->fitness;
    if (text_equals(gate->name, "failures"))
        return "rule such orderings out with search.precedences; the report names the methods";
    if (text_equals(gate->name, "worst_target"))
        return "confirm the ordering that the night found for all configs, or relax "
               "gates.worst_target";
    if (text_equals(gate->name, "mean") && text_equals(gate->outcome, GATE_FAILED))
        return "search longer, on more methods or under fewer constraints: this winner falls short "
               "of gates.mean";
    if (text_equals(gate->name, "mean") || isnan(gate->value))
        return "add methods to the corpus, so that a real gain can be told from luck";
    if (text_equals(gate->name, "total") && fitness->objective != AGGREGATION_TOTAL)
        return "set fitness.objective to total, so that the search minds the heaviest methods, or "
               "relax gates.total";
    double penalty = fmin(fmax(2 * fitness->regression_penalty, first_penalty), WORST_RATIO);
    return arena_format(arena,
                        "set fitness.regression_penalty to %g, so that the search avoids "
                        "regressions, or relax gates.%s",
                        penalty, gate->name);
}

const char *advice_for(Arena *arena, const Config *config, const RunRow *run,
                       const RunResults *results)
{
    const Candidate *winner = &results_pick(results, ROLE_WINNER)->candidate;
    if (text_equals(run->verdict, VERDICT_CANDIDATE))
        return confirm_command(arena, config, winner);
    if (memcmp(winner, &config->incumbent, sizeof *winner) == 0)
        return text_equals(run->stop_reason, "exhausted") ? NULL
                                                          : "search longer, or with another --seed";
    const GateRow *gate = deciding_gate(run, results);
    return gate != NULL ? advice_on_gate(arena, config, gate) : NULL;
}
