/* regex_oracle.h: brute-force regex inference, which shares no logic with rei/.
 * Words are of at most 15 lower-case letters, and a class is written as "[abc]". */
#ifndef TESTS_SUPPORT_REGEX_ORACLE_H
#define TESTS_SUPPORT_REGEX_ORACLE_H
#include "rei/infer.h"

typedef struct {
    bool found;
    uint64_t cost; /* the least; or if none was found, a cost below which there is none */
} OracleVerdict;

/* Gives up after about this many candidates. */
OracleVerdict oracle_least_cost(const Examples *examples, const InferOptions *options,
                                size_t candidates);

/* The cost of a regex as written by infer_regex. */
uint64_t oracle_regex_cost(const char *regex, const RegexCosts *costs);
#endif
