/* conclude.c: all that follows the choice of a winner, stored in one transaction. */
#include "lsra/candidate_text.h"
#include "tune/config/portable.h"
#include "tune/judge/verdict.h"
#include "tune/run/analysis.h"
#include "tune/run/detail.h"
#include "tune/run/run.h"

typedef struct {
    Tuner *tuner;
    const Conclusion *conclusion;
    Arena arena;
    RunResults results;
    Verdict verdict;

    /* Of the first stage. */
    Yardstick train;
    Yardstick holdout;
} Closing;

typedef struct {
    Trial train;
    Trial holdout;
    Trial hot;
} Trials;

static Yardstick yardstick_from(Arena *arena, const Workload *workload, const Trial *trial)
{
    return yardstick_of(arena, workload, trial->sample, trial->mean.baseline,
                        trial->mean.incumbent);
}

static void add_pick(Closing *closing, PickRow pick, const double *train, const double *holdout)
{
    EvaluationRow rating = yardstick_rate(&closing->train, train);
    pick.run = closing->tuner->run.id;
    pick.fitness = rating.fitness;
    pick.train = rating.train;
    pick.holdout = yardstick_rate(&closing->holdout, holdout).train;
    ARRAY_PUSH(&closing->arena, &closing->results.picks, pick);
}

static void add_picks(Closing *closing, const Trials *trials)
{
    const Config *config = closing->tuner->config;
    closing->train = yardstick_from(&closing->arena, closing->tuner->first, &trials->train);
    closing->holdout = yardstick_from(&closing->arena, closing->tuner->first, &trials->holdout);
    const Bout *train = &trials->train.mean;
    const Bout *holdout = &trials->holdout.mean;

    PickRow baseline = {
        .role = ROLE_DEFAULT, .candidate = config_baseline(config), .origin = "config"};
    PickRow incumbent = {
        .role = ROLE_INCUMBENT, .candidate = config->incumbent, .origin = "config"};
    PickRow winner = closing->conclusion->winner;
    winner.role = ROLE_WINNER;
    add_pick(closing, baseline, train->baseline, holdout->baseline);
    add_pick(closing, incumbent, train->incumbent, holdout->incumbent);
    add_pick(closing, winner, train->challenger, holdout->challenger);
}

static void count_check(Closing *closing, const Candidate *candidate, const char *train_failure,
                        const char *holdout_failure)
{
    Tuner *tuner = closing->tuner;
    const char *failure = train_failure != NULL ? train_failure : holdout_failure;
    tuner->run.checked++;
    if (failure == NULL)
        return;
    tuner->run.check_failures++;
    progress_note(tuner->progress, "warning: the checker rejects %s: %s",
                  candidate_text(candidate).text, failure);
}

/* Each stage gets its rows, and the last one's verdict stands. */
static bool judge_stage(Closing *closing, Workload *workload, size_t stage, Diag *diag)
{
    Arena *arena = &closing->arena;
    const Conclusion *conclusion = closing->conclusion;
    const RunRow *run = &closing->tuner->run;
    Challenge challenge = {workload, conclusion->winner.candidate,
                           run_first_repeat(run) + TRIAL_MAX_BOUTS};
    Trials trials;
    if (!trial_hold(arena, &challenge, workload->train, &trials.train, diag) ||
        !trial_hold(arena, &challenge, workload->holdout, &trials.holdout, diag) ||
        !trial_hold(arena, &challenge, workload->hot, &trials.hot, diag))
        return false;

    if (workload->builtin != NULL) {
        Candidate baseline = config_baseline(workload->config);
        count_check(closing, &baseline, trials.train.baseline_failure,
                    trials.holdout.baseline_failure);
        count_check(closing, &challenge.challenger, trials.train.failure, trials.holdout.failure);
    }
    if (stage == 1)
        add_picks(closing, &trials);
    Hearing hearing = {
        .challenge = &challenge,
        .unseen = &trials.holdout,
        .hot = &trials.hot,
        .seen = &trials.train,
        .worst_config = conclusion->worst_config,
        .worst_ratio = conclusion->worst_ratio,
    };
    closing->verdict = verdict_reach(arena, &hearing, run->id, stage, &closing->results);
    return detail_add(arena, &challenge, &trials.train, &trials.holdout, &closing->results, diag);
}

static bool add_portable(Closing *closing, Diag *diag)
{
    Tuner *tuner = closing->tuner;
    Arena *arena = &closing->arena;
    PickRow winner = *results_pick(&closing->results, ROLE_WINNER);
    if (tuner->config->first.evaluator == EVALUATOR_COMMAND)
        return true;
    if (candidate_is_portable(&winner.candidate)) {
        winner.role = ROLE_PORTABLE;
        ARRAY_PUSH(arena, &closing->results.picks, winner);
        return true;
    }

    PickRow pick = {.role = ROLE_PORTABLE, .origin = "search"};
    if (tuner->first->builtin == NULL || closing->conclusion->is_hurried)
        return true;
    if (!analyse_portable(tuner, arena, &winner.candidate, &pick.candidate, diag))
        return false;
    if (pick.candidate.ordering.length == 0)
        return true;

    Measurement measurement = {&pick.candidate, 1, &tuner->first->train, .check = true};
    const Evaluation *train = workload_measure(tuner->first, &measurement, arena, diag);
    measurement.sample = &tuner->first->holdout;
    const Evaluation *holdout =
        train != NULL ? workload_measure(tuner->first, &measurement, arena, diag) : NULL;
    if (holdout == NULL)
        return false;
    count_check(closing, &pick.candidate, train->failure, holdout->failure);
    if (train->failure == NULL && holdout->failure == NULL)
        add_pick(closing, pick, train->scores, holdout->scores);
    return true;
}

static bool analyse(Closing *closing, Diag *diag)
{
    Tuner *tuner = closing->tuner;
    const AnalysisConfig *wanted = &tuner->config->analysis;
    const Candidate *winner = &closing->conclusion->winner.candidate;
    if (closing->conclusion->is_hurried)
        return true;
    return !wanted->ablation ||
           analyse_moves(tuner, &closing->arena, winner, &closing->results, diag);
}

static bool store(Closing *closing, Diag *diag)
{
    Tuner *tuner = closing->tuner;
    RunRow *run = &tuner->run;
    run->finished = db_now(&tuner->arena);
    run->verdict = closing->verdict.name;
    run->reason = arena_string(&tuner->arena, closing->verdict.reason);
    if (!db_begin(tuner->db, diag))
        return false;
    bool stored =
        db_put_results(tuner->db, &closing->results, diag) && db_update_run(tuner->db, run, diag);
    return db_end(tuner->db, stored, diag);
}

bool run_conclude(Tuner *tuner, const Conclusion *conclusion, Diag *diag)
{
    if (tuner->run.finished != NULL)
        return true;
    Closing closing = {.tuner = tuner, .conclusion = conclusion};
    bool concluded = judge_stage(&closing, tuner->first, 1, diag) &&
                     (tuner->second == NULL || judge_stage(&closing, tuner->second, 2, diag)) &&
                     add_portable(&closing, diag) && analyse(&closing, diag) &&
                     store(&closing, diag);
    arena_free(&closing.arena);
    return concluded;
}
