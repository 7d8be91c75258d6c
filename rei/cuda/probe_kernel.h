/* probe_kernel.h: the part of kernels.h that tests candidates on the fly, 64 to a thread.
 * All the threads of a warp work on one probe, and so take the same branches. */
#ifndef REI_CUDA_PROBE_KERNEL_H
#define REI_CUDA_PROBE_KERNEL_H

/* 64 languages, as one limb for each word. */
typedef struct {
    uint64_t *limbs;
    size_t stride;
} Group;

ON_DEVICE uint64_t *holders(Group group, uint32_t word)
{
    return group.limbs + word * group.stride;
}

ON_DEVICE uint64_t holding_any(Group group, const uint64_t *words, uint32_t width)
{
    uint64_t held = 0;
    for (uint32_t limb = 0; limb < width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1)
            held |= *holders(group, lowest_word(limb, bits));
    }
    return held;
}

/* One limb of what is left of the words when a word of the operand is taken off. */
ON_DEVICE uint64_t quotient_limb(const KernelArguments *arguments, const uint64_t *words,
                                 RegexStep step, uint32_t wanted)
{
    const Guide *guide = &arguments->guide;
    const uint64_t *operand = cached_row(arguments, step.operand);
    uint64_t quotient = 0;
    /* What is left is no longer than its word, and so is in the same limb or an earlier one. */
    for (uint32_t limb = wanted; limb < guide->width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1) {
            uint32_t word = lowest_word(limb, bits);
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                uint32_t rest = split_other_word(guide->splits[i], step.op);
                if (rest / LIMB_BITS == wanted)
                    quotient |= row_bit(operand, split_operand_word(guide->splits[i], step.op))
                                << rest % LIMB_BITS;
            }
        }
    }
    return quotient;
}

/* Carries a goal through a probe's inner step. If nothing could meet it, no language is tried. */
ON_DEVICE void narrow_goal(const KernelArguments *arguments, uint32_t thread)
{
    QueuedProbe *probe = &arguments->probes.items[thread];
    if (probe->inner.op == OPERATOR_ATOM)
        return;
    uint32_t width = arguments->guide.width;
    const uint64_t *outer = arguments->probes.goal_rows + (size_t)probe->first_outer_row * width;
    uint64_t *inner = arguments->probes.inner_rows + (size_t)probe->first_goal_row * width;
    for (size_t row = 0; row <= probe->clause_count; row++) {
        for (uint32_t limb = 0; limb < width; limb++) {
            uint64_t words = quotient_limb(arguments, outer + row * width, probe->inner, limb);
            inner[row * width + limb] = row == 0 ? words : words & ~inner[limb];
        }
        if (row > 0 && row_is_empty(inner + row * width, width)) {
            probe->languages.end = 0;
            return;
        }
    }
}

ON_DEVICE uint64_t meeting_goal(const KernelArguments *arguments, const QueuedProbe *probe,
                                Group group, uint64_t alive)
{
    uint32_t width = arguments->guide.width;
    const DeviceProbes *probes = &arguments->probes;
    const uint64_t *rows =
        probe->inner.op == OPERATOR_ATOM ? probes->goal_rows : probes->inner_rows;
    rows += (size_t)probe->first_goal_row * width;
    alive &= ~holding_any(group, rows, width);
    for (size_t i = 1; i <= probe->clause_count && alive != 0; i++)
        alive &= holding_any(group, rows + i * width, width);
    return alive;
}

/* Short words first, so that both halves of a split are already starred. */
ON_DEVICE void star_group(const Guide *guide, Group group)
{
    *holders(group, EMPTY_WORD) = ~(uint64_t)0;
    for (uint32_t word = 1; word < guide->size; word++) {
        uint64_t held = *holders(group, word);
        for (uint32_t i = guide->first_split[word] + 1; i + 1 < guide->first_split[word + 1]; i++)
            held |=
                *holders(group, guide->splits[i].left) & *holders(group, guide->splits[i].right);
        *holders(group, word) = held;
    }
}

/* Long words first, so that both halves of a split are still as they were. */
ON_DEVICE void concatenate_group(const Guide *guide, Operator op, const uint64_t *operand,
                                 Group group)
{
    for (uint32_t word = guide->size; word-- > 0;) {
        uint64_t held = 0;
        for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
            if (row_bit(operand, split_operand_word(guide->splits[i], op)))
                held |= *holders(group, split_other_word(guide->splits[i], op));
        }
        *holders(group, word) = held;
    }
}

