#include "tests/support/rule_checks.h"

#include <string.h>

#include "base/key_table.h"
#include "base/memory.h"
#include "base/text.h"
#include "rei/cuda/backend.h"
#include "rei/rules/search.h"

enum {
    BRUTE_FORCE_COST = 9,
    BASELINE_BIT = 63,
};

static char *random_word(Arena *arena, size_t letters, Random *random)
{
    Ordering ordering = ordering_random(letters, random);
    return arena_string(arena, ordering_text(&ordering).letters);
}

Examples labelled_orderings(Arena *arena, size_t letters, size_t count, double noise,
                            Random *random)
{
    OrderRule races[3];
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        Ordering picks = ordering_random(letters, random);
        races[i] = (OrderRule){.firsts = 1U << picks.step[0] | (i == 0 ? 1U << picks.step[2] : 0),
                               .seconds = 1U << picks.step[1]};
    }
    OrderRule either = {.kind = ORDER_OR, .left = &races[1], .right = &races[2]};
    OrderRule rule = {.kind = ORDER_AND, .left = &races[0], .right = &either};
    Examples examples = {0};
    for (size_t i = 0; i < count; i++) {
        const char *word = random_word(arena, letters, random);
        bool wins =
            i < 2 ? i == 0 : order_rule_matches(&rule, word) != random_chance(random, noise);
        ExampleList *side = wins ? &examples.positives : &examples.negatives;
        ARRAY_PUSH(arena, side, (Example){.word = word});
    }
    return examples;
}

typedef struct {
    Arena arena;
    Random random;
    WeightedWords limbs[11];
    size_t limb_count;
    RuleSample sample;
    RuleStore store;
} Bench;

static void fill_sample(Bench *bench)
{
    Random *random = &bench->random;
    size_t letters = 4 + random_below(random, 23);
    bench->limb_count = 1 + random_below(random, COUNT_OF(bench->limbs));
    for (size_t limb = 0; limb < bench->limb_count; limb++) {
        size_t count = limb % 2 == 0 ? LIMB_BITS : 1 + random_below(random, LIMB_BITS);
        const char **words = ARENA_NEW(&bench->arena, const char *, count);
        for (size_t i = 0; i < count; i++)
            words[i] = random_word(&bench->arena, letters, random);
        int32_t weight = (int32_t)random_below(random, 2 * MAX_LIMB_WEIGHT + 1) - MAX_LIMB_WEIGHT;
        bench->limbs[limb] = (WeightedWords){words, count, weight};
    }
    bench->sample = rule_sample(&bench->arena, bench->limbs, bench->limb_count, NULL);
}

/* Also writes the row, unless that is NULL. */
static RuleTally plain_tally(Bench *bench, Recipe recipe, uint64_t *row)
{
    const OrderRule *rule = rule_store_rule(&bench->store, recipe, &bench->arena);
    RuleTally tally = 0;
    for (size_t limb = 0; limb < bench->limb_count; limb++) {
        for (size_t bit = 0; bit < bench->limbs[limb].count; bit++) {
            if (!order_rule_matches(rule, bench->limbs[limb].words[bit]))
                continue;
            tally += (RuleTally)bench->limbs[limb].weight * (1 << TALLY_COUNT_BITS) + 1;
            if (row != NULL)
                row[limb] |= (uint64_t)1 << bit;
        }
    }
    return tally;
}

/* Atoms of every kind, and then joins of every kind. */
static bool push_random_rules(Bench *bench, RowNumbers *atoms, RowNumbers *joins)
{
    Recipes all = {0};
    Recipes picked = {0};
    for (uint32_t cost = 3; cost <= 4; cost++)
        atoms_next(&(AtomLister){.sample = &bench->sample, .cost = cost}, 100, &bench->arena, &all);
    for (size_t i = 0; i < 45; i++)
        ARRAY_PUSH(&bench->arena, &picked, all.items[random_below(&bench->random, all.count)]);
    if (!rule_store_push(&bench->store, &picked, &bench->arena, atoms))
        return false;
    picked.count = 0;
    for (size_t i = 1 + random_below(&bench->random, 20); i > 0; i--)
        ARRAY_PUSH(&bench->arena, &picked,
                   (Recipe){i % JOIN_KINDS, (uint32_t)random_below(&bench->random, atoms->count),
                            (uint32_t)random_below(&bench->random, atoms->count)});
    return rule_store_push(&bench->store, &picked, &bench->arena, joins);
}

