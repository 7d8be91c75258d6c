/* shared.c: the one ordering that serves all of a night's configs best. */
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "tune/passes.h"

enum {
    BUDGET_DIVISOR = 10,
};

/* The configs that share an ordering, and how their ratios become one number. */
typedef struct {
    ARRAY(Run *) runs;
    bool by_worst;
} Panel;

static double fold(const Panel *panel, double so_far, double ratio)
{
    if (panel->by_worst)
        return isnan(so_far) || isnan(ratio) ? (double)NAN : fmax(so_far, ratio);
    return so_far * pow(ratio, 1 / (double)panel->runs.count);
}

static double nothing_folded(const Panel *panel)
{
    return panel->by_worst ? 0 : 1;
}

static bool measure_on_all(void *context, const Candidate *candidates, size_t count,
                           double *fitness, Diag *diag)
{
    const Panel *panel = context;
    for (size_t i = 0; i < count; i++)
        fitness[i] = nothing_folded(panel);
    EvaluationRow *rows = MEMORY_NEW(EvaluationRow, count);
    bool scored = true;
    for (size_t i = 0; scored && i < panel->runs.count; i++) {
        scored = cache_rate(panel->runs.items[i]->cache, candidates, count, false, rows, diag);
        for (size_t j = 0; j < count; j++)
            fitness[j] = fold(panel, fitness[j], rows[j].fitness);
    }
    free(rows);
    return scored;
}

/* Adds one config's ratios to the pick. The checker sees the candidate on both parts. */
static bool rate_on(const Panel *panel, Arena *arena, Run *run, SharedPickRow *pick, Diag *diag)
{
    EvaluationRow train;
    StageRequest request = {&pick->candidate, 1, METHODS_HELD_OUT, .check = true};
    const Scores *held_out = stage_score(arena, run->first, &request, diag);
    if (held_out == NULL || !cache_verify(run->cache, &pick->candidate, &train, diag))
        return false;
    pick->train = fold(panel, pick->train, train.train);
    pick->holdout = fold(panel, pick->holdout,
                         summarize_corpora(held_out, ROW_FIRST, ROW_DEFAULT, AGGREGATION_GEOMEAN));
    return true;
}

static bool is_cheap(const Night *night, const Panel *panel)
{
    for (size_t i = 0; i < panel->runs.count; i++) {
        if (panel->runs.items[i]->first->is_dear)
            return false;
    }
    return clock_seconds() < night->deadline;
}

/* Searches on from the seeds if that is cheap, and otherwise only picks among them. An option is
 * used only as far as every config allows it. */
static bool search_jointly(const Night *night, Panel *panel, const Candidates *seeds,
                           Candidate *best, Diag *diag)
{
    const Run *first = panel->runs.items[0];
    SideSearch side = {
        .problem =
            {
                .letter_count = HEURISTIC_COUNT,
                .toggles = UINT8_MAX,
                .free_toggles = UINT8_MAX,
                .seeds = seeds->items,
                .seed_count = seeds->count,
            },
        .settings = search_settings_default(),
        .oracle = {measure_on_all, panel},
        .progress = night->progress,
        .label = panel->by_worst ? "one for all, by the worst" : "one for all, by the mean",
    };
    for (size_t i = 0; i < panel->runs.count; i++) {
        const Config *config = panel->runs.items[i]->config;
        side.problem.toggles &= config->toggles;
        side.problem.free_toggles &= config->free_toggles;
        if (!config_constrain(config, &side.settings.constraints, diag))
            return false;
    }
    side.settings.seed = first->row.seed;
    side.settings.budget = seeds->count;
    if (is_cheap(night, panel)) {
        side.problem.canonical = first->first->canonical;
        side.settings.budget += first->row.evaluations / BUDGET_DIVISOR;
        side.simplifies = true;
    }
    return search_aside(&side, best, diag);
}

static bool pick_by(Night *night, Panel *panel, Candidates *seeds, Diag *diag)
{
    SharedPickRow pick = {
        .night = night->row.id,
        .criterion = panel->by_worst ? "worst" : "mean",
        .train = nothing_folded(panel),
        .holdout = nothing_folded(panel),
    };
    if (!search_jointly(night, panel, seeds, &pick.candidate, diag))
        return false;
    if (pick.candidate.ordering.length == 0)
        return true;

    Arena arena = {0};
    bool rated = true;
    for (size_t i = 0; rated && i < panel->runs.count; i++)
        rated = rate_on(panel, &arena, panel->runs.items[i], &pick, diag);
    arena_free(&arena);
    if (rated) {
        ARRAY_PUSH(&night->arena, &night->results.shared_picks, pick);
        ARRAY_PUSH(&night->arena, seeds, pick.candidate);
    }
    return rated;
}

static bool add_last_nights_picks(Night *night, Candidates *seeds, Diag *diag)
{
    NightResults last;
    if (!db_read_night_results(night->db, &night->arena, night->row.id - 1, &last, diag))
        return false;
    for (size_t i = 0; i < last.shared_picks.count; i++)
        ARRAY_PUSH(&night->arena, seeds, last.shared_picks.items[i].candidate);
    return true;
}

bool shared_find(Night *night, Diag *diag)
{
    Panel panel = {0};
    Candidates seeds = {0};
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *member = &night->members.items[i];
        if (member_is_active(member) && member->config->first.letter_count == HEURISTIC_COUNT &&
            member->winner.candidate.ordering.length == HEURISTIC_COUNT) {
            ARRAY_PUSH(&night->arena, &panel.runs, member->run);
            ARRAY_PUSH(&night->arena, &seeds, member->winner.candidate);
        }
    }
    if (panel.runs.count < 2)
        return true;
    ARRAY_PUSH(&night->arena, &seeds, (Candidate){.ordering = ordering_default(HEURISTIC_COUNT)});
    if (!add_last_nights_picks(night, &seeds, diag) || !pick_by(night, &panel, &seeds, diag))
        return false;
    panel.by_worst = true;
    return pick_by(night, &panel, &seeds, diag);
}
