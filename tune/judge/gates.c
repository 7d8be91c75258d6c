#include "tune/judge/gates.h"

#include <math.h>

#include "base/statistics.h"

static const char *limit_text(Arena *arena, double bound)
{
    if (bound == 1)
        return "limit: no worse";
    return arena_format(arena, "limit: %s", change_text(arena, bound));
}

static size_t count_failures(const Trial *trial, const Suite *suite)
{
    size_t count = 0;
    Span span = sample_span(&trial->sample, suite);
    for (size_t i = span.first; i < span.first + span.count; i++)
        count += isnan(trial->mean.challenger[i]) && !isnan(trial->mean.incumbent[i]);
    return count;
}

static GateRow failures_gate(Arena *arena, const Hearing *hearing, const Suite *suite)
{
    size_t count = count_failures(hearing->unseen, suite);
    if (hearing->seen != NULL)
        count += count_failures(hearing->seen, suite);
    return (GateRow){
        .name = "failures",
        .value = (double)count,
        .outcome = count == 0 ? GATE_PASSED : GATE_FAILED,
        .detail = count == 0
                      ? "no method fails"
                      : arena_format(
                            arena, "methods that fail, though not under the incumbent: %zu", count),
    };
}

/* Passes if the whole interval is within the bound, and fails if none of it is. */
static GateRow interval_gate(Arena *arena, const char *name, const char *subject,
                             const Estimate *estimate, double bound, const char *limit)
{
    GateRow gate = {.name = name, .value = estimate->high, .bound = bound, .outcome = GATE_UNSURE};
    if (isnan(estimate->high)) {
        gate.detail = "too few unseen methods to give an interval";
        return gate;
    }
    if (estimate->high <= bound)
        gate.outcome = GATE_PASSED;
    else if (estimate->low > bound)
        gate.outcome = GATE_FAILED;
    gate.detail =
        arena_format(arena, "%s is %s (95%% interval: %s to %s; %s)", subject,
                     change_text(arena, estimate->value), change_text(arena, estimate->low),
                     change_text(arena, estimate->high), limit);
    return gate;
}

/* Unlike the others, this gate asks for a gain: merely reaching its bound is not enough. */
static GateRow mean_gate(Arena *arena, const PairedEstimates *estimates, double bound)
{
    const Estimate *geomean = &estimates->geomean;
    const char *limit = bound == 1 ? "it must be better" : limit_text(arena, bound);
    GateRow gate = interval_gate(arena, "mean", "the geometric mean", geomean, bound, limit);
    if (geomean->low >= bound) {
        gate.outcome = GATE_FAILED;
    } else if (geomean->high == bound) {
        gate.outcome = GATE_UNSURE;
    } else if (geomean->high < bound && estimates->changed_groups < FEWEST_CHANGED_GROUPS) {
        gate.outcome = GATE_UNSURE;
        gate.detail = arena_format(
            arena, "only %zu groups of unseen methods change, too few to tell from luck",
            estimates->changed_groups);
    }
    return gate;
}

static GateRow plain_gate(Arena *arena, const char *name, const char *subject, double value,
                          double bound)
{
    return (GateRow){
        .name = name,
        .value = value,
        .bound = bound,
        .outcome = value <= bound ? GATE_PASSED : GATE_FAILED,
        .detail = arena_format(arena, "%s is %s (%s)", subject, change_text(arena, value),
                               limit_text(arena, bound)),
    };
}

static double ratio_at(const Trial *trial, size_t position)
{
    double incumbent = trial->mean.incumbent[position];
    return isnan(incumbent) ? 1 : score_ratio(trial->mean.challenger[position], incumbent);
}

static GateRow p99_gate(Arena *arena, const Trial *trial, Span span, double bound)
{
    double *ratios = ARENA_NEW(arena, double, span.count);
    for (size_t i = 0; i < span.count; i++)
        ratios[i] = ratio_at(trial, span.first + i);
    sort_ascending(ratios, span.count);
    double value = ratios[span.count - 1 - span.count / 100];
    return plain_gate(arena, "p99", "the 99th-percentile method", value, bound);
}

static GateRow hot_gate(Arena *arena, const Hearing *hearing, Span span, double bound)
{
    const Trial *trial = hearing->hot;
    size_t worst = span.first;
    for (size_t i = span.first; i < span.first + span.count; i++) {
        if (ratio_at(trial, i) > ratio_at(trial, worst))
            worst = i;
    }
    const Workload *workload = hearing->challenge->workload;
    const char *name = workload->methods.items[trial->sample.methods[worst]].name;
    return plain_gate(arena, "hot", arena_format(arena, "the hot method %s", name),
                      ratio_at(trial, worst), bound);
}

static GateRow worst_target_gate(Arena *arena, const Hearing *hearing, double bound)
{
    const char *subject = arena_format(arena, "the geometric mean on %s", hearing->worst_config);
    return plain_gate(arena, "worst_target", subject, hearing->worst_ratio, bound);
}

GateRows gates_apply(Arena *arena, const Hearing *hearing, const Suite *suite,
                     const PairedEstimates *estimates)
{
    const GateConfig *config = &hearing->challenge->workload->config->gates;
    Span unseen = sample_span(&hearing->unseen->sample, suite);
    Span hot = sample_span(&hearing->hot->sample, suite);

    GateRows gates = {0};
    ARRAY_PUSH(arena, &gates, failures_gate(arena, hearing, suite));
    ARRAY_PUSH(arena, &gates, mean_gate(arena, estimates, config->mean));
    if (!isnan(config->total))
        ARRAY_PUSH(arena, &gates,
                   interval_gate(arena, "total", "the weighted total", &estimates->total,
                                 config->total, limit_text(arena, config->total)));
    if (!isnan(config->p99) && unseen.count > 0)
        ARRAY_PUSH(arena, &gates, p99_gate(arena, hearing->unseen, unseen, config->p99));
    if (!isnan(config->hot) && hot.count > 0)
        ARRAY_PUSH(arena, &gates, hot_gate(arena, hearing, hot, config->hot));
    if (!isnan(config->worst_target) && hearing->worst_config != NULL)
        ARRAY_PUSH(arena, &gates, worst_target_gate(arena, hearing, config->worst_target));
    return gates;
}
