/* experiment.c: scores orderings on both sides of the line between winning and losing.
 *
 * A converged search is a biased sample: its winners share much that does not matter. So winners
 * are perturbed, and those that still win are perturbed again, until what they share is what they
 * need. Those that lose are the near misses. A rule fitted to these alone may still match far-off
 * losers, so its matches are drawn uniformly, and those that lose are fitted too. */
#include <math.h>
#include <sys/param.h>

#include "base/statistics.h"
#include "ga/ledger.h"
#include "ga/operators.h"
#include "tune/explain/evidence.h"

enum {
    LEAST_FITTED = 1000,
    MOST_FITTED = 3000,
    LEAST_FRESH = 1000,
    DEAR_SAMPLES = 100,
    LEAST_THRIFTY_SAMPLES = 200,
    SAMPLES_PER_DRAW = 10, /* to test the rule's matches */

    PERTURBING_ROUNDS = 20,
    DRAWING_ROUNDS = 4,
    DRAWING_ROUND_SIZE = 3, /* as a multiple of a perturbing round's */
    SMALLEST_ROUND = 2,
    RANDOM_ONE_IN = 10,
    ATTEMPTS = 20, /* for each ordering wanted */
    NEAR_MISS_MOVES = 2,
    RARE_ONE_IN = 10,

    REJECTIONS = 1000, /* of random orderings, before a draw walks instead */
    WALK_STEPS = 1000,
};

static const double first_most_moves = 4;
static const double least_most_moves = 1.5;

typedef struct {
    Arena *arena;
    const Experiment *experiment;
    ExplainOptions options;
    Evidence evidence;
    Ledger ledger;
    size_t fitted_count;
    size_t round_size;
    ARRAY(Candidate) winners; /* the latest last */
    ARRAY(bool) is_near;      /* by trial: whether it was made by few moves from a winner */
    double most_moves;        /* in a perturbation */
    size_t parent_count;      /* how many of the latest winners are perturbed */
    size_t near_misses;
} Sampler;

static void offer(Sampler *sampler, Candidate candidate, bool is_near)
{
    if (ledger_offer(&sampler->ledger, candidate))
        ARRAY_PUSH(sampler->ledger.arena, &sampler->is_near, is_near);
}

static void offer_perturbed(Sampler *sampler)
{
    Random *random = &sampler->ledger.random;
    size_t count = sampler->winners.count;
    size_t recent = count < sampler->parent_count ? count : sampler->parent_count;
    Candidate child = sampler->winners.items[count - 1 - random_below(random, recent)];
    size_t moves = 1 + (size_t)(random_fraction(random) * sampler->most_moves);
    for (size_t move = 0; move < moves; move++)
        mutate_insert(&child.ordering, random);
    offer(sampler, child, moves <= NEAR_MISS_MOVES);
}

static void offer_round(Sampler *sampler, size_t size)
{
    Ledger *ledger = &sampler->ledger;
    for (size_t i = 0; i < size * ATTEMPTS && ledger_wants(ledger, size); i++) {
        if (sampler->winners.count == 0 || random_below(&ledger->random, RANDOM_ONE_IN) == 0)
            offer(sampler, space_sample(&ledger->space, &ledger->random), false);
        else
            offer_perturbed(sampler);
    }
}

static bool measure_round(Sampler *sampler, Observations *observations, Diag *diag)
{
    const Experiment *experiment = sampler->experiment;
    Ledger *ledger = &sampler->ledger;
    size_t first = ledger->told;
    size_t count = ledger_pending(ledger);
    if (count == 0)
        return true;
    progress_step(sampler->options.inference.progress, "explaining", first, ledger->budget, NULL);

    Candidate *candidates = ARENA_NEW(ledger->arena, Candidate, count);
    double *fitness = ARENA_NEW(ledger->arena, double, count);
    for (size_t i = 0; i < count; i++)
        candidates[i] = ledger->trials.items[first + i].asked;
    if (!experiment->oracle.measure(experiment->oracle.context, candidates, count, fitness, diag))
        return false;
    ledger_record(ledger, fitness);

    /* Canonical forms put idle letters in one order, which a rule would mistake for a cause. */
    for (size_t i = first; i < first + count; i++) {
        const Trial *trial = &ledger->trials.items[i];
        char *word = arena_string(ledger->arena, ordering_text(&trial->genome.ordering).letters);
        ARRAY_PUSH(ledger->arena, observations, (Observation){word, trial->fitness});
    }
    return true;
}

