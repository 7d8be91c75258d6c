#include "ga/ledger.h"

#include <math.h>

#include "ga/operators.h"

enum {
    MAX_FRUITLESS_DRAWS = 2000,
    MAX_LISTED_LETTERS = 8, /* up to here all orderings can be listed */
};

size_t ledger_pending(const Ledger *ledger)
{
    return ledger->trials.count - ledger->told;
}

bool ledger_wants(const Ledger *ledger, size_t size)
{
    return ledger_pending(ledger) < size && ledger->trials.count < ledger->budget;
}

bool ledger_would_take(const Ledger *ledger, Candidate *candidate)
{
    if (!space_admit(&ledger->space, candidate))
        return false;
    Candidate canonical = space_canonical(&ledger->space, candidate);
    return key_table_find(&ledger->seen, &canonical, sizeof canonical) == KEY_ABSENT;
}

bool ledger_offer(Ledger *ledger, Candidate candidate)
{
    if (ledger->trials.count >= ledger->budget || !space_admit(&ledger->space, &candidate))
        return false;
    Candidate canonical = space_canonical(&ledger->space, &candidate);
    if (key_table_add(&ledger->seen, &canonical, sizeof canonical) < ledger->trials.count)
        return false;
    bool is_allowed = constraint_filter_allows(ledger->space.filter, &canonical.ordering);
    ARRAY_PUSH(ledger->arena, &ledger->trials,
               (Trial){.genome = candidate, .asked = is_allowed ? canonical : candidate});
    return true;
}

/* Offers each completion of the first `placed` letters, under each choice of options. */
static void offer_all(Ledger *ledger, const Ordering *ordering, size_t placed, size_t size)
{
    if (placed == ordering->length) {
        uint8_t choices = ledger->space.problem.free_toggles;
        for (unsigned toggles = 0; toggles <= choices && ledger_wants(ledger, size); toggles++)
            ledger_offer(ledger, (Candidate){.ordering = *ordering, .toggles = (uint8_t)toggles});
        return;
    }
    for (size_t next = placed; next < ordering->length && ledger_wants(ledger, size); next++) {
        Ordering extended = *ordering;
        ordering_move(&extended, next, placed);
        offer_all(ledger, &extended, placed + 1, size);
    }
}

void ledger_offer_random(Ledger *ledger, size_t size)
{
    size_t fruitless = 0;
    while (ledger_wants(ledger, size) && fruitless < MAX_FRUITLESS_DRAWS) {
        bool is_new = ledger_offer(ledger, space_sample(&ledger->space, &ledger->random));
        fruitless = is_new ? 0 : fruitless + 1;
    }
    if (ledger->space.problem.letter_count <= MAX_LISTED_LETTERS) {
        Ordering first = ordering_default(ledger->space.problem.letter_count);
        offer_all(ledger, &first, 0, size);
    }
}

static size_t distance_from_default(const Trial *trial)
{
    Candidate origin = {.ordering = ordering_default(trial->asked.ordering.length)};
    return candidate_distance(&trial->asked, &origin);
}

void ledger_record(Ledger *ledger, const double *fitness)
{
    for (size_t i = ledger->told; i < ledger->trials.count; i++) {
        Trial *trial = &ledger->trials.items[i];
        const Trial *best = &ledger->trials.items[ledger->best];
        trial->fitness = isnan(fitness[i - ledger->told]) ? HUGE_VAL : fitness[i - ledger->told];
        if (i == 0 || trial->fitness < best->fitness) {
            ledger->best = i;
            ledger->improved_at = ledger->trials.count;
        } else if (trial->fitness == best->fitness &&
                   distance_from_default(trial) < distance_from_default(best)) {
            ledger->best = i;
        }
    }
    ledger->told = ledger->trials.count;
}
