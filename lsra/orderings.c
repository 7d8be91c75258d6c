#include "lsra/orderings.h"

#include <assert.h>
#include <string.h>

#include "lsra/options.h"
#include "lsra/scan/cost.h"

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

const char *heuristic_name(uint8_t letter)
{
    return letter < HEURISTIC_COUNT ? heuristics[letter].name : "COST";
}

const char *heuristic_summary(uint8_t letter)
{
    return letter < HEURISTIC_COUNT ? heuristics[letter].summary
                                    : "the cheapest registers, by a weighted sum of features";
}

static uint32_t set_of(char letter)
{
    return letter != 0 ? 1U << (letter - 'A') : 0;
}

/* What bears on when a letter acts. Without `numbers`, a cost heuristic is taken to act if it can.
 */
static Heuristic conditions_of(uint8_t letter, const Number *numbers)
{
    if (letter < HEURISTIC_COUNT)
        return heuristics[letter];
    if (numbers == NULL)
        return (Heuristic){0};
    const Number *weights = numbers + weight_index(letter, 0);
    if (features_weighed(weights) == 0)
        return (Heuristic){.acts_after = 'Q'};
    return (Heuristic){.needs_free = !prices_eviction(weights)};
}

/* The set of letters that can act. Q always ends selection, and M does if a register is free. */
static uint32_t acting_letters(const Ordering *ordering, const Number *numbers)
{
    uint32_t acting = 0;
    bool may_have_free = true;
    for (size_t i = 0; i < ordering->length; i++) {
        Heuristic heuristic = conditions_of(ordering->step[i], numbers);
        if ((heuristic.needs_free && !may_have_free) ||
            (set_of(heuristic.acts_after) & ~acting) != 0)
            continue;
        acting |= 1U << ordering->step[i];
        if (heuristic.is_final && !heuristic.needs_free)
            break;
        may_have_free &= !heuristic.is_final;
    }
    return acting;
}

static Ordering with_dead_letters_last(const Ordering *ordering, uint32_t acting)
{
    Ordering canonical = {0};
    for (size_t i = 0; i < ordering->length; i++) {
        if ((acting >> ordering->step[i] & 1) != 0)
            canonical.step[canonical.length++] = ordering->step[i];
    }
    for (uint8_t letter = 0; letter < ordering->length; letter++) {
        if ((acting >> letter & 1) == 0)
            canonical.step[canonical.length++] = letter;
    }
    return canonical;
}

Ordering ordering_canonical(const Ordering *ordering)
{
    return with_dead_letters_last(ordering, acting_letters(ordering, NULL));
}

Candidate candidate_canonical(const Candidate *candidate)
{
    assert(candidate->ordering.length <= MAX_LETTERS && "each letter after Q has weights");
    uint32_t acting = acting_letters(&candidate->ordering, candidate->numbers);
    Candidate canonical = *candidate;
    canonical.ordering = with_dead_letters_last(&candidate->ordering, acting);
    for (uint8_t letter = HEURISTIC_COUNT; letter < candidate->ordering.length; letter++) {
        if ((acting >> letter & 1) == 0)
            memset(&canonical.numbers[weight_index(letter, 0)], 0, MAX_FEATURES * sizeof(Number));
    }
    for (Threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        if (!option_is_on(candidate, threshold_option(threshold)))
            canonical.numbers[threshold] = 0;
    }
    return canonical;
}

uint32_t unpatched_predecessors(uint8_t letter)
{
    return letter < HEURISTIC_COUNT ? set_of(heuristics[letter].unsafe_until) : 0;
}

bool ordering_asserts_in_ryujit(const Ordering *ordering)
{
    uint32_t acting = acting_letters(ordering, NULL);
    uint32_t earlier = 0;
    for (size_t i = 0; i < ordering->length; i++) {
        uint8_t letter = ordering->step[i];
        if ((acting >> letter & 1) != 0 && (unpatched_predecessors(letter) & ~earlier) != 0)
            return true;
        earlier |= 1U << letter;
    }
    return false;
}

bool candidate_runs_unpatched(const Candidate *candidate)
{
    if (candidate->ordering.length < HEURISTIC_COUNT || candidate->ordering.length > MAX_LETTERS)
        return false;
    Candidate canonical = candidate_canonical(candidate);
    return !candidate_has_genes(&canonical) && !ordering_asserts_in_ryujit(&canonical.ordering);
}
