/* A regex's meaning is kept as the spans of the examples that it matches: for each place in each
 * word, the set of places where a match from there may end. */
#include "tests/support/regex_oracle.h"

#include <string.h>

#include "base/key_table.h"

enum {
    MAX_PLACES = 1024,
};

typedef uint16_t Ends;

typedef struct {
    Arena arena;
    const InferOptions *options;
    size_t place_count;
    size_t word_start[MAX_PLACES]; /* by place */
    char letter[MAX_PLACES];       /* by place; 0 at the end of a word */
    size_t negatives_start;

    KeyTable meanings;
    ARRAY(size_t) first_of_cost;
    size_t candidates;
    bool found;
} Oracle;

static void add_words(Oracle *oracle, const ExampleList *side)
{
    for (size_t i = 0; i < side->count; i++) {
        size_t start = oracle->place_count;
        for (size_t j = 0; j <= strlen(side->items[i].word); j++) {
            oracle->word_start[oracle->place_count] = start;
            oracle->letter[oracle->place_count++] = side->items[i].word[j];
        }
    }
}

static Ends place_bit(const Oracle *oracle, size_t place)
{
    return (Ends)(1U << (place - oracle->word_start[place]));
}

static void consider(Oracle *oracle, const Ends *meaning)
{
    size_t errors = 0;
    for (size_t place = 0; place < oracle->place_count; place++) {
        if (oracle->letter[place] == '\0') {
            bool matches = meaning[oracle->word_start[place]] & place_bit(oracle, place);
            errors += matches != (place < oracle->negatives_start);
        }
    }
    oracle->found |= errors <= oracle->options->allowed_errors;
    oracle->candidates++;
    key_table_add(&oracle->meanings, meaning, oracle->place_count * sizeof *meaning);
}

static void consider_class(Oracle *oracle, const char *letters)
{
    Ends meaning[MAX_PLACES] = {0};
    for (size_t place = 0; place < oracle->place_count; place++) {
        if (oracle->letter[place] != '\0' && strchr(letters, oracle->letter[place]) != NULL)
            meaning[place] = place_bit(oracle, place + 1);
    }
    consider(oracle, meaning);
}

static void consider_optional(Oracle *oracle, const Ends *inner)
{
    Ends meaning[MAX_PLACES];
    for (size_t place = 0; place < oracle->place_count; place++)
        meaning[place] = inner[place] | place_bit(oracle, place);
    consider(oracle, meaning);
}

static void consider_atoms(Oracle *oracle)
{
    static const Ends nothing[MAX_PLACES];
    consider(oracle, nothing);
    consider_optional(oracle, nothing);
    for (int letter = 'a'; letter <= 'z'; letter++)
        consider_class(oracle, (const char[]){(char)letter, '\0'});
    for (size_t i = 0; i < oracle->options->class_count; i++)
        consider_class(oracle, oracle->options->classes[i]);
    if (oracle->options->wildcard)
        consider_class(oracle, "abcdefghijklmnopqrstuvwxyz");
}

static Ends continue_from(const Oracle *oracle, size_t place, Ends ends, const Ends *rest)
{
    Ends further = 0;
    for (; ends != 0; ends &= ends - 1)
        further |= rest[oracle->word_start[place] + __builtin_ctz(ends)];
    return further;
}

static void consider_star(Oracle *oracle, const Ends *inner)
{
    Ends meaning[MAX_PLACES];
    for (size_t place = oracle->place_count; place-- > 0;) {
        meaning[place] = place_bit(oracle, place);
        meaning[place] |= continue_from(oracle, place, inner[place], meaning);
    }
    consider(oracle, meaning);
}

static void consider_pair(Oracle *oracle, bool is_union, const Ends *left, const Ends *right)
{
    Ends meaning[MAX_PLACES];
    for (size_t place = 0; place < oracle->place_count; place++)
        meaning[place] = is_union ? left[place] | right[place]
                                  : continue_from(oracle, place, left[place], right);
    consider(oracle, meaning);
}

static size_t first_of(const Oracle *oracle, int64_t cost)
{
    return cost < 0 ? 0 : oracle->first_of_cost.items[cost];
}

static const Ends *meaning_of(const Oracle *oracle, size_t number)
{
    return (const Ends *)oracle->meanings.keys.items[number].bytes;
}

static void consider_pairs(Oracle *oracle, bool is_union, int64_t shared)
{
    for (int64_t cost = 1; cost < shared; cost++) {
        size_t end = first_of(oracle, shared - cost + 1);
        for (size_t i = first_of(oracle, cost); i < first_of(oracle, cost + 1); i++) {
            for (size_t j = first_of(oracle, shared - cost); j < end; j++)
                consider_pair(oracle, is_union, meaning_of(oracle, i), meaning_of(oracle, j));
        }
    }
}

static void consider_cost(Oracle *oracle, int64_t cost)
{
    const RegexCosts *costs = &oracle->options->costs;
    ARRAY_PUSH(&oracle->arena, &oracle->first_of_cost, oracle->meanings.keys.count);
    if (cost == costs->letter)
        consider_atoms(oracle);
    int64_t inner = cost - costs->question;
    for (size_t i = first_of(oracle, inner); i < first_of(oracle, inner + 1); i++)
        consider_optional(oracle, meaning_of(oracle, i));
    inner = cost - costs->star;
    for (size_t i = first_of(oracle, inner); i < first_of(oracle, inner + 1); i++)
        consider_star(oracle, meaning_of(oracle, i));
    consider_pairs(oracle, false, cost - costs->concatenation);
    consider_pairs(oracle, true, cost - costs->alternation);
}

OracleVerdict oracle_least_cost(const Examples *examples, const InferOptions *options,
                                size_t candidates)
{
    Oracle oracle = {.options = options};
    oracle.meanings.arena = &oracle.arena;
    add_words(&oracle, &examples->positives);
    oracle.negatives_start = oracle.place_count;
    add_words(&oracle, &examples->negatives);

    int64_t cost = 0;
    for (; !oracle.found && oracle.candidates < candidates; cost++)
        consider_cost(&oracle, cost);
    arena_free(&oracle.arena);
    return (OracleVerdict){oracle.found, oracle.found ? cost - 1 : cost};
}

uint64_t oracle_regex_cost(const char *regex, const RegexCosts *costs)
{
    if (strcmp(regex, "()") == 0 || strcmp(regex, "(?!)") == 0)
        return costs->letter;
    uint64_t by_union = costs->letter + costs->alternation;
    uint64_t optional = costs->question < by_union ? costs->question : by_union;
    uint64_t atoms = 0;
    uint64_t unions = 0;
    uint64_t repeats = 0;
    for (const char *next = regex; *next != '\0'; next++) {
        atoms += strchr("()|?*", *next) == NULL;
        unions += *next == '|';
        repeats += (*next == '?' ? optional : 0) + (*next == '*' ? costs->star : 0);
        if (*next == '[')
            next = strchr(next, ']');
    }
    /* A binary tree has one join fewer than it has leaves. */
    return atoms * costs->letter + unions * costs->alternation +
           (atoms - 1 - unions) * costs->concatenation + repeats;
}
