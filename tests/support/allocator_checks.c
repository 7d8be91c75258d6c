#include "tests/support/allocator_checks.h"

#include <stdlib.h>

#include "fitness/batch.h"
#include "fitness/perfscore.h"
#include "lsra/candidate_text.h"
#include "lsra/checker.h"
#include "lsra/options.h"
#include "lsra/orderings.h"

enum {
    CANDIDATE_COUNT = 8,
};

/* The default, random candidates, and near neighbours of those, which share most of their picks. */
static void draw_candidates(Candidate *candidates, Random *random)
{
    candidates[0] = (Candidate){ordering_default(HEURISTIC_COUNT), 0};
    for (size_t i = 1; i < CANDIDATE_COUNT; i++) {
        Candidate *candidate = &candidates[i];
        *candidate = candidates[i - 1];
        if (i % 3 == 2) {
            candidate->ordering = ordering_random(HEURISTIC_COUNT, random);
            candidate->toggles = (uint8_t)random_below(random, 1U << OPTION_COUNT);
        } else {
            size_t from = random_below(random, HEURISTIC_COUNT);
            ordering_move(&candidate->ordering, from, random_below(random, HEURISTIC_COUNT));
        }
    }
}

static bool scores_agree(const char *way, double score, double plain, Diag *diag)
{
    if (score != plain)
        diag_failure(diag, "%s scores %.17g, not %.17g", way, score, plain);
    return score == plain;
}

static bool check_candidate(Arena *arena, const Method *method, const Plan *plan,
                            Candidate candidate, double in_batch, Diag *diag)
{
    Allocation allocation = allocate(arena, plan, &candidate, NULL);
    double plain = perfscore_of(method, &allocation).total;
    candidate.ordering = ordering_canonical(&candidate.ordering);
    Allocation canonical = allocate(arena, plan, &candidate, NULL);
    return allocation_check(method, &allocation, diag) &&
           scores_agree("the batch", in_batch, plain, diag) &&
           scores_agree("the canonical form", perfscore_of(method, &canonical).total, plain, diag);
}

bool allocator_is_sound(Arena *arena, const Method *method, const Plan *plan, Random *random,
                        Diag *diag)
{
    Candidate candidates[CANDIDATE_COUNT];
    draw_candidates(candidates, random);
    double scores[CANDIDATE_COUNT];
    batch_score(plan, candidates, CANDIDATE_COUNT, arena, scores);
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        if (!check_candidate(arena, method, plan, candidates[i], scores[i], diag)) {
            diag_help(diag, "the candidate is %s", candidate_text(&candidates[i]).text);
            return false;
        }
    }
    return true;
}

void abort_unless(bool holds, const Diag *diag)
{
    if (holds)
        return;
    diag_write(diag, stderr);
    abort();
}
