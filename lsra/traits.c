#include "lsra/traits.h"

#include "lsra/orderings.h"
#include "lsra/scan/features.h"

static PolicyTrait mechanism_trait(const Candidate *policy, const Candidate *base, Option option)
{
    PolicyTrait trait = {option_name(option), option_summary(option), true, *base, *policy};
    option_set(&trait.alone, option, option_is_on(policy, option));
    option_set(&trait.without, option, !option_is_on(policy, option));
    for (Threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        if (threshold_option(threshold) == option)
            trait.alone.numbers[threshold] = policy->numbers[threshold];
    }
    return trait;
}

/* The base's first 17 letters, and an R without weights. */
static Candidate with_new_letter(const Candidate *base, bool concerns_evictions)
{
    Candidate extended = {.toggles = base->toggles};
    memcpy(extended.numbers, base->numbers, MAX_THRESHOLDS * sizeof(Number));
    Ordering *ordering = &extended.ordering;
    for (size_t i = 0; i < base->ordering.length; i++) {
        uint8_t letter = base->ordering.step[i];
        if (concerns_evictions && letter == 'N' - 'A')
            ordering->step[ordering->length++] = HEURISTIC_COUNT;
        if (letter < HEURISTIC_COUNT)
            ordering->step[ordering->length++] = letter;
        if (!concerns_evictions && letter == 'A' - 'A')
            ordering->step[ordering->length++] = HEURISTIC_COUNT;
    }
    return extended;
}

static PolicyTrait feature_trait(Arena *arena, const Candidate *policy, const Candidate *base,
                                 size_t feature)
{
    FeatureKind kind = feature_kind(feature);
    PolicyTrait trait = {
        .name = arena_string(arena, feature_name(feature).text),
        .summary = feature_summary(arena, feature),
        .alone = with_new_letter(base, kind == FEATURE_EVICTION || kind == FEATURE_MEMORY),
        .without = *policy,
    };
    Number *alone = &trait.alone.numbers[weight_index(HEURISTIC_COUNT, 0)];
    for (uint8_t letter = HEURISTIC_COUNT; letter < policy->ordering.length; letter++) {
        Number *weights = &trait.without.numbers[weight_index(letter, 0)];
        if (weights[feature] == 0)
            continue;
        /* The price of memory does nothing without that of an eviction to compare it with. */
        for (size_t other = 0; other < feature_count(); other++) {
            if (other == feature ||
                (kind == FEATURE_MEMORY && feature_kind(other) == FEATURE_EVICTION))
                alone[other] = weights[other];
        }
        weights[feature] = 0;
    }
    return trait;
}

Traits traits_of(Arena *arena, const Candidate *policy, const Candidate *base)
{
    Candidate canonical = candidate_canonical(policy);
    Traits traits = {0};
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if ((canonical.toggles >> option & 1) != 0)
            ARRAY_PUSH(arena, &traits, mechanism_trait(&canonical, base, option));
    }
    uint64_t used = features_used(&canonical);
    for (size_t feature = 0; feature < feature_count(); feature++) {
        if ((used >> feature & 1) != 0)
            ARRAY_PUSH(arena, &traits, feature_trait(arena, &canonical, base, feature));
    }
    return traits;
}
