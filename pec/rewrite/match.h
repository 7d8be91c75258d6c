/* match.h: finds the places where a rule's 'before' fits a program. */
#ifndef PEC_REWRITE_MATCH_H
#define PEC_REWRITE_MATCH_H
#include "pec/language/bindings.h"
#include "pec/rewrite/site.h"

/* With these bindings, 'before' is exactly `code`. */
typedef struct {
    Site site;
    Code code;
    Bindings bindings;
    bool
        lacks_constants; /* no values of the const parameters left open meet the entry conditions */
} Match;

/* Returns true to end the search. The match does not outlast the call. */
typedef bool MatchVisitor(void *context, const Match *match);

/* Offers matches in the order of the text, and at one place the shortest first. They agree with
 * what `given` already binds, and start on `line` unless it is 0. Returns false if it gave up
 * because there were too many ways to try. */
bool match_program(Arena *arena, const Bindings *given, Code program, size_t line,
                   MatchVisitor *visit, void *context);
#endif
