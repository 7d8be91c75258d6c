#include "interop/dotnet/heading.h"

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

/* A name comes before any that it starts with. */
static const struct {
    const char *name;
    Architecture architecture;
} architectures[] = {
    {" x64", ARCHITECTURE_X64},
    {" x86", ARCHITECTURE_X86},
    {" arm64", ARCHITECTURE_ARM64},
    {" arm", ARCHITECTURE_ARM},
};

static const struct {
    const char *name;
    System system;
} systems[] = {
    {" Unix", SYSTEM_UNIX},
    {" Windows", SYSTEM_WINDOWS},
    {" Apple", SYSTEM_APPLE},
    {" MacOS", SYSTEM_APPLE},
};

static const struct {
    const char *name;
    Platform platform;
} targets[] = {
    {"linux-x64", {ARCHITECTURE_X64, SYSTEM_UNIX}},
    {"windows-x64", {ARCHITECTURE_X64, SYSTEM_WINDOWS}},
    {"linux-x86", {ARCHITECTURE_X86, SYSTEM_UNIX}},
    {"windows-x86", {ARCHITECTURE_X86, SYSTEM_WINDOWS}},
    {"linux-arm64", {ARCHITECTURE_ARM64, SYSTEM_UNIX}},
    {"windows-arm64", {ARCHITECTURE_ARM64, SYSTEM_WINDOWS}},
    {"linux-arm", {ARCHITECTURE_ARM, SYSTEM_UNIX}},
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

bool architecture_of_line(const char *line, Architecture *out)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++) {
        if (strcasestr(line, architectures[i].name) != NULL) {
            *out = architectures[i].architecture;
            return true;
        }
    }
    return false;
}

bool system_of_line(const char *line, System *out)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (text_ends_with(line, systems[i].name)) {
            *out = systems[i].system;
            return true;
        }
    }
    return false;
}

/* Apple's systems have the registers of Linux. */
const char *platform_target(Platform platform)
{
    System system = platform.system == SYSTEM_APPLE ? SYSTEM_UNIX : platform.system;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const Platform *known = &targets[i].platform;
        if (known->architecture == platform.architecture && known->system == system)
            return targets[i].name;
    }
    return NULL;
}

bool platform_of_target(const char *name, Platform *out)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (text_equals(targets[i].name, name)) {
            *out = targets[i].platform;
            return true;
        }
    }
    return false;
}
