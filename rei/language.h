/* language.h: languages as bits, and the operators that build them. CUDA code includes this too.
 *
 * Only the substrings of the examples, their closure, can bear on an answer. So a language is a
 * row of bits, one for each word of the closure, in `width` limbs of 64. The cache numbers its
 * languages in order of cost. */
#ifndef REI_LANGUAGE_H
#define REI_LANGUAGE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define ANYWHERE static inline __host__ __device__
#else
#define ANYWHERE static inline __attribute__((unused))
#endif

enum {
    EMPTY_WORD = 0, /* its number in every closure */
    LIMB_BITS = 64,
    MAX_WIDTH = 64,
    LANGUAGE_BITS = 30,
    MAX_LANGUAGES = 1 << LANGUAGE_BITS,
    ERROR_COUNTER_BITS = 13, /* enough to count every word of the largest closure */
};

typedef struct {
    uint32_t begin;
    uint32_t end;
} LanguageRange;

/* Each operator takes a language X, and the last three a fixed operand A as well. */
typedef enum {
    OPERATOR_ATOM, /* X is the number of an atom, not of a language */
    OPERATOR_QUESTION,
    OPERATOR_STAR,
    OPERATOR_PREPEND, /* AX */
    OPERATOR_APPEND,  /* XA */
    OPERATOR_UNION,
} Operator;

typedef struct {
    Operator op;
    uint32_t operand;
} RegexStep;

/* One step from each of the languages, with each of the operands (or one unused operand). */
typedef struct {
    Operator op;
    LanguageRange operands;
    LanguageRange languages;
} LevelProduct;

/* The back-pointers of a cached language: a step, and the language it was applied to. */
typedef uint64_t Origin;

/* One way to cut a word in two. */
typedef struct {
    uint16_t left;
    uint16_t right;
} WordSplit;

/* The guide table, and the examples as words of the closure. Shorter words have lower numbers. */
typedef struct {
    uint32_t size;
    uint32_t width;
    const uint32_t *first_split; /* by word, and one more for the end */
    const WordSplit *splits;     /* for each word w, from (empty, w) to (w, empty) */
    const uint16_t *examples;    /* the positives first */
    uint32_t positive_count;
    uint32_t example_count;
    uint32_t allowed_errors;
} Guide;

ANYWHERE uint32_t range_size(LanguageRange range)
{
    return range.end > range.begin ? range.end - range.begin : 0;
}

ANYWHERE uint64_t product_size(const LevelProduct *product)
{
    return (uint64_t)range_size(product->operands) * range_size(product->languages);
}

ANYWHERE Origin origin_of(RegexStep step, uint32_t language)
{
    return (((uint64_t)step.op << LANGUAGE_BITS | step.operand) << LANGUAGE_BITS) | language;
}

ANYWHERE RegexStep origin_step(Origin origin)
{
    RegexStep step = {(Operator)(origin >> (2 * LANGUAGE_BITS)),
                      (uint32_t)(origin >> LANGUAGE_BITS) % MAX_LANGUAGES};
    return step;
}

ANYWHERE uint32_t origin_language(Origin origin)
{
    return (uint32_t)origin % MAX_LANGUAGES;
}

/* The word of a split that the operand of a concatenation must hold, and the word that X must. */
ANYWHERE uint32_t split_operand_word(WordSplit split, Operator op)
{
    return op == OPERATOR_PREPEND ? split.left : split.right;
}

ANYWHERE uint32_t split_other_word(WordSplit split, Operator op)
{
    return op == OPERATOR_PREPEND ? split.right : split.left;
}

/* The first of the words that these bits of a row's limb stand for. */
ANYWHERE uint32_t lowest_word(size_t limb, uint64_t bits)
{
#ifdef __CUDA_ARCH__
    return (uint32_t)(limb * LIMB_BITS) + (uint32_t)__ffsll((long long)bits) - 1;
#else
    return (uint32_t)(limb * LIMB_BITS) + (uint32_t)__builtin_ctzll(bits);
#endif
}

ANYWHERE uint64_t row_bit(const uint64_t *row, uint32_t word)
{
    return row[word / LIMB_BITS] >> (word % LIMB_BITS) & 1;
}

/* All ones if the row holds the word, else zero. */
ANYWHERE uint64_t row_mask(const uint64_t *row, uint32_t word)
{
    return 0 - row_bit(row, word);
}

ANYWHERE void row_add(uint64_t *row, uint32_t word)
{
    row[word / LIMB_BITS] |= (uint64_t)1 << (word % LIMB_BITS);
}

ANYWHERE bool row_is_empty(const uint64_t *row, size_t width)
{
    uint64_t any = 0;
    for (size_t i = 0; i < width; i++)
        any |= row[i];
    return any == 0;
}

ANYWHERE bool row_equals(const uint64_t *left, const uint64_t *right, size_t width)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < width; i++)
        difference |= left[i] ^ right[i];
    return difference == 0;
}

ANYWHERE bool row_meets(const uint64_t *left, const uint64_t *right, size_t width)
{
    uint64_t common = 0;
    for (size_t i = 0; i < width; i++)
        common |= left[i] & right[i];
    return common != 0;
}

ANYWHERE void row_copy(uint64_t *to, const uint64_t *from, size_t width)
{
    for (size_t i = 0; i < width; i++)
        to[i] = from[i];
}

ANYWHERE uint32_t row_hash(const uint64_t *row, size_t width)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < width; i++) {
        hash = (hash ^ row[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * 0xD6E8FEB86659FD93U >> 32);
}

/* Of the 64 languages from `first`, those in the range. */
ANYWHERE uint64_t range_mask(LanguageRange range, uint32_t first)
{
    if (range.end <= first || range.begin >= first + LIMB_BITS)
        return 0;
    uint64_t mask = ~(uint64_t)0;
    if (range.end < first + LIMB_BITS)
        mask >>= first + LIMB_BITS - range.end;
    if (range.begin > first)
        mask &= ~(uint64_t)0 << (range.begin - first);
    return mask;
}
#endif
