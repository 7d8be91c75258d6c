/* analyse.c: what a report says of a winner beyond its verdict. */
#include "lsra/options.h"
#include "lsra/orderings.h"
#include "tune/passes.h"

enum {
    ELITE_SIZE = 32,
};

/* An incumbent that wins may have letters that the config does not name. */
static const char *letter_name(const Config *config, uint8_t letter)
{
    const char *name = config->alphabet.names[letter];
    return name != NULL ? name : heuristic_name(letter);
}

static const char *describe_move(Arena *arena, const Config *config, const AblationStep *step)
{
    if (step->letter < 0) {
        Option option = (Option)step->option;
        return arena_format(arena, "turn %s %s", option_name(option),
                            option_is_on(&step->result, option) ? "on" : "off");
    }
    const char *name = "";
    if (config->first.orders_heuristics)
        name = arena_format(arena, " (%s)", letter_name(config, (uint8_t)step->letter));
    return arena_format(arena, "move %c%s from place %zu to %zu", 'A' + step->letter, name,
                        step->from + 1, step->to + 1);
}

bool analyse_moves(Arena *arena, Run *run, const Candidate *winner, RunResults *results, Diag *diag)
{
    FitnessOracle oracle = cache_objective_oracle(run->cache);
    /* Letters after Q start where they cannot act, with the winner's weights. */
    Candidate origin = *winner;
    origin.ordering = ordering_default(winner->ordering.length);
    origin.toggles = 0;
    Ablation steps = {0};
    if (!ablation_trace(arena, &oracle, &origin, winner, &steps, diag))
        return false;
    for (size_t i = 0; i < steps.count; i++) {
        const AblationStep *step = &steps.items[i];
        EvaluationRow row;
        if (!cache_rate(run->cache, &step->result, 1, false, &row, diag))
            return false;
        ARRAY_PUSH(arena, &results->ablation,
                   (AblationRow){run->row.id, i, describe_move(arena, run->config, step),
                                 step->result, row.fitness, row.train});
    }
    return true;
}

/* The config's own search, a fifth as long, confined to what does not assert. */
static bool search_portable(Run *run, const Candidates *seeds, Candidate *portable, Diag *diag)
{
    SideSearch side = {
        .problem =
            {
                .letter_count = HEURISTIC_COUNT,
                .canonical = run->first->canonical,
                .seeds = seeds->items,
                .seed_count = seeds->count,
            },
        .settings = run->config->search,
        .oracle = cache_fitness_oracle(run->cache),
        .racer = run,
        .simplifies = run->config->analysis.ablation,
        .progress = run->progress,
        .label = "for an unpatched JIT",
    };
    if (run->config->first.letter_count > HEURISTIC_COUNT)
        side.settings.constraints = (Constraints){0}; /* they are about other letters */
    side.settings.budget = run->row.evaluations / 5 + seeds->count;
    return !constrain_for_unpatched_jit(&side.settings.constraints) ||
           search_aside(&side, portable, diag);
}

Candidate ryujit_letters_of(const Candidate *candidate)
{
    Candidate kept = {0};
    for (size_t i = 0; i < candidate->ordering.length; i++) {
        if (candidate->ordering.step[i] < HEURISTIC_COUNT)
            kept.ordering.step[kept.ordering.length++] = candidate->ordering.step[i];
    }
    return kept;
}

bool analyse_portable(Arena *arena, Run *run, const Candidate *winner, Candidate *portable,
                      Diag *diag)
{
    *portable = (Candidate){0};
    Candidates seeds;
    if (!choose_elite(arena, run, ELITE_SIZE, &seeds, diag))
        return false;
    ARRAY_PUSH(arena, &seeds, *winner);
    ARRAY_PUSH(arena, &seeds, run->config->incumbent);
    ARRAY_PUSH(arena, &seeds, config_baseline(run->config));
    for (size_t i = 0; i < seeds.count; i++)
        seeds.items[i] = ryujit_letters_of(&seeds.items[i]);
    return search_portable(run, &seeds, portable, diag);
}
