/* alphabet.h: the letters and genes that a search may use. A candidate holds all its own weights,
 * so nothing needs an alphabet to allocate, to score or to store one. */
#ifndef LSRA_ALPHABET_H
#define LSRA_ALPHABET_H
#include "base/ordering.h"
#include "base/settings.h"

typedef struct {
    size_t letter_count;
    const char *names[ORDERING_MAX_LENGTH]; /* by letter */
    uint8_t free_toggles;
    uint8_t finishing_toggles; /* see alphabet_finish */
    NumberSpace numbers;
    Candidate seed; /* a good place to start */
} Alphabet;

/* RyuJIT's 17 letters, and those of a config's `heuristics:`, which may be NULL. The names point
 * into the node. */
bool alphabet_read(const Setting *node, Alphabet *out, Diag *diag);

/* The same for a policy file, which may have one more letter, and no weight left to a search. */
bool alphabet_read_fixed(const Setting *node, Alphabet *out, Diag *diag);

/* Adds the built-in cost heuristic as the next letter, and frees the mechanisms. */
Alphabet alphabet_extended(const Alphabet *alphabet);

/* The candidate with the letters that it lacks put last, and with the fixed weights. */
Candidate alphabet_adopt(const Alphabet *alphabet, const Candidate *candidate);

/* A search's winner, with the mechanisms on that are too slow to search with and do no harm. */
Candidate alphabet_finish(const Alphabet *alphabet, const Candidate *winner);

/* Of all that steers a search, so not of the names. */
uint64_t alphabet_hash(const Alphabet *alphabet);

/* The finished seed of RyuJIT's alphabet, extended. */
Candidate policy_builtin(void);

/* Read a node whose key is a feature's name, and whose value is its weight. */
bool feature_find(const Setting *node, size_t *feature, Diag *diag);
bool weight_read(const Setting *node, Number *weight, Diag *diag);
#endif
