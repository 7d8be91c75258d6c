/* kernels_body.h: defines KERNELS, given KERNELS_NAME, VECTOR_LIMBS, VECTOR_TARGET and
 * VECTOR_IS_ZERO. A column is cut in parts of one vector each, and most functions do one part. */
#include <string.h>

#define KERNEL static VECTOR_TARGET
#define INLINE static inline VECTOR_TARGET __attribute__((always_inline))

typedef uint64_t Vector __attribute__((vector_size(VECTOR_LIMBS * sizeof(uint64_t)), may_alias));

enum {
    PARTS = COLUMN_LIMBS / VECTOR_LIMBS,
    PART_LANGUAGES = VECTOR_LIMBS * LIMB_BITS,
    RUN_PARTS = 4,
    TILE = 8, /* vectors that stay in registers together */
};

/* `part` points at a part of a block's first column. */
#define AT(part, word) ((part)[(size_t)(word) * PARTS])

INLINE const Vector *part_at(const Slices *slices, uint32_t number)
{
    return (const Vector *)slices_block(slices, number / PARTS) + number % PARTS;
}

/* Three of a transposition's six rounds, on the columns that are `stride` apart. */
INLINE void transpose_tile(Vector *part, size_t stride)
{
    Vector tile[TILE];
#pragma GCC unroll 8
    for (size_t i = 0; i < TILE; i++)
        tile[i] = AT(part, i * stride);
#pragma GCC unroll 3
    for (size_t half = TILE / 2; half > 0; half /= 2) {
        size_t step = half * stride;
        uint64_t low_halves = UINT64_MAX / (((uint64_t)1 << step) + 1);
#pragma GCC unroll 8
        for (size_t i = 0; i < TILE; i++) {
            if ((i & half) != 0)
                continue;
            Vector swapped = ((tile[i] >> step) ^ tile[i + half]) & low_halves;
            tile[i] ^= swapped << step;
            tile[i + half] ^= swapped;
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < TILE; i++)
        AT(part, i * stride) = tile[i];
}

KERNEL void transpose(BitColumn *square, LanguageRange places)
{
    for (size_t i = places.begin / PART_LANGUAGES; i * PART_LANGUAGES < places.end; i++) {
        Vector *part = (Vector *)square + i;
        for (size_t first = 0; first < TILE; first++)
            transpose_tile(&AT(part, first), TILE);
        for (size_t first = 0; first < LIMB_BITS; first += TILE)
            transpose_tile(&AT(part, first), 1);
    }
}

/* Short words first, so that both halves of a split are already starred. */
INLINE void star(const Guide *guide, Vector *part)
{
    AT(part, EMPTY_WORD) = ~(Vector){0};
    for (uint32_t word = 1; word < guide->size; word++) {
        Vector held = AT(part, word);
        for (uint32_t i = guide->first_split[word] + 1; i + 1 < guide->first_split[word + 1]; i++)
            held |= AT(part, guide->splits[i].left) & AT(part, guide->splits[i].right);
        AT(part, word) = held;
    }
}

/* Long words first, so that both halves of a split are still as they were. */
INLINE void concatenate(const Guide *guide, Operator op, const uint64_t *operand, Vector *part)
{
    uint64_t masks[MAX_WIDTH * LIMB_BITS];
    for (uint32_t word = 0; word < guide->size; word++)
        masks[word] = row_mask(operand, word);
    for (uint32_t word = guide->size; word-- > 0;) {
        Vector held = {0};
        for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
            WordSplit split = guide->splits[i];
            held |= AT(part, split_other_word(split, op)) & masks[split_operand_word(split, op)];
        }
        AT(part, word) = held;
    }
}

KERNEL void apply_to_part(const Guide *guide, Operator op, const uint64_t *operand, Vector *part)
{
    if (op == OPERATOR_QUESTION) {
        AT(part, EMPTY_WORD) = ~(Vector){0};
    } else if (op == OPERATOR_STAR) {
        star(guide, part);
    } else if (op == OPERATOR_PREPEND) {
        concatenate(guide, OPERATOR_PREPEND, operand, part);
    } else if (op == OPERATOR_APPEND) {
        concatenate(guide, OPERATOR_APPEND, operand, part);
    } else {
        for (uint32_t word = 0; word < guide->size; word++)
            AT(part, word) |= row_mask(operand, word);
    }
}