static bool check_rows(Bench *bench, Diag *diag)
{
    RuleStore *store = &bench->store;
    size_t width = bench->sample.tables.width;
    LanguageRange rows = {1, (uint32_t)store->rows.count};
    uint64_t *found = ARENA_NEW(&bench->arena, uint64_t, rows.end *width);
    if (!store->backend->read_rows(store->backend, rows, found + width, diag))
        return false;
    for (size_t row = rows.begin; row < rows.end; row++) {
        uint64_t *expected = ARENA_NEW(&bench->arena, uint64_t, width);
        RuleHit made = store->rows.items[row];
        if (plain_tally(bench, made.recipe, expected) != made.tally ||
            !row_equals(expected, found + row * width, width)) {
            diag_failure(diag, "building row %zu, of kind %d, went wrong", row, made.recipe.kind);
            return false;
        }
    }
    return true;
}

static bool check_hits(Bench *bench, const RowNumbers *lefts, const RowNumbers *rights, Diag *diag)
{
    uint32_t count = bench->sample.tables.count;
    SumWindow *windows = ARENA_NEW(&bench->arena, SumWindow, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        windows[i] = i % 3 == 0 ? (SumWindow){-9000, 9000} : (SumWindow){INT32_MIN, INT32_MAX};
    RuleJoin join = {.lefts = lefts->items,
                     .rights = rights->items,
                     .left_count = (uint32_t)lefts->count,
                     .right_count = (uint32_t)rights->count,
                     .windows = windows};
    RuleHits hits;
    if (!bench->store.backend->join(bench->store.backend, &join, &bench->arena, &hits, diag))
        return false;

    size_t next = 0;
    bool agrees = true;
    for (size_t i = 0; i < rights->count * lefts->count * JOIN_KINDS && agrees; i++) {
        Recipe recipe = {i % JOIN_KINDS, lefts->items[i / JOIN_KINDS % lefts->count],
                         rights->items[i / JOIN_KINDS / lefts->count]};
        RuleTally tally = plain_tally(bench, recipe, NULL);
        if (!tally_passes(windows, tally))
            continue;
        agrees = next < hits.count && hits.items[next].tally == tally &&
                 memcmp(&hits.items[next].recipe, &recipe, sizeof recipe) == 0;
        next++;
    }
    if (!agrees || next != hits.count)
        diag_failure(diag, "a join's %zu hits go wrong at number %zu", hits.count, next);
    return agrees && next == hits.count;
}

bool check_rule_kernels(Device *device, const RuleKernels *kernels, uint64_t seed, Diag *diag)
{
    Bench bench = {.random = {seed}};
    fill_sample(&bench);
    const RuleTables *tables = &bench.sample.tables;
    bench.store = (RuleStore){.sample = &bench.sample, .diag = diag};
    bench.store.backend =
        device != NULL ? cuda_rules_open(tables, device, diag) : cpu_rules_open(tables, kernels, 2);
    RowNumbers atoms = {0};
    RowNumbers joins = {0};
    bool passed = bench.store.backend != NULL && push_random_rules(&bench, &atoms, &joins) &&
                  check_rows(&bench, diag) && check_hits(&bench, &joins, &atoms, diag);
    if (bench.store.backend != NULL)
        rule_store_close(&bench.store);
    arena_free(&bench.arena);
    return passed;
}

/* Shares nothing with rei/. A language has a bit for each word, and one for the baseline. */
typedef struct {
    Arena *arena;
    const char *words[BASELINE_BIT + 1];
    uint64_t all;
    uint64_t winners;
    KeyTable seen;
    ARRAY(uint64_t) levels[BRUTE_FORCE_COST + 1];
    size_t least_errors[BRUTE_FORCE_COST + 1];
} BruteForce;

static void try_language(BruteForce *brute, size_t cost, uint64_t language)
{
    uint64_t matched = language & brute->all;
    size_t errors = (size_t)__builtin_popcountll(matched ^ brute->winners);
    if (matched == language && matched != 0 && matched != brute->all &&
        errors < brute->least_errors[cost])
        brute->least_errors[cost] = errors;
    size_t known = brute->seen.keys.count;
    if (cost + 2 <= BRUTE_FORCE_COST &&
        key_table_add(&brute->seen, &language, sizeof language) == known)
        ARRAY_PUSH(brute->arena, &brute->levels[cost], language);
}

/* Tries an infix, a race or a place, and its opposite. */
static void try_clause(BruteForce *brute, size_t cost, const char *firsts, const char *seconds,
                       const char *infix, size_t places)
{
    uint64_t languages[2] = {0};
    for (size_t i = 0; i <= BASELINE_BIT; i++) {
        const char *word = brute->words[i];
        if (word == NULL)
            continue;
        bool holds = infix != NULL
                         ? strstr(word, infix) != NULL
                         : strcspn(word, firsts) < (seconds ? strcspn(word, seconds) : places);
        languages[holds] |= (uint64_t)1 << i;
    }
    try_language(brute, cost, languages[0]);
    try_language(brute, cost, languages[1]);
}

static void try_atoms(BruteForce *brute, size_t cost, size_t letters)
{
    size_t choices = 1;
    for (size_t i = 0; i < letters; i++)
        choices *= 3;
    for (size_t choice = 0; choice < choices; choice++) {
        char sides[3][ORDERING_MAX_LENGTH + 1] = {0};
        for (size_t letter = 0, rest = choice; letter < letters; letter++, rest /= 3)
            sides[rest % 3][strlen(sides[rest % 3])] = (char)('A' + letter);
        if (sides[0][0] != '\0' && sides[1][0] != '\0' && letters - strlen(sides[2]) == cost)
            try_clause(brute, cost, sides[0], sides[1], NULL, 0);
    }
    for (size_t i = 0; i < letters * letters && cost == 3; i++) {
        char first = (char)('A' + i / letters);
        try_clause(brute, cost, NULL, NULL, (char[]){first, (char)('A' + i % letters), '\0'}, 0);
        try_clause(brute, cost, (char[]){first, '\0'}, NULL, NULL, i % letters);
    }
}

static void enumerate(BruteForce *brute, size_t letters, size_t most_cost)
{
    brute->least_errors[1] = SIZE_MAX;
    for (size_t cost = 2; cost <= most_cost; cost++) {
        brute->least_errors[cost] = brute->least_errors[cost - 1];
        try_atoms(brute, cost, letters);
        for (size_t part = 2; 2 * part <= cost; part++) {
            for (size_t i = 0; i < brute->levels[part].count; i++) {
                for (size_t j = 0; j < brute->levels[cost - part].count; j++) {
                    uint64_t left = brute->levels[part].items[i];
                    try_language(brute, cost, left & brute->levels[cost - part].items[j]);
                    try_language(brute, cost, left | brute->levels[cost - part].items[j]);
                }
            }
        }
    }
}

static size_t count_errors(const OrderRule *rule, const Examples *examples)
{
    size_t errors = 0;
    for (size_t i = 0; i < examples->positives.count; i++)
        errors += !order_rule_matches(rule, examples->positives.items[i].word);
    for (size_t i = 0; i < examples->negatives.count; i++)
        errors += order_rule_matches(rule, examples->negatives.items[i].word);
    return errors;
}

/* The proof runs alone, since the quick search would leave it little to find. */
static bool check_proof(BruteForce *brute, const Examples *examples, InferBackend backend,
                        uint32_t most_cost, Diag *diag)
{
    size_t winners = examples->positives.count;
    const char *baseline = brute->words[BASELINE_BIT];
    const WeightedWords limbs[] = {{brute->words, winners, 1},
                                   {brute->words + winners, examples->negatives.count, -1}};
    RuleSample sample = rule_sample(brute->arena, limbs, 2, baseline);
    RuleSearch search = rule_search(brute->arena, &sample, &(RuleOptions){.backend = backend});
    uint32_t exact_up_to = 0;
    ProofLimits limits = {.most_cost = most_cost, .work = 1e15, .gpu_work = 1e15};
    if (!rules_prove(&search, &limits, &exact_up_to, diag))
        return false;

    size_t errors = SIZE_MAX;
    for (size_t cost = 2; cost <= most_cost; cost++) {
        const OrderRule *rule = search.best[cost].rule;
        errors = rule != NULL ? count_errors(rule, examples) : errors;
        bool is_valid = rule == NULL || (order_rule_cost(rule) == cost &&
                                         (baseline == NULL || !order_rule_matches(rule, baseline)));
        if (!is_valid || cost > exact_up_to || errors != brute->least_errors[cost]) {
            diag_failure(diag, "at cost %zu the proof has %zu errors, and brute force %zu", cost,
                         errors, brute->least_errors[cost]);
            return false;
        }
    }
    return true;
}

bool check_rules_against_brute_force(InferBackend backend, uint64_t seed, Diag *diag)
{
    static const struct {
        size_t letters;
        uint32_t most_cost;
    } sizes[] = {{3, 9}, {4, 8}, {5, 7}, {6, 6}, {4, 9}, {7, 6}, {5, 6}};
    Arena arena = {0};
    Random random = {seed};
    size_t letters = sizes[seed % COUNT_OF(sizes)].letters;
    uint32_t most_cost = sizes[seed % COUNT_OF(sizes)].most_cost;
    size_t count = 20 + random_below(&random, BASELINE_BIT - 20);
    Examples examples =
        labelled_orderings(&arena, letters, count, 0.1 * (double)(seed % 5), &random);

    size_t winners = examples.positives.count;
    BruteForce brute = {.arena = &arena,
                        .all = ((uint64_t)1 << count) - 1,
                        .winners = ((uint64_t)1 << winners) - 1,
                        .seen = {.arena = &arena}};
    for (size_t i = 0; i < count; i++)
        brute.words[i] = i < winners ? examples.positives.items[i].word
                                     : examples.negatives.items[i - winners].word;
    brute.words[BASELINE_BIT] = seed % 2 == 0 ? random_word(&arena, letters, &random) : NULL;
    enumerate(&brute, letters, most_cost);
    bool passed = check_proof(&brute, &examples, backend, most_cost, diag);
    arena_free(&arena);
    return passed;
}

/* All that was found, as one text; NULL on failure. */
static const char *findings(Arena *arena, const RuleOptions *options, const Examples *examples,
                            Diag *diag)
{
    size_t count = examples->positives.count + examples->negatives.count;
    const char **words = ARENA_NEW(arena, const char *, count);
    double *values = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        bool wins = i < examples->positives.count;
        words[i] = wins ? examples->positives.items[i].word
                        : examples->negatives.items[i - examples->positives.count].word;
        values[i] = (double)strcspn(words[i], "A") - 5 * wins;
    }
    RuleFrontier frontier;
    TermModel model;
    if (!infer_rules(arena, examples, words[count - 1], options, &frontier, diag) ||
        !infer_terms(arena, words, values, count, options, &model, diag))
        return NULL;
    const char *text = arena_format(arena, "exact to %zu:", frontier.exact_up_to);
    for (size_t i = 0; i < frontier.rules.count; i++)
        text = arena_format(arena, "%s %s", text,
                            order_rule_regex(arena, frontier.rules.items[i].rule));
    for (size_t i = 0; i < model.count; i++)
        text = arena_format(arena, "%s + %s", text, order_rule_regex(arena, model.terms[i].rule));
    return text;
}

bool check_same_rules(const RuleOptions *options, const Examples *examples, Diag *diag)
{
    Arena arena = {0};
    RuleOptions plain = *options;
    plain.backend = INFER_CPU;
    plain.jobs = 1;
    const char *expected = findings(&arena, &plain, examples, diag);
    const char *found = expected != NULL ? findings(&arena, options, examples, diag) : NULL;
    bool passed = found != NULL && text_equals(found, expected);
    if (found != NULL && !passed)
        diag_failure(diag, "found %.900s\nbut the CPU %.900s", found, expected);
    arena_free(&arena);
    return passed;
}
