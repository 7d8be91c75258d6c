/* listing.h: lifts the code that RyuJIT prints back into unallocated methods.
 * docs/importing.md says how to get a listing, and what lifting keeps and drops. */
#ifndef INTEROP_DOTNET_LISTING_H
#define INTEROP_DOTNET_LISTING_H
#include "ir/corpus.h"
#include "lsra/allocation.h"

/* The PerfScore of an allocation. The cost model lies in a later folder, so callers pass it in. */
typedef double AllocationPricer(const Method *method, const Allocation *allocation);

/* Adds each method of the listing to the corpus, in the last body that it was given and with the
 * price of RyuJIT's own allocation as its reference score, or else to the skipped ones. A corpus
 * with no target takes the one that the listing names, and any other must have that one. The path
 * "-" is standard input. */
bool dotnet_listing_import(Arena *arena, const char *path, AllocationPricer *price, Corpus *corpus,
                           Diag *diag);

/* The same for the listings of one run's processes. A method that several have is added once. */
bool dotnet_run_import(Arena *arena, TextList paths, AllocationPricer *price, Corpus *corpus,
                       Diag *diag);
#endif
