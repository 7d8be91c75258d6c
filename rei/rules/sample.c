#include "rei/rules/sample.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "rei/rules/rule.h"

static OrderingText alphabet_of(const char *word)
{
    OrderingText alphabet = {0};
    size_t count = 0;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        if (strchr(word, letter) != NULL)
            alphabet.letters[count++] = (char)letter;
    }
    return alphabet;
}

static Ordering number_letters(const OrderingText *alphabet, const char *word)
{
    Ordering ordering = {0};
    for (; *word != '\0'; word++)
        ordering.step[ordering.length++] =
            (uint8_t)(strchr(alphabet->letters, *word) - alphabet->letters);
    return ordering;
}

static void fill_within(Arena *arena, const WeightedWords *limbs, size_t count, RuleSample *sample)
{
    RuleTables *tables = &sample->tables;
    size_t letters = tables->letter_count;
    size_t width = tables->width;
    uint64_t *within = ARENA_NEW(arena, uint64_t, letters *(letters + 1) * width);
    for (size_t limb = 0; limb < count; limb++) {
        for (size_t bit = 0; bit < limbs[limb].count; bit++) {
            Ordering ordering = number_letters(&sample->alphabet, limbs[limb].words[bit]);
            for (size_t place = 0; place < letters; place++) {
                size_t row = ordering.step[place] * (letters + 1) + place + 1;
                within[row * width + limb] |= (uint64_t)1 << bit;
            }
        }
    }
    for (size_t row = 0; row < letters * (letters + 1); row++) {
        for (size_t limb = 0; limb < width && row % (letters + 1) > 0; limb++)
            within[row * width + limb] |= within[(row - 1) * width + limb];
    }
    tables->within = within;
}

static void fill_before(Arena *arena, RuleTables *tables)
{
    uint32_t letters = tables->letter_count;
    uint64_t *before = ARENA_NEW(arena, uint64_t, (size_t)letters *letters * tables->width);
    tables->before = before;
    for (uint32_t pair = 0; pair < letters * letters; pair++, before += tables->width) {
        for (uint32_t places = 1; places < letters; places++) {
            const uint64_t *first = within_row(tables, pair / letters, places);
            const uint64_t *second = within_row(tables, pair % letters, places);
            for (size_t limb = 0; limb < tables->width; limb++)
                before[limb] |= first[limb] & ~second[limb];
        }
    }
}

RuleSample rule_sample(Arena *arena, const WeightedWords *limbs, size_t count, const char *baseline)
{
    assert(count > 0);
    const char *reference = baseline != NULL ? baseline : limbs[0].words[0];
    RuleSample sample = {.alphabet = alphabet_of(reference), .has_baseline = baseline != NULL};
    sample.reference = number_letters(&sample.alphabet, reference);

    RuleTables *tables = &sample.tables;
    tables->letter_count = sample.reference.length;
    tables->width =
        (uint32_t)(count + RULE_VECTOR_LIMBS - 1) / RULE_VECTOR_LIMBS * RULE_VECTOR_LIMBS;
    RuleTally *limb_tallies = ARENA_NEW(arena, RuleTally, tables->width);
    for (size_t limb = 0; limb < count; limb++) {
        limb_tallies[limb] = (RuleTally)limbs[limb].weight * (1 << TALLY_COUNT_BITS) + 1;
        tables->total += limb_tallies[limb] * (RuleTally)limbs[limb].count;
    }
    tables->limb_tallies = limb_tallies;
    tables->count = tally_count(tables->total);
    fill_within(arena, limbs, count, &sample);
    fill_before(arena, tables);
    return sample;
}

RuleSample labelled_sample(Arena *arena, const Examples *examples, const char *baseline)
{
    const ExampleList *sides[] = {&examples->positives, &examples->negatives};
    ARRAY(WeightedWords) limbs = {0};
    for (size_t side = 0; side < 2; side++) {
        const char **words = ARENA_NEW(arena, const char *, sides[side]->count);
        for (size_t i = 0; i < sides[side]->count; i++) {
            words[i] = sides[side]->items[i].word;
            if (i % LIMB_BITS == 0)
                ARRAY_PUSH(arena, &limbs, (WeightedWords){words + i, 0, side == 0 ? 1 : -1});
            limbs.items[limbs.count - 1].count++;
        }
    }
    return rule_sample(arena, limbs.items, limbs.count, baseline);
}

static void add_place_clauses(const Ordering *reference, Arena *arena, Recipes *atoms)
{
    for (uint32_t place = 0; place < reference->length; place++) {
        uint32_t letter = reference->step[place];
        for (uint32_t places = 1; places < reference->length; places++)
            ARRAY_PUSH(arena, atoms,
                       (Recipe){place < places ? RECIPE_BEYOND : RECIPE_WITHIN, letter, places});
        for (uint32_t other = 0; other < reference->length; other++) {
            RecipeKind kind = other == place + 1 ? RECIPE_APART : RECIPE_ADJACENT;
            if (other != place)
                ARRAY_PUSH(arena, atoms, (Recipe){kind, letter, reference->step[other]});
        }
    }
}

/* The letter that leads in the reference is on the side that must come second. */
static void add_races(const Ordering *reference, uint32_t letters, Arena *arena, Recipes *atoms)
{
    const uint8_t *leader = reference->step;
    while ((letters >> *leader & 1) == 0)
        leader++;
    uint32_t others = letters & ~(1U << *leader);
    for (uint32_t firsts = others; firsts != 0; firsts = (firsts - 1) & others)
        ARRAY_PUSH(arena, atoms, (Recipe){RECIPE_RACE, firsts, letters & ~firsts});
}

/* The next number with as many bits (Gosper). */
static uint32_t next_set(uint32_t set)
{
    uint32_t carried = set + (set & (0 - set));
    return carried | ((set ^ carried) >> 2 >> __builtin_ctz(set));
}

bool atoms_next(AtomLister *lister, size_t wanted, Arena *arena, Recipes *atoms)
{
    const Ordering *reference = &lister->sample->reference;
    size_t count_before = atoms->count;
    bool is_first = lister->letters == 0;
    if (lister->cost > reference->length)
        lister->letters = UINT32_MAX; /* no race has so many */
    while (atoms->count - count_before < wanted && lister->letters >> reference->length == 0) {
        lister->letters =
            lister->letters == 0 ? (1U << lister->cost) - 1 : next_set(lister->letters);
        if (lister->letters >> reference->length == 0)
            add_races(reference, lister->letters, arena, atoms);
    }
    if (is_first && lister->cost == PLACE_CLAUSE_COST)
        add_place_clauses(reference, arena, atoms);
    return atoms->count > count_before;
}

double atoms_count(const RuleSample *sample, uint32_t cost)
{
    double count = ldexp(1, (int)cost - 1);
    for (uint32_t i = 0; i < cost; i++)
        count *= fmax((double)sample->tables.letter_count - i, 0) / (i + 1);
    return count;
}
