/* arguments.c: the registers that each call and return reads. A signature gives a first guess,
 * which loses the registers that hold nothing there, and gains those that nothing else reads. */
#include "interop/dotnet/lift/lifter.h"

#define UNKNOWN_CONTENT "it reads a register that holds nothing known"

/* A register is in a set if it is so on some path. */
typedef struct {
    RegSet empty;     /* never written, or clobbered since */
    RegSet unread;    /* written with something that nothing is known to read */
    RegSet returned;  /* as the latest call left it */
    RegSet untouched; /* holds a parameter that nothing is known to read */
} State;

typedef bool Visitor(Lifter *lifter, const FlowNode *node, Operation *operation, State state);

static State step(const JitMachine *machine, State state, const Operation *operation)
{
    bool may_discard = operation->line != NULL && operation->line->may_discard;
    state.empty |= operation->kills;
    state.unread &= ~operation->kills;
    state.untouched &= ~operation->kills;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        if (!access->is_definition || access->location >= FIRST_SLOT)
            continue;
        RegSet written = regset_of((Register)access->location);
        RegSet covered =
            access->width == PAIR_WIDTH && machine_has_pairs(machine) ? written << 1 : 0;
        state.empty = (state.empty & ~written) | covered;
        state.unread &= ~written;
        state.untouched &= ~written;
        state.returned = (state.returned & ~written) | (operation->kills & written);
        /* A fixed result is there whether it is wanted or not. */
        if (access->is_unread && !regset_is_single(access->permitted) && !may_discard)
            state.unread |= written;
    }
    return state;
}

static bool merge(State *into, State state)
{
    RegSet added = (state.empty & ~into->empty) | (state.unread & ~into->unread) |
                   (state.returned & ~into->returned) | (state.untouched & ~into->untouched);
    into->empty |= state.empty;
    into->unread |= state.unread;
    into->returned |= state.returned;
    into->untouched |= state.untouched;
    return added != 0;
}

/* Returns NULL on failure. */
static State *find_entry_states(Lifter *lifter)
{
    const JitMachine *machine = lifter->machine;
    State *states = ARENA_NEW(lifter->arena, State, lifter->nodes.count);
    states[0].empty = ~(machine->integer_arguments.all | machine->vector_arguments.all |
                        machine->hidden_parameters);
    if (!machine->set->names_callees)
        states[0].untouched = lifter->self.arguments & ~lifter->nodes.items[0].live_in[0];
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t rank = lifter->nodes.count; rank-- > 0;) {
            BlockId block = lifter->postorder[rank];
            const FlowNode *node = &lifter->nodes.items[block];
            size_t edge_count = node->successors.count + node->handlers.count;
            if (!lift_spend(lifter, node->operations.count + edge_count))
                return NULL;
            State state = states[block];
            for (size_t i = 0; i < node->operations.count; i++)
                state = step(machine, state, &node->operations.items[i]);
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
        const FlowNode *node = &lifter->nodes.items[block];
        State state = states[block];
        for (size_t i = 0; i < node->operations.count; i++) {
            Operation *operation = &node->operations.items[i];
            if (operation->line != NULL && !visit(lifter, node, operation, state))
                return false;
            state = step(lifter->machine, state, operation);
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
        if (!regset_has(lifter->machine->vectors, (Register)use->location) ||
            machine_has_pairs(lifter->machine))
            return lift_refuse(lifter, UNKNOWN_CONTENT);
        operation->kind = OPERATION_PLAIN;
        lift_remove_access(operation, i);
    }
    return true;
}

/* The registers of a sequence up to the last that is in `set`. */
static RegSet up_to_last(const RegisterSequence *sequence, RegSet set)
{
    RegSet registers = 0;
    for (unsigned i = 0; i < sequence->count && (set & sequence->all & ~registers) != 0; i++)
        registers |= regset_of(sequence->items[i]);
    return registers;
}

/* The busy registers, up to the first that holds nothing. The second register of a result is
 * seldom meant, unless the first is passed on too. */
static RegSet busy_arguments(const JitMachine *machine, const Line *call, State state)
{
    const RegisterSequence *sequence = &machine->integer_arguments;
    RegSet held = 0;
    for (unsigned i = 0; i < sequence->count; i++) {
        if (!regset_has(call->busy_arguments & ~state.empty, sequence->items[i]))
            break;
        held |= regset_of(sequence->items[i]);
    }
    bool passes_result = regset_has(state.returned, sequence->items[0]);
    return up_to_last(sequence, passes_result ? held : held & ~state.returned);
}

static bool guess(Lifter *lifter, const FlowNode *node, Operation *operation, State state)
{
    const Line *line = operation->line;
    if (is_call(operation)) {
        const Callee *callee = line->callee;
        if (callee->is_special && (callee->arguments & state.empty) != 0)
            return lift_refuse(lifter, UNKNOWN_CONTENT);
        operation->arguments = callee->arguments | line->arguments;
        operation->pairs = callee->argument_pairs;
        if (!callee->is_known)
            operation->arguments |= busy_arguments(lifter->machine, line, state);
    } else if (is_return(operation) && !node->is_in_funclet) {
        operation->arguments = lifter->self.likely_results;
        operation->pairs = lifter->self.result_pairs;
    }
    operation->arguments &= ~state.empty;
    return drop_idle_uses(lifter, operation, state.empty);
}

/* Where callees have no names, a parameter that nothing else reads is taken to be passed on. */
static RegSet infer_arguments(const JitMachine *machine, const Operation *call, State state)
{
    RegSet untouched =
        state.untouched & (call->line->shows_busy_arguments ? machine->vectors : ~(RegSet)0);
    RegSet set_up = (state.unread | untouched) & ~state.empty;
    return up_to_last(&machine->integer_arguments, set_up) |
           up_to_last(&machine->vector_arguments, set_up) | call->arguments;
}

/* Arguments take registers in order, so an unread one vouches for those before it. */
static RegSet complete_arguments(const JitMachine *machine, const Operation *call, State state)
{
    if (!machine->set->names_callees && !call->line->callee->is_known)
        return infer_arguments(machine, call, state);
    RegSet integers = state.unread & ~state.empty & machine->integer_arguments.all;
    RegSet vectors = state.unread & machine->vector_arguments.all;
    for (unsigned hidden = 1; integers != 0 && hidden <= machine->integer_arguments.count;
         hidden++) {
        RegSet arguments = callee_describe(machine, call->line->text, hidden).arguments;
        if ((integers & ~arguments) == 0)
            return arguments | vectors | call->line->arguments;
    }
    return call->arguments | vectors;
}

static bool complete(Lifter *lifter, const FlowNode *node, Operation *operation, State state)
{
    const JitMachine *machine = lifter->machine;
    if (is_call(operation)) {
        const Callee *callee = operation->line->callee;
        if (!callee->is_special)
            operation->arguments = complete_arguments(machine, operation, state) |
                                   (state.unread & machine->hidden_arguments);
        operation->copies_arguments = !callee->is_barrier;
    } else if (is_return(operation)) {
        RegSet results = node->is_in_funclet ? regset_of(machine->integer_results.items[0])
                                             : lifter->self.possible_results;
        operation->arguments |= results & state.unread;
    }
    operation->arguments &= ~state.empty;
    return true;
}

bool lift_find_arguments(Lifter *lifter)
{
    lifter->self = callee_describe(lifter->machine, lifter->text->signature, 0);
    return visit_operations(lifter, guess) && lift_find_liveness(lifter) &&
           visit_operations(lifter, complete) && lift_find_liveness(lifter);
}
