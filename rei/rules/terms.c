/* terms.c: adds the term that best fits what the others leave unexplained, and refits them all.
 * The orderings are sorted by that residual, so that those of one limb can share a weight. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rei/rules/search.h"

enum {
    TERM_COST = 6,
    LEAST_LIMBS = 16,
    SWEEPS = 50,
};

typedef struct {
    const char *word;
    double value;
} Residual;

typedef struct {
    Arena *arena;
    const RuleOptions *options;
    const char *const *words;
    size_t count;
    double *residuals;
    bool *matches[MAX_TERMS];
    TermModel *model;
} TermFitter;

/* The sum of the squares of a sample's weights, and how many it has. */
typedef struct {
    double squares;
    double count;
} Variation;

double term_model_value(const TermModel *model, const char *word)
{
    double value = model->constant;
    for (size_t i = 0; i < model->count; i++)
        value += order_rule_matches(model->terms[i].rule, word) ? model->terms[i].effect : 0;
    return value;
}

static int compare_residuals(const void *first, const void *second)
{
    const Residual *left = first;
    const Residual *right = second;
    if (left->value != right->value)
        return left->value < right->value ? -1 : 1;
    return strcmp(left->word, right->word);
}

static RuleSample sample_of(const TermFitter *fitter, Arena *arena, Variation *variation)
{
    size_t count = fitter->count;
    Residual *sorted = ARENA_NEW(arena, Residual, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (Residual){fitter->words[i], fitter->residuals[i]};
    qsort(sorted, count, sizeof *sorted, compare_residuals);
    double largest = fmax(fmax(-sorted[0].value, sorted[count - 1].value), 1e-9);

    size_t size = count / LEAST_LIMBS < LIMB_BITS ? count / LEAST_LIMBS + 1 : LIMB_BITS;
    const char **words = ARENA_NEW(arena, const char *, count);
    ARRAY(WeightedWords) limbs = {0};
    *variation = (Variation){.count = (double)count};
    for (size_t first = 0; first < count; first += size) {
        size_t taken = size < count - first ? size : count - first;
        double sum = 0;
        for (size_t i = first; i < first + taken; i++) {
            words[i] = sorted[i].word;
            sum += sorted[i].value;
        }
        double weight = round(sum / (double)taken / largest * MAX_LIMB_WEIGHT);
        ARRAY_PUSH(arena, &limbs, (WeightedWords){words + first, taken, (int32_t)weight});
        variation->squares += weight * weight * (double)taken;
    }
    return rule_sample(arena, limbs.items, limbs.count, NULL);
}

/* The square of a term's merit is the variation that it explains. */
static double description_bits(const void *context, uint32_t cost, double merit)
{
    const Variation *variation = context;
    double unexplained = fmax(1 - merit * merit / variation->squares, 1e-3);
    return variation->count / 2 * log2(unexplained) + fmax(5, variation->count / 150) * cost;
}

/* Leaves *rule NULL if no term is worth its letters. */
static bool find_term(const TermFitter *fitter, const OrderRule **rule, Diag *diag)
{
    Arena tables = {0};
    Variation variation;
    RuleSample sample = sample_of(fitter, &tables, &variation);
    RuleSearch search = rule_search(fitter->arena, &sample, fitter->options);
    search.is_term = true;
    Beam beam = {
        .most_cost = TERM_COST,
        .patience = TERM_COST,
        .dearest_atom = dearest_atom(fitter->options, &sample),
        .band_size = 8,
        .charge = description_bits,
        .context = &variation,
        .enough_merit = HUGE_VAL,
    };
    bool succeeded = variation.squares == 0 || rules_grow(&search, &beam, diag);
    arena_free(&tables);

    double least_bits = 0;
    *rule = NULL;
    for (uint32_t cost = 2; cost <= TERM_COST; cost++) {
        const BestRule *best = &search.best[cost];
        if (best->rule != NULL && description_bits(&variation, cost, best->merit) < least_bits) {
            least_bits = description_bits(&variation, cost, best->merit);
            *rule = best->rule;
        }
    }
    return succeeded;
}

/* Moves the best share of the residuals into one term and the constant. */
static void adjust(TermFitter *fitter, size_t term)
{
    double sums[2] = {0};
    double counts[2] = {0};
    const bool *matches = fitter->matches[term];
    for (size_t i = 0; i < fitter->count; i++) {
        sums[matches[i]] += fitter->residuals[i];
        counts[matches[i]]++;
    }
    const double means[] = {sums[0] / counts[0], sums[1] / counts[1]};
    for (size_t i = 0; i < fitter->count; i++)
        fitter->residuals[i] -= means[matches[i]];
    fitter->model->constant += means[0];
    fitter->model->terms[term].effect += means[1] - means[0];
}

static void add_term(TermFitter *fitter, const OrderRule *rule)
{
    TermModel *model = fitter->model;
    bool *matches = ARENA_NEW(fitter->arena, bool, fitter->count);
    for (size_t i = 0; i < fitter->count; i++)
        matches[i] = order_rule_matches(rule, fitter->words[i]);
    fitter->matches[model->count] = matches;
    model->terms[model->count++] = (RuleTerm){rule, 0};
    /* Gauss and Seidel's way to least squares. */
    for (size_t step = 0; step < SWEEPS * model->count; step++)
        adjust(fitter, step % model->count);
}

static void put_in_order(Arena *arena, TermModel *model)
{
    for (size_t i = 0; i < model->count; i++) {
        RuleTerm term = model->terms[i];
        if (term.effect < 0) {
            model->constant += term.effect;
            term = (RuleTerm){order_rule_negated(arena, term.rule), -term.effect};
        }
        size_t place = i;
        for (; place > 0 && model->terms[place - 1].effect < term.effect; place--)
            model->terms[place] = model->terms[place - 1];
        model->terms[place] = term;
    }
}

bool infer_terms(Arena *arena, const char *const *words, const double *values, size_t count,
                 const RuleOptions *options, TermModel *model, Diag *diag)
{
    *model = (TermModel){0};
    TermFitter fitter = {arena, options, words, count, ARENA_NEW(arena, double, count), {0}, model};
    for (size_t i = 0; i < count; i++)
        model->constant += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        fitter.residuals[i] = values[i] - model->constant;

    while (count > 0 && model->count < MAX_TERMS) {
        const OrderRule *rule = NULL;
        if (!find_term(&fitter, &rule, diag))
            return false;
        if (rule == NULL)
            break;
        add_term(&fitter, rule);
    }
    put_in_order(arena, model);
    return true;
}
