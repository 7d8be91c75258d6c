#include "fitness/summary.h"

#include <float.h>
#include <math.h>

#include "base/statistics.h"

Pairing pairing_of(const Scores *scores, size_t row, size_t reference, size_t corpus)
{
    const CorpusSlice *slice = &scores->methods.corpora[corpus];
    return (Pairing){&scores->methods, slice->first, slice->first + slice->count,
                     scores->rows[row].scores, scores->rows[reference].scores};
}

Pairing pairing_of_all(const Scores *scores, size_t row, size_t reference)
{
    return (Pairing){&scores->methods, 0, scores->methods.count, scores->rows[row].scores,
                     scores->rows[reference].scores};
}

double pairing_ratio(const Pairing *pairing, size_t position)
{
    double before = pairing->before[position];
    return isnan(before) ? 1 : score_ratio(pairing->after[position], before);
}

bool pairing_scored_at(const Pairing *pairing, size_t position, ScoredPair *pair)
{
    double before = pairing->before[position];
    double after = pairing->after[position];
    if (isnan(before) || isnan(after))
        return false;
    *pair = (ScoredPair){method_set_at(pairing->methods, position), before, after,
                         score_ratio(after, before)};
    return true;
}

static void tally(Summary *summary, double after, double before)
{
    summary->failed += isnan(after) != 0;
    summary->improved += after < before;
    summary->same += after == before;
    summary->regressed += after > before;
}

static double saturated(long double sum)
{
    return sum < (long double)DBL_MAX ? (double)sum : DBL_MAX;
}

Summary summarize(const Pairing *pairing)
{
    Summary summary = {0};
    double count = 0;
    double log_sum = 0;
    /* Wide enough for any weight times any score. */
    long double total = 0;
    long double total_before = 0;
    for (size_t i = pairing->first; i < pairing->end; i++) {
        double after = pairing->after[i];
        double before = pairing->before[i];
        if (isnan(before))
            continue;
        count++;
        tally(&summary, after, before);
        if (after != before) {
            double ratio = score_ratio(after, before);
            log_sum += log(ratio);
            summary.relative_sum += ratio - 1;
        }
        long double weight = method_set_at(pairing->methods, i)->about.weight;
        long double penalty = (long double)WORST_RATIO * (before > 0 ? before : 1);
        total += weight * (isnan(after) ? penalty : after);
        total_before += weight * before;
    }
    summary.total = saturated(total);
    summary.ratios[AGGREGATION_GEOMEAN] = count > 0 ? exp(log_sum / count) : 1;
    summary.ratios[AGGREGATION_RELATIVE_SUM] = count > 0 ? 1 + summary.relative_sum / count : 1;
    summary.ratios[AGGREGATION_TOTAL] =
        saturated(total_before > 0 ? total / total_before : total + 1);
    return summary;
}

double summarize_corpora(const Scores *scores, size_t row, size_t reference,
                         Aggregation aggregation)
{
    const MethodSet *methods = &scores->methods;
    double weight_sum = 0;
    for (size_t i = 0; i < methods->corpus_count; i++)
        weight_sum += methods->corpora[i].count > 0 ? methods->corpora[i].weight : 0;

    double product = 1;
    size_t scored = 0;
    for (size_t i = 0; i < methods->corpus_count; i++) {
        Pairing pairing = pairing_of(scores, row, reference, i);
        Summary summary = summarize(&pairing);
        scored += summary.improved + summary.same + summary.regressed;
        product *= pow(summary.ratios[aggregation], methods->corpora[i].weight / weight_sum);
    }
    return scored > 0 ? product : (double)NAN;
}

double summarize_p99(Arena *arena, const Pairing *pairing)
{
    size_t count = pairing->end - pairing->first;
    double *ratios = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        ratios[i] = pairing_ratio(pairing, pairing->first + i);
    sort_ascending(ratios, count);
    return ratios[count - 1 - count / 100];
}
