/* checked.c: what a Checked JIT adds to a listing: the weight of each group of instructions, and
 * a table that tells spill slots from variables that live in memory. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/lift/lifter.h"

#define WEIGHT_KEY "bbWeight="
#define LOCAL_ROW ";  V"
#define TEMPORARY_ROW ";  TEMP_"

typedef struct {
    uint32_t end_line;
    double weight;
} GroupWeight;

/* An address in the frame, as it is printed. */
typedef struct {
    int64_t displacement;
    int64_t is_from_stack_pointer; /* as wide, so that the two make a key with no padding */
} Home;

struct CheckedNotes {
    ARRAY(GroupWeight) groups;
    KeyTable homes;
    ARRAY(bool) is_spill; /* by home */
};

static CheckedNotes *notes_of(Lifter *lifter)
{
    if (lifter->notes == NULL)
        lifter->notes = ARENA_NEW(lifter->arena, CheckedNotes, 1);
    lifter->notes->homes.arena = lifter->arena;
    return lifter->notes;
}

/* A group ends with a line like ";; size=8 bbWeight=1000 PerfScore 4250.00". */
static void note_weight(Lifter *lifter, const char *number)
{
    char *end = NULL;
    GroupWeight group = {(uint32_t)lifter->lines.count, strtod(number, &end)};
    if (end != number && group.weight >= 0 && group.weight <= MAX_WEIGHT)
        ARRAY_PUSH(lifter->arena, &notes_of(lifter)->groups, group);
}

/* A row is like ";  V03 loc0  [V03,T00] (  4,  7.50)  ref  ->  [rbp-0x30]  class-hnd". The
 * allocator sees only temporaries, and locals that are tracked (",T00") and not barred from
 * registers. */
static void note_local(Lifter *lifter, const char *row)
{
    const char *base = row;
    while ((base = strchr(base, '[')) != NULL && !islower((unsigned char)base[1]))
        base++;
    const char *sign = base != NULL ? base + strcspn(base, "+-]") : NULL;
    if (sign == NULL || (*sign != '+' && *sign != '-'))
        return;
    Home home = {strtoll(sign, NULL, 16), text_starts_with(sign - strlen("sp"), "sp")};
    const char *tracking = strstr(row, ",T");
    bool is_spill = text_starts_with(row, TEMPORARY_ROW) ||
                    (tracking != NULL && tracking < base && strstr(row, "do-not-enreg") == NULL);
    CheckedNotes *notes = notes_of(lifter);
    size_t index = key_table_add(&notes->homes, &home, sizeof home);
    if (index == notes->is_spill.count)
        ARRAY_PUSH(lifter->arena, &notes->is_spill, true);
    notes->is_spill.items[index] &= is_spill;
}

void lift_note_comment(Lifter *lifter, const char *comment)
{
    const char *weight = text_starts_with(comment, ";;") ? strstr(comment, WEIGHT_KEY) : NULL;
    if (weight != NULL)
        note_weight(lifter, weight + strlen(WEIGHT_KEY));
    else if (text_starts_with(comment, LOCAL_ROW) || text_starts_with(comment, TEMPORARY_ROW))
        note_local(lifter, comment);
}

void lift_apply_weights(Lifter *lifter)
{
    const CheckedNotes *notes = lifter->notes;
    size_t group = 0;
    for (size_t i = 0; notes != NULL && i < lifter->nodes.count; i++) {
        FlowNode *node = &lifter->nodes.items[i];
        while (group < notes->groups.count &&
               notes->groups.items[group].end_line <= node->first_line)
            group++;
        if (group < notes->groups.count)
            node->weight = notes->groups.items[group].weight;
    }
}

static bool overlaps_neighbour(const Lifter *lifter, uint32_t index)
{
    const Slot *slot = &lifter->slots.items[index];
    return (index > 0 && slot[-1].offset + slot[-1].width > slot->offset) ||
           (index + 1 < lifter->slots.count && slot->offset + slot->width > slot[1].offset);
}

void lift_apply_locals(Lifter *lifter)
{
    const CheckedNotes *notes = lifter->notes;
    if (notes == NULL || notes->is_spill.count == 0)
        return;
    bool *is_memory = ARENA_NEW(lifter->arena, bool, lifter->slots.count);
    for (size_t i = 0; i < lifter->mentions.count; i++) {
        const Mention *mention = &lifter->mentions.items[i];
        const Term *term = mention->term;
        if (term == NULL)
            continue;
        Home home = {term->number, term->reg == STACK_POINTER};
        size_t index = key_table_find(&notes->homes, &home, sizeof home);
        if (mention->initialises || mention->takes_address ||
            (index != KEY_ABSENT && !notes->is_spill.items[index]))
            is_memory[term->slot] = true;
        else if (index != KEY_ABSENT)
            lifter->slots.items[term->slot].is_named_spill = true;
    }
    /* A slot that the table does not name is part of a struct. */
    for (uint32_t i = 0; i < lifter->slots.count; i++) {
        Slot *slot = &lifter->slots.items[i];
        slot->stays_in_memory =
            !slot->is_named_spill || is_memory[i] || overlaps_neighbour(lifter, i);
    }
}
