#include "tune/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "fitness/aggregate.h"
#include "fitness/perfscore.h"
#include "lsra/allocator.h"
#include "lsra/checker.h"
#include "tune/import.h"

static bool score_ours(const Method *method, const Candidate *candidate, double *score, Diag *diag)
{
    Arena scratch = {0};
    const Plan *plan = plan_build(&scratch, method, diag);
    bool is_sound = plan != NULL;
    if (is_sound) {
        Allocation allocation = allocate(&scratch, plan, candidate, NULL);
        is_sound = allocation_check(method, &allocation, diag);
        *score = perfscore_of(method, &allocation).total;
    }
    arena_free(&scratch);
    return is_sound;
}

static bool score_against_references(Arena *arena, const PeerRequest *request, Peers *peers,
                                     Diag *diag)
{
    Corpus corpus = {.target = request->target};
    bool is_listing = !text_ends_with(request->input, ".lir") &&
                      input_kind_of_named(request->input) == INPUT_LISTING;
    bool is_read = is_listing ? import_listing(arena, request->input, &corpus, diag)
                              : corpus_read(arena, request->input, &corpus, diag);
    if (!is_read)
        return false;
    if (corpus.stale_reference_count > 0) {
        diag_error(diag, IN_FILE(request->input),
                   "the JIT's scores were stored under other costs or registers than %s has now",
                   corpus.target->name);
        diag_help(diag, "compare the listing itself, or import it again");
        return false;
    }
    for (size_t i = 0; i < corpus.skipped.count; i++)
        ARRAY_PUSH(arena, &peers->skipped, corpus.skipped.items[i]);
    for (size_t i = 0; i < corpus.methods.count; i++) {
        const Method *method = &corpus.methods.items[i];
        if (!method->has_reference) {
            ARRAY_PUSH(arena, &peers->skipped, (SkippedMethod){method->name, "no reference score"});
            continue;
        }
        PeerMethod scored = {.name = method->name};
        scored.scores[ALLOCATOR_GREEDY].total = method->reference_score;
        scored.scores[ALLOCATOR_GREEDY].spills = method->reference_spills;
        if (!score_ours(method, &request->candidate, &scored.scores[ALLOCATOR_OURS].total, diag))
            return false;
        ARRAY_PUSH(arena, &peers->methods, scored);
    }
    return true;
}

static double share_of_peer(const PeerMethod *method, double part)
{
    double total = method->scores[ALLOCATOR_GREEDY].total;
    return total > 0 ? part / total : part;
}

double compare_ratio(const PeerMethod *method, AllocatorKind allocator)
{
    return score_ratio(method->scores[allocator].total, method->scores[ALLOCATOR_GREEDY].total);
}

static ComparisonFigures summarize(const Peers *peers, bool only_spilling)
{
    ComparisonFigures figures = {0};
    for (size_t i = 0; i < peers->methods.count; i++) {
        const PeerMethod *method = &peers->methods.items[i];
        if (only_spilling && !method->scores[ALLOCATOR_GREEDY].spills)
            continue;
        figures.method_count++;
        for (AllocatorKind kind = 0; kind < ALLOCATOR_COUNT; kind++) {
            figures.geomeans[kind] += log(compare_ratio(method, kind));
            for (size_t part = 0; part < OVERHEAD_COUNT; part++)
                figures.overhead[kind][part] +=
                    share_of_peer(method, method->scores[kind].overhead[part]);
        }
    }
    double each = figures.method_count > 0 ? 1 / (double)figures.method_count : (double)NAN;
    for (size_t kind = 0; kind < ALLOCATOR_COUNT; kind++) {
        figures.geomeans[kind] = exp(figures.geomeans[kind] * each);
        for (size_t part = 0; part < OVERHEAD_COUNT; part++) {
            figures.overhead[kind][part] *= each;
            figures.whole_overhead[kind] += figures.overhead[kind][part];
        }
    }
    return figures;
}

static int furthest_behind_first(const void *left, const void *right)
{
    double difference = compare_ratio(right, ALLOCATOR_OURS) - compare_ratio(left, ALLOCATOR_OURS);
    if (difference != 0)
        return difference > 0 ? 1 : -1;
    return strcmp(((const PeerMethod *)left)->name, ((const PeerMethod *)right)->name);
}

double compare_percentile(const Comparison *comparison, unsigned percent)
{
    const Peers *peers = &comparison->peers;
    size_t from_worst = (peers->methods.count - 1) * (100 - percent) / 100;
    return compare_ratio(&peers->methods.items[from_worst], ALLOCATOR_OURS);
}

static void refuse_empty(const PeerRequest *request, const Comparison *comparison, Diag *diag)
{
    const Peers *peers = &comparison->peers;
    if (peers->skipped.count > 0)
        diag_error(diag, IN_FILE(request->input), "no method can be compared; the first, %s: %s",
                   peers->skipped.items[0].name, peers->skipped.items[0].reason);
    else
        diag_error(diag, IN_FILE(request->input), "there are no methods to compare");
    diag_help(diag, "give C, C++, LLVM IR or MIR that defines functions, or a .NET listing");
}

bool compare_allocators(Arena *arena, const PeerRequest *request, Comparison *out, Diag *diag)
{
    *out = (Comparison){.is_with_llvm = input_is_for_llvm(input_kind_of(request->input))};
    if (out->is_with_llvm && request->target == NULL) {
        diag_error(diag, IN_FILE(request->input), "there is no target to compile this for");
        diag_help(diag, "add one, such as: --target linux-x64");
        return false;
    }
    Peers *peers = &out->peers;
    bool is_scored = out->is_with_llvm ? llvm_score_peers(arena, request, peers, diag)
                                       : score_against_references(arena, request, peers, diag);
    if (!is_scored)
        return false;
    if (peers->methods.count == 0) {
        refuse_empty(request, out, diag);
        return false;
    }
    qsort(peers->methods.items, peers->methods.count, sizeof(PeerMethod), furthest_behind_first);
    out->all = summarize(peers, false);
    out->spilling = summarize(peers, true);
    return true;
}
