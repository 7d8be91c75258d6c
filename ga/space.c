#include "ga/space.h"

#include "ga/first_match.h"
#include "ga/numbers.h"
#include "ga/operators.h"

enum {
    SAMPLE_DRAWS = 8,
    WALK_STEPS = 48,
};

static bool mend(const Space *space, Ordering *ordering)
{
    *ordering = constraints_repair(&space->constraints, ordering);
    return constraint_filter_allows(space->filter, ordering);
}

bool space_admit(const Space *space, Candidate *candidate)
{
    const SearchProblem *problem = &space->problem;
    candidate->toggles = (uint8_t)((candidate->toggles & problem->free_toggles) |
                                   (problem->toggles & ~problem->free_toggles));
    if (problem->numbers != NULL)
        number_space_apply(problem->numbers, candidate);
    return mend(space, &candidate->ordering);
}

Candidate space_canonical(const Space *space, const Candidate *candidate)
{
    return space->problem.canonical != NULL ? space->problem.canonical(candidate) : *candidate;
}

static bool find_allowed(Space *space, const SearchProblem *problem, Random *random)
{
    for (size_t i = 0; i < problem->seed_count; i++) {
        space->walker = problem->seeds[i].ordering;
        if (mend(space, &space->walker))
            return true;
    }
    space->walker = ordering_default(problem->letter_count);
    return mend(space, &space->walker) ||
           first_match_find(&space->constraints, random, &space->walker);
}

bool space_open(Space *space, const SearchProblem *problem, const Constraints *constraints,
                Random *random, Diag *diag)
{
    *space = (Space){.problem = *problem, .constraints = *constraints};
    space->problem.seeds = NULL;
    space->problem.seed_count = 0;
    space->filter = constraint_filter_new(constraints, diag);
    if (space->filter == NULL)
        return false;
    if (find_allowed(space, problem, random))
        return true;

    diag_error(diag, constraints->pattern_position,
               "found no ordering that matches the pattern and keeps the precedences");
    diag_help(diag,
              "the pattern must match a whole ordering of the capitals A to %c, as '.*B.*A.*' "
              "does; loosen it, or seed the search with an ordering that matches",
              (int)('A' + problem->letter_count - 1));
    space_close(space);
    return false;
}

void space_close(Space *space)
{
    constraint_filter_free(space->filter);
    space->filter = NULL;
}

static bool draw(Space *space, Random *random)
{
    for (size_t i = 0; i < SAMPLE_DRAWS; i++) {
        Ordering ordering = ordering_random(space->problem.letter_count, random);
        if (mend(space, &ordering)) {
            space->walker = ordering;
            return true;
        }
    }
    return false;
}

static void walk(Space *space, Random *random)
{
    for (size_t i = 0; i < WALK_STEPS; i++) {
        Candidate next = {.ordering = space->walker};
        do {
            mutate_once(&next, 0, random);
        } while (random_chance(random, 0.3));
        if (constraint_filter_allows(space->filter, &next.ordering))
            space->walker = next.ordering;
    }
}

Candidate space_sample(Space *space, Random *random)
{
    if (!draw(space, random))
        walk(space, random);
    Candidate candidate = {.ordering = space->walker, .toggles = (uint8_t)random_next(random)};
    space_admit(space, &candidate);
    if (space->problem.numbers != NULL)
        mutate_numbers(space->problem.numbers, &candidate, 1, random);
    return candidate;
}
