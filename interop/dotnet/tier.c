#include "interop/dotnet/tier.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const TierName suffixes[] = {
    {"FullOpts", TIER_FINAL, false},
    {"MinOpts", TIER_UNOPTIMISED, false},
    {"Tier0-MinOpts", TIER_UNOPTIMISED, false},
    {"Tier0", TIER_UNOPTIMISED, true},
    {"Instrumented Tier0", TIER_UNOPTIMISED, true},
    {"Instrumented Tier1", TIER_INSTRUMENTED, true},
    {"Instrumented Tier1-OSR", TIER_INSTRUMENTED, true},
    {"Tier1-OSR", TIER_REPLACEMENT, true},
    {"Tier1", TIER_FINAL, true},
    {"Tier0-FullOpts", TIER_FINAL, true},
};

static const TierName comments[] = {
    {"; Tier-0 compilation", TIER_UNOPTIMISED, true},
    {"; Tier-1 compilation", TIER_FINAL, true},
    {"; OSR variant", TIER_REPLACEMENT, true},
    {"; instrumented for", TIER_INSTRUMENTED, true},
};

const TierName *tier_find(const char *text, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strlen(suffixes[i].text) == length && memcmp(suffixes[i].text, text, length) == 0)
            return &suffixes[i];
    }
    return NULL;
}

const TierName *tier_of_comment(const char *comment)
{
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        if (text_starts_with(comment, comments[i].text))
            return &comments[i];
    }
    return NULL;
}
