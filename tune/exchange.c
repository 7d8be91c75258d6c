/* exchange.c: each config's winner, tried on the night's other configs. */
#include "tune/passes.h"
#include <math.h>

static bool can_visit(const Member *guest, const Member *host)
{
    return member_is_active(guest) &&
           guest->config->first.letter_count == host->config->first.letter_count;
}

static bool try_guest(Member *host, const Member *guest, Diag *diag)
{
    Candidate candidate = config_conform(host->config, guest->found.candidate);
    if (!config_allows(host->config, &candidate))
        return true;
    FitnessCache *cache = host->run->cache;
    PickRow *winner = &host->winner;
    EvaluationRow row;
    if (!cache_rate(cache, &candidate, 1, false, &row, diag) ||
        (row.fitness < winner->fitness && !cache_verify(cache, &candidate, &row, diag)))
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
    member->winner = member->found;
    /* Such a winner has passed a final that guests have not. They seed its next search instead. */
    if (member->run->second != NULL || member->run->first->is_noisy)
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
    Candidate *candidates = ARENA_NEW(arena, Candidate, rows->count);
    for (size_t i = 0; i < rows->count; i++)
        candidates[i] = rows->items[i].candidate;
    EvaluationRow *train = ARENA_NEW(arena, EvaluationRow, rows->count);
    StageRequest request = {candidates, rows->count, METHODS_HELD_OUT, .check = true};
    const Scores *held_out = stage_score(arena, host->run->first, &request, diag);
    if (held_out == NULL ||
        !cache_rate(host->run->cache, candidates, rows->count, false, train, diag))
        return false;
    for (size_t i = 0; i < rows->count; i++) {
        CrossScoreRow *row = &rows->items[i];
        row->train = train[i].train;
        row->holdout = summarize_corpora(held_out, ROW_FIRST + i, ROW_DEFAULT, AGGREGATION_GEOMEAN);
        row->holdout_to_incumbent =
            summarize_corpora(held_out, ROW_FIRST + i, ROW_INCUMBENT, AGGREGATION_GEOMEAN);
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
        CrossScoreRow row = {member->run->row.id, guest->run->row.id,
                             .candidate = guest->winner.candidate};
        if (member->run->first->allocator == NULL)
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
    while (member->run == NULL || member->run->row.id != run)
        member++;
    return member;
}

WorstTarget exchange_find_worst(const Night *night, const Member *member)
{
    WorstTarget worst = {0};
    RunId own = member->run->row.id;
    for (size_t i = 0; i < night->results.cross_scores.count; i++) {
        const CrossScoreRow *row = &night->results.cross_scores.items[i];
        if (row->source != own || row->run == own)
            continue;
        const Member *host = member_of_run(night, row->run);
        if (host->run->first->sets[METHODS_HELD_OUT].count == 0)
            continue;
        double ratio = isnan(row->holdout_to_incumbent) ? WORST_RATIO : row->holdout_to_incumbent;
        if (ratio > worst.ratio)
            worst = (WorstTarget){host->name, ratio};
    }
    return worst;
}
