/* heading.h: what the first lines of a method's listing say of its platform and its tier. */
#ifndef INTEROP_DOTNET_HEADING_H
#define INTEROP_DOTNET_HEADING_H
#include "interop/dotnet/lift/lift.h"

/* A program goes from each of these to a later one. */
typedef enum {
    TIER_UNOPTIMISED,
    TIER_INSTRUMENTED, /* optimised, but full of counters and soon thrown away */
    TIER_REPLACEMENT,  /* OSR */
    TIER_FINAL,
} Tier;

typedef struct {
    const char *text;
    Tier tier;
    bool is_tiered; /* only a run with tiered compilation prints it */
} TierName;

/* For the "(Tier1)" that ends a heading, without its brackets. NULL if it names no tier. */
const TierName *tier_find(const char *text, size_t length);

/* For a comment such as "; Tier-1 compilation", by which .NET 7 tells the tier. Or NULL. */
const TierName *tier_of_comment(const char *comment);

/* These read a line like "; Emitting BLENDED_CODE for generic X64 + VEX on Unix". */
bool architecture_of_line(const char *line, Architecture *out);
bool system_of_line(const char *line, System *out);

/* The name of the bundled target for a platform, or NULL; and the reverse. */
const char *platform_target(Platform platform);
bool platform_of_target(const char *name, Platform *out);
#endif
