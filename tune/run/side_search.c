#include "tune/run/side_search.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    SIMPLIFYING_LIMIT = 200,
};

static bool drive(const SideSearch *side, Search *search, Diag *diag)
{
    size_t budget = side->settings.budget;
    for (SearchBatch batch = search_ask(search); batch.count > 0; batch = search_ask(search)) {
        progress_step(side->progress, side->stage, search_status(search).evaluations, budget, NULL);
        double *fitness = MEMORY_NEW(double, batch.count);
        bool measured = side->oracle.measure(side->oracle.context, batch.candidates, batch.count,
                                             fitness, diag);
        if (measured)
            search_tell(search, fitness);
        free(fitness);
        if (!measured)
            return false;
    }
    progress_step(side->progress, side->stage, budget, budget, NULL);
    return true;
}

bool side_search_run(const SideSearch *side, Candidate *best, Diag *diag)
{
    *best = (Candidate){0};
    Diag unsatisfiable;
    Search *search = search_new(&side->problem, &side->settings, &unsatisfiable);
    if (search == NULL)
        return true;
    bool searched = drive(side, search, diag);
    SearchStatus status = search_status(search);
    search_free(search);
    if (!searched || !isfinite(status.best_fitness))
        return searched;

    *best = status.best;
    Candidate origin = {ordering_default(side->problem.letter_count), side->problem.toggles};
    return !side->simplifies || ablation_simplify(&side->oracle, &side->settings.constraints,
                                                  &origin, SIMPLIFYING_LIMIT, best, diag);
}
