/* evidence.h: scored orderings, and how a regex fares on them. */
#ifndef TUNE_EXPLAIN_EVIDENCE_H
#define TUNE_EXPLAIN_EVIDENCE_H
#include "db/explanations.h"

typedef struct {
    const char *word;
    double fitness; /* lower is better */
} Observation;

typedef ARRAY(Observation) Observations;

/* All words are orderings of the same capitals. */
typedef struct {
    Observations fitted;
    Observations fresh;      /* no rule is chosen by these */
    bool has_fitness;        /* otherwise fitness only says which side a word is on */
    bool are_heuristics;     /* the letters are RyuJIT's */
    double winner_threshold; /* winners have this fitness or less */
    double loser_threshold;  /* the losers' rule is about those with more than this */
} Evidence;

/* Whether the observation is one that a rule of this kind should match. */
bool evidence_is_wanted(const Evidence *evidence, const char *kind, const Observation *observation);

/* Given a rule's kind and regex, fills in its statistics. PCRE2 does the matching. */
bool evidence_test(const Evidence *evidence, RuleRow *rule, Diag *diag);
#endif
