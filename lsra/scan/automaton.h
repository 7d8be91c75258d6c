/* automaton.h: runs many orderings through one situation. A selection is an automaton whose input
 * is the ordering, and it has few states, so each transition is worked out once and then looked up.
 */
#ifndef LSRA_SCAN_AUTOMATON_H
#define LSRA_SCAN_AUTOMATON_H
#include "lsra/scan/heuristics.h"

enum {
    AUTOMATON_STATES = 128,
    AUTOMATON_ROW = 32, /* a power of two, for the sake of the look-up */

    /* A transition is a state, or one of these, which lead only to themselves. */
    TRANSITION_TO_REGISTER = AUTOMATON_STATES, /* plus the register */
    TRANSITION_REFUSED = TRANSITION_TO_REGISTER + MAX_REGISTERS,
    TRANSITION_UNKNOWN = 0xFF,
};

typedef struct {
    uint8_t transitions[TRANSITION_UNKNOWN + 1][AUTOMATON_ROW];
    Selection states[AUTOMATON_STATES];
    size_t state_count;
} Automaton;

/* Prepare once, then start for each situation. */
void automaton_prepare(Automaton *automaton);
void automaton_start(Automaton *automaton, const Situation *situation);

/* Works out the transitions that the ordering needs on its way. */
Register automaton_explore(Automaton *automaton, const Ordering *ordering);

static inline Register automaton_result(uint8_t transition)
{
    return transition == TRANSITION_REFUSED ? NO_REGISTER
                                            : (Register)(transition - TRANSITION_TO_REGISTER);
}

/* What select_register would choose. Going through all the letters is quicker than stopping at the
 * end, since with no branch to mispredict the processor overlaps one ordering with the next. */
static inline Register automaton_select(Automaton *automaton, const Ordering *ordering)
{
    size_t state = 0;
#pragma GCC unroll 17
    for (size_t i = 0; i < HEURISTIC_COUNT; i++)
        state = automaton->transitions[state][ordering->step[i]];
    return state == TRANSITION_UNKNOWN ? automaton_explore(automaton, ordering)
                                       : automaton_result((uint8_t)state);
}
#endif