KERNEL void apply(const Guide *guide, Operator op, const uint64_t *operand, BitColumn *block,
                  LanguageRange places)
{
    for (size_t i = places.begin / PART_LANGUAGES; i * PART_LANGUAGES < places.end; i++)
        apply_to_part(guide, op, operand, (Vector *)block + i);
}

/* The languages that hold one of the words. */
INLINE Vector holding_any(const uint64_t *words, size_t width, const Vector *part)
{
    Vector held = {0};
    for (size_t limb = 0; limb < width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1)
            held |= AT(part, lowest_word(limb, bits));
    }
    return held;
}

/* Sets, for each word, the operands for which X may not hold it. */
INLINE void find_banned(const Guide *guide, const uint64_t *forbidden, Operator op,
                        const Vector *part, Vector *banned)
{
    memset(banned, 0, guide->size * sizeof *banned);
    for (size_t limb = 0; limb < guide->width; limb++) {
        for (uint64_t bits = forbidden[limb]; bits != 0; bits &= bits - 1) {
            uint32_t word = lowest_word(limb, bits);
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                WordSplit split = guide->splits[i];
                banned[split_other_word(split, op)] |= AT(part, split_operand_word(split, op));
            }
        }
    }
}

/* The operands with which an X that holds no banned word can still meet the clause. */
INLINE Vector able_to_meet(const Guide *guide, const uint64_t *clause, Operator op,
                           const Vector *part, const Vector *banned)
{
    Vector able = {0};
    for (size_t limb = 0; limb < guide->width; limb++) {
        for (uint64_t bits = clause[limb]; bits != 0; bits &= bits - 1) {
            uint32_t word = lowest_word(limb, bits);
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                WordSplit split = guide->splits[i];
                able |=
                    AT(part, split_operand_word(split, op)) & ~banned[split_other_word(split, op)];
            }
        }
    }
    return able;
}

INLINE Vector select_factors(const Guide *guide, const Goal *goal, Operator op, const Vector *part,
                             Vector *banned, Vector selected)
{
    find_banned(guide, goal->rows, op, part, banned);
    for (size_t i = 1; i <= goal->clause_count && !VECTOR_IS_ZERO(selected); i++)
        selected &= able_to_meet(guide, goal->rows + i * guide->width, op, part, banned);
    return selected;
}

KERNEL void select_operands(const Guide *guide, const Goal *goal, Operator op,
                            const BitColumn *block, BitColumn *scratch, BitColumn *selected)
{
    for (size_t i = 0; i < PARTS; i++) {
        const Vector *part = (const Vector *)block + i;
        Vector *kept = (Vector *)selected + i;
        if (VECTOR_IS_ZERO(*kept))
            continue;
        if (op == OPERATOR_UNION)
            *kept &= ~holding_any(goal->rows, guide->width, part);
        else if (op == OPERATOR_PREPEND)
            *kept = select_factors(guide, goal, OPERATOR_PREPEND, part, (Vector *)scratch, *kept);
        else
            *kept = select_factors(guide, goal, OPERATOR_APPEND, part, (Vector *)scratch, *kept);
    }
}

/* Each language has a binary counter that overflows at one error too many. */
INLINE Vector within_errors(const Guide *guide, const Vector *part, Vector alive)
{
    Vector counter[ERROR_COUNTER_BITS];
    size_t bits = 0;
    for (; guide->allowed_errors >> bits != 0; bits++)
        counter[bits] = (Vector){0} + ((uint64_t)(guide->allowed_errors >> bits & 1) - 1);

    for (size_t i = 0; i < guide->example_count && !VECTOR_IS_ZERO(alive); i++) {
        Vector held = AT(part, guide->examples[i]);
        Vector carry = i < guide->positive_count ? ~held : held;
        for (size_t bit = 0; bit < bits; bit++) {
            counter[bit] ^= carry;
            carry &= ~counter[bit];
        }
        alive &= ~carry;
    }
    return alive;
}

