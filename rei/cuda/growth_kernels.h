/* growth_kernels.h: the part of kernels.h that makes candidates and caches the new ones. */
#ifndef REI_CUDA_GROWTH_KERNELS_H
#define REI_CUDA_GROWTH_KERNELS_H

typedef struct {
    uint32_t operand;
    uint32_t language;
    uint64_t *row;
} NewCandidate;

/* Neighbouring threads share an operand and read neighbouring languages. */
ON_DEVICE NewCandidate start_candidate(const KernelArguments *arguments, uint32_t thread)
{
    const DeviceBatch *batch = &arguments->batch;
    uint64_t place = batch->first_in_product + thread;
    uint32_t languages = batch->product.languages.end - batch->product.languages.begin;
    size_t number = (size_t)batch->count + thread;
    NewCandidate candidate = {
        batch->product.operands.begin + (uint32_t)(place / languages),
        batch->product.languages.begin + (uint32_t)(place % languages),
        batch->rows + number * arguments->guide.width,
    };
    RegexStep step = {batch->product.op, candidate.operand};
    batch->origins[number] = origin_of(step, candidate.language);
    return candidate;
}

ON_DEVICE const uint64_t *cached_row(const KernelArguments *arguments, uint32_t language)
{
    return arguments->cache.rows + (size_t)language * arguments->guide.width;
}

ON_DEVICE void make_atom(const KernelArguments *arguments, uint32_t thread)
{
    NewCandidate candidate = start_candidate(arguments, thread);
    size_t width = arguments->guide.width;
    row_copy(candidate.row, arguments->atom_rows + candidate.language * width, width);
}

ON_DEVICE void make_question(const KernelArguments *arguments, uint32_t thread)
{
    NewCandidate candidate = start_candidate(arguments, thread);
    row_copy(candidate.row, cached_row(arguments, candidate.language), arguments->guide.width);
    row_add(candidate.row, EMPTY_WORD);
}

ON_DEVICE uint64_t splits_into(const Guide *guide, uint32_t word, const uint64_t *left,
                               const uint64_t *right)
{
    uint64_t held = 0;
    for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++)
        held |= row_bit(left, guide->splits[i].left) & row_bit(right, guide->splits[i].right);
    return held;
}

/* Short words first, so that both halves of a split are already starred. The limb in hand stays in
 * a register. */
ON_DEVICE void make_star(const KernelArguments *arguments, uint32_t thread)
{
    const Guide *guide = &arguments->guide;
    NewCandidate candidate = start_candidate(arguments, thread);
    for (uint32_t limb = 0; limb < guide->width; limb++) {
        uint32_t first = limb * LIMB_BITS;
        uint64_t bits = cached_row(arguments, candidate.language)[limb] | (limb == 0);
        for (uint32_t word = first; word < first + LIMB_BITS && word < guide->size; word++) {
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                WordSplit split = guide->splits[i];
                uint64_t left = split.left >= first ? bits : candidate.row[split.left / LIMB_BITS];
                uint64_t right =
                    split.right >= first ? bits : candidate.row[split.right / LIMB_BITS];
                bits |= (left >> split.left % LIMB_BITS & right >> split.right % LIMB_BITS & 1)
                        << word % LIMB_BITS;
            }
        }
        candidate.row[limb] = bits;
    }
}

ON_DEVICE void make_concatenation(const KernelArguments *arguments, uint32_t thread)
{
    const Guide *guide = &arguments->guide;
    NewCandidate candidate = start_candidate(arguments, thread);
    bool prepends = arguments->batch.product.op == OPERATOR_PREPEND;
    const uint64_t *left = cached_row(arguments, prepends ? candidate.operand : candidate.language);
    const uint64_t *right =
        cached_row(arguments, prepends ? candidate.language : candidate.operand);
    for (uint32_t limb = 0; limb < guide->width; limb++) {
        uint64_t bits = 0;
        for (uint32_t bit = 0; bit < LIMB_BITS && limb * LIMB_BITS + bit < guide->size; bit++)
            bits |= splits_into(guide, limb * LIMB_BITS + bit, left, right) << bit;
        candidate.row[limb] = bits;
    }
}

