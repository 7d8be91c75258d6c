/* advice.c: what to do about a verdict. Each step offered either decides the matter, or is known
 * from the run's own figures to help. */
#include <math.h>

#include "base/text.h"
#include "lsra/candidate_text.h"
#include "tune/passes.h"

enum {
    /* Beyond this many times the methods, the gain is too small to be worth telling from luck. */
    MOST_GROWTH = 20,
};

static const char *confirm_command(Arena *arena, const Run *run, const Candidate *winner)
{
    const Config *config = run->config;
    return arena_format(arena, "lsratune confirm %s %s%s", text_shell_word(arena, config->path),
                        config->is_extended ? "extended" : candidate_text(winner).text,
                        config->has_second ? "" : config_corpus_flags(arena, config));
}

/* An interval narrows with the root of the number of methods, and of a noisy program's runs. */
static const char *advice_on_evidence(Arena *arena, const Gate *gate, bool is_noisy)
{
    const Estimate *estimate = &gate->estimate;
    if (isnan(estimate->high) || gate->has_few_changes || estimate->high == gate->bound)
        return "add different methods to the corpus: too few of the held-out ones tell anything";
    double room = log(gate->bound / estimate->value);
    double growth = pow(log(gate->value / estimate->value) / room, 2);
    if (room <= 0 || growth > MOST_GROWTH)
        return NULL;
    return arena_format(
        arena,
        "add methods to the corpus%s: if the held-out figure holds, about %.0f times "
        "as many will settle it",
        is_noisy ? ", and runs to fitness.repeats" : "", fmax(ceil(growth), 2));
}

static const char *advice_on_pair(Arena *arena, const RunResults *results)
{
    if (results->sets.count == 0 || results->sets.items[0].orderings == NULL)
        return NULL;
    double ratio = results->sets.items[0].holdout / results_pick(results, ROLE_INCUMBENT)->holdout;
    if (!(ratio < 1))
        return NULL;
    return arena_format(arena,
                        "allocate twice and keep the cheaper code: with the pair of orderings in "
                        "the report, held-out methods are %s than now, and none is worse",
                        change_text(arena, ratio));
}

const char *advice_for(Arena *arena, const Run *run, const Judgement *judgement,
                       const RunResults *results)
{
    const CorpusVerdict *verdict = &judgement->corpora[judgement->deciding];
    const Gate *gate = &verdict->gates[verdict->deciding];
    if (judgement->has_unsteady_scores)
        return "make the program's scores repeatable, or list what they depend on under 'inputs'";
    if (judgement->verdict == VERDICT_CANDIDATE)
        return confirm_command(arena, run, &judgement->scores->rows[ROW_FIRST].candidate);
    if (judgement->is_incumbent)
        return advice_on_pair(arena, results);
    if (gate->kind == GATE_FAILURES)
        return "the report names the methods that fail; mend those, or rule such orderings out "
               "with search.precedences";
    if (gate->kind == GATE_WORST_TARGET && gate->outcome == VERDICT_INCONCLUSIVE)
        return "mend the config that failed, and run the night again";
    if (judgement->stage->kind == EVALUATOR_COMMAND && judgement->stage->methods.count == 1)
        return "have the command print a score for each of many methods, so that some can be held "
               "out";

    const char *advice = NULL;
    if (judgement->verdict == VERDICT_INCONCLUSIVE)
        advice = advice_on_evidence(arena, gate, judgement->stage->is_noisy);
    return advice != NULL ? advice : advice_on_pair(arena, results);
}
