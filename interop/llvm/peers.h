/* peers.h: our allocation of each function beside LLVM's two, all priced from their MIR by one cost
 * model. See docs/measuring.md. */
#ifndef INTEROP_LLVM_PEERS_H
#define INTEROP_LLVM_PEERS_H
#include "base/ordering.h"
#include "interop/input.h"
#include "ir/corpus.h"

typedef enum {
    ALLOCATOR_OURS,
    ALLOCATOR_GREEDY,
    ALLOCATOR_BASIC,
    ALLOCATOR_COUNT,
} AllocatorKind;

typedef enum {
    OVERHEAD_SPILLS,
    OVERHEAD_RELOADS, /* of spilled values, and of arguments that arrive on the stack */
    OVERHEAD_MOVES,
    OVERHEAD_SAVES,
    OVERHEAD_CONSTANTS,
    OVERHEAD_OTHER, /* folded operands, and the jumps of split edges */
    OVERHEAD_COUNT,
} OverheadPart;

typedef struct {
    double total; /* the PerfScore; what the overhead leaves of it is the same for all allocators */
    double overhead[OVERHEAD_COUNT];
    bool spills;
} PeerScore;

typedef struct {
    const char *name;
    PeerScore scores[ALLOCATOR_COUNT];
} PeerMethod;

typedef struct {
    const char *input;
    TextList clang_flags;
    const Target *target;
    Candidate candidate;
} PeerRequest;

typedef struct {
    ARRAY(PeerMethod) methods;
    ARRAY(SkippedMethod) skipped;
} Peers;

bool llvm_score_peers(Arena *arena, const PeerRequest *request, Peers *peers, Diag *diag);
#endif
