/* match.h: finds the places where a rule's 'before' fits a program. */
#ifndef PEC_REWRITE_MATCH_H
#define PEC_REWRITE_MATCH_H
#include "pec/language/bindings.h"
#include "pec/rewrite/site.h"

/* With these bindings, 'before' is exactly `code`. */
typedef struct {
    MatchSite site;
    Statements code;
    Bindings bindings;
    bool lacks_constants; /* no values of the open consts meet the entry conditions */
} Match;

/* Returns true to end the search. The match does not outlast the call. */
typedef bool MatchVisitor(void *context, const Match *match);

typedef struct {
    size_t line;         /* on which a match must start; 0 for any */
    size_t effort_limit; /* in steps of the search, and nodes of the code looked at */
    MatchVisitor *visit;
    void *context;
} MatchRequest;

/* Offers matches in the order of the text, and at one place the shortest first. They agree with
 * what `given` already binds. Returns false if it gave up at the limit on effort. */
bool match_program(Arena *arena, const Bindings *given, Statements program, MatchRequest request);
#endif
