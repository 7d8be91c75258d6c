/* ordering.h: a permutation of the first letters of the alphabet, and a candidate built on one.
 * With 17 letters the text form matches JitLsraOrdering. Nothing here allocates. */
#ifndef BASE_ORDERING_H
#define BASE_ORDERING_H
#include <stdint.h>

#include "base/diag.h"
#include "base/number.h"
#include "base/random.h"

enum {
    HEURISTIC_COUNT = 17,
    ORDERING_MAX_LENGTH = 26,
    CANDIDATE_NUMBERS = 168,
};

/* Steps past the length are zero, so orderings can be compared and hashed as bytes. */
typedef struct {
    uint8_t length;
    uint8_t step[ORDERING_MAX_LENGTH]; /* 0 is A; each appears once */
} Ordering;

/* What a search varies. It has no padding, so it too can be compared and hashed as bytes. */
typedef struct {
    Ordering ordering;
    uint8_t toggles; /* bit i: the evaluator's option i is the opposite of its default */
    Number numbers[CANDIDATE_NUMBERS]; /* the evaluator says what each means; 0 is its default */
} Candidate;

typedef enum {
    NUMBER_FIXED,
    NUMBER_POSITIVE, /* varied by factors */
    NUMBER_SIGNED,
} NumberFreedom;

/* Which of a candidate's numbers a search varies. */
typedef struct {
    Number values[CANDIDATE_NUMBERS];    /* a fixed one's; for a free one, where it starts */
    uint8_t freedoms[CANDIDATE_NUMBERS]; /* each a NumberFreedom */
} NumberSpace;

typedef struct {
    char letters[ORDERING_MAX_LENGTH + 1];
} OrderingText;

Ordering ordering_default(size_t length);
Ordering ordering_random(size_t length, Random *random);
OrderingText ordering_text(const Ordering *ordering);
bool ordering_equals(const Ordering *left, const Ordering *right);
size_t ordering_position(const Ordering *ordering, uint8_t letter);

/* Takes the letter at position `from` out, and puts it back so that it is at position `to`. */
void ordering_move(Ordering *ordering, size_t from, size_t to);

/* Whether the candidate is more than its ordering. */
bool candidate_has_genes(const Candidate *candidate);

/* Sets the fixed numbers, and starts the free ones that are 0. */
void number_space_apply(const NumberSpace *space, Candidate *candidate);

/* Accepts either case. Leaves *out untouched on failure. */
bool ordering_parse(const char *text, size_t length, SourcePosition position, Ordering *out,
                    Diag *diag);
#endif