ON_DEVICE void apply_to_group(const KernelArguments *arguments, RegexStep step, Group group)
{
    const Guide *guide = &arguments->guide;
    const uint64_t *operand = cached_row(arguments, step.operand);
    if (step.op == OPERATOR_QUESTION) {
        *holders(group, EMPTY_WORD) = ~(uint64_t)0;
    } else if (step.op == OPERATOR_STAR) {
        star_group(guide, group);
    } else if (step.op == OPERATOR_UNION) {
        for (uint32_t word = 0; word < guide->size; word++) {
            if (row_bit(operand, word))
                *holders(group, word) = ~(uint64_t)0;
        }
    } else {
        concatenate_group(guide, step.op, operand, group);
    }
}

/* Each language has a binary counter that overflows at one error too many. It is kept after
 * the group, since an array indexed at run time would be spilled. */
ON_DEVICE uint64_t within_errors(const Guide *guide, Group group, uint64_t alive)
{
    Group counter = {holders(group, guide->size), group.stride};
    uint32_t bits = 0;
    for (; guide->allowed_errors >> bits != 0; bits++)
        *holders(counter, bits) = (uint64_t)(guide->allowed_errors >> bits & 1) - 1;

    for (uint32_t i = 0; i < guide->example_count && alive != 0; i++) {
        uint64_t held = *holders(group, guide->examples[i]);
        uint64_t carry = i < guide->positive_count ? ~held : held;
        for (uint32_t bit = 0; bit < bits; bit++) {
            *holders(counter, bit) ^= carry;
            carry &= ~*holders(counter, bit);
        }
        alive &= ~carry;
    }
    return alive;
}

/* The languages of the group that answer the probe. */
ON_DEVICE uint64_t answers_in_group(const KernelArguments *arguments, const QueuedProbe *probe,
                                    uint32_t number, Group scratch)
{
    uint64_t alive = range_mask(probe->languages, number * LIMB_BITS);
    if (alive == 0)
        return 0;
    Group group = {sliced_group(arguments, number), WARP_THREADS};
    alive = meeting_goal(arguments, probe, group, alive);
    if (alive == 0)
        return 0;

    for (uint32_t word = 0; word < arguments->guide.size; word++)
        *holders(scratch, word) = *holders(group, word);
    if (probe->inner.op != OPERATOR_ATOM)
        apply_to_group(arguments, probe->inner, scratch);
    for (uint32_t i = probe->step_count; i-- > 0;)
        apply_to_group(arguments, arguments->probes.steps[probe->first_step + i], scratch);
    return within_errors(&arguments->guide, scratch, alive);
}

ON_DEVICE uint32_t probe_of_chunk(const DeviceProbes *probes, uint64_t chunk)
{
    uint32_t low = 0;
    uint32_t high = probes->count - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (probes->items[middle].first_chunk <= chunk)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

ON_DEVICE void run_probes(const KernelArguments *arguments, uint32_t thread)
{
    const DeviceProbes *probes = &arguments->probes;
    Group scratch = {probes->scratch + thread, probes->thread_count};
    uint32_t warps = probes->thread_count / WARP_THREADS;
    for (uint64_t chunk = thread / WARP_THREADS; chunk < probes->chunk_count; chunk += warps) {
        uint32_t index = probe_of_chunk(probes, chunk);
        if (LOAD(uint64_t, probes->first_hit) >> 32 < index)
            return;

        QueuedProbe probe = probes->items[index];
        uint32_t first_tile = probe.languages.begin / TILE_LANGUAGES +
                              (uint32_t)(chunk - probe.first_chunk) * CHUNK_TILES;
        for (uint32_t tile = first_tile; tile < first_tile + CHUNK_TILES; tile++) {
            uint32_t group = tile * WARP_THREADS + thread % WARP_THREADS;
            uint64_t answers = answers_in_group(arguments, &probe, group, scratch);
            if (answers != 0)
                lower_64(probes->first_hit, (uint64_t)index << 32 | lowest_word(group, answers));
        }
    }
}
#endif
