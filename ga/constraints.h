/* constraints.h: which orderings a search may propose: precedences, and a PCRE2 pattern. */
#ifndef GA_CONSTRAINTS_H
#define GA_CONSTRAINTS_H
#include "base/ordering.h"
#include "base/settings.h"

/* Zeroed, it allows every ordering. */
typedef struct {
    uint32_t earlier[ORDERING_MAX_LENGTH]; /* by letter: the set of letters that must precede it */
    const char *pattern;                   /* NULL, or what the whole ordering must match */
    SourcePosition pattern_position;
} Constraints;

/* Reads `precedences: [M before N, ...]` and `pattern: REGEX`; either node may be NULL. */
bool constraints_read(const Setting *precedences, const Setting *pattern, size_t letter_count,
                      Constraints *constraints, Diag *diag);

/* Adds a precedence. False, with nothing changed, if the others demand the opposite. */
bool constraints_require(Constraints *constraints, uint8_t first, uint8_t second);

/* Constraints ready to be tested. A filter belongs to one thread at a time. */
typedef struct ConstraintFilter ConstraintFilter;

ConstraintFilter *constraint_filter_new(const Constraints *constraints, Diag *diag);
void constraint_filter_free(ConstraintFilter *filter);
bool constraint_filter_allows(ConstraintFilter *filter, const Ordering *ordering);

/* Delays each letter until those that must precede it are placed. Ignores the pattern. */
Ordering constraints_repair(const Constraints *constraints, const Ordering *ordering);
#endif
