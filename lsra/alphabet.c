#include "lsra/alphabet.h"

#include <assert.h>
#include <ctype.h>
#include <xxhash.h>

#include "base/memory.h"
#include "base/text.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "lsra/scan/features.h"

enum {
    MAX_NAME_LENGTH = 32,
};

/* Tuned on C and .NET together. A search varies the numbers that are named here. */
static const char builtin_policy[] =
    "RBJOAMNPQCDEFGHIKL,loop-awareness=on,move-instead-of-spill=on,store-placement=on,"
    "cold-share=8.06,move-cost=0.24,move-opening=0.957,move-conflict=3.39,R.covers=1.38,"
    "R.own_preference=-0.684,R.covers_related=1.516,R.caller_callee=0.5,R.is_prev_reg=3.58,"
    "R.opens_saved_register=0.76,R.preload=1.664,R.eviction=0.486,R.eviction_urgency=19,"
    "R.busy=0.64,R.conflicts=1.125,R.hints=4.44,R.copy_partners=7.34,R.join_agreement=179,"
    "R.memory_operand=3.1,R.memory_parameter=0.67";

bool feature_find(const Setting *node, size_t *feature, Diag *diag)
{
    FeatureName spelled[MAX_FEATURES];
    const char *names[MAX_FEATURES];
    for (size_t i = 0; i < feature_count(); i++) {
        spelled[i] = feature_name(i);
        names[i] = spelled[i].text;
    }
    Setting name = {.key = "a feature",
                    .key_position = node->key_position,
                    .position = node->key_position,
                    .text = node->key};
    return settings_choice(&name, names, feature_count(), feature, diag);
}

bool weight_read(const Setting *node, Number *weight, Diag *diag)
{
    double value = 0;
    if (!settings_number(node, -NUMBER_MOST, NUMBER_MOST, &value, diag))
        return false;
    *weight = number_of(value);
    if (*weight == 0 && value != 0) {
        diag_error(diag, node->position, "the weight %g is too small to tell from 0", value);
        diag_help(diag, "scale the heuristic's weights up: only their ratios matter");
        return false;
    }
    return true;
}

/* RyuJIT's heuristics may deserve either sign, but the other features are costs. */
static void free_weight(Alphabet *alphabet, uint8_t letter, size_t feature, Number start)
{
    size_t index = weight_index(letter, feature);
    alphabet->numbers.values[index] = start;
    alphabet->numbers.freedoms[index] = feature < HEURISTIC_COUNT ? NUMBER_SIGNED : NUMBER_POSITIVE;
}

static bool read_cost(const Setting *cost, uint8_t letter, bool may_search, Alphabet *alphabet,
                      Diag *diag)
{
    if (cost == NULL || !settings_expect(cost, SETTING_MAP, diag))
        return false;
    for (size_t i = 0; i < cost->children.count; i++) {
        const Setting *node = &cost->children.items[i];
        size_t feature = 0;
        if (!feature_find(node, &feature, diag))
            return false;
        if (may_search && node->kind == SETTING_SCALAR && strcasecmp(node->text, "search") == 0) {
            free_weight(alphabet, letter, feature, number_of(1));
        } else if (!weight_read(node, &alphabet->numbers.values[weight_index(letter, feature)],
                                diag)) {
            if (may_search && node->kind == SETTING_SCALAR &&
                !text_to_double(node->text, &(double){0}))
                diag_help(diag, "write a number, or search");
            return false;
        }
    }
    return true;
}

static bool read_name(const Setting *node, const char **name, Diag *diag)
{
    if (!settings_text(node, name, diag))
        return false;
    size_t length = 0;
    while (isalnum((unsigned char)(*name)[length]) || (*name)[length] == '_' ||
           (*name)[length] == '-')
        length++;
    if (length > 0 && length <= MAX_NAME_LENGTH && (*name)[length] == '\0')
        return true;
    diag_error(diag, node->position, "a heuristic cannot be named '%s'", *name);
    diag_help(diag, "use up to %d letters, digits, hyphens and underscores", MAX_NAME_LENGTH);
    return false;
}

/* The letters must be the next ones after Q, in any order. */
static bool read_letter(const Setting *node, const Alphabet *alphabet, uint8_t *letter, Diag *diag)
{
    int index = toupper((unsigned char)node->key[0]) - 'A';
    if (strlen(node->key) == 1 && index >= HEURISTIC_COUNT && index < (int)alphabet->letter_count &&
        alphabet->names[index] == NULL) {
        *letter = (uint8_t)index;
        return true;
    }
    size_t unused = HEURISTIC_COUNT;
    while (alphabet->names[unused] != NULL)
        unused++;
    diag_error(diag, node->key_position, "'%s' cannot be the letter of a new heuristic", node->key);
    diag_help(diag, "use %c: new letters follow Q, each once and with no gap", (int)('A' + unused));
    return false;
}

