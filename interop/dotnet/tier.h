/* tier.h: how far the runtime has optimised a method, by the names that the JIT prints. */
#ifndef INTEROP_DOTNET_TIER_H
#define INTEROP_DOTNET_TIER_H
#include <stdbool.h>
#include <stddef.h>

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
#endif