ON_DEVICE void make_union(const KernelArguments *arguments, uint32_t thread)
{
    NewCandidate candidate = start_candidate(arguments, thread);
    const uint64_t *left = cached_row(arguments, candidate.operand);
    const uint64_t *right = cached_row(arguments, candidate.language);
    for (uint32_t limb = 0; limb < arguments->guide.width; limb++)
        candidate.row[limb] = left[limb] | right[limb];
}

ON_DEVICE const uint64_t *numbered_row(const KernelArguments *arguments, uint32_t number)
{
    if (number < arguments->cache.count)
        return cached_row(arguments, number);
    return arguments->batch.rows +
           (size_t)(number - arguments->cache.count) * arguments->guide.width;
}

/* Returns the slot of the number's row, in which the least number with that row ends up. Every row
 * was written by an earlier kernel, and a slot once taken keeps its row, so a stale read is safe.
 */
ON_DEVICE uint32_t claim_slot(const KernelArguments *arguments, uint32_t number)
{
    const DeviceCache *cache = &arguments->cache;
    size_t width = arguments->guide.width;
    const uint64_t *row = numbered_row(arguments, number);
    if (row_is_empty(row, width))
        return VACANT;

    uint32_t slot = (uint32_t)((uint64_t)row_hash(row, width) * cache->slot_count >> 32);
    for (uint32_t tried = 0; tried < cache->slot_count; tried++) {
        uint32_t holder = LOAD(uint32_t, &cache->slots[slot]);
        if (holder == VACANT)
            holder = swap_if_equal(&cache->slots[slot], VACANT, number);
        if (holder == VACANT)
            return slot;
        if (row_equals(numbered_row(arguments, holder), row, width)) {
            if (number < holder)
                lower_32(&cache->slots[slot], number);
            return slot;
        }
        slot = slot + 1 == cache->slot_count ? 0 : slot + 1;
    }
    swap_if_equal(cache->overflowed, 0, 1);
    return VACANT;
}

ON_DEVICE void claim_candidate(const KernelArguments *arguments, uint32_t thread)
{
    arguments->batch.slots[thread] = claim_slot(arguments, arguments->cache.count + thread);
}

ON_DEVICE void mark_winner(const KernelArguments *arguments, uint32_t thread)
{
    const DeviceCache *cache = &arguments->cache;
    uint32_t slot = arguments->batch.slots[thread];
    arguments->batch.ranks[thread] = slot != VACANT && cache->slots[slot] == cache->count + thread;
}

ON_DEVICE void store_winner(const KernelArguments *arguments, uint32_t thread)
{
    const DeviceCache *cache = &arguments->cache;
    const DeviceBatch *batch = &arguments->batch;
    if (batch->ranks[thread + 1] == batch->ranks[thread])
        return;
    size_t width = arguments->guide.width;
    uint32_t language = cache->count + batch->ranks[thread];
    row_copy(cache->rows + language * width, batch->rows + thread * width, width);
    cache->origins[language] = batch->origins[thread];
    cache->slots[batch->slots[thread]] = language;
}

/* The group's limb for word w is WARP_THREADS * w limbs on. */
ON_DEVICE uint64_t *sliced_group(const KernelArguments *arguments, uint32_t group)
{
    size_t tile = group / WARP_THREADS;
    return arguments->cache.tiles + tile * arguments->guide.size * WARP_THREADS +
           group % WARP_THREADS;
}

/* Neighbouring threads take words of one group, and so read the same limbs at the same time. */
ON_DEVICE void slice_group(const KernelArguments *arguments, uint32_t thread)
{
    uint32_t group = arguments->cache.first_group + thread / arguments->guide.size;
    uint32_t word = thread % arguments->guide.size;
    uint32_t first = group * LIMB_BITS;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < LIMB_BITS && first + i < arguments->cache.count; i++)
        bits |= row_bit(cached_row(arguments, first + i), word) << i;
    sliced_group(arguments, group)[(size_t)word * WARP_THREADS] = bits;
}
#endif
