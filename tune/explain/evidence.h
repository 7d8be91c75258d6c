/* evidence.h: scored orderings, the rules that are fitted to them, and how those fare. */
#ifndef TUNE_EXPLAIN_EVIDENCE_H
#define TUNE_EXPLAIN_EVIDENCE_H
#include "tune/explain/explain.h"

typedef struct {
    const char *word;
    double fitness; /* lower is better */
} Observation;

typedef ARRAY(Observation) Observations;

/* All words are orderings of the same capitals. */
typedef struct {
    Observations fitted;
    Observations fresh;       /* no rule is chosen by these */
    bool has_fitness;         /* otherwise fitness only says which side a word is on */
    const char *const *names; /* as in an Experiment */
    const char *baseline;     /* NULL, or what no rule for winners may match */
    const OrderRule *given;   /* NULL, or what every word keeps to */
    double winner_threshold;  /* winners have this fitness or less */
    double loser_threshold;   /* rules for losers are tested on those with more than this */
} Evidence;

/* evidence.c */

/* The fitted words, with the winners as the positives. */
Examples evidence_examples(Arena *arena, const Evidence *evidence);

/* Given a rule's kind and regex, fills in its statistics. PCRE2 does the matching. */
bool evidence_test(const Evidence *evidence, RuleRow *rule, Diag *diag);

/* rules.c */

/* An explanation with no rule yet, all of whose figures are undefined. */
Explanation explanation_start(void);

/* Adds the frontier for winners, the rules for losers and the plain regex, and sets what the head
 * says of them. Adds no rule unless the fitted orderings hold both winners and losers. Sets *chosen
 * to the winners' rule, or to NULL. */
bool rules_infer(Arena *arena, const Evidence *evidence, const RuleOptions *options,
                 Explanation *explanation, const OrderRule **chosen, Diag *diag);

/* A sentence to end the summary with if the winners' rule is missing or poor, or else "". */
const char *rules_caveat(const Explanation *explanation);

/* plain.c: the inferencer's first algebra. One ordering of 17 letters already has 154 infixes, so
 * it works on their projections onto the few letters whose order matters most. */

typedef struct {
    const char *letters;   /* those projected onto */
    const char *projected; /* minimal under unit costs, for words of those letters */
    const char *lifted;    /* the same for whole orderings; NULL if no projection tells anything */
    size_t cost;
    size_t errors; /* on the fitted orderings */
} PlainRegex;

/* Chooses among a set of letters, with A as bit 0. */
bool plain_infer(Arena *arena, const Evidence *evidence, uint32_t letters,
                 const RuleOptions *options, PlainRegex *plain, Diag *diag);
#endif
