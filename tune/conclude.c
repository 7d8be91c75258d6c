/* conclude.c: all that follows the choice of a winner, stored in one transaction. */
#include "lsra/orderings.h"
#include "lsra/policy_file.h"
#include "tune/passes.h"

/* A pick for each row of a table of the unsealed methods, with its ratios to the default. */
static const PickRow *picks_of(Arena *arena, const Run *run, const Scores *scores)
{
    const EvaluationRow *ratings =
        cache_ratings_of(arena, run->cache, scores_where(arena, scores, method_is_training));
    const Scores *held_out = scores_where(arena, scores, method_is_held_out);
    PickRow *picks = ARENA_NEW(arena, PickRow, scores->row_count);
    for (size_t row = 0; row < scores->row_count; row++)
        picks[row] = (PickRow){
            .run = run->row.id,
            .candidate = scores->rows[row].candidate,
            .fitness = ratings[row].fitness,
            .train = ratings[row].train,
            .holdout = summarize_corpora(held_out, row, ROW_DEFAULT, AGGREGATION_GEOMEAN),
        };
    return picks;
}

static void add_pick(Arena *arena, PickRow pick, const char *role, const char *origin,
                     RunResults *results)
{
    pick.role = role;
    pick.origin = origin;
    ARRAY_PUSH(arena, &results->picks, pick);
}

/* The search is over, so a rejection no longer rules a candidate out: the gates weigh it. */
static void count_check(Run *run, const Judgement *judgement, size_t row, const char *noun)
{
    const char *failure = judgement->scores->rows[row].failure;
    if (!judgement->stage->can_check)
        return;
    run->row.checked++;
    if (failure == NULL)
        return;
    run->row.check_failures++;
    progress_note(run->progress, "warning: the checker rejects a method under %s: %s", noun,
                  failure);
}

static void set_verdict(Arena *arena, PickRow *pick, const Judgement *judgement)
{
    pick->verdict = verdict_names[judgement->verdict];
    pick->reason = judgement_reason(arena, judgement);
}

static PickRow *last_pick(RunResults *results)
{
    return &results->picks.items[results->picks.count - 1];
}

/* Adds the stage's rows. Returns NULL on failure. */
static const Judgement *judge_stage(Arena *arena, Run *run, Stage *stage, const Candidate *winner,
                                    RunResults *results, Diag *diag)
{
    const Judgement *judgement = judge_winner(arena, run, stage, winner, NULL, diag);
    if (judgement == NULL)
        return NULL;
    count_check(run, judgement, ROW_DEFAULT, "the default");
    count_check(run, judgement, ROW_FIRST, "the winner");
    judgement_add_rows(arena, judgement, run->row.id, stage == run->first ? 1 : 2, results);
    return detail_add(arena, judgement, results, diag) ? judgement : NULL;
}

/* The first stage gives the picks their figures, and the last its verdict. */
static const Judgement *judge_stages(Arena *arena, Run *run, const PickRow *winner,
                                     RunResults *results, Diag *diag)
{
    const Judgement *judgement =
        judge_stage(arena, run, run->first, &winner->candidate, results, diag);
    if (judgement == NULL)
        return NULL;
    const PickRow *picks = picks_of(arena, run, judgement->scores);
    add_pick(arena, picks[ROW_DEFAULT], ROLE_DEFAULT, "config", results);
    add_pick(arena, picks[ROW_INCUMBENT], ROLE_INCUMBENT, "config", results);
    add_pick(arena, picks[ROW_FIRST], ROLE_WINNER, winner->origin, results);
    if (run->second != NULL)
        judgement = judge_stage(arena, run, run->second, &winner->candidate, results, diag);
    if (judgement != NULL)
        set_verdict(arena, last_pick(results), judgement);
    return judgement;
}

static bool add_portable(Arena *arena, Run *run, bool is_hurried, RunResults *results, Diag *diag)
{
    PickRow winner = *results_pick(results, ROLE_WINNER);
    if (!run->config->first.orders_heuristics || run->config->is_extended)
        return true;
    if (candidate_runs_unpatched(&winner.candidate)) {
        winner.candidate = ryujit_letters_of(&winner.candidate);
        add_pick(arena, winner, ROLE_PORTABLE, winner.origin, results);
        return true;
    }

    Candidate portable = {0};
    if (!run->first->is_dear && !is_hurried &&
        !analyse_portable(arena, run, &winner.candidate, &portable, diag))
        return false;
    if (portable.ordering.length == 0)
        return true;
    const Judgement *judgement =
        judge_winner(arena, run, run->first, &portable, &winner.candidate, diag);
    if (judgement == NULL)
        return false;
    count_check(run, judgement, ROW_FIRST, "the best portable ordering");
    if (judgement->scores->rows[ROW_FIRST].failure != NULL)
        return true;
    const PickRow *picks = picks_of(arena, run, judgement->scores);
    add_pick(arena, picks[ROW_FIRST], ROLE_PORTABLE, "search", results);
    if (run->second != NULL)
        judgement = judge_winner(arena, run, run->second, &portable, &winner.candidate, diag);
    if (judgement != NULL)
        set_verdict(arena, last_pick(results), judgement);
    return judgement != NULL;
}

static bool analyse(Arena *arena, Run *run, const Candidate *winner, RunResults *results,
                    Diag *diag)
{
    const AnalysisConfig *wanted = &run->config->analysis;
    if (run->config->is_extended)
        return !wanted->ablation || analyse_traits(arena, run, winner, results, diag);
    return (!wanted->ablation || analyse_moves(arena, run, winner, results, diag)) &&
           (!wanted->per_method || analyse_sets(arena, run, winner, results, diag));
}

static bool store(Run *run, const Judgement *judgement, const RunResults *results, Diag *diag)
{
    RunRow *row = &run->row;
    row->finished = db_now(&run->arena);
    row->verdict = verdict_names[judgement->verdict];
    row->reason = judgement_reason(&run->arena, judgement);
    row->next = advice_for(&run->arena, run, judgement, results);
    if (run->config->is_extended)
        row->policy = policy_text(&run->arena, &judgement->scores->rows[ROW_FIRST].candidate,
                                  &run->config->alphabet);
    if (!db_begin(run->db, diag))
        return false;
    bool stored = db_put_results(run->db, results, diag) && db_update_run(run->db, row, diag);
    return db_end(run->db, stored, diag);
}

bool run_finish(Run *run, const PickRow *winner, bool is_hurried, Diag *diag)
{
    if (run->row.finished != NULL)
        return true;
    Arena arena = {0};
    RunResults results = {0};
    const Judgement *judgement = judge_stages(&arena, run, winner, &results, diag);
    bool finished = judgement != NULL && add_portable(&arena, run, is_hurried, &results, diag) &&
                    (is_hurried || analyse(&arena, run, &winner->candidate, &results, diag)) &&
                    store(run, judgement, &results, diag);
    arena_free(&arena);
    return finished;
}