/* Takes the winners from trial `first` on as parents, and returns their share of those trials. */
static double learn(Sampler *sampler, size_t first)
{
    const Ledger *ledger = &sampler->ledger;
    size_t winners_before = sampler->winners.count;
    for (size_t i = first; i < ledger->told; i++) {
        if (ledger->trials.items[i].fitness <= sampler->evidence.winner_threshold)
            ARRAY_PUSH(ledger->arena, &sampler->winners, ledger->trials.items[i].genome);
        else
            sampler->near_misses += sampler->is_near.items[i];
    }
    return (double)(sampler->winners.count - winners_before) /
           fmax((double)(ledger->told - first), 1);
}

/* The best, and others from the whole range of the search's winners. */
static void offer_known_winners(Sampler *sampler)
{
    const Experiment *experiment = sampler->experiment;
    size_t count = 0;
    while (count < experiment->problem.seed_count &&
           experiment->seed_fitness[count] <= sampler->evidence.winner_threshold)
        count++;
    for (size_t i = 0; i < count; i += count / sampler->round_size + 1)
        offer(sampler, experiment->problem.seeds[i], false);
}

/* Goes on until `count` orderings are fitted, or no new one can be found. */
static bool perturb_winners(Sampler *sampler, size_t count, Diag *diag)
{
    Ledger *ledger = &sampler->ledger;
    const Observations *fitted = &sampler->evidence.fitted;
    while (fitted->count < count) {
        size_t first = ledger->told;
        if (ledger_pending(ledger) == 0)
            offer_round(sampler, MIN(sampler->round_size, count - fitted->count));
        if (ledger_pending(ledger) == 0)
            break;
        if (!measure_round(sampler, &sampler->evidence.fitted, diag))
            return false;
        /* A sample teaches most when half of it wins. */
        double moves = sampler->most_moves * (0.5 + learn(sampler, first));
        sampler->most_moves =
            fmin(fmax(moves, least_most_moves), (double)ledger->space.problem.letter_count);
    }
    return true;
}

static bool is_match(const Sampler *sampler, const OrderRule *rule, const Ordering *ordering)
{
    return order_rule_matches(rule, ordering_text(ordering).letters) &&
           constraint_filter_allows(sampler->ledger.space.filter, ordering);
}

/* A rule matches some of the orderings that it was fitted to. */
static Candidate first_match(const Sampler *sampler, const OrderRule *rule)
{
    const Trial *trial = sampler->ledger.trials.items;
    while (!is_match(sampler, rule, &trial->genome.ordering))
        trial++;
    return trial->genome;
}

/* Replaces one allowed match by another, each being as likely. Where they are too rare to come
 * upon, it walks by moves that are as likely as their reverses, which keeps the draws uniform. */
static void draw_match(Sampler *sampler, const OrderRule *rule, Ordering *match)
{
    Random *random = &sampler->ledger.random;
    for (size_t i = 0; i < REJECTIONS; i++) {
        Ordering drawn = ordering_random(match->length, random);
        if (is_match(sampler, rule, &drawn)) {
            *match = drawn;
            return;
        }
    }
    for (size_t i = 0; i < WALK_STEPS; i++) {
        Ordering moved = *match;
        size_t from = random_below(random, match->length);
        ordering_move(&moved, from, random_below(random, match->length));
        if (is_match(sampler, rule, &moved))
            *match = moved;
    }
}

static bool add_counterexamples(Sampler *sampler, Diag *diag)
{
    Ledger *ledger = &sampler->ledger;
    Examples examples = evidence_examples(sampler->arena, &sampler->evidence);
    if (examples.positives.count == 0 || examples.negatives.count == 0)
        return true;
    const RuleOptions *asked = &sampler->options.inference;
    RuleOptions options = {
        .backend = asked->backend, .jobs = asked->jobs, .is_quick = true, .is_draft = true};
    RuleFrontier frontier;
    if (!infer_rules(sampler->arena, &examples, sampler->evidence.baseline, &options, &frontier,
                     diag))
        return false;
    if (frontier.chosen == NULL)
        return true;

    size_t size = MIN(DRAWING_ROUND_SIZE * sampler->round_size,
                      sampler->fitted_count - sampler->evidence.fitted.count);
    Candidate match = first_match(sampler, frontier.chosen->rule);
    for (size_t i = 0; i < 2 * size && ledger_wants(ledger, size); i++) {
        draw_match(sampler, frontier.chosen->rule, &match.ordering);
        offer(sampler, match, false);
    }
    Observations drawn = {0};
    if (!measure_round(sampler, &drawn, diag))
        return false;
    /* A match that wins teaches little, and is made up for, unless that is dear. */
    for (size_t i = 0; i < drawn.count; i++) {
        if (drawn.items[i].fitness > sampler->evidence.winner_threshold ||
            sampler->experiment->is_dear)
            ARRAY_PUSH(sampler->arena, &sampler->evidence.fitted, drawn.items[i]);
        else
            ledger->budget++;
    }
    return true;
}

