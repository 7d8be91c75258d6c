/* roster.h: the candidates of a batch, numbered from 0, and sets of them as bits. */
#ifndef LSRA_SCAN_ROSTER_H
#define LSRA_SCAN_ROSTER_H
#include "base/arena.h"
#include "base/ordering.h"

enum {
    ROSTER_LIMIT = 1024,
    SET_WORD_BITS = 64,
    SET_PAIR_BITS = 128,

    /* A set of RyuJIT's letters is looked up in parts. */
    LETTER_PARTS = 3,
    PART_LETTERS = 6,
    PART_SUBSETS = 1 << PART_LETTERS,
};

/* The compiler uses vector instructions for it, where there are any. */
typedef uint64_t WordPair __attribute__((vector_size(2 * sizeof(uint64_t))));

/* Only as many words count as its roster says. */
typedef union {
    uint64_t words[ROSTER_LIMIT / SET_WORD_BITS];
    WordPair pairs[ROSTER_LIMIT / SET_PAIR_BITS];
} CandidateSet;

typedef struct {
    const Candidate *candidates;
    size_t count;
    size_t word_count;   /* even, and not 0 */
    Ordering *orderings; /* with dead letters last, and without those after Q that are dead */
    uint64_t *features;  /* that each weighs */

    /* By letter, part and subset of that part: the words of the set of candidates in which some
     * letter of the subset comes before that letter. */
    uint64_t *preceded;
} Roster;

/* The candidates must outlive it. It is read-only, so threads may share it. */
const Roster *roster_new(Arena *arena, const Candidate *candidates, size_t count);

static inline void set_add(CandidateSet *set, size_t number)
{
    set->words[number / SET_WORD_BITS] |= (uint64_t)1 << number % SET_WORD_BITS;
}

static inline void set_add_all(const Roster *roster, CandidateSet *set, const CandidateSet *added)
{
    for (size_t i = 0; i < roster->word_count; i++)
        set->words[i] |= added->words[i];
}

static inline void set_remove_all(const Roster *roster, CandidateSet *set,
                                  const CandidateSet *removed)
{
    for (size_t i = 0; i < roster->word_count; i++)
        set->words[i] &= ~removed->words[i];
}

/* The set must not be empty. */
static inline size_t set_lowest(const CandidateSet *set)
{
    size_t word = 0;
    while (set->words[word] == 0)
        word++;
    return word * SET_WORD_BITS + (size_t)__builtin_ctzll(set->words[word]);
}

/* Writes the members' numbers, ascending, and returns how many there are. */
size_t set_list(const Roster *roster, const CandidateSet *set, uint16_t *numbers);

static inline uint64_t *roster_preceded(const Roster *roster, uint8_t letter, size_t part,
                                        uint32_t letters)
{
    size_t subset = letters >> part * PART_LETTERS & (PART_SUBSETS - 1);
    size_t row = ((size_t)letter * LETTER_PARTS + part) * PART_SUBSETS + subset;
    return roster->preceded + row * roster->word_count;
}

/* Of the candidates in `from`, moves to `to` those that have `letter` first among `letters`, a set
 * of RyuJIT's. Returns whether any is left. */
static inline bool roster_split(const Roster *roster, uint8_t letter, uint32_t letters,
                                CandidateSet *restrict from, CandidateSet *restrict to)
{
    const WordPair *low = (const WordPair *)roster_preceded(roster, letter, 0, letters);
    const WordPair *middle = (const WordPair *)roster_preceded(roster, letter, 1, letters);
    const WordPair *high = (const WordPair *)roster_preceded(roster, letter, 2, letters);
    WordPair left = {0};
    size_t i = 0;
    do {
        WordPair preceded = low[i] | middle[i] | high[i];
        to->pairs[i] = from->pairs[i] & ~preceded;
        from->pairs[i] &= preceded;
        left |= from->pairs[i];
    } while (++i < roster->word_count / 2);
    return (left[0] | left[1]) != 0;
}
#endif
