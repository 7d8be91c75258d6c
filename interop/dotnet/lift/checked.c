/* checked.c: what a Checked JIT adds to a listing: the weight of each group of instructions. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/lift/lifter.h"

#define WEIGHT_KEY "bbWeight="

typedef struct {
    uint32_t end_line;
    double weight;
} GroupWeight;

struct CheckedNotes {
    ARRAY(GroupWeight) groups;
};

static CheckedNotes *notes_of(Lifter *lifter)
{
    if (lifter->notes == NULL)
        lifter->notes = ARENA_NEW(lifter->arena, CheckedNotes, 1);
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

void lift_note_comment(Lifter *lifter, const char *comment)
{
    const char *weight = text_starts_with(comment, ";;") ? strstr(comment, WEIGHT_KEY) : NULL;
    if (weight != NULL)
        note_weight(lifter, weight + strlen(WEIGHT_KEY));
}

void lift_apply_weights(Lifter *lifter)
{
    const CheckedNotes *notes = lifter->notes;
    size_t group = 0;
    for (size_t i = 0; notes != NULL && i < lifter->nodes.count; i++) {
        Node *node = &lifter->nodes.items[i];
        while (group < notes->groups.count &&
               notes->groups.items[group].end_line <= node->first_line)
            group++;
        if (group < notes->groups.count)
            node->weight = notes->groups.items[group].weight;
    }
}
