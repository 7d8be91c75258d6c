/* listing.h: lifts the x64 code that a .NET runtime prints back into unallocated methods.
 * docs/dotnet.md says how to get a listing, and what lifting keeps and drops. */
#ifndef INTEROP_DOTNET_LISTING_H
#define INTEROP_DOTNET_LISTING_H
#include "ir/corpus.h"
#include "lsra/allocation.h"

/* The PerfScore of an allocation. The cost model lies in a later folder, so callers pass it in. */
typedef double AllocationPricer(const Method *method, const Allocation *allocation);

/* Adds each method of the listing to the corpus, with the price of RyuJIT's own allocation as its
 * reference score, or else to the skipped ones. A listing names its system: a corpus with no target
 * takes that one, and any other must be for the same system. */
bool dotnet_listing_import(Arena *arena, const char *path, AllocationPricer *price, Corpus *corpus,
                           Diag *diag);
#endif
