/* candidates.h: the flags with which commands name orderings and allocator options. */
#ifndef CLI_CANDIDATES_H
#define CLI_CANDIDATES_H
#include "cli/arguments.h"
#include "lsra/alphabet.h"

#define FLAG_ORDERING \
    {"--ordering", "O", "the order of heuristics A to Q (default: alphabetical)", false}
#define FLAG_POLICY {"--policy", "FILE", "a policy file, in place of an ordering", false}
#define FLAG_OPTION {"--option", "NAME=on|off", "switch an allocator option", true}

/* The default ordering, with each --option applied. */
bool candidate_from_options(const Arguments *arguments, Candidate *out, Diag *diag);

/* The same, with the ordering that the flag gives, if it is there. Options may follow the letters,
 * as in "ABC...Q,loop-awareness=on". */
bool candidate_from_flag(const Arguments *arguments, const char *flag, Candidate *out, Diag *diag);

/* From --ordering or --policy. Each --option changes a policy. A policy file, and only that, sets
 * *names, which may be NULL. */
bool candidate_from_flags(const Arguments *arguments, Candidate *out, Alphabet *names, Diag *diag);
#endif
