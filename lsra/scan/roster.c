#include "lsra/scan/roster.h"

#include <assert.h>

#include "lsra/orderings.h"
#include "lsra/scan/features.h"

static_assert(LETTER_PARTS * PART_LETTERS >= HEURISTIC_COUNT, "each letter is in a part");

static Ordering acting_ordering(const Candidate *candidate)
{
    Candidate canonical = candidate_canonical(candidate);
    Ordering acting = {0};
    for (size_t i = 0; i < canonical.ordering.length; i++) {
        uint8_t letter = canonical.ordering.step[i];
        if (letter < HEURISTIC_COUNT ||
            features_weighed(&canonical.numbers[weight_index(letter, 0)]) != 0)
            acting.step[acting.length++] = letter;
    }
    return acting;
}

static uint64_t *row_of(Roster *roster, uint8_t letter, size_t part, size_t subset)
{
    return roster_preceded(roster, letter, part, (uint32_t)subset << part * PART_LETTERS);
}

/* Adds the candidate to the rows whose subsets are single letters. */
static void note_precedences(Roster *roster, size_t number)
{
    const uint8_t *steps = roster->orderings[number].step;
    for (size_t later = 0; later < HEURISTIC_COUNT; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            uint64_t *row = row_of(roster, steps[later], steps[earlier] / PART_LETTERS,
                                   1U << steps[earlier] % PART_LETTERS);
            row[number / SET_WORD_BITS] |= (uint64_t)1 << number % SET_WORD_BITS;
        }
    }
}

static void fill_subsets(Roster *roster, uint8_t letter, size_t part)
{
    for (size_t subset = 1; subset < PART_SUBSETS; subset++) {
        size_t others = subset & (subset - 1);
        uint64_t *row = row_of(roster, letter, part, subset);
        for (size_t i = 0; i < roster->word_count; i++)
            row[i] = row_of(roster, letter, part, others)[i] |
                     row_of(roster, letter, part, subset - others)[i];
    }
}

const Roster *roster_new(Arena *arena, const Candidate *candidates, size_t count)
{
    assert(count > 0 && count <= ROSTER_LIMIT && "a set has a bit for each candidate");
    size_t word_count = (count + SET_PAIR_BITS - 1) / SET_PAIR_BITS * 2;
    size_t row_count = (size_t)HEURISTIC_COUNT * LETTER_PARTS * PART_SUBSETS;
    Roster *roster = ARENA_NEW(arena, Roster, 1);
    *roster = (Roster){
        .candidates = candidates,
        .count = count,
        .word_count = word_count,
        .orderings = ARENA_NEW(arena, Ordering, count),
        .features = ARENA_NEW(arena, uint64_t, count),
        .preceded = ARENA_NEW(arena, uint64_t, row_count *word_count),
    };
    for (size_t i = 0; i < count; i++) {
        roster->orderings[i] = acting_ordering(&candidates[i]);
        if (roster->orderings[i].length > HEURISTIC_COUNT)
            roster->features[i] = features_used(&candidates[i]);
        else
            note_precedences(roster, i);
    }
    for (size_t letter = 0; letter < HEURISTIC_COUNT; letter++) {
        for (size_t part = 0; part < LETTER_PARTS; part++)
            fill_subsets(roster, (uint8_t)letter, part);
    }
    return roster;
}

size_t set_list(const Roster *roster, const CandidateSet *set, uint16_t *numbers)
{
    size_t count = 0;
    for (size_t i = 0; i < roster->word_count; i++) {
        for (uint64_t rest = set->words[i]; rest != 0; rest &= rest - 1)
            numbers[count++] = (uint16_t)(i * SET_WORD_BITS + (size_t)__builtin_ctzll(rest));
    }
    return count;
}
