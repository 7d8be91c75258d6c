/* slots.c: tells spill slots from stack variables by how data flows through them, and finds the
 * blocks that may throw into each handler. */
#include "interop/dotnet/lift/lifter.h"

typedef struct {
    uint32_t write_count; /* arriving as a parameter is one */
    RegSet sources;       /* of its stores */
    BlockId writer;       /* NO_ID for a parameter */
    bool is_stored_in_prolog;
} Usage;

typedef struct {
    Lifter *lifter;
    Usage *usages;
    bool has_all_edges;
    bool changed;
} Settling;

static LiftLocation first_live_slot(const Lifter *lifter, const FlowNode *node)
{
    return lift_next_live(lifter, node, FIRST_SLOT);
}

static void keep_in_memory(Settling *settling, LiftLocation location)
{
    Slot *slot = &settling->lifter->slots.items[location - FIRST_SLOT];
    settling->changed |= !slot->stays_in_memory;
    slot->stays_in_memory = true;
}

static void count_store(Settling *settling, BlockId block, const Operation *operation)
{
    if (operation->kind != OPERATION_TRANSFER)
        return;
    const Access *source = &operation->accesses.items[0];
    const Access *destination = &operation->accesses.items[1];
    if (source->location >= FIRST_SLOT || destination->location < FIRST_SLOT)
        return;
    Usage *usage = &settling->usages[destination->location - FIRST_SLOT];
    usage->write_count++;
    usage->writer = block;
    usage->is_stored_in_prolog |= lift_is_in_prolog(settling->lifter, operation->line);
    usage->sources |= regset_of((Register)source->location);
    if (destination->is_unread && settling->has_all_edges)
        keep_in_memory(settling, destination->location);
}

/* A spill slot is written before it is read, unless the caller fills it, and only to be read. Other
 * stores pin an object, pass an argument or fill a struct. */
static void check_usage(Settling *settling)
{
    Lifter *lifter = settling->lifter;
    settling->usages = ARENA_NEW(lifter->arena, Usage, lifter->slots.count);
    const FlowNode *entry = &lifter->nodes.items[0];
    for (LiftLocation at = first_live_slot(lifter, entry); at != NO_ID;
         at = lift_next_live(lifter, entry, at + 1)) {
        settling->usages[at - FIRST_SLOT] = (Usage){.write_count = 1, .writer = NO_ID};
        if (lifter->slots.items[at - FIRST_SLOT].offset <= 0)
            keep_in_memory(settling, at);
    }
    for (BlockId block = 0; block < lifter->nodes.count; block++) {
        const Operations *operations = &lifter->nodes.items[block].operations;
        for (size_t i = 0; i < operations->count; i++)
            count_store(settling, block, &operations->items[i]);
    }
}

static bool is_written_before(const Settling *settling, LiftLocation location, BlockId block)
{
    const Usage *usage = &settling->usages[location - FIRST_SLOT];
    if (usage->write_count != 1)
        return false;
    const Lifter *lifter = settling->lifter;
    if (usage->writer == NO_ID || lifter->nodes.items[block].dominator == NO_ID)
        return usage->writer != block;
    return usage->writer != block && lift_dominates(lifter, usage->writer, block);
}

/* A variable that is live along a handler edge gets a register only if it is defined once. */
static void check_handler_edges(Settling *settling)
{
    const Lifter *lifter = settling->lifter;
    for (BlockId block = 0; block < lifter->nodes.count; block++) {
        const IdList *handlers = &lifter->nodes.items[block].handlers;
        for (size_t i = 0; i < handlers->count; i++) {
            const FlowNode *handler = &lifter->nodes.items[handlers->items[i]];
            for (LiftLocation at = first_live_slot(lifter, handler); at != NO_ID;
                 at = lift_next_live(lifter, handler, at + 1)) {
                if (!is_written_before(settling, at, block))
                    keep_in_memory(settling, at);
            }
        }
    }
}

/* Sets of slots, by what happens while they are live. */
typedef struct {
    uint64_t *at_write[MAX_REGISTERS];
    uint64_t *at_claim[MAX_REGISTERS]; /* a write that had no free choice of register */
    uint64_t *at_call;
    uint64_t *at_handler;
    RegSet written;
} Events;

static void add_all(const Lifter *lifter, uint64_t *set, const uint64_t *more)
{
    for (size_t word = 1; word < lifter->word_count; word++)
        set[word] |= more[word];
}

/* A barrier that spares most registers is no call, but displaces what is in the others. */
static void note_kills(const Lifter *lifter, RegSet kills, const uint64_t *live, Events *events)
{
    if ((kills & lifter->machine->vectors) != 0) {
        add_all(lifter, events->at_call, live);
        return;
    }
    while (kills != 0)
        add_all(lifter, events->at_write[regset_pop(&kills)], live);
}

static void note_events(const Lifter *lifter, const FlowNode *node, uint64_t *live, Events *events)
{
    for (size_t i = 0; i < node->handlers.count; i++)
        add_all(lifter, events->at_handler, lifter->nodes.items[node->handlers.items[i]].live_in);
    lift_find_live_out(lifter, node, live);
    for (size_t i = node->operations.count; i-- > 0;) {
        Operation *operation = &node->operations.items[i];
        note_kills(lifter, operation->kills, live, events);
        for (size_t j = 0; j < operation->accesses.count; j++) {
            const Access *access = &operation->accesses.items[j];
            if (!access->is_definition || access->location >= FIRST_SLOT)
                continue;
            add_all(lifter, events->at_write[access->location], live);
            /* Arguments are not known yet, so they seem unread. */
            if (access->is_unread || access->permitted != 0)
                add_all(lifter, events->at_claim[access->location], live);
            events->written |= regset_of((Register)access->location);
        }
        lift_step_back(operation, live);
    }
}

