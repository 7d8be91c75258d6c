#include "pec/refute/search.h"

#include "pec/refute/aim.h"
#include "pec/refute/generate.h"
#include "pec/refute/shrink.h"

/* Trials differ widely in cost, so the dear parts have allowances of their own. */
enum {
    STEPS_PER_TRIAL = 500,
    TRIALS_PER_DISMISSAL = 50,
    ABANDONED_QUERY_LIMIT = 3,
};

typedef struct {
    Referee *referee;
    RefutationPlan plan;
    World world;
    Random random;
} Refuter;

static bool search_at_random(Refuter *refuter, Counterexample *found)
{
    Referee *referee = refuter->referee;
    const RefutationPlan *plan = &refuter->plan;
    size_t last_step = referee->steps + STEPS_PER_TRIAL * plan->random_trials;
    size_t last_dismissal = referee->dismissals + plan->random_trials / TRIALS_PER_DISMISSAL;
    size_t last_abandoned = referee->smt->abandoned_count + ABANDONED_QUERY_LIMIT;
    Arena scratch = {0};
    bool refuted = false;
    for (size_t i = 0; i < plan->random_trials && !refuted; i++) {
        if (referee->steps > last_step || referee->dismissals > last_dismissal ||
            referee->smt->abandoned_count > last_abandoned || smt_out_of_time(referee->smt))
            break;
        arena_reset(&scratch);
        Random replay = refuter->random;
        RuleTrial trial =
            trial_generate(&scratch, &refuter->world, plan->suspect, i, &refuter->random);
        refuted = trial_refutes(referee, &scratch, &trial, found);
        /* Make it again, where it will outlive the scratch memory. */
        if (refuted)
            found->trial =
                trial_generate(referee->smt->arena, &refuter->world, plan->suspect, i, &replay);
    }
    arena_free(&scratch);
    return refuted;
}

static bool search_with_solver(Refuter *refuter, Counterexample *found)
{
    Smt *smt = refuter->referee->smt;
    size_t last_abandoned = smt->abandoned_count + ABANDONED_QUERY_LIMIT;
    for (size_t i = 0; i < refuter->plan.aimed_trials && smt->abandoned_count <= last_abandoned;
         i++) {
        RuleTrial trial =
            trial_generate(smt->arena, &refuter->world, refuter->plan.suspect, i, &refuter->random);
        if (trial_aim(smt, &refuter->world, &trial) &&
            trial_refutes(refuter->referee, smt->arena, &trial, found))
            return true;
    }
    return false;
}

const Counterexample *counterexample_search(Referee *referee, const Rule *rule, RefutationPlan plan)
{
    Arena *arena = referee->smt->arena;
    Refuter refuter = {referee, plan, world_create(arena, rule), {plan.seed}};
    Counterexample *found = ARENA_NEW(arena, Counterexample, 1);
    if (!search_at_random(&refuter, found) && !search_with_solver(&refuter, found))
        return NULL;
    counterexample_shrink(referee, &refuter.world, found);
    return found;
}
