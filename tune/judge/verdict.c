#include "tune/judge/verdict.h"

#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "base/text.h"
#include "tune/judge/gates.h"

const char *change_text(Arena *arena, double ratio)
{
    if (isnan(ratio))
        return "not measured";
    if (ratio == 1)
        return "unchanged";
    return arena_format(arena, "%.2f%% %s", 100 * fabs(1 - ratio), ratio < 1 ? "better" : "worse");
}

static PairedScores pair_up(const Hearing *hearing, Span span, const Bout *bout)
{
    return (PairedScores){
        .methods = hearing->challenge->workload->methods.items,
        .indices = hearing->unseen->sample.methods + span.first,
        .count = span.count,
        .before = bout->incumbent + span.first,
        .after = bout->challenger + span.first,
    };
}

/* Widens an interval to cover the spread of the same ratio from one bout to the next. */
static void widen(Estimate *estimate, const double *log_ratios, size_t count)
{
    double reach = student_t_975((double)count - 1) * estimate_mean(log_ratios, count).error;
    if (isnan(estimate->high))
        return;
    estimate->low = fmin(estimate->low, estimate->value / exp(reach));
    estimate->high = fmax(estimate->high, estimate->value * exp(reach));
}

/* Resampling methods cannot see noise that moves all the methods of one run together, such as a
 * busy machine's. */
static PairedEstimates estimate(Arena *arena, const Hearing *hearing, Span span)
{
    const Trial *trial = hearing->unseen;
    PairedScores means = pair_up(hearing, span, &trial->mean);
    PairedEstimates estimates = bootstrap_compare(&means);
    size_t count = trial->bouts.count;
    if (count == 1)
        return estimates;

    double *geomeans = ARENA_NEW(arena, double, count);
    double *totals = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        PairedScores scores = pair_up(hearing, span, &trial->bouts.items[i]);
        PairedEstimates bout = bootstrap_values(&scores);
        geomeans[i] = log(bout.geomean.value);
        totals[i] = log(bout.total.value);
    }
    widen(&estimates.geomean, geomeans, count);
    widen(&estimates.total, totals, count);
    return estimates;
}

static void count_changes(const Trial *trial, Span span, CorpusRow *row)
{
    for (size_t i = span.first; i < span.first + span.count; i++) {
        double before = trial->mean.incumbent[i];
        double after = trial->mean.challenger[i];
        row->failed += isnan(after) && !isnan(before);
        row->improved += after < before;
        row->same += after == before;
        row->regressed += after > before;
    }
}

static CorpusRow describe(Arena *arena, const Hearing *hearing, const Suite *suite,
                          const PairedEstimates *estimates)
{
    const Workload *workload = hearing->challenge->workload;
    CorpusRow row = {
        .name = suite->config->name,
        .weight = suite->config->weight,
        .evaluator = evaluator_names[workload->stage->evaluator],
        .origin = suite->origin,
        .hash = db_hash_text(arena, suite->hash),
        .evaluator_hash = db_hash_text(arena, suite->evaluator->identity),
        .instructions = suite->instruction_count,
        .train_methods = sample_span(&workload->train, suite).count,
        .holdout_methods = sample_span(&workload->holdout, suite).count,
        .sealed_methods = sample_span(&workload->sealed, suite).count,
        .groups = estimates->groups,
        .ratio = estimates->geomean.value,
        .ratio_low = estimates->geomean.low,
        .ratio_high = estimates->geomean.high,
        .total = estimates->total.value,
        .total_low = estimates->total.low,
        .total_high = estimates->total.high,
    };
    count_changes(hearing->unseen, sample_span(&hearing->unseen->sample, suite), &row);
    return row;
}

static const GateRow *first_with(const GateRows *gates, const char *outcome)
{
    for (size_t i = 0; i < gates->count; i++) {
        if (text_equals(gates->items[i].outcome, outcome))
            return &gates->items[i];
    }
    return NULL;
}

static bool is_incumbent(const Challenge *challenge)
{
    const Workload *workload = challenge->workload;
    Candidate challenger = workload_canonical(workload, &challenge->challenger);
    Candidate incumbent = workload_canonical(workload, &workload->config->incumbent);
    return memcmp(&challenger, &incumbent, sizeof challenger) == 0;
}

static Verdict decide(const Challenge *challenge, const GateRows *gates)
{
    if (is_incumbent(challenge))
        return (Verdict){VERDICT_KEEP, "nothing better than the incumbent"};
    const GateRow *failed = first_with(gates, GATE_FAILED);
    if (failed != NULL)
        return (Verdict){VERDICT_KEEP, failed->detail};
    const GateRow *unsure = first_with(gates, GATE_UNSURE);
    if (unsure != NULL)
        return (Verdict){VERDICT_INCONCLUSIVE, unsure->detail};
    return (Verdict){VERDICT_CANDIDATE, "better than the incumbent, and within every gate"};
}

static int severity(const Verdict *verdict)
{
    if (text_equals(verdict->name, VERDICT_KEEP))
        return 2;
    return text_equals(verdict->name, VERDICT_INCONCLUSIVE) ? 1 : 0;
}

static Verdict judge_suite(Arena *arena, const Hearing *hearing, const Suite *suite, RunId run,
                           size_t stage, RunResults *results)
{
    PairedEstimates estimates =
        estimate(arena, hearing, sample_span(&hearing->unseen->sample, suite));
    GateRows gates = gates_apply(arena, hearing, suite, &estimates);
    Verdict verdict = decide(hearing->challenge, &gates);

    CorpusRow row = describe(arena, hearing, suite, &estimates);
    row.run = run;
    row.position = results->corpora.count;
    row.stage = stage;
    row.verdict = verdict.name;
    row.reason = verdict.reason;
    ARRAY_PUSH(arena, &results->corpora, row);
    for (size_t i = 0; i < gates.count; i++) {
        GateRow gate = gates.items[i];
        gate.run = run;
        gate.corpus = row.position;
        gate.position = i;
        ARRAY_PUSH(arena, &results->gates, gate);
    }
    return verdict;
}

Verdict verdict_reach(Arena *arena, const Hearing *hearing, RunId run, size_t stage,
                      RunResults *results)
{
    const Workload *workload = hearing->challenge->workload;
    Verdict worst = {0};
    for (size_t i = 0; i < workload->suites.count; i++) {
        const Suite *suite = &workload->suites.items[i];
        Verdict verdict = judge_suite(arena, hearing, suite, run, stage, results);
        if (workload->suites.count > 1 && severity(&verdict) > 0 &&
            !is_incumbent(hearing->challenge))
            verdict.reason = arena_format(arena, "on %s, %s", suite->config->name, verdict.reason);
        if (i == 0 || severity(&verdict) > severity(&worst))
            worst = verdict;
    }
    return worst;
}
