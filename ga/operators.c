#include "ga/operators.h"

Ordering crossover_order(const Ordering *first, const Ordering *second, size_t start, size_t end)
{
    uint32_t kept = 0;
    for (size_t i = start; i < end; i++)
        kept |= 1U << first->step[i];

    Ordering child = *first;
    size_t source = 0;
    for (size_t i = 0; i < child.length; i++) {
        if (i >= start && i < end)
            continue;
        while (kept >> second->step[source] & 1)
            source++;
        child.step[i] = second->step[source++];
    }
    return child;
}

static void swap_steps(Ordering *ordering, size_t left, size_t right)
{
    uint8_t letter = ordering->step[left];
    ordering->step[left] = ordering->step[right];
    ordering->step[right] = letter;
}

Ordering crossover_mapped(const Ordering *first, const Ordering *second, size_t start, size_t end)
{
    Ordering child = *second;
    for (size_t i = start; i < end; i++)
        swap_steps(&child, i, ordering_position(&child, first->step[i]));
    return child;
}

static size_t other_position(const Ordering *ordering, size_t position, Random *random)
{
    if (ordering->length < 2)
        return position;
    return (position + 1 + random_below(random, ordering->length - 1U)) % ordering->length;
}

void mutate_insert(Ordering *ordering, Random *random)
{
    size_t from = random_below(random, ordering->length);
    ordering_move(ordering, from, other_position(ordering, from, random));
}

void mutate_swap(Ordering *ordering, Random *random)
{
    size_t from = random_below(random, ordering->length);
    swap_steps(ordering, from, other_position(ordering, from, random));
}

void mutate_toggle(Candidate *candidate, uint8_t free_toggles, Random *random)
{
    if (free_toggles == 0)
        return;
    uint8_t bit = 0;
    while (bit == 0)
        bit = free_toggles & (uint8_t)(1U << random_below(random, TOGGLE_BITS));
    candidate->toggles ^= bit;
}

void mutate_once(Candidate *candidate, uint8_t free_toggles, Random *random)
{
    size_t letters = candidate->ordering.length;
    size_t genes = letters + (size_t)__builtin_popcount(free_toggles);
    if (random_below(random, genes) >= letters)
        mutate_toggle(candidate, free_toggles, random);
    else if (random_chance(random, 0.75))
        mutate_insert(&candidate->ordering, random);
    else
        mutate_swap(&candidate->ordering, random);
}

/* The letters that need not move are a longest common subsequence, found by patience sorting with
 * the tops of the piles as a bit set. */
size_t candidate_distance(const Candidate *left, const Candidate *right)
{
    uint8_t position[ORDERING_MAX_LENGTH] = {0};
    for (uint8_t i = 0; i < right->ordering.length; i++)
        position[right->ordering.step[i]] = i;

    uint32_t tops = 0;
    for (size_t i = 0; i < left->ordering.length; i++) {
        uint32_t card = 1U << position[left->ordering.step[i]];
        uint32_t higher = tops & ~(card - 1);
        tops = (tops & ~(higher & -higher)) | card;
    }
    size_t flips = (size_t)__builtin_popcount(left->toggles ^ right->toggles);
    return left->ordering.length - (size_t)__builtin_popcount(tops) + flips;
}
