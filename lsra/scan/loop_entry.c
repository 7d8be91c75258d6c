/* loop_entry.c: the loop-awareness option. At a loop's header, values that the loop leaves idle
 * give up the registers it will need, and values that it uses get one. Only the header's entry
 * locations change, so resolution puts the stores and loads on the edges into the loop. */
#include "lsra/scan/block_entry.h"
#include "lsra/scan/registers.h"

/* By class: how many more registers the loop needs than it can have. */
typedef struct {
    int overall[MAX_CLASSES];
    int across_kills[MAX_CLASSES];
} Shortage;

static void count_in_memory(const Scan *scan, ValueId value, Shortage *shortage)
{
    const Interval *interval = &scan->plan->intervals[value];
    int size = interval->is_pair ? 2 : 1;
    shortage->overall[interval->class_index] -= size;
    shortage->across_kills[interval->class_index] -= size;
}

static void enter_in_memory(Scan *scan, uint32_t slot)
{
    ValueId value = scan->plan->slots[slot].value;
    if (is_active(scan, value))
        scan->states[value].is_spilled = true;
    unlink_home(scan, value);
    scan->boundaries[slot] = NO_REGISTER;
}

/* The loop's kills, unless the value is dead at every kill. */
static RegSet kills_for(const Scan *scan, const Loop *loop, ValueId value)
{
    return scan->plan->intervals[value].outlives_kill ? loop->kills : 0;
}

static bool is_killed_by(const Scan *scan, const Loop *loop, ValueId value)
{
    return (scan->states[value].footprint & kills_for(scan, loop, value)) != 0;
}

/* Sends the coldest values to memory until the rest fit. Returns how many hottest ones remain. */
static size_t make_room(Scan *scan, const Loop *loop)
{
    const Plan *plan = scan->plan;
    Shortage shortage;
    for (size_t i = 0; i < MAX_CLASSES; i++) {
        shortage.overall[i] = loop->shortage[i];
        shortage.across_kills[i] = loop->shortage_across_kills[i];
    }
    size_t used_count = loop->value_count;
    for (; used_count > 0 && loop->values[used_count - 1].weight == 0; used_count--) {
        uint32_t slot = loop->values[used_count - 1].slot;
        ValueId value = plan->slots[slot].value;
        if (!is_active(scan, value) || is_killed_by(scan, loop, value)) {
            enter_in_memory(scan, slot);
            count_in_memory(scan, value, &shortage);
        }
    }
    for (size_t i = loop->value_count; i-- > used_count;) {
        ValueId value = plan->slots[loop->values[i].slot].value;
        uint8_t class_index = plan->intervals[value].class_index;
        if (is_active(scan, value) &&
            (shortage.overall[class_index] > 0 || shortage.across_kills[class_index] > 0)) {
            enter_in_memory(scan, loop->values[i].slot);
            count_in_memory(scan, value, &shortage);
        }
    }
    return used_count;
}

static Register pick_lasting_register(const Scan *scan, const Loop *loop, ValueId value)
{
    const Plan *plan = scan->plan;
    RegSet taken = scan->registers.busy | kills_for(scan, loop, value);
    RegSet free =
        plan_places(plan, value) & ~places_touching(taken, plan->intervals[value].is_pair);
    if (free == 0)
        return NO_REGISTER;
    RegSet preferred = free & scan->states[value].preferences;
    RegSet candidates = preferred != 0 ? preferred : free;
    RegSet costless =
        candidates & (scan->registers.ever_used | ~plan->method->target->callee_saved);
    return regset_highest(costless != 0 ? costless : candidates);
}

void enter_loop(Scan *scan, const Loop *loop)
{
    size_t used_count = make_room(scan, loop);
    for (size_t i = 0; i < used_count; i++) {
        uint32_t slot = loop->values[i].slot;
        ValueId value = scan->plan->slots[slot].value;
        if (!is_active(scan, value) || is_killed_by(scan, loop, value)) {
            Register reg = pick_lasting_register(scan, loop, value);
            if (reg == NO_REGISTER)
                continue;
            move_in(scan, value, reg);
            scan->boundaries[slot] = reg;
        }
        scan->is_pinned[slot] = true;
        scan->pins[value] = (Pin){slot, scan->states[value].recent};
    }
}
