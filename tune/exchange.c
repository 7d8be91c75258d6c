/* exchange.c: each config's winner, tried on the night's other configs. */
#include <math.h>

#include "tune/passes.h"

/* Another config's candidate, as the host's evaluator can run it. False if that has other letters:
 * a command's are taken for RyuJIT's only if there are 17. */
static bool fit_to(const Run *host, const Config *origin, Candidate *candidate)
{
    size_t length = candidate->ordering.length;
    size_t host_length = host->first->baseline.ordering.length;
    if (config_baseline(origin).ordering.length != host_length)
        return false;
    if (host->first->allocator != NULL)
        return true;
    *candidate = (Candidate){.ordering = candidate->ordering};
    return length == host_length;
}

static bool try_guest(Member *host, const Member *guest, Diag *diag)
{
    Candidate candidate = config_conform(host->config, guest->found.candidate);
    if (guest->config->first.letter_count > host->config->first.letter_count ||
        !fit_to(host->run, guest->config, &candidate) || !config_allows(host->config, &candidate))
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
        if (guest != member && member_is_active(guest) && !try_guest(member, guest, diag))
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
        if (!member_is_active(guest))
            continue;
        CrossScoreRow row = {member->run->row.id, guest->run->row.id,
                             .candidate = guest->winner.candidate};
        if (fit_to(member->run, guest->config, &row.candidate))
            ARRAY_PUSH(&arena, &rows, row);
    }
    bool scored = score_rows(member, &arena, &rows, diag);
    for (size_t i = 0; scored && i < rows.count; i++)
        ARRAY_PUSH(&night->arena, &night->results.cross_scores, rows.items[i]);
    arena_free(&arena);
    return scored;
}

/* Over the incumbent, on the held-out methods. */
static bool ratio_on(Run *peer, const Candidate *candidate, double *ratio, Diag *diag)
{
    Arena arena = {0};
    StageRequest request = {candidate, 1, METHODS_HELD_OUT, .check = true};
    const Scores *scores = stage_score(&arena, peer->first, &request, diag);
    if (scores != NULL) {
        double mean = summarize_corpora(scores, ROW_FIRST, ROW_INCUMBENT, AGGREGATION_GEOMEAN);
        *ratio = isnan(mean) ? WORST_RATIO : mean;
    }
    arena_free(&arena);
    return scores != NULL;
}

static bool try_peer(const Member *peer, const Config *origin, Candidate candidate,
                     WorstTarget *worst, Diag *diag)
{
    /* One that could not even be opened may well have had the same letters. */
    if (peer->run != NULL && !fit_to(peer->run, origin, &candidate))
        return true;
    if (peer->run == NULL || !member_is_active(peer)) {
        worst->failed_config = peer->name;
        return true;
    }
    double ratio = 0;
    if (peer->run->first->sets[METHODS_HELD_OUT].count > 0 &&
        !ratio_on(peer->run, &candidate, &ratio, diag))
        return false;
    if (ratio > worst->ratio) {
        worst->config = peer->name;
        worst->ratio = ratio;
    }
    return true;
}

bool exchange_find_worst(const Run *run, const Candidate *candidate, WorstTarget *worst, Diag *diag)
{
    const Run *own = run->parent != NULL ? run->parent : run;
    for (size_t i = 0; run->night != NULL && i < run->night->members.count; i++) {
        const Member *peer = &run->night->members.items[i];
        if (peer->run != own && !try_peer(peer, run->config, *candidate, worst, diag))
            return false;
    }
    return true;
}
