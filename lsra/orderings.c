#include "lsra/orderings.h"

#include <assert.h>

static const struct {
    const char *name;
    const char *summary;
} heuristics[HEURISTIC_COUNT] = {
    {"FREE", "free registers"},
    {"CONST_AVAILABLE", "registers that hold the constant already"},
    {"THIS_ASSIGNED", "the previous register, if free and preferred"},
    {"COVERS", "preferred registers that last until the next reference"},
    {"OWN_PREFERENCE", "free preferred registers"},
    {"COVERS_RELATED", "free registers that suit the related interval to its end"},
    {"RELATED_PREFERENCE", "free registers that the related interval prefers"},
    {"CALLER_CALLEE", "free registers of the wanted kind, callee- or caller-saved"},
    {"UNASSIGNED", "registers whose occupant will not want them back in time"},
    {"COVERS_FULL", "free registers that last for the whole interval"},
    {"BEST_FIT", "the registers that last just long enough"},
    {"IS_PREV_REG", "the previous register, once COVERS_FULL has matched"},
    {"REG_ORDER", "the first in allocation order"},
    {"SPILL_COST", "the registers that are cheapest to spill"},
    {"FAR_NEXT_REF", "the registers that are next needed latest"},
    {"PREV_REG_OPT", "a register that was just reloaded for an optional use"},
    {"REG_NUM", "the lowest register number"},
};

static const struct {
    const char *tuned_on;
    const char *letters;
} published[PUBLISHED_ORDERING_COUNT] = {
    {"windows-x64 benchmarks", "EHPDGAJCBNKOLFIMQ"}, {"windows-x64 libraries", "PEHDCGAIJNLKOBFMQ"},
    {"windows-x86 benchmarks", "EHDCFPGJBIALNOKMQ"}, {"windows-x86 libraries", "APCDEGHNIOFJKLBMQ"},
    {"linux-x64 benchmarks", "HGIDJNLCPOBKAEFMQ"},   {"linux-x64 libraries", "HDGAECNIPLBOFKJMQ"},
    {"linux-arm64 libraries", "HECDBFGIANLOKJMPQ"},
};

PublishedOrdering published_ordering(size_t index)
{
    assert(index < PUBLISHED_ORDERING_COUNT);
    PublishedOrdering result = {published[index].tuned_on, {.length = HEURISTIC_COUNT}};
    for (size_t i = 0; i < HEURISTIC_COUNT; i++)
        result.ordering.step[i] = (uint8_t)(published[index].letters[i] - 'A');
    return result;
}

const char *heuristic_name(uint8_t heuristic)
{
    return heuristics[heuristic].name;
}

const char *heuristic_summary(uint8_t heuristic)
{
    return heuristics[heuristic].summary;
}

static size_t position_of(const Ordering *ordering, char letter)
{
    return ordering_position(ordering, (uint8_t)(letter - 'A'));
}

/* Q always ends selection. M does whenever a register is free, and only then do A to L act. L acts
 * only after J. */
static bool can_act(const Ordering *ordering, char letter)
{
    size_t position = position_of(ordering, letter);
    if (position > position_of(ordering, 'Q'))
        return false;
    if (letter < 'M' && position > position_of(ordering, 'M'))
        return false;
    return letter != 'L' || position > position_of(ordering, 'J');
}

Ordering ordering_canonical(const Ordering *ordering)
{
    Ordering canonical = {0};
    for (size_t i = 0; i < HEURISTIC_COUNT; i++) {
        if (can_act(ordering, (char)('A' + ordering->step[i])))
            canonical.step[canonical.length++] = ordering->step[i];
    }
    for (size_t letter = 0; letter < HEURISTIC_COUNT; letter++) {
        if (!can_act(ordering, (char)('A' + letter)))
            canonical.step[canonical.length++] = (uint8_t)letter;
    }
    return canonical;
}

bool ordering_asserts_in_ryujit(const Ordering *ordering)
{
    size_t order = position_of(ordering, 'M');
    size_t number = position_of(ordering, 'Q');
    size_t end = order < number ? order : number;
    return position_of(ordering, 'N') < end || position_of(ordering, 'P') < end;
}
