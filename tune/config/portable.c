#include "tune/config/portable.h"

#include "lsra/orderings.h"

bool candidate_is_portable(const Candidate *candidate)
{
    return candidate->toggles == 0 && !ordering_asserts_in_ryujit(&candidate->ordering);
}

Candidate candidate_made_portable(const Candidate *candidate)
{
    Constraints constraints = {0};
    constrain_for_unpatched_jit(&constraints);
    return (Candidate){.ordering = constraints_repair(&constraints, &candidate->ordering)};
}

bool constrain_for_unpatched_jit(Constraints *constraints)
{
    return constraints_require(constraints, 'M' - 'A', 'N' - 'A') &&
           constraints_require(constraints, 'M' - 'A', 'P' - 'A');
}
