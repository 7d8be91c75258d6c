/* plain.c: a regex with no lookahead, for a projection of the orderings. */
#include <ctype.h>
#include <string.h>

#include "tune/explain/evidence.h"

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
    bool has_baseline; /* which then follows the examples */
} Orderings;

/* The examples that put some letters in one order. */
typedef struct {
    size_t positives;
    size_t negatives;
    size_t witness;    /* one of them */
    bool has_baseline; /* and so may not be matched */
} Bucket;

typedef struct {
    char letters[MOST_LETTERS + 1];
    Bucket buckets[MOST_PROJECTIONS];
    size_t errors; /* if each bucket goes to its majority */
} Projection;

static Positions positions_of(const char *word)
{
    Positions positions = {0};
    for (uint8_t place = 0; word[place] != '\0'; place++)
        positions.of[word[place] - 'A'] = place;
    return positions;
}

static Orderings index_orderings(Arena *arena, const Evidence *evidence)
{
    Examples examples = evidence_examples(arena, evidence);
    Orderings orderings = {
        .positions = ARENA_NEW(arena, Positions, evidence->fitted.count + 1),
        .positive_count = examples.positives.count,
        .has_baseline = evidence->baseline != NULL,
    };
    for (size_t i = 0; i < examples.positives.count; i++)
        orderings.positions[orderings.count++] = positions_of(examples.positives.items[i].word);
    for (size_t i = 0; i < examples.negatives.count; i++)
        orderings.positions[orderings.count++] = positions_of(examples.negatives.items[i].word);
    if (orderings.has_baseline)
        orderings.positions[orderings.count] = positions_of(evidence->baseline);
    return orderings;
}

static bool is_matched(const Bucket *bucket)
{
    return bucket->positives > bucket->negatives && !bucket->has_baseline;
}

static void fill_buckets(const Orderings *orderings, Projection *projection)
{
    const char *letters = projection->letters;
    for (size_t i = 0; i < orderings->count + orderings->has_baseline; i++) {
        const uint8_t *position = orderings->positions[i].of;
        size_t key = 0;
        for (const char *right = letters + 1; *right != '\0'; right++) {
            for (const char *left = letters; left < right; left++)
                key = 2 * key + (position[*left - 'A'] < position[*right - 'A']);
        }
        Bucket *bucket = &projection->buckets[key];
        bucket->positives += i < orderings->positive_count;
        bucket->negatives += i >= orderings->positive_count && i < orderings->count;
        bucket->has_baseline = i == orderings->count;
        bucket->witness = i;
    }
    for (size_t key = 0; key < MOST_PROJECTIONS; key++) {
        const Bucket *bucket = &projection->buckets[key];
        projection->errors += is_matched(bucket) ? bucket->negatives : bucket->positives;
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
        if (bucket->positives == bucket->negatives && !bucket->has_baseline)
            continue;
        char *word = project(arena, &orderings->positions[bucket->witness], projection->letters);
        ExampleList *side = is_matched(bucket) ? &examples.positives : &examples.negatives;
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

bool plain_infer(Arena *arena, const Evidence *evidence, uint32_t letters,
                 const RuleOptions *options, PlainRegex *plain, Diag *diag)
{
    *plain = (PlainRegex){0};
    Orderings orderings = index_orderings(arena, evidence);
    OrderingText alphabet = order_letters_text(letters);
    Projection *best = ARENA_NEW(arena, Projection, MOST_LETTERS + 1);
    choose_letters(&orderings, "", alphabet.letters, best);

    const InferOptions inference = {.costs = UNIT_COSTS,
                                    .backend = options->backend,
                                    .jobs = options->jobs,
                                    .max_bytes = MAX_BYTES,
                                    .max_cost = MAX_COST};
    size_t negative_count = orderings.count - orderings.positive_count;
    size_t errors_to_beat =
        orderings.positive_count < negative_count ? orderings.positive_count : negative_count;
    for (size_t size = 2; size <= MOST_LETTERS && size <= strlen(alphabet.letters); size++) {
        /* A further letter must earn a point of accuracy. */
        if (best[size].errors + orderings.count / 100 >= errors_to_beat)
            continue;
        Examples projected = projected_examples(arena, &orderings, &best[size]);
        InferResult result;
        if (!infer_regex(arena, &projected, &inference, &result, diag))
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
