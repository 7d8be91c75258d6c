/* compare.h: our allocator beside its peers, under one cost model. See docs/measuring.md. */
#ifndef TUNE_COMPARE_H
#define TUNE_COMPARE_H
#include "interop/llvm/peers.h"

/* Each figure is against the peer: LLVM's greedy allocator, or the JIT that a corpus came from,
 * which takes the place of ALLOCATOR_GREEDY. With no methods, ratios are NAN. */
typedef struct {
    size_t method_count;
    double geomeans[ALLOCATOR_COUNT]; /* of PerfScore over the peer's */

    /* Means, over methods, of a part's share of the peer's PerfScore; and their sums. */
    double overhead[ALLOCATOR_COUNT][OVERHEAD_COUNT];
    double whole_overhead[ALLOCATOR_COUNT];
} ComparisonFigures;

typedef struct {
    bool is_with_llvm; /* if not, there are only totals, and none for ALLOCATOR_BASIC */
    Peers peers;       /* the method where ours is furthest behind comes first */
    ComparisonFigures all;
    ComparisonFigures spilling; /* over the methods in which the peer spills */
} Comparison;

/* The input is one file of code that `import` takes, or a corpus with reference scores. The target
 * may be NULL for a listing or a corpus. */
bool compare_allocators(Arena *arena, const PeerRequest *request, Comparison *out, Diag *diag);

double compare_ratio(const PeerMethod *method, AllocatorKind allocator);

/* The ratio of ours that this many methods in a hundred do not exceed. */
double compare_percentile(const Comparison *comparison, unsigned percent);
#endif
