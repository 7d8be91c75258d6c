#include "fitness/chance.h"

#include <math.h>

#include "base/statistics.h"

/* A method this share of the way to the tail's bound begins to count against it, and one as far
 * beyond counts in full: a search finds orderings that just miss the bound on the methods it sees.
 */
static const double near_miss = 0.2;

/* Only losses count as spread, so that gaining more on a method never lowers the chance. */
typedef struct {
    double count;
    double log_sum;
    double log_loss_squares;
    long double before; /* these three are weighted */
    long double change;
    long double loss_squares;
    double past_tail_bound;
    bool hurts_hot_method;
} Losses;

static double share_past(double ratio, double bound)
{
    if (bound <= 1)
        return ratio > bound ? 1 : 0;
    double way = (ratio - 1) / (bound - 1);
    return fmin(fmax((way - near_miss) / (2 - 2 * near_miss), 0), 1);
}

static Losses gather_losses(const Pairing *pairing, const GateBounds *bounds)
{
    Losses losses = {0};
    for (size_t i = pairing->first; i < pairing->end; i++) {
        double before = pairing->before[i];
        double after = pairing->after[i];
        if (isnan(before) || isnan(after))
            continue;
        const StagedMethod *method = method_set_at(pairing->methods, i);
        double ratio = score_ratio(after, before);
        long double change = (long double)method->about.weight * (after - before);
        losses.count++;
        losses.before += (long double)method->about.weight * before;
        losses.change += change;
        losses.hurts_hot_method |= method->is_hot && ratio > bounds->hot;
        if (ratio > 1 || bounds->p99 < 1)
            losses.past_tail_bound += share_past(ratio, bounds->p99);
        if (ratio != 1)
            losses.log_sum += log(ratio);
        if (ratio > 1) {
            losses.log_loss_squares += log(ratio) * log(ratio);
            losses.loss_squares += change * change;
        }
    }
    return losses;
}

/* That the whole 95% interval of a new estimate lies below a bound that is `room` above ours. */
static double chance_of_interval(double room, double error)
{
    if (error == 0)
        return room >= 0 ? 1 : 0;
    return normal_below(room / error - NORMAL_975);
}

/* That at most one in a hundred of the unseen methods is past the bound. Their rate is known only
 * from the few training methods that are, so the count is negative binomial. */
static double chance_of_tail(const Losses *losses, size_t unseen_count)
{
    double shape = losses->past_tail_bound;
    double unseen_share = (double)unseen_count / (losses->count + (double)unseen_count);
    double log_term = shape * log(1 - unseen_share);
    double chance = exp(log_term);
    for (size_t count = 0; shape > 0 && count < unseen_count / 100; count++) {
        log_term += log(unseen_share * (shape + (double)count) / (double)(count + 1));
        chance += exp(log_term);
    }
    return fmin(chance, 1);
}

double chance_of_passing(const Pairing *training, size_t unseen_count, const GateBounds *bounds)
{
    Losses losses = gather_losses(training, bounds);
    if (losses.count == 0)
        return 1;
    /* The mean asks for a gain on each corpus, so to leave one as it is fails too. */
    if (losses.hurts_hot_method || (losses.log_sum == 0 && losses.log_loss_squares == 0))
        return 0;

    /* With too few unseen methods nothing passes, and the training methods stand in for them. */
    if (unseen_count < FEWEST_GROUPS)
        unseen_count = (size_t)losses.count;
    double widening = sqrt(losses.count / (double)unseen_count);
    double chance = chance_of_interval(log(bounds->mean) - losses.log_sum / losses.count,
                                       widening * sqrt(losses.log_loss_squares) / losses.count);
    if (!isnan(bounds->total) && losses.before > 0)
        chance *=
            chance_of_interval(bounds->total - 1 - (double)(losses.change / losses.before),
                               widening * (double)(sqrtl(losses.loss_squares) / losses.before));
    return isnan(bounds->p99) ? chance : chance * chance_of_tail(&losses, unseen_count);
}
