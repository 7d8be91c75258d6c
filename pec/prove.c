#include "pec/prove.h"

#include "base/clock.h"
#include "base/memory.h"
#include "pec/refute/search.h"

/* Most rules are settled by the first stage, one way or the other. */
static const struct {
    ProofEffort effort;
    RefutationPlan plan;
} stages[] = {
    {PROOF_QUICK, {.seed = 1, .random_trials = 3000}},
    {PROOF_THOROUGH, {.seed = 2, .random_trials = 100000, .aimed_trials = 200}},
};

static RuleVerdict reach_verdict(Smt *smt, ProverOptions options, RuleJudgement *judgement)
{
    Referee referee = {.smt = smt};
    for (size_t i = 0; i < COUNT_OF(stages) && (i == 0 || !smt_out_of_time(smt)); i++) {
        ProofRequest request = {stages[i].effort, options.wants_steps, options.wants_queries};
        judgement->proof = proof_search(smt, judgement->rule, request);
        if (judgement->proof.status != PROOF_NOT_FOUND)
            return judgement->proof.status == PROOF_FOUND ? RULE_PROVED : RULE_INAPPLICABLE;

        RefutationPlan plan = stages[i].plan;
        plan.suspect = &judgement->proof.aliasing;
        judgement->counterexample = counterexample_search(&referee, judgement->rule, plan);
        if (judgement->counterexample != NULL)
            return RULE_REFUTED;
    }
    return RULE_UNKNOWN;
}

RuleJudgement rule_prove(Arena *arena, const Rule *rule, ProverOptions options)
{
    double started = clock_seconds();
    Smt smt = smt_open(arena, options.seconds > 0 ? options.seconds : PROVER_DEFAULT_SECONDS);
    RuleJudgement judgement = {.rule = rule};
    judgement.verdict = reach_verdict(&smt, options, &judgement);
    judgement.out_of_time = judgement.verdict == RULE_UNKNOWN && smt_out_of_time(&smt);
    judgement.query_count = smt.query_count;
    smt_close(&smt);
    judgement.seconds = clock_seconds() - started;
    return judgement;
}

const char *rule_verdict_name(RuleVerdict verdict)
{
    static const char *const names[] = {
        [RULE_PROVED] = "proved",
        [RULE_REFUTED] = "refuted",
        [RULE_UNKNOWN] = "unknown",
        [RULE_INAPPLICABLE] = "inapplicable",
    };
    return names[verdict];
}
