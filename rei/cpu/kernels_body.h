/* kernels_body.h: defines KERNELS, given KERNELS_NAME, VECTOR_LIMBS, VECTOR_TARGET and
 * VECTOR_IS_ZERO. A column is cut in parts of one vector each, and most functions do one part. */
#include <string.h>

#define KERNEL static VECTOR_TARGET
#define INLINE static inline VECTOR_TARGET __attribute__((always_inline))

typedef uint64_t Vector __attribute__((vector_size(VECTOR_LIMBS * sizeof(uint64_t)), may_alias));

enum {
    PARTS = COLUMN_LIMBS / VECTOR_LIMBS,
    PART_LANGUAGES = VECTOR_LIMBS * LIMB_BITS,
};

/* `part` points at a part of a block's first column. */
#define AT(part, word) ((part)[(size_t)(word) * PARTS])

KERNEL void transpose(Column *square)
{
    uint64_t low_halves = UINT32_MAX;
#pragma GCC unroll 6
    for (size_t step = LIMB_BITS / 2; step > 0; step /= 2) {
        Vector *vectors = (Vector *)square;
        for (size_t first = 0; first < (size_t)LIMB_BITS * PARTS; first += 2 * step * PARTS) {
            for (size_t i = first; i < first + step * PARTS; i++) {
                Vector swapped = ((vectors[i] >> step) ^ vectors[i + step * PARTS]) & low_halves;
                vectors[i] ^= swapped << step;
                vectors[i + step * PARTS] ^= swapped;
            }
        }
        low_halves ^= low_halves << (step / 2);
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
    for (uint32_t word = guide->size; word-- > 0;) {
        Vector held = {0};
        for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
            Split split = guide->splits[i];
            held |= AT(part, split_other_word(split, op)) &
                    row_mask(operand, split_operand_word(split, op));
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

KERNEL void apply(const Guide *guide, Operator op, const uint64_t *operand, Column *block)
{
    for (size_t i = 0; i < PARTS; i++)
        apply_to_part(guide, op, operand, (Vector *)block + i);
}

/* The languages that hold one of the words. */
INLINE Vector holding_any(const uint64_t *words, size_t width, const Vector *part)
{
    Vector held = {0};
    for (size_t limb = 0; limb < width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1)
            held |= AT(part, limb * LIMB_BITS + (size_t)__builtin_ctzll(bits));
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
            const uint32_t *first =
                &guide->first_split[limb * LIMB_BITS + (size_t)__builtin_ctzll(bits)];
            for (const Split *split = guide->splits + first[0]; split < guide->splits + first[1];
                 split++)
                banned[split_other_word(*split, op)] |= AT(part, split_operand_word(*split, op));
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
            const uint32_t *first =
                &guide->first_split[limb * LIMB_BITS + (size_t)__builtin_ctzll(bits)];
            for (const Split *split = guide->splits + first[0]; split < guide->splits + first[1];
                 split++)
                able |= AT(part, split_operand_word(*split, op)) &
                        ~banned[split_other_word(*split, op)];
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

KERNEL void select_operands(const Guide *guide, const Goal *goal, Operator op, const Column *block,
                            Column *scratch, Column *selected)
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

INLINE Vector meeting_goal(const Goal *goal, size_t width, const Vector *part)
{
    Vector alive = ~holding_any(goal->rows, width, part);
    for (size_t i = 1; i <= goal->clause_count && !VECTOR_IS_ZERO(alive); i++)
        alive &= holding_any(goal->rows + i * width, width, part);
    return alive;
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
        Step step = probe->context->steps[i];
        const uint64_t *operand = probe->operand_rows + (size_t)step.operand * guide->width;
        apply_to_part(guide, step.op, operand, scratch);
    }

    alive = within_errors(guide, scratch, alive);
    for (uint32_t limb = 0; limb < VECTOR_LIMBS; limb++) {
        if (alive[limb] != 0)
            return limb * LIMB_BITS + (uint32_t)__builtin_ctzll(alive[limb]);
    }
    return NO_LANGUAGE;
}

KERNEL uint32_t scan(const Slices *slices, const Probe *probe, Column *scratch, uint64_t *work)
{
    const Guide *guide = slices->guide;
    Range range = probe->languages;
    uint64_t trial_work = 10 + probe->context->step_count * guide->first_split[guide->size] / 3;
    for (uint32_t block = range.begin / BLOCK_LANGUAGES; block * BLOCK_LANGUAGES < range.end;
         block++) {
        bool tried = false;
        for (uint32_t i = 0; i < PARTS; i++) {
            const Vector *part = (const Vector *)slices_block(slices, block) + i;
            Vector alive = meeting_goal(probe->goal, guide->width, part);
            if (VECTOR_IS_ZERO(alive))
                continue;
            uint32_t first = block * BLOCK_LANGUAGES + i * PART_LANGUAGES;
            for (uint32_t limb = 0; limb < VECTOR_LIMBS; limb++)
                alive[limb] &= range_mask(range, first + limb * LIMB_BITS);
            if (VECTOR_IS_ZERO(alive))
                continue;
            tried = true;
            uint32_t place = try_in_context(guide, probe, part, alive, (Vector *)scratch);
            if (place != NO_LANGUAGE)
                return first + place;
        }
        *work += 10 + (tried ? trial_work : 0);
    }
    return NO_LANGUAGE;
}

const VectorKernels KERNELS = {KERNELS_NAME, transpose, apply, select_operands, scan};
