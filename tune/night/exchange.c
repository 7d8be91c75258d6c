#include "tune/night/exchange.h"

#include <math.h>

#include "tune/run/choose.h"

static bool can_visit(const Member *guest, const Member *host)
{
    return member_is_active(guest) &&
           guest->config->first.letter_count == host->config->first.letter_count;
}

static bool try_guest(Member *host, const Member *guest, Diag *diag)
{
    Candidate candidate = config_conform(host->config, guest->found.candidate);
    if (!choose_allows(host->config, &candidate))
        return true;
    Scorer *scorer = host->tuner->scorer;
    PickRow *winner = &host->conclusion.winner;
    EvaluationRow row;
    if (!scorer_score(scorer, &candidate, 1, false, &row, diag) ||
        (row.fitness < winner->fitness && !scorer_verify(scorer, &candidate, &row, diag)))
        return false;
    if (row.fitness < winner->fitness) {
        winner->candidate = candidate;
        winner->fitness = row.fitness;
        winner->origin = guest->name;
    }
    return true;
}

bool exchange_adopt(Night *night, Member *member, Diag *diag)
{
    member->conclusion.winner = member->found;
    /* Such a winner has passed a final that guests have not. They seed its next search instead. */
    if (member->tuner->second != NULL || member->tuner->first->is_noisy)
        return true;
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *guest = &night->members.items[i];
        if (guest != member && can_visit(guest, member) && !try_guest(member, guest, diag))
            return false;
    }
    return true;
}

static bool score_rows(Member *host, Arena *arena, CrossScoreRows *rows, Diag *diag)
{
    Workload *workload = host->tuner->first;
    Candidate *candidates = ARENA_NEW(arena, Candidate, rows->count);
    for (size_t i = 0; i < rows->count; i++)
        candidates[i] = rows->items[i].candidate;
    EvaluationRow *train = ARENA_NEW(arena, EvaluationRow, rows->count);
    Yardstick holdout;
    if (!scorer_score(host->tuner->scorer, candidates, rows->count, false, train, diag) ||
        !yardstick_measure(arena, workload, workload->holdout, &holdout, diag))
        return false;
    Measurement measurement = {candidates, rows->count, &workload->holdout, .check = true};
    const Evaluation *results = workload_measure(workload, &measurement, arena, diag);
    if (results == NULL)
        return false;

    Yardstick to_incumbent =
        yardstick_of(arena, workload, holdout.sample, holdout.incumbent, holdout.incumbent);
    for (size_t i = 0; i < rows->count; i++) {
        CrossScoreRow *row = &rows->items[i];
        row->train = train[i].train;
        row->holdout = yardstick_rate(&holdout, results[i].scores).train;
        row->holdout_to_incumbent = yardstick_rate(&to_incumbent, results[i].scores).train;
    }
    return true;
}

bool exchange_cross_score(Night *night, Member *member, Diag *diag)
{
    Arena arena = {0};
    CrossScoreRows rows = {0};
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *guest = &night->members.items[i];
        if (!can_visit(guest, member))
            continue;
        CrossScoreRow row = {member->tuner->run.id, guest->tuner->run.id,
                             .candidate = guest->conclusion.winner.candidate};
        if (member->tuner->first->builtin == NULL)
            row.candidate.toggles = 0;
        ARRAY_PUSH(&arena, &rows, row);
    }
    bool scored = score_rows(member, &arena, &rows, diag);
    for (size_t i = 0; scored && i < rows.count; i++)
        ARRAY_PUSH(&night->arena, &night->results.cross_scores, rows.items[i]);
    arena_free(&arena);
    return scored;
}

static const Member *member_of_run(const Night *night, RunId run)
{
    const Member *member = night->members.items;
    while (member->tuner == NULL || member->tuner->run.id != run)
        member++;
    return member;
}

void exchange_find_worst(const Night *night, Member *member)
{
    Conclusion *conclusion = &member->conclusion;
    RunId own = member->tuner->run.id;
    for (size_t i = 0; i < night->results.cross_scores.count; i++) {
        const CrossScoreRow *row = &night->results.cross_scores.items[i];
        if (row->source != own || row->run == own)
            continue;
        const Member *host = member_of_run(night, row->run);
        if (host->tuner->first->holdout.count == 0)
            continue;
        double ratio = isnan(row->holdout_to_incumbent) ? WORST_RATIO : row->holdout_to_incumbent;
        if (ratio > conclusion->worst_ratio) {
            conclusion->worst_ratio = ratio;
            conclusion->worst_config = host->name;
        }
    }
}