/* Returns the place in the part of the first live language that makes an answer. */
KERNEL uint32_t try_in_context(const Guide *guide, const Probe *probe, const Vector *part,
                               Vector alive, Vector *scratch)
{
    for (uint32_t word = 0; word < guide->size; word++)
        AT(scratch, word) = AT(part, word);
    for (size_t i = probe->context->step_count; i-- > 0;) {
        RegexStep step = probe->context->steps[i];
        const uint64_t *operand = probe->operand_rows + (size_t)step.operand * guide->width;
        apply_to_part(guide, step.op, operand, scratch);
    }

    alive = within_errors(guide, scratch, alive);
    for (uint32_t limb = 0; limb < VECTOR_LIMBS; limb++) {
        if (alive[limb] != 0)
            return lowest_word(limb, alive[limb]);
    }
    return NO_LANGUAGE;
}

/* Neighbouring parts, which are tested together to share the cost of reading the goal. */
typedef struct {
    const Vector *parts[RUN_PARTS];
    Vector alive[RUN_PARTS];
} Run;

/* Keeps the languages that hold one of the words or, if `flip` is all ones, none of them. Returns
 * whether any is left. */
INLINE bool keep_holders(Run *run, size_t length, const uint64_t *words, size_t width,
                         uint64_t flip)
{
    Vector held[RUN_PARTS];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < length; i++)
        held[i] = (Vector){0};
    for (size_t limb = 0; limb < width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1) {
#pragma GCC unroll 4
            for (uint32_t i = 0; i < length; i++)
                held[i] |= AT(run->parts[i], lowest_word(limb, bits));
        }
    }
    Vector any = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < length; i++) {
        run->alive[i] &= held[i] ^ flip;
        any |= run->alive[i];
    }
    return !VECTOR_IS_ZERO(any);
}

/* Says whether some language of the parts from `first` meets the goal, and if so which do. */
INLINE bool meet_goal(const Slices *slices, const Goal *goal, uint32_t first, size_t length,
                      Vector *alive)
{
    Run run;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < length; i++) {
        run.parts[i] = part_at(slices, first + i);
        run.alive[i] = ~(Vector){0};
    }
    size_t width = slices->guide->width;
    /* Short words are in many languages, so those of the first limb rule out the most. */
    if (!keep_holders(&run, length, goal->rows, 1, UINT64_MAX))
        return false;
    for (size_t i = 1; i <= goal->clause_count; i++) {
        if (!keep_holders(&run, length, goal->rows + i * width, width, 0))
            return false;
    }
    if (width > 1 && !keep_holders(&run, length, goal->rows, width, UINT64_MAX))
        return false;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < length; i++)
        alive[i] = run.alive[i];
    return true;
}

INLINE Vector within_range(LanguageRange range, uint32_t first, Vector alive)
{
    if (first >= range.begin && first + PART_LANGUAGES <= range.end)
        return alive;
    for (uint32_t limb = 0; limb < VECTOR_LIMBS; limb++)
        alive[limb] &= range_mask(range, first + limb * LIMB_BITS);
    return alive;
}

KERNEL uint32_t scan(const Slices *slices, const Probe *probe, BitColumn *scratch,
                     ScanCounts *counts)
{
    LanguageRange blocks = {probe->languages.begin / BLOCK_LANGUAGES,
                            (probe->languages.end - 1) / BLOCK_LANGUAGES + 1};
    *counts = (ScanCounts){.blocks = range_size(blocks)};
    uint32_t last_tried = UINT32_MAX;
    uint32_t length = 0;
    for (uint32_t first = blocks.begin * PARTS; first < blocks.end * PARTS; first += length) {
        Vector alive[RUN_PARTS];
        length = blocks.end * PARTS - first >= RUN_PARTS ? RUN_PARTS : 1;
        if (length == 1 ? !meet_goal(slices, probe->goal, first, 1, alive)
                        : !meet_goal(slices, probe->goal, first, RUN_PARTS, alive))
            continue;

        for (uint32_t part = first; part < first + length; part++) {
            Vector wanted =
                within_range(probe->languages, part * PART_LANGUAGES, alive[part - first]);
            if (VECTOR_IS_ZERO(wanted))
                continue;
            counts->tried_blocks += part / PARTS != last_tried;
            last_tried = part / PARTS;
            uint32_t place = try_in_context(slices->guide, probe, part_at(slices, part), wanted,
                                            (Vector *)scratch);
            if (place != NO_LANGUAGE)
                return part * PART_LANGUAGES + place;
        }
    }
    return NO_LANGUAGE;
}

const VectorKernels KERNELS = {KERNELS_NAME, transpose, apply, select_operands, scan};