static bool read_heuristic(const Setting *node, bool may_search, Alphabet *alphabet, Diag *diag)
{
    static const char *const keys[] = {"name", "cost"};
    uint8_t letter = 0;
    if (!read_letter(node, alphabet, &letter, diag) ||
        !settings_check_keys(node, keys, COUNT_OF(keys), diag))
        return false;
    alphabet->names[letter] = heuristic_name(letter);
    const Setting *name = settings_get(node, "name");
    return (name == NULL || read_name(name, &alphabet->names[letter], diag)) &&
           read_cost(settings_require(node, "cost", diag), letter, may_search, alphabet, diag);
}

static bool read_alphabet(const Setting *node, bool may_search, Alphabet *out, Diag *diag)
{
    if (!settings_expect(node, SETTING_MAP, diag))
        return false;
    size_t count = node != NULL ? node->children.count : 0;
    size_t most = (size_t)(MAX_LETTERS - HEURISTIC_COUNT) - may_search; /* room for the built-in */
    if (count > most) {
        diag_error(diag, node->children.items[most].key_position,
                   "there can be at most %zu new heuristics", most);
        diag_help(diag, "remove one, or join two into one sum");
        return false;
    }
    *out = (Alphabet){.letter_count = HEURISTIC_COUNT + count};
    for (size_t letter = 0; letter < HEURISTIC_COUNT; letter++)
        out->names[letter] = heuristics[letter].name;
    for (size_t i = 0; i < count; i++) {
        if (!read_heuristic(&node->children.items[i], may_search, out, diag))
            return false;
    }
    out->seed = alphabet_adopt(out, &out->seed);
    for (size_t i = 0; i < count; i++)
        ordering_move(&out->seed.ordering, HEURISTIC_COUNT + i, i);
    return true;
}

bool alphabet_read(const Setting *node, Alphabet *out, Diag *diag)
{
    return read_alphabet(node, true, out, diag);
}

bool alphabet_read_fixed(const Setting *node, Alphabet *out, Diag *diag)
{
    return read_alphabet(node, false, out, diag);
}

static Candidate builtin_seed(void)
{
    Candidate seed = {0};
    Diag diag;
    bool parsed = candidate_parse_any(builtin_policy, NO_POSITION, &seed, &diag);
    assert(parsed && "the built-in policy names only genes that exist");
    (void)parsed;
    return seed;
}

Alphabet alphabet_extended(const Alphabet *alphabet)
{
    assert(alphabet->letter_count < MAX_LETTERS && "alphabet_read leaves room for a letter");
    Candidate builtin = builtin_seed();
    Alphabet extended = *alphabet;
    uint8_t letter = (uint8_t)extended.letter_count++;
    extended.names[letter] = "CHEAPEST";
    extended.free_toggles = builtin.toggles;
    extended.finishing_toggles = 1U << OPTION_RESOLUTION_CLEANUP;
    for (Threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        extended.numbers.values[threshold] = builtin.numbers[threshold];
        extended.numbers.freedoms[threshold] = NUMBER_POSITIVE;
    }
    for (size_t feature = 0; feature < feature_count(); feature++) {
        Number weight = builtin.numbers[weight_index(HEURISTIC_COUNT, feature)];
        if (weight != 0)
            free_weight(&extended, letter, feature, weight);
    }

    /* Users' heuristics follow the built-in one, where they break its ties. */
    extended.seed = (Candidate){.toggles = builtin.toggles};
    Ordering *ordering = &extended.seed.ordering;
    for (size_t i = 0; i < builtin.ordering.length; i++) {
        uint8_t step = builtin.ordering.step[i];
        ordering->step[ordering->length++] = step < HEURISTIC_COUNT ? step : letter;
        for (uint8_t own = HEURISTIC_COUNT; step == HEURISTIC_COUNT && own < letter; own++)
            ordering->step[ordering->length++] = own;
    }
    number_space_apply(&extended.numbers, &extended.seed);
    return extended;
}

Candidate alphabet_adopt(const Alphabet *alphabet, const Candidate *candidate)
{
    Candidate adopted = *candidate;
    Ordering *ordering = &adopted.ordering;
    assert(ordering->length <= alphabet->letter_count && "the alphabet has all of its letters");
    for (size_t letter = ordering->length; letter < alphabet->letter_count; letter++)
        ordering->step[ordering->length++] = (uint8_t)letter;
    number_space_apply(&alphabet->numbers, &adopted);

    /* A threshold of 0 stands for its default, so to start it would change the score. */
    memcpy(adopted.numbers, candidate->numbers, MAX_THRESHOLDS * sizeof(Number));
    return adopted;
}

Candidate alphabet_finish(const Alphabet *alphabet, const Candidate *winner)
{
    Candidate finished = *winner;
    finished.toggles |= alphabet->finishing_toggles;
    return finished;
}

uint64_t alphabet_hash(const Alphabet *alphabet)
{
    uint64_t hash =
        XXH3_64bits_withSeed(&alphabet->numbers, sizeof alphabet->numbers, alphabet->free_toggles);
    return XXH3_64bits_withSeed(&alphabet->seed, sizeof alphabet->seed, hash);
}

Candidate policy_builtin(void)
{
    Candidate policy = builtin_seed();
    option_set(&policy, OPTION_RESOLUTION_CLEANUP, true);
    return policy;
}
