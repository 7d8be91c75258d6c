/* search.h: looks for the candidate of lowest fitness, by asking and being told.
 *
 *     while ((batch = search_ask(search)).count > 0)
 *         search_tell(search, fitness_of(batch));
 *
 * What is asked depends only on the problem, the settings and the fitnesses told, so telling a new
 * search the same fitnesses resumes an old one. Nothing equivalent is ever asked twice. */
#ifndef GA_SEARCH_H
#define GA_SEARCH_H
#include "ga/search_settings.h"

typedef struct {
    size_t letter_count;
    uint8_t toggles;            /* the value of the option bits that are not searched */
    uint8_t free_toggles;       /* the option bits that are searched */
    const NumberSpace *numbers; /* NULL if all are 0; it must outlive the search */

    /* One candidate for all that score the same, or NULL. Candidates are asked in this form, unless
     * it breaks a constraint that an equivalent keeps. */
    Candidate (*canonical)(const Candidate *candidate);

    /* Asked first, in order, with their fixed genes overwritten. Those that break a
     * constraint are mended or dropped. */
    const Candidate *seeds;
    size_t seed_count;
} SearchProblem;

typedef struct {
    const Candidate *candidates; /* valid until the next ask */
    size_t count;                /* 0 once the search has ended */
    const char *phase;           /* "seed", "random", "breed", "restart", "climb" or "polish" */
} SearchBatch;

typedef enum {
    SEARCH_RUNNING,
    SEARCH_SPENT_BUDGET,
    SEARCH_STAGNATED,
    SEARCH_EXHAUSTED, /* no new candidate that keeps the constraints could be found */
} SearchState;

typedef struct {
    SearchState state;
    size_t evaluations;
    size_t restarts;
    Candidate best; /* among equals, the fewest moves from the default; unset before a tell */
    double best_fitness;

    /* Of the population; for a strategy that has none, of the last batch. */
    double median_fitness;
    double diversity; /* 0 if all are alike, near 1 if they are random */
} SearchStatus;

typedef struct Search Search;

/* Copies what it needs. Fails if it can find no ordering that keeps the constraints. */
Search *search_new(const SearchProblem *problem, const SearchSettings *settings, Diag *diag);
void search_free(Search *search);

SearchBatch search_ask(Search *search);

/* One fitness for each candidate of the last batch. Lower is better; a candidate that failed or is
 * ruled out gets INFINITY or NAN. */
void search_tell(Search *search, const double *fitness);

SearchStatus search_status(const Search *search);

/* "running", "budget", "stagnation" or "exhausted". */
const char *search_state_name(SearchState state);
#endif
