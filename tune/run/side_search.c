#include "tune/run/side_search.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    SIMPLIFYING_LIMIT = 200,
};

static bool drive(Search *search, const FitnessOracle *oracle, Diag *diag)
{
    for (SearchBatch batch = search_ask(search); batch.count > 0; batch = search_ask(search)) {
        double *fitness = MEMORY_NEW(double, batch.count);
        bool measured =
            oracle->measure(oracle->context, batch.candidates, batch.count, fitness, diag);
        if (measured)
            search_tell(search, fitness);
        free(fitness);
        if (!measured)
            return false;
    }
    return true;
}

bool side_search(const SearchProblem *problem, const SearchSettings *settings,
                 const FitnessOracle *oracle, bool simplifies, Candidate *best, Diag *diag)
{
    *best = (Candidate){0};
    Diag unsatisfiable;
    Search *search = search_new(problem, settings, &unsatisfiable);
    if (search == NULL)
        return true;
    bool searched = drive(search, oracle, diag);
    SearchStatus status = search_status(search);
    search_free(search);
    if (!searched || !isfinite(status.best_fitness))
        return searched;

    *best = status.best;
    Candidate origin = {ordering_default(problem->letter_count), problem->toggles};
    return !simplifies || ablation_simplify(oracle, &settings->constraints, &origin,
                                            SIMPLIFYING_LIMIT, best, diag);
}
