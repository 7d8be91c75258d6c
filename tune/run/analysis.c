#include "tune/run/analysis.h"

#include "lsra/options.h"
#include "lsra/orderings.h"
#include "tune/config/portable.h"
#include "tune/run/choose.h"
#include "tune/run/side_search.h"

enum {
    ELITE_SIZE = 32,
};

static const char *describe_move(Arena *arena, const Config *config, const AblationStep *step)
{
    if (step->letter < 0) {
        Option option = (Option)step->option;
        return arena_format(arena, "turn %s %s", option_name(option),
                            option_is_on(&step->result, option) ? "on" : "off");
    }
    const char *name = "";
    if (config->first.evaluator != EVALUATOR_COMMAND)
        name = arena_format(arena, " (%s)", heuristic_name((uint8_t)step->letter));
    return arena_format(arena, "move %c%s from place %zu to %zu", 'A' + step->letter, name,
                        step->from + 1, step->to + 1);
}

bool analyse_moves(Tuner *tuner, Arena *arena, const Candidate *winner, RunResults *results,
                   Diag *diag)
{
    FitnessOracle oracle = scorer_oracle(tuner->scorer);
    Candidate origin = config_baseline(tuner->config);
    Ablation steps = {0};
    if (!ablation_trace(arena, &oracle, &origin, winner, &steps, diag))
        return false;
    for (size_t i = 0; i < steps.count; i++) {
        const AblationStep *step = &steps.items[i];
        EvaluationRow row;
        if (!scorer_score(tuner->scorer, &step->result, 1, false, &row, diag))
            return false;
        ARRAY_PUSH(arena, &results->ablation,
                   (AblationRow){tuner->run.id, i, describe_move(arena, tuner->config, step),
                                 step->result, row.fitness, row.train});
    }
    return true;
}

/* The config's own search, a fifth as long, confined to what does not assert. */
static bool search_portable(Tuner *tuner, const Candidates *seeds, Candidate *portable, Diag *diag)
{
    SideSearch side = {
        .problem =
            {
                .letter_count = HEURISTIC_COUNT,
                .canonical = tuner->first->builtin->canonical,
                .seeds = seeds->items,
                .seed_count = seeds->count,
            },
        .settings = tuner->config->search,
        .oracle = scorer_oracle(tuner->scorer),
        .simplifies = tuner->config->analysis.ablation,
        .progress = tuner->progress,
        .stage = "for an unpatched JIT",
    };
    side.settings.budget = tuner->run.evaluations / 5 + seeds->count;
    return !constrain_for_unpatched_jit(&side.settings.constraints) ||
           side_search_run(&side, portable, diag);
}

bool analyse_portable(Tuner *tuner, Arena *arena, const Candidate *winner, Candidate *portable,
                      Diag *diag)
{
    *portable = (Candidate){0};
    Candidates seeds;
    if (!choose_elite(tuner, arena, ELITE_SIZE, &seeds, diag))
        return false;
    ARRAY_PUSH(arena, &seeds, *winner);
    ARRAY_PUSH(arena, &seeds, tuner->config->incumbent);
    ARRAY_PUSH(arena, &seeds, config_baseline(tuner->config));
    return search_portable(tuner, &seeds, portable, diag);
}
