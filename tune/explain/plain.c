#include "tune/explain/plain.h"

#include <ctype.h>
#include <string.h>

#include "base/ordering.h"
#include "rei/infer.h"

enum {
    MOST_LETTERS = 4,
    MOST_PROJECTIONS = 64, /* one bit for each pair of letters */

    /* These bound the search without a clock, so that every machine gives the same answer. */
    MAX_COST = 16,
    MAX_BYTES = 128 << 20,
};

typedef struct {
    uint8_t of[ORDERING_MAX_LENGTH]; /* by letter */
} Positions;

typedef struct {
    Positions *positions; /* by example, the positive ones first */
    size_t positive_count;
    size_t count;
    const char *alphabet;
} Orderings;

/* The examples that put some letters in one order. */
typedef struct {
    size_t positives;
    size_t negatives;
    size_t witness; /* one of them */
} Bucket;

typedef struct {
    char letters[MOST_LETTERS + 1];
    Bucket buckets[MOST_PROJECTIONS];
    size_t errors; /* if each bucket goes to its majority */
} Projection;

static Orderings index_orderings(Arena *arena, const Examples *examples)
{
    Orderings orderings = {
        .positive_count = examples->positives.count,
        .count = examples->positives.count + examples->negatives.count,
    };
    orderings.positions = ARENA_NEW(arena, Positions, orderings.count);
    for (size_t i = 0; i < orderings.count; i++) {
        const char *word = i < orderings.positive_count
                               ? examples->positives.items[i].word
                               : examples->negatives.items[i - orderings.positive_count].word;
        for (uint8_t place = 0; word[place] != '\0'; place++)
            orderings.positions[i].of[word[place] - 'A'] = place;
    }
    char *alphabet = ARENA_NEW(arena, char, ORDERING_MAX_LENGTH + 1);
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        if (strchr(examples->positives.items[0].word, letter) != NULL)
            alphabet[strlen(alphabet)] = (char)letter;
    }
    orderings.alphabet = alphabet;
    return orderings;
}

static void fill_buckets(const Orderings *orderings, Projection *projection)
{
    const char *letters = projection->letters;
    for (size_t i = 0; i < orderings->count; i++) {
        const uint8_t *position = orderings->positions[i].of;
        size_t key = 0;
        for (const char *right = letters + 1; *right != '\0'; right++) {
            for (const char *left = letters; left < right; left++)
                key = 2 * key + (position[*left - 'A'] < position[*right - 'A']);
        }
        Bucket *bucket = &projection->buckets[key];
        bucket->positives += i < orderings->positive_count;
        bucket->negatives += i >= orderings->positive_count;
        bucket->witness = i;
    }
    for (size_t key = 0; key < MOST_PROJECTIONS; key++) {
        const Bucket *bucket = &projection->buckets[key];
        projection->errors +=
            bucket->positives < bucket->negatives ? bucket->positives : bucket->negatives;
    }
}

/* Tries each way to add letters of `rest` to `chosen`, and keeps the best of each size. */
static void choose_letters(const Orderings *orderings, const char *chosen, const char *rest,
                           Projection *best)
{
    size_t size = strlen(chosen) + 1;
    for (; *rest != '\0'; rest++) {
        Projection projection = {0};
        memcpy(projection.letters, chosen, size - 1);
        projection.letters[size - 1] = *rest;
        fill_buckets(orderings, &projection);
        if (best[size].letters[0] == '\0' || projection.errors < best[size].errors)
            best[size] = projection;
        if (size < MOST_LETTERS)
            choose_letters(orderings, projection.letters, rest + 1, best);
    }
}

static char *project(Arena *arena, const Positions *positions, const char *letters)
{
    char *word = arena_string(arena, letters);
    for (const char *letter = letters; *letter != '\0'; letter++) {
        size_t rank = 0;
        for (const char *other = letters; *other != '\0'; other++)
            rank += positions->of[*other - 'A'] < positions->of[*letter - 'A'];
        word[rank] = *letter;
    }
    return word;
}

static Examples projected_examples(Arena *arena, const Orderings *orderings,
                                   const Projection *projection)
{
    Examples examples = {0};
    for (size_t key = 0; key < MOST_PROJECTIONS; key++) {
        const Bucket *bucket = &projection->buckets[key];
        /* A tie costs the same either way, so the inferencer may choose. */
        if (bucket->positives == bucket->negatives)
            continue;
        char *word = project(arena, &orderings->positions[bucket->witness], projection->letters);
        ExampleList *side =
            bucket->positives > bucket->negatives ? &examples.positives : &examples.negatives;
        ARRAY_PUSH(arena, side, (Example){.word = word});
    }
    return examples;
}

/* Lets each letter be preceded, and the last followed, by any run of the letters left out. */
static char *lift(Arena *arena, const char *regex, const char *letters)
{
    const char *gap = arena_format(arena, "[^%s]*", letters);
    const char *lifted = "";
    for (const char *next = regex; *next != '\0'; next++) {
        if (!isupper((unsigned char)*next))
            lifted = arena_format(arena, "%s%c", lifted, *next);
        else if (next[1] == '*' || next[1] == '?')
            lifted = arena_format(arena, "%s(%s%c)", lifted, gap, *next);
        else
            lifted = arena_format(arena, "%s%s%c", lifted, gap, *next);
    }
    return arena_format(arena, "(%s)%s", lifted, gap);
}

bool plain_infer(Arena *arena, const Examples *examples, PlainRegex *plain, Diag *diag)
{
    *plain = (PlainRegex){0};
    Orderings orderings = index_orderings(arena, examples);
    Projection *best = ARENA_NEW(arena, Projection, MOST_LETTERS + 1);
    choose_letters(&orderings, "", orderings.alphabet, best);

    const InferOptions options = {.costs = UNIT_COSTS,
                                  .backend = INFER_CPU,
                                  .jobs = 1,
                                  .max_bytes = MAX_BYTES,
                                  .max_cost = MAX_COST};
    size_t errors_to_beat = best[1].errors;
    for (size_t size = 2; size <= MOST_LETTERS && size <= strlen(orderings.alphabet); size++) {
        /* A further letter must earn a point of accuracy. */
        if (best[size].errors + orderings.count / 100 >= errors_to_beat)
            continue;
        Examples projected = projected_examples(arena, &orderings, &best[size]);
        InferResult result;
        if (!infer_regex(arena, &projected, &options, &result, diag))
            return false;
        if (result.status == INFER_FOUND) {
            errors_to_beat = best[size].errors;
            *plain = (PlainRegex){best[size].letters, result.regex,
                                  lift(arena, result.regex, best[size].letters), result.cost,
                                  best[size].errors};
        }
    }
    return true;
}