static bool sample(Sampler *sampler, Diag *diag)
{
    Ledger *ledger = &sampler->ledger;
    /* The latest winners have wandered furthest from the search's own. */
    sampler->parent_count = 2 * sampler->round_size;
    offer_known_winners(sampler);
    size_t perturbed = MIN(PERTURBING_ROUNDS * sampler->round_size, sampler->fitted_count);
    if (!perturb_winners(sampler, perturbed, diag))
        return false;
    for (size_t round = 0; round < DRAWING_ROUNDS; round++) {
        if (!add_counterexamples(sampler, diag))
            return false;
    }
    if (!perturb_winners(sampler, sampler->fitted_count, diag))
        return false;

    /* With the parents and the moves now fixed, the fresh orderings are independent draws. */
    sampler->parent_count = SIZE_MAX;
    size_t size = ledger->budget - ledger->told;
    offer_round(sampler, size);
    if (!measure_round(sampler, &sampler->evidence.fresh, diag))
        return false;
    progress_step(sampler->options.inference.progress, "explaining", ledger->budget, ledger->budget,
                  NULL);
    return true;
}

/* Repeats are kept, since leaving them out would favour the rarer kinds of match. */
static bool try_matches(Sampler *sampler, const OrderRule *rule, ExplanationRow *head, Diag *diag)
{
    const FitnessOracle *oracle = &sampler->experiment->oracle;
    size_t count = (head->winners + head->losers + head->fresh) / SAMPLES_PER_DRAW;
    Candidate *matches = ARENA_NEW(sampler->arena, Candidate, count);
    double *fitness = ARENA_NEW(sampler->arena, double, count);
    Candidate match = first_match(sampler, rule);
    for (size_t i = 0; i < count; i++) {
        draw_match(sampler, rule, &match.ordering);
        matches[i] = match;
    }
    if (count == 0 || !oracle->measure(oracle->context, matches, count, fitness, diag))
        return count == 0;

    size_t winners = 0;
    for (size_t i = 0; i < count; i++) {
        winners += fitness[i] <= head->threshold;
        fitness[i] = isnan(fitness[i]) ? HUGE_VAL : fitness[i];
    }
    sort_ascending(fitness, count);
    head->drawn = count;
    head->drawn_winners = (double)winners / (double)count;
    head->drawn_median = (fitness[(count - 1) / 2] + fitness[count / 2]) / 2;
    head->drawn_worst = fitness[count - 1];
    return true;
}

/* Rules for losers say what to avoid: being worse than the baseline, unless that is rare. */
static double choose_loser_threshold(const Evidence *evidence, double baseline)
{
    size_t worse = 0;
    for (size_t i = 0; i < evidence->fitted.count; i++)
        worse += evidence->fitted.items[i].fitness > baseline;
    return worse * RARE_ONE_IN >= evidence->fitted.count ? baseline : evidence->winner_threshold;
}

/* As a share of the baseline's fitness. */
static double best_gain(const Experiment *experiment)
{
    double baseline = experiment->baseline_fitness;
    return (baseline - experiment->seed_fitness[0]) / fabs(baseline);
}

/* The precedences that no two others imply, or NULL. */
static const OrderRule *precedences_rule(Arena *arena, const Constraints *constraints)
{
    const OrderRule *rule = NULL;
    for (size_t letter = 0; letter < ORDERING_MAX_LENGTH; letter++) {
        uint32_t direct = constraints->earlier[letter];
        for (uint32_t rest = direct; rest != 0; rest &= rest - 1)
            direct &= ~constraints->earlier[__builtin_ctz(rest)];
        for (; direct != 0; direct &= direct - 1) {
            OrderRule race = {.firsts = direct & (0 - direct), .seconds = 1U << letter};
            OrderRule both = {.kind = ORDER_AND, .left = rule};
            both.right = arena_copy(arena, &race, 1, sizeof race);
            rule = rule == NULL ? both.right : arena_copy(arena, &both, 1, sizeof both);
        }
    }
    return rule != NULL ? order_rule_merged(arena, rule) : NULL;
}

