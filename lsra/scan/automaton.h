/* automaton.h: runs many orderings through one situation. A selection is an automaton whose input
 * is the ordering, and it has few states, so each transition is worked out once and then looked up.
 */
#ifndef LSRA_SCAN_AUTOMATON_H
#define LSRA_SCAN_AUTOMATON_H
#include "lsra/scan/heuristics.h"

enum {
    AUTOMATON_STATES = 128,
    AUTOMATON_ROW = 32, /* a power of two, for the sake of the look-up */

    /* A transition is a state, or one of these. */
    TRANSITION_TO_REGISTER = AUTOMATON_STATES, /* plus the register */
    TRANSITION_REFUSED = TRANSITION_TO_REGISTER + MAX_REGISTERS,
    TRANSITION_UNKNOWN = 0xFF,
};

typedef struct {
    uint8_t transitions[AUTOMATON_STATES][AUTOMATON_ROW];
    Selection states[AUTOMATON_STATES];
    size_t state_count;
} Automaton;

void automaton_start(Automaton *automaton, const Situation *situation);

/* What select_register would choose. */
Register automaton_select(Automaton *automaton, const Ordering *ordering);
#endif