static Events find_events(const Lifter *lifter)
{
    Events events = {
        .at_call = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count),
        .at_handler = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count),
    };
    for (size_t reg = 0; reg < MAX_REGISTERS; reg++) {
        events.at_write[reg] = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count);
        events.at_claim[reg] = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count);
    }
    uint64_t *live = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count);
    for (size_t block = 0; block < lifter->nodes.count; block++)
        note_events(lifter, &lifter->nodes.items[block], live, &events);
    return events;
}

/* RyuJIT spills a value because its register is wanted, and an integer across a call only once it
 * has run out of callee-saved registers. While registers go unused, only a fixed operand can want
 * this very one, and a parameter would be given another: what the prolog stores is then a struct.
 */
static bool has_cause(const Lifter *lifter, const Events *events, LiftLocation slot,
                      const Usage *usage)
{
    if (lift_set_has(events->at_handler, slot) ||
        lifter->slots.items[slot - FIRST_SLOT].is_named_spill)
        return true;
    const JitMachine *machine = lifter->machine;
    uint8_t class_index = lifter->slots.items[slot - FIRST_SLOT].class_index;
    RegSet spare = lift_saved_registers(lifter) & machine->integers & ~events->written;
    if (lift_set_has(events->at_call, slot))
        return spare == 0 || class_index != machine->integer_class;
    if (usage->is_stored_in_prolog && spare != 0)
        return false;
    RegSet unused = machine->target->classes[class_index].allocatable & ~lifter->reserved &
                    ~events->written & ~lifter->nodes.items[0].live_in[0];
    uint64_t *const *causes = unused != 0 ? events->at_claim : events->at_write;
    bool is_displaced = usage->sources == 0;
    for (RegSet sources = usage->sources; sources != 0;)
        is_displaced |= lift_set_has(causes[regset_pop(&sources)], slot);
    return is_displaced;
}

static bool check_causes(Settling *settling)
{
    Lifter *lifter = settling->lifter;
    if (!lift_spend(lifter, lifter->lines.count * lifter->word_count))
        return false;
    Events events = find_events(lifter);
    for (uint32_t slot = 0; slot < lifter->slots.count; slot++) {
        if (!has_cause(lifter, &events, FIRST_SLOT + slot, &settling->usages[slot]))
            keep_in_memory(settling, FIRST_SLOT + slot);
    }
    return true;
}

static bool has_call(const FlowNode *node)
{
    for (size_t i = 0; i < node->operations.count; i++) {
        if (node->operations.items[i].kills != 0)
            return true;
    }
    return false;
}

static bool may_throw_into(const Settling *settling, BlockId block, const FlowNode *handler)
{
    const Lifter *lifter = settling->lifter;
    const FlowNode *node = &lifter->nodes.items[block];
    if (node->is_in_funclet || node->dominator == NO_ID || !has_call(node))
        return false;
    for (LiftLocation at = first_live_slot(lifter, handler); at != NO_ID;
         at = lift_next_live(lifter, handler, at + 1)) {
        bool is_single = settling->usages[at - FIRST_SLOT].write_count == 1;
        if (is_single && !is_written_before(settling, at, block))
            return false;
    }
    return true;
}

/* A listing has no table of try regions. One is taken to hold each block that calls, once all that
 * the handler reads has been stored. Failing any such block, the entry stands for the region. */
static bool add_handler_edges(const Settling *settling)
{
    Lifter *lifter = settling->lifter;
    size_t edge_count = 0;
    for (BlockId target = 0; target < lifter->nodes.count; target++) {
        const FlowNode *handler = &lifter->nodes.items[target];
        if (!handler->is_funclet_entry || handler->is_called)
            continue;
        size_t steps_for_block = lifter->word_count + lift_live_count(lifter, handler);
        if (!lift_spend(lifter, lifter->lines.count + lifter->nodes.count * steps_for_block))
            return false;
        size_t earlier_count = edge_count;
        for (BlockId block = 0; block < lifter->nodes.count; block++) {
            if (!may_throw_into(settling, block, handler))
                continue;
            ARRAY_PUSH(lifter->arena, &lifter->nodes.items[block].handlers, target);
            edge_count++;
        }
        if (edge_count > MAX_METHOD_SIZE)
            return lift_refuse(lifter, TOO_LARGE);
        if (edge_count == earlier_count)
            ARRAY_PUSH(lifter->arena, &lifter->nodes.items[0].handlers, target);
    }
    return true;
}

static bool settle(Settling *settling)
{
    do {
        lift_find_operations(settling->lifter);
        if (!lift_find_liveness(settling->lifter))
            return false;
        settling->changed = false;
        check_usage(settling);
        check_handler_edges(settling);
        if (settling->has_all_edges && settling->lifter->slots.count > 0 && !check_causes(settling))
            return false;
    } while (settling->changed);
    return true;
}

bool lift_settle_slots(Lifter *lifter)
{
    Settling settling = {.lifter = lifter};
    bool has_funclets = lifter->nodes.items[lifter->nodes.count - 1].is_in_funclet;
    if (has_funclets && (!settle(&settling) || !add_handler_edges(&settling)))
        return false;
    settling.has_all_edges = true;
    return settle(&settling);
}
