#include "fitness/chance.h"

#include <math.h>

#include "base/statistics.h"

/* A method this share of the way to the tail's bound begins to count against it, and one as far
 * beyond counts in full: a search finds orderings that just miss the bound on the methods it sees.
 */
static const double near_miss = 0.2;

enum {
    /* In the estimate of an unseen total, no method counts for more than the one of this rank. A
     * giant among the training methods says little of the next giant. */
    HEAVIEST_RANK = 5,
};

/* Only losses count as spread, so that gaining more on a method never lowers the chance. */
typedef struct {
    double count;
    double log_sum;
    double log_loss_squares;
    long double before; /* these are weighted */
    long double change;
    long double capped_before; /* and these with the heaviest methods cut down */
    long double capped_change;
    long double capped_loss_squares;
    double past_tail_bound;
    double worst_hot;
} Losses;

static double share_past(double ratio, double bound)
{
    if (bound <= 1)
        return ratio > bound ? 1 : 0;
    double way = (ratio - 1) / (bound - 1);
    return fmin(fmax((way - near_miss) / (2 - 2 * near_miss), 0), 1);
}

/* A method's mass is its weight times its score. Infinite if too few methods have any. */
static long double mass_cap(const Pairing *pairing)
{
    long double heaviest[HEAVIEST_RANK] = {0}; /* ascending */
    for (size_t i = pairing->first; i < pairing->end; i++) {
        long double weight = method_set_at(pairing->methods, i)->about.weight;
        long double mass = weight * pairing->before[i];
        for (size_t rank = 0; rank < HEAVIEST_RANK && mass > heaviest[rank]; rank++) {
            if (rank > 0)
                heaviest[rank - 1] = heaviest[rank];
            heaviest[rank] = mass;
        }
    }
    return heaviest[0] > 0 ? heaviest[0] : (long double)INFINITY;
}

static void add_to_total(Losses *losses, const ScoredPair *pair, long double cap)
{
    long double weight = pair->method->about.weight;
    long double mass = weight * pair->before;
    long double change = weight * (pair->after - pair->before);
    long double capped_change = mass > cap ? change * cap / mass : change;
    losses->before += mass;
    losses->change += change;
    losses->capped_before += mass > cap ? cap : mass;
    losses->capped_change += capped_change;
    if (pair->ratio > 1)
        losses->capped_loss_squares += capped_change * capped_change;
}

static Losses gather_losses(const Pairing *pairing, const GateBounds *bounds)
{
    Losses losses = {0};
    long double cap = mass_cap(pairing);
    for (size_t i = pairing->first; i < pairing->end; i++) {
        ScoredPair pair;
        if (!pairing_scored_at(pairing, i, &pair))
            continue;
        losses.count++;
        add_to_total(&losses, &pair, cap);
        if (pair.method->is_hot)
            losses.worst_hot = fmax(losses.worst_hot, pair.ratio);
        if (pair.ratio > 1 || bounds->p99 < 1)
            losses.past_tail_bound += share_past(pair.ratio, bounds->p99);
        double log_ratio = pair.ratio != 1 ? log(pair.ratio) : 0;
        losses.log_sum += log_ratio;
        if (pair.ratio > 1)
            losses.log_loss_squares += log_ratio * log_ratio;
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

/* Past a bound on the training methods themselves, a candidate is sure to fail. It keeps a trace of
 * a chance that grows as it nears the bound, which leads a search back. */
static double chance_of_known(double ratio, double bound)
{
    return ratio > bound ? 0.01 / (1 + 100 * (ratio - bound)) : 1;
}

/* The total is gated over the training methods themselves too. */
static double chance_of_total(const Losses *losses, double widening, double bound)
{
    if (isnan(bound) || losses->before == 0)
        return 1;
    long double before = losses->capped_before;
    return chance_of_known(1 + (double)(losses->change / losses->before), bound) *
           chance_of_interval(bound - 1 - (double)(losses->capped_change / before),
                              widening * (double)(sqrtl(losses->capped_loss_squares) / before));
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
    if (losses.log_sum == 0 && losses.log_loss_squares == 0)
        return 0;

    /* With too few unseen methods nothing passes, and the training methods stand in for them. */
    if (unseen_count < FEWEST_GROUPS)
        unseen_count = (size_t)losses.count;
    double widening = sqrt(losses.count / (double)unseen_count);
    double chance = chance_of_interval(log(bounds->mean) - losses.log_sum / losses.count,
                                       widening * sqrt(losses.log_loss_squares) / losses.count);
    chance *= chance_of_known(losses.worst_hot, bounds->hot);
    chance *= chance_of_total(&losses, widening, bounds->total);
    return isnan(bounds->p99) ? chance : chance * chance_of_tail(&losses, unseen_count);
}
