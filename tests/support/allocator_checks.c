#include "tests/support/allocator_checks.h"

#include <stdlib.h>

#include "fitness/batch.h"
#include "fitness/perfscore.h"
#include "lsra/candidate_text.h"
#include "lsra/checker.h"
#include "lsra/options.h"
#include "lsra/orderings.h"
#include "lsra/scan/features.h"
#include "lsra/scan/stretch.h"

enum {
    CANDIDATE_COUNT = 8,
    MERGED_COUNT = 12,
};

Candidate random_policy(Random *random)
{
    size_t length = HEURISTIC_COUNT + 1 + random_below(random, 2);
    Candidate policy = {.ordering = ordering_random(length, random),
                        .toggles = (uint8_t)random_below(random, 1U << OPTION_COUNT)};
    if (random_chance(random, 0.7))
        ordering_move(&policy.ordering, ordering_position(&policy.ordering, HEURISTIC_COUNT), 0);
    for (Threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++)
        policy.numbers[threshold] =
            number_of(3 * random_fraction(random) * random_fraction(random));
    for (uint8_t letter = HEURISTIC_COUNT; letter < policy.ordering.length; letter++) {
        double density = random_fraction(random);
        for (size_t feature = 0; feature < feature_count(); feature++) {
            if (random_chance(random, density))
                policy.numbers[weight_index(letter, feature)] =
                    number_of(4 * random_fraction(random) - 1);
        }
    }
    return policy;
}

Candidate random_neighbour(Candidate candidate, Random *random)
{
    size_t from = random_below(random, candidate.ordering.length);
    ordering_move(&candidate.ordering, from, random_below(random, candidate.ordering.length));
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++) {
        if (candidate.numbers[i] != 0)
            candidate.numbers[i] = number_of((double)number_value(candidate.numbers[i]) *
                                             (0.7 + 0.6 * random_fraction(random)));
    }
    return candidate;
}

/* The default, a random ordering, a random policy, and near neighbours of those, which share most
 * of their picks. */
static void draw_candidates(Candidate *candidates, Random *random)
{
    candidates[0] = (Candidate){.ordering = ordering_default(HEURISTIC_COUNT)};
    for (size_t i = 1; i < CANDIDATE_COUNT; i++) {
        if (i == 2)
            candidates[i] =
                (Candidate){.ordering = ordering_random(HEURISTIC_COUNT, random),
                            .toggles = (uint8_t)random_below(random, 1U << OPTION_COUNT)};
        else
            candidates[i] =
                i == 5 ? random_policy(random) : random_neighbour(candidates[i - 1], random);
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
    candidate = candidate_canonical(&candidate);
    Allocation canonical = allocate(arena, plan, &candidate, NULL);
    return allocation_check(method, &allocation, diag) &&
           scores_agree("the batch", in_batch, plain, diag) &&
           scores_agree("the canonical form", perfscore_of(method, &canonical).total, plain, diag);
}

static void draw_orderings(Candidate *candidates, Random *random)
{
    unsigned looking_back = 1U << OPTION_LOOP_AWARENESS | 1U << OPTION_MOVE_INSTEAD_OF_SPILL;
    uint8_t toggles = (uint8_t)(random_below(random, 1U << OPTION_COUNT) & ~looking_back);
    for (size_t i = 0; i < MERGED_COUNT; i++) {
        if (i % 4 == 0)
            candidates[i] = (Candidate){.ordering = ordering_random(HEURISTIC_COUNT, random),
                                        .toggles = toggles};
        else
            candidates[i] = random_neighbour(candidates[i - 1], random);
    }
}

bool merging_is_exact(Arena *arena, const Plan *plan, Random *random, Diag *diag)
{
    Candidate candidates[MERGED_COUNT];
    draw_orderings(candidates, random);
    Batch batch = {
        .roster = roster_new(arena, candidates, MERGED_COUNT),
        .count = MERGED_COUNT,
        .stretch_refs = 1 + random_below(random, 16),
        .record_bytes = (MERGED_COUNT - random_below(random, 4)) * stretch_records_size(plan),
    };
    double scores[MERGED_COUNT];
    batch_score(plan, &batch, arena, scores);
    for (size_t i = 0; i < MERGED_COUNT; i++) {
        Allocation allocation = allocate(arena, plan, &candidates[i], NULL);
        double plain = perfscore_of(plan->method, &allocation).total;
        if (!scores_agree("a merged batch", scores[i], plain, diag)) {
            diag_help(diag, "the candidate is %s", candidate_text(&candidates[i]).text);
            return false;
        }
    }
    return true;
}

bool allocator_is_sound(Arena *arena, const Method *method, const Plan *plan, Random *random,
                        Diag *diag)
{
    Candidate candidates[CANDIDATE_COUNT];
    draw_candidates(candidates, random);
    double scores[CANDIDATE_COUNT];
    batch_score_candidates(plan_for_policies(arena, plan), candidates, CANDIDATE_COUNT, scores);
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        if (!check_candidate(arena, method, plan, candidates[i], scores[i], diag)) {
            diag_help(diag, "the candidate is %s", candidate_text(&candidates[i]).text);
            return false;
        }
    }
    return merging_is_exact(arena, plan, random, diag);
}

void abort_unless(bool holds, const Diag *diag)
{
    if (holds)
        return;
    diag_write(diag, stderr);
    abort();
}
