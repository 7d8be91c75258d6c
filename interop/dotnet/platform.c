#include "interop/dotnet/platform.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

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

static bool architecture_of_line(const char *line, Architecture *out)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++) {
        if (strcasestr(line, architectures[i].name) != NULL) {
            *out = architectures[i].architecture;
            return true;
        }
    }
    return false;
}

static bool system_of_line(const char *line, System *out)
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

static bool platform_of_target(const char *name, Platform *out)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (text_equals(targets[i].name, name)) {
            *out = targets[i].platform;
            return true;
        }
    }
    return false;
}

bool platform_read(const char *line, const Target *target, SourcePosition position, Platform *out,
                   Diag *diag)
{
    bool is_given = target != NULL && platform_of_target(target->name, out);
    bool has_architecture = architecture_of_line(line, &out->architecture);
    bool has_system = system_of_line(line, &out->system) || is_given;
    if (line[0] != '\0' && (!has_architecture || (has_system && platform_target(*out) == NULL))) {
        diag_error(diag, position, "the listing is for a platform that has no target");
        diag_help(diag, "make it for x64, x86, arm64 or Linux on Arm");
        diag_excerpt(diag, line);
        return false;
    }
    if (!has_system) {
        diag_error(diag, position, "the listing does not say which system it is for");
        diag_help(diag, "name its target, as in --target linux-x64 or --target windows-x64");
    }
    return has_system;
}