static const char *summary_text(const Sampler *sampler, const Explanation *explanation)
{
    const ExplanationRow *head = &explanation->head;
    Arena *arena = sampler->arena;
    const char *winners = arena_format(arena,
                                       "Winners beat the incumbent's ordering by at least %.3g%% "
                                       "on the training methods (the best by %.3g%%).",
                                       100 * head->margin, 100 * best_gain(sampler->experiment));
    if (explanation->rules.count == 0) {
        return arena_format(arena,
                            "%s %s of the orderings sampled wins, so no rule sets winners apart.",
                            winners, head->winners == 0 ? "None" : "Each");
    }
    return arena_format(
        arena,
        "%s The rules were fitted to %zu winners and %zu losers, %zu of those within two moves of "
        "a winner, and tested on %zu fresh orderings.%s%s",
        winners, head->winners, head->losers, head->near_misses, head->fresh,
        rules_caveat(explanation),
        sampler->experiment->constraints->pattern != NULL
            ? " All match the search's pattern, and the rules say nothing of others."
            : "");
}

static void divide_samples(Sampler *sampler)
{
    const Experiment *experiment = sampler->experiment;
    size_t samples = sampler->options.samples;
    if (samples == 0 && experiment->is_dear)
        samples = DEAR_SAMPLES;
    if (samples == 0 && sampler->options.is_thrifty && experiment->searched < LEAST_FITTED / 2)
        samples = MAX(experiment->searched, LEAST_THRIFTY_SAMPLES);
    if (samples == 0) {
        size_t fitted = MIN(experiment->searched, MOST_FITTED);
        samples = LEAST_FRESH + MAX(fitted, LEAST_FITTED);
    }
    size_t fresh = samples / 4;
    if (samples >= LEAST_FITTED + LEAST_FRESH && fresh < LEAST_FRESH)
        fresh = LEAST_FRESH;
    sampler->ledger.budget = samples;
    sampler->fitted_count = samples - fresh;
    size_t size =
        sampler->fitted_count / (PERTURBING_ROUNDS + DRAWING_ROUNDS * DRAWING_ROUND_SIZE / 2);
    sampler->round_size = MAX(size, SMALLEST_ROUND);
}

static bool explain(Sampler *sampler, Explanation *explanation, Diag *diag)
{
    Evidence *evidence = &sampler->evidence;
    if (!sample(sampler, diag))
        return false;
    evidence->loser_threshold =
        choose_loser_threshold(evidence, sampler->experiment->baseline_fitness);
    explanation->head.near_misses = sampler->near_misses;
    const OrderRule *rule = NULL;
    if (!rules_infer(sampler->arena, evidence, &sampler->options.inference, explanation, &rule,
                     diag))
        return false;
    explanation->head.summary = summary_text(sampler, explanation);
    return rule == NULL || try_matches(sampler, rule, &explanation->head, diag);
}

/* False, with a summary that says so, if no ordering is known to win. */
static bool set_threshold(Arena *arena, const Experiment *experiment, double margin,
                          ExplanationRow *head)
{
    double baseline = experiment->baseline_fitness;
    if (!(experiment->seed_fitness[0] < baseline) || !isfinite(baseline)) {
        head->summary = "No ordering beats the baseline, so there is nothing to explain.";
        return false;
    }
    head->baseline = baseline;
    head->margin = margin > 0 ? margin : best_gain(experiment) / 2;
    head->threshold = baseline - head->margin * fabs(baseline);
    if (experiment->seed_fitness[0] <= head->threshold)
        return true;
    head->summary =
        arena_format(arena, "No ordering beats the baseline by %.3g%%: the best gains %.3g%%.",
                     100 * head->margin, 100 * best_gain(experiment));
    return false;
}

bool explain_by_experiment(Arena *arena, const Experiment *experiment, ExplainOptions options,
                           Explanation *out, Diag *diag)
{
    *out = explanation_start();
    if (!infer_check_backend(options.inference.backend, diag))
        return false;
    if (!set_threshold(arena, experiment, options.margin, &out->head))
        return true;

    OrderingText baseline = ordering_text(&experiment->baseline);
    Sampler sampler = {
        .arena = arena,
        .experiment = experiment,
        .options = options,
        .evidence = {.has_fitness = true,
                     .names = experiment->names,
                     .baseline = baseline.letters,
                     .given = precedences_rule(arena, experiment->constraints),
                     .winner_threshold = out->head.threshold},
        .ledger = {.arena = arena, .random = {~experiment->seed}, .seen = {.arena = arena}},
        .most_moves = first_most_moves,
    };
    divide_samples(&sampler);
    if (!space_open(&sampler.ledger.space, &experiment->problem, experiment->constraints,
                    &sampler.ledger.random, diag))
        return false;
    bool succeeded = explain(&sampler, out, diag);
    space_close(&sampler.ledger.space);
    return succeeded;
}
