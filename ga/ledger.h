/* ledger.h: every candidate that a search has asked for, and the batch now being put together.
 * Strategies offer candidates; it turns away repeats, forbidden ones and any over budget. */
#ifndef GA_LEDGER_H
#define GA_LEDGER_H
#include "base/key_table.h"
#include "ga/space.h"

typedef struct {
    Candidate genome; /* as the strategy made it, with idle letters where it left them */
    Candidate asked;  /* its canonical form, if that is allowed */
    double fitness;
} Trial;

typedef struct {
    Arena *arena;
    Space space;
    Random random;
    size_t budget;

    ARRAY(Trial) trials; /* in the order asked */
    KeyTable seen;       /* canonical forms, numbered as the trials are */
    size_t told;         /* trials from here on are the pending batch */
    size_t best;
    size_t improved_at; /* how many had been told when the best fitness last fell */
} Ledger;

/* Adds the candidate, mended if need be, to the pending batch. False if it is turned away. */
bool ledger_offer(Ledger *ledger, Candidate candidate);

/* Offers new random candidates until `size` are pending, or no more can be found. */
void ledger_offer_random(Ledger *ledger, size_t size);

/* Mends the candidate, and says whether it is then allowed and new. */
bool ledger_would_take(const Ledger *ledger, Candidate *candidate);

size_t ledger_pending(const Ledger *ledger);

/* Whether fewer than `size` are pending and the budget allows another. */
bool ledger_wants(const Ledger *ledger, size_t size);

/* Gives the pending batch its fitnesses. */
void ledger_record(Ledger *ledger, const double *fitness);
#endif
