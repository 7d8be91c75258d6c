/* frame.c: the slots of the stack frame. */
#include <stdlib.h>

#include "interop/dotnet/lift/lifter.h"

RegSet lift_saved_registers(const Lifter *lifter)
{
    const JitMachine *machine = lifter->machine;
    const RegisterClass *classes = machine->target->classes;
    RegSet allocatable =
        classes[machine->integer_class].allocatable | classes[machine->vector_class].allocatable;
    return allocatable & machine->target->callee_saved & ~lifter->reserved;
}

void lift_mention(Lifter *lifter, Mention mention)
{
    ARRAY_PUSH(lifter->arena, &lifter->mentions, mention);
}

static int compare_offsets(const void *left, const void *right)
{
    int64_t difference = ((const Mention *)left)->offset - ((const Mention *)right)->offset;
    return (difference > 0) - (difference < 0);
}

static int64_t later(int64_t left, int64_t right)
{
    return left > right ? left : right;
}

/* A spill slot overlaps no other. Nor does it follow a taken address without a gap: a listing does
 * not say where a struct ends, so whatever adjoins one may be its field. */
static void find_slots(Lifter *lifter)
{
    int64_t word_mask = lifter->machine->set->word_size - 1;
    int64_t earlier_end = INT64_MIN; /* of the slots before the latest */
    int64_t end = INT64_MIN;
    int64_t exposed_end = INT64_MIN;
    for (size_t i = 0; i < lifter->mentions.count; i++) {
        const Mention *found = &lifter->mentions.items[i];
        if (i == 0 || found->offset != found[-1].offset) {
            earlier_end = end;
            if (found->offset < end)
                lifter->slots.items[lifter->slots.count - 1].stays_in_memory = true;
            ARRAY_PUSH(lifter->arena, &lifter->slots, (Slot){.offset = found->offset});
        }
        Slot *slot = &lifter->slots.items[lifter->slots.count - 1];
        if (found->term != NULL) {
            found->term->slot = (uint32_t)lifter->slots.count - 1;
            slot->width = (unsigned)later(slot->width, found->term->width);
        }
        end = later(end, found->offset + found->width);

        bool is_exposed = found->takes_address || found->offset <= exposed_end;
        if (is_exposed)
            exposed_end = (end + word_mask) & ~word_mask;
        slot->stays_in_memory |= is_exposed || found->initialises || found->offset < earlier_end;
    }
}

void lift_find_frame(Lifter *lifter)
{
    lifter->machine->set->read_frame(lifter);
    if (lifter->mentions.count > 0)
        qsort(lifter->mentions.items, lifter->mentions.count, sizeof(Mention), compare_offsets);
    find_slots(lifter);
}
