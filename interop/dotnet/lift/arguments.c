/* arguments.c: the registers that each call and return reads. A signature gives a first guess,
 * which loses the registers that hold nothing there, and gains those that nothing else reads. */
#include "interop/dotnet/lift/lifter.h"

/* A register is in a set if it is so on some path. */
typedef struct {
    RegSet empty;  /* never written, or clobbered since */
    RegSet unread; /* written with something that nothing is known to read */
} State;

typedef bool Visitor(Lifter *lifter, const Node *node, Operation *operation, State state);

static State step(State state, const Operation *operation)
{
    state.empty |= operation->kills;
    state.unread &= ~operation->kills;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        if (!access->is_definition || access->location >= FIRST_SLOT)
            continue;
        RegSet written = regset_of((Register)access->location);
        state.empty &= ~written;
        state.unread &= ~written;
        /* A fixed result is there whether it is wanted or not. */
        if (access->is_unread && access->permitted == 0)
            state.unread |= written;
    }
    return state;
}

static bool merge(State *into, State state)
{
    bool changed = (state.empty & ~into->empty) != 0 || (state.unread & ~into->unread) != 0;
    into->empty |= state.empty;
    into->unread |= state.unread;
    return changed;
}

/* Returns NULL on failure. */
static State *find_entry_states(Lifter *lifter)
{
    const Machine *machine = lifter->machine;
    State *states = ARENA_NEW(lifter->arena, State, lifter->nodes.count);
    states[0].empty = ~(machine->integer_arguments.all | machine->vector_arguments.all |
                        machine->hidden_parameters);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t rank = lifter->nodes.count; rank-- > 0;) {
            BlockId block = lifter->postorder[rank];
            const Node *node = &lifter->nodes.items[block];
            size_t edge_count = node->successors.count + node->handlers.count;
            if (!lift_spend(lifter, node->operations.count + edge_count))
                return NULL;
            State state = states[block];
            for (size_t i = 0; i < node->operations.count; i++)
                state = step(state, &node->operations.items[i]);
            for (size_t i = 0; i < node->successors.count; i++)
                changed |= merge(&states[node->successors.items[i]], state);
            for (size_t i = 0; i < node->handlers.count; i++)
                changed |= merge(&states[node->handlers.items[i]], (State){.empty = ~(RegSet)0});
        }
    }
    return states;
}

static bool visit_operations(Lifter *lifter, Visitor *visit)
{
    const State *states = find_entry_states(lifter);
    if (states == NULL)
        return false;
    for (size_t block = 0; block < lifter->nodes.count; block++) {
        const Node *node = &lifter->nodes.items[block];
        State state = states[block];
        for (size_t i = 0; i < node->operations.count; i++) {
            Operation *operation = &node->operations.items[i];
            if (operation->line != NULL && !visit(lifter, node, operation, state))
                return false;
            state = step(state, operation);
        }
    }
    return true;
}

static bool is_call(const Operation *operation)
{
    return line_is_call(operation->line) && operation->line->terms[0].kind != TERM_LABEL;
}

static bool is_return(const Operation *operation)
{
    return operation->line->shape == SHAPE_RETURN;
}

/* A vector instruction may name any register for lanes that do not matter. */
static bool drop_idle_uses(Lifter *lifter, Operation *operation, RegSet empty)
{
    for (size_t i = operation->accesses.count; i-- > 0;) {
        const Access *use = &operation->accesses.items[i];
        if (use->is_definition || use->location >= FIRST_SLOT ||
            !regset_has(empty, (Register)use->location))
            continue;
        if (!regset_has(lifter->machine->vectors, (Register)use->location))
            return lift_refuse(lifter, "it reads a register that holds nothing known");
        operation->kind = OPERATION_PLAIN;
        lift_remove_access(operation, i);
    }
    return true;
}

static bool guess(Lifter *lifter, const Node *node, Operation *operation, State state)
{
    if (is_call(operation))
        operation->arguments = operation->line->callee->arguments | operation->line->arguments;
    else if (is_return(operation) && !node->is_in_funclet)
        operation->arguments = lifter->self.likely_results;
    operation->arguments &= ~state.empty;
    return drop_idle_uses(lifter, operation, state.empty);
}

/* Arguments take registers in order, so an unread one vouches for those before it. */
static RegSet complete_arguments(const Machine *machine, const Operation *call, State state)
{
    RegSet integers = state.unread & ~state.empty & machine->integer_arguments.all;
    RegSet vectors = state.unread & ~state.empty & machine->vector_arguments.all;
    for (unsigned hidden = 1; integers != 0 && hidden <= machine->integer_arguments.count;
         hidden++) {
        RegSet arguments = callee_describe(machine, call->line->text, hidden).arguments;
        if ((integers & ~arguments) == 0)
            return (arguments & ~state.empty) | vectors | call->line->arguments;
    }
    return call->arguments | vectors;
}

static bool complete(Lifter *lifter, const Node *node, Operation *operation, State state)
{
    const Machine *machine = lifter->machine;
    if (is_call(operation) && !operation->line->callee->is_barrier) {
        operation->arguments = complete_arguments(machine, operation, state);
        operation->copies_arguments = true;
    } else if (is_return(operation)) {
        RegSet results = node->is_in_funclet ? regset_of(machine->integer_results.items[0])
                                             : lifter->self.possible_results;
        operation->arguments |= results & state.unread & ~state.empty;
    }
    return true;
}

bool lift_find_arguments(Lifter *lifter)
{
    lifter->self = callee_describe(lifter->machine, lifter->signature, 0);
    return visit_operations(lifter, guess) && lift_find_liveness(lifter) &&
           visit_operations(lifter, complete) && lift_find_liveness(lifter);
}
