/* wording.c: gates and verdicts, once decided, in words. */
#include <math.h>

#include "base/statistics.h"
#include "tune/passes.h"

const char *change_text(Arena *arena, double ratio)
{
    if (isnan(ratio))
        return "not measured";
    if (ratio == 1)
        return "unchanged";
    double percent = 100 * fabs(1 - ratio);
    return arena_format(arena, "%.*f%% %s", decimals_to_show(percent), percent,
                        ratio < 1 ? "better" : "worse");
}

static const char *limit_text(Arena *arena, const Gate *gate)
{
    if (gate->bound != 1)
        return arena_format(arena, "limit: %s", change_text(arena, gate->bound));
    return gate->kind == GATE_MEAN ? "it must be better" : "limit: no worse";
}

static const char *interval_gate_text(Arena *arena, const Gate *gate, const char *subject)
{
    const Estimate *estimate = &gate->estimate;
    if (isnan(estimate->high))
        return "too few unseen methods to give an interval";
    if (gate->has_few_changes)
        return arena_format(arena,
                            "too few groups of unseen methods change to tell from luck, only %zu; "
                            "methods with the same body count once",
                            gate->changed_groups);
    const char *looks = "";
    if (gate->look > 1)
        looks =
            arena_format(arena, ", or to %s for the %zu candidates that these methods have judged",
                         change_text(arena, gate->value), gate->look);
    return arena_format(arena, "%s is %s (95%% interval: %s to %s%s; %s)", subject,
                        change_text(arena, estimate->value), change_text(arena, estimate->low),
                        change_text(arena, estimate->high), looks, limit_text(arena, gate));
}

static const char *plain_gate_text(Arena *arena, const Gate *gate, const char *subject)
{
    return arena_format(arena, "%s is %s (%s)", subject, change_text(arena, gate->value),
                        limit_text(arena, gate));
}

static const char *blaming(Arena *arena, const Gate *gate, const char *subject, const char *blame)
{
    const char *text = plain_gate_text(arena, gate, subject);
    if (gate->outcome == VERDICT_CANDIDATE || gate->culprit == NULL)
        return text;
    return arena_format(arena, "%s; %s %s", text, blame, gate->culprit);
}

const char *gate_text(Arena *arena, const Gate *gate)
{
    switch (gate->kind) {
    case GATE_MEAN:
        return interval_gate_text(arena, gate, "the geometric mean");
    case GATE_TOTAL:
        return interval_gate_text(arena, gate, "the weighted total");
    case GATE_P99:
        return blaming(arena, gate, "the 99th-percentile method", "the worst is");
    case GATE_TOTAL_OVERALL:
        return blaming(arena, gate, "the weighted total, training methods included,",
                       "the largest loss is in");
    case GATE_P99_OVERALL:
        return blaming(arena, gate, "the 99th-percentile method, training ones included,",
                       "the worst is");
    case GATE_HOT:
        return plain_gate_text(arena, gate,
                               arena_format(arena, "the hot method %s", gate->culprit));
    case GATE_WORST_TARGET:
        if (gate->outcome == VERDICT_INCONCLUSIVE)
            return arena_format(arena, "the config %s failed, so the worst target is not known",
                                gate->culprit);
        return plain_gate_text(arena, gate,
                               arena_format(arena, "the geometric mean on %s", gate->culprit));
    default:
        return gate->value == 0
                   ? "no method fails"
                   : arena_format(arena, "methods that fail, though not under the incumbent: %.0f",
                                  gate->value);
    }
}

const char *corpus_reason(Arena *arena, const Judgement *judgement, size_t corpus)
{
    const CorpusVerdict *verdict = &judgement->corpora[corpus];
    if (judgement->is_incumbent)
        return "nothing better than the incumbent";
    if (verdict->verdict == VERDICT_CANDIDATE)
        return "better than the incumbent, and within every gate";
    return gate_text(arena, &verdict->gates[verdict->deciding]);
}

const char *judgement_reason(Arena *arena, const Judgement *judgement)
{
    if (judgement->has_unsteady_scores)
        return "the program gave two different scores for one ordering during this run";
    const MethodSet *methods = &judgement->scores->methods;
    const char *reason = corpus_reason(arena, judgement, judgement->deciding);
    if (methods->corpus_count == 1 || judgement->verdict == VERDICT_CANDIDATE ||
        judgement->is_incumbent)
        return reason;
    return arena_format(arena, "on %s, %s", methods->corpora[judgement->deciding].name, reason);
}
