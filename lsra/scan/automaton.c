#include "lsra/scan/automaton.h"

#include <string.h>

static uint8_t add_state(Automaton *automaton, const Selection *selection)
{
    automaton->states[automaton->state_count] = *selection;
    memset(automaton->transitions[automaton->state_count], TRANSITION_UNKNOWN, AUTOMATON_ROW);
    return (uint8_t)automaton->state_count++;
}

void automaton_prepare(Automaton *automaton)
{
    for (int end = TRANSITION_TO_REGISTER; end <= TRANSITION_REFUSED; end++)
        memset(automaton->transitions[end], end, AUTOMATON_ROW);
    memset(automaton->transitions[TRANSITION_UNKNOWN], TRANSITION_UNKNOWN, AUTOMATON_ROW);
}

void automaton_start(Automaton *automaton, const Situation *situation)
{
    Selection start = selection_start(situation);
    automaton->state_count = 0;
    add_state(automaton, &start);
}

/* The frozen sets matter only where there are candidates left. */
static bool behave_alike(const Selection *left, const Selection *right)
{
    RegSet differences = (left->own ^ right->own) | (left->pool ^ right->pool);
    return left->candidates == right->candidates && (differences & left->candidates) == 0 &&
           (left->pool == 0) == (right->pool == 0) &&
           left->covers_full_matched == right->covers_full_matched;
}

/* TRANSITION_UNKNOWN if there is no room for another state. */
static uint8_t work_out(Automaton *automaton, uint8_t state, uint8_t heuristic)
{
    Selection next = automaton->states[state];
    selection_apply(&next, heuristic);
    if (next.is_refused)
        return TRANSITION_REFUSED;
    if (selection_is_over(&next))
        return (uint8_t)(TRANSITION_TO_REGISTER + selection_result(&next));
    if (behave_alike(&next, &automaton->states[state]))
        return state;
    for (size_t i = 0; i < automaton->state_count; i++) {
        if (behave_alike(&next, &automaton->states[i]))
            return (uint8_t)i;
    }
    return automaton->state_count < AUTOMATON_STATES ? add_state(automaton, &next)
                                                     : TRANSITION_UNKNOWN;
}

Register automaton_explore(Automaton *automaton, const Ordering *ordering)
{
    uint8_t state = 0;
    for (const uint8_t *step = ordering->step; state < AUTOMATON_STATES; step++) {
        uint8_t *transition = &automaton->transitions[state][*step];
        if (*transition == TRANSITION_UNKNOWN)
            *transition = work_out(automaton, state, *step);
        state = *transition;
    }
    if (state == TRANSITION_UNKNOWN)
        return select_register(automaton->states[0].situation, ordering, NULL).reg;
    return automaton_result(state);
}
