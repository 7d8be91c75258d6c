/* A .NET listing is imported, stored as .lir and read back, and each method is allocated. */
#include "tests/fuzz/reader.h"

#include <math.h>
#include <stdlib.h>

#include "base/text_stream.h"
#include "fitness/perfscore.h"
#include "interop/dotnet/listing.h"
#include "lsra/allocator.h"
#include "lsra/checker.h"

static void require(bool holds, const char *property, const Diag *diag)
{
    if (holds)
        return;
    fprintf(stderr, "it is false that %s\n", property);
    if (diag->kind != DIAG_NONE)
        diag_write(diag, stderr);
    abort();
}

static double price(const Method *method, const Allocation *allocation)
{
    return perfscore_of(method, allocation).total;
}

static Corpus store_and_read(Arena *arena, const Corpus *corpus, Diag *diag)
{
    TextStream text;
    corpus_write(corpus, text_stream_open(&text));
    Corpus stored = {.target = corpus->target};
    require(corpus_parse(arena, text_stream_close(&text, arena), "stored.lir", &stored, diag),
            "what was imported reads back", diag);
    require(stored.methods.count == corpus->methods.count &&
                corpus_instruction_count(&stored) == corpus_instruction_count(corpus) &&
                stored.skipped.count == corpus->skipped.count,
            "all of it reads back", diag);
    return stored;
}

static void allocate_and_check(Arena *arena, const Method *method, Diag *diag)
{
    const Plan *plan = plan_build(arena, method, diag);
    require(plan != NULL, "an imported method can be allocated", diag);
    Candidate candidate = {.ordering = ordering_default(HEURISTIC_COUNT)};
    Allocation allocation = allocate(arena, plan, &candidate, NULL);
    require(allocation_check(method, &allocation, diag), "the checker passes it", diag);
    require(isfinite(price(method, &allocation)), "its score is finite", diag);
}

static bool read_listing(Arena *arena, const char *path, Diag *diag)
{
    Corpus corpus = {0};
    if (!dotnet_listing_import(arena, path, price, &corpus, diag))
        return false;
    Corpus stored = store_and_read(arena, &corpus, diag);
    for (size_t i = 0; i < stored.methods.count; i++)
        allocate_and_check(arena, &stored.methods.items[i], diag);
    return true;
}

const Reader reader = {"listing", "listing.asm", read_listing};
