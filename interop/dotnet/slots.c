/* slots.c: tells spill slots from stack variables by how data flows through them, and finds the
 * blocks that may throw into each handler. */
#include "interop/dotnet/lifter.h"

typedef struct {
    uint32_t write_count; /* arriving as a parameter is one */
    uint32_t read_count;
    BlockId writer; /* NO_ID for a parameter */
} Usage;

typedef struct {
    Lifter *lifter;
    Usage *usages;
    bool changed;
} Settling;

static Location first_live_slot(const Lifter *lifter, const Node *node)
{
    return lift_next_live(lifter, node, FIRST_SLOT);
}

static void keep_in_memory(Settling *settling, Location location)
{
    Slot *slot = &settling->lifter->slots.items[location - FIRST_SLOT];
    settling->changed |= !slot->stays_in_memory;
    slot->stays_in_memory = true;
}

static void count_accesses(const Settling *settling, BlockId block, const Operation *operation)
{
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        if (access->location < FIRST_SLOT)
            continue;
        Usage *usage = &settling->usages[access->location - FIRST_SLOT];
        usage->write_count += access->is_definition;
        usage->read_count += !access->is_definition;
        if (access->is_definition)
            usage->writer = block;
    }
}

/* A spill slot is read, and unless the caller fills it, written first. */
static void check_usage(Settling *settling)
{
    Lifter *lifter = settling->lifter;
    settling->usages = ARENA_NEW(lifter->arena, Usage, lifter->slots.count);
    const Node *entry = &lifter->nodes.items[0];
    for (Location at = first_live_slot(lifter, entry); at != NO_ID;
         at = lift_next_live(lifter, entry, at + 1)) {
        settling->usages[at - FIRST_SLOT] = (Usage){.write_count = 1, .writer = NO_ID};
        if (lifter->slots.items[at - FIRST_SLOT].offset <= 0)
            keep_in_memory(settling, at);
    }
    for (BlockId block = 0; block < lifter->nodes.count; block++) {
        const Operations *operations = &lifter->nodes.items[block].operations;
        for (size_t i = 0; i < operations->count; i++)
            count_accesses(settling, block, &operations->items[i]);
    }
    for (uint32_t slot = 0; slot < lifter->slots.count; slot++) {
        if (settling->usages[slot].read_count == 0)
            keep_in_memory(settling, FIRST_SLOT + slot);
    }
}

static bool is_written_before(const Settling *settling, Location location, BlockId block)
{
    const Usage *usage = &settling->usages[location - FIRST_SLOT];
    if (usage->write_count != 1)
        return false;
    const Lifter *lifter = settling->lifter;
    if (usage->writer == NO_ID || lifter->nodes.items[block].dominator == NO_ID)
        return usage->writer != block;
    return usage->writer != block && lift_dominates(lifter, usage->writer, block);
}

/* RyuJIT gives a register to a variable that lives along a handler edge only if it is defined once.
 */
static void check_handler_edges(Settling *settling)
{
    const Lifter *lifter = settling->lifter;
    for (BlockId block = 0; block < lifter->nodes.count; block++) {
        const IdList *handlers = &lifter->nodes.items[block].handlers;
        for (size_t i = 0; i < handlers->count; i++) {
            const Node *handler = &lifter->nodes.items[handlers->items[i]];
            for (Location at = first_live_slot(lifter, handler); at != NO_ID;
                 at = lift_next_live(lifter, handler, at + 1)) {
                if (!is_written_before(settling, at, block))
                    keep_in_memory(settling, at);
            }
        }
    }
}

static bool has_call(const Node *node)
{
    for (size_t i = 0; i < node->operations.count; i++) {
        if (node->operations.items[i].kills != 0)
            return true;
    }
    return false;
}

static bool may_throw_into(const Settling *settling, BlockId block, const Node *handler)
{
    const Lifter *lifter = settling->lifter;
    const Node *node = &lifter->nodes.items[block];
    if (node->is_in_funclet || node->dominator == NO_ID || !has_call(node))
        return false;
    for (Location at = first_live_slot(lifter, handler); at != NO_ID;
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
    size_t work = 0;
    for (BlockId target = 0; target < lifter->nodes.count; target++) {
        const Node *handler = &lifter->nodes.items[target];
        if (!handler->is_funclet_entry || handler->is_called)
            continue;
        work += lifter->nodes.count;
        if (work > MAX_TABLE_ENTRIES)
            return lift_refuse(lifter, TOO_LARGE);
        bool is_reached = false;
        for (BlockId block = 0; block < lifter->nodes.count; block++) {
            if (!may_throw_into(settling, block, handler))
                continue;
            ARRAY_PUSH(lifter->arena, &lifter->nodes.items[block].handlers, target);
            is_reached = true;
        }
        if (!is_reached)
            ARRAY_PUSH(lifter->arena, &lifter->nodes.items[0].handlers, target);
    }
    return true;
}

static bool settle(Settling *settling)
{
    do {
        while (!lift_find_operations(settling->lifter))
            continue;
        if (!lift_find_liveness(settling->lifter))
            return false;
        settling->changed = false;
        check_usage(settling);
        check_handler_edges(settling);
    } while (settling->changed);
    return true;
}

bool lift_settle_slots(Lifter *lifter)
{
    Settling settling = {.lifter = lifter};
    if (!settle(&settling))
        return false;
    bool has_funclets = lifter->nodes.items[lifter->nodes.count - 1].is_in_funclet;
    return !has_funclets || (add_handler_edges(&settling) && settle(&settling));
}
