/* arguments.h: the kernels' names, and the device's memory as they see it. */
#ifndef REI_CUDA_ARGUMENTS_H
#define REI_CUDA_ARGUMENTS_H
#include "rei/rules/recipe.h"

#define VACANT UINT32_MAX
#define NO_HIT UINT64_MAX

/* The cache is also kept bit-sliced. A group is 64 languages, with one limb for each word. A tile
 * is 32 groups, laid out so that a warp reads neighbouring limbs. A warp probes a chunk at a time.
 */
enum {
    WARP_THREADS = 32,
    TILE_LANGUAGES = WARP_THREADS * LIMB_BITS,
    CHUNK_TILES = 4,
    TILE_LEFTS = 8, /* the left rows of a join that one thread takes */
};

typedef enum {
    /* A thread for each candidate taken from the product. */
    KERNEL_ATOM,
    KERNEL_QUESTION,
    KERNEL_STAR,
    KERNEL_CONCATENATION,
    KERNEL_UNION,
    /* A thread for each candidate of the batch. */
    KERNEL_CLAIM,
    KERNEL_MARK,
    KERNEL_STORE,

    KERNEL_REHASH, /* a thread for each cached language */
    KERNEL_SLICE,  /* a thread for each word of each group, from first_group */
    KERNEL_NARROW, /* a thread for each probe */
    KERNEL_PROBE,  /* thread_count threads */

    KERNEL_BUILD_RULE,  /* a thread for each recipe */
    KERNEL_COUNT_JOINS, /* these two have a thread for each right row and group of left ones */
    KERNEL_LIST_JOINS,
} Kernel;

typedef struct {
    uint32_t count;
    uint64_t *rows;
    Origin *origins;
    uint64_t *tiles;
    uint32_t first_group;

    /* The hash set holds numbers. Those from `count` up stand for the batch's candidates. */
    uint32_t *slots;
    uint32_t slot_count;
    uint32_t *overflowed;
} DeviceCache;

typedef struct {
    uint32_t count;
    uint64_t *rows;
    Origin *origins;
    uint32_t *slots; /* where each candidate's row is in the hash set, or VACANT */
    uint32_t *ranks; /* 1 for each winner, then how many come before each; one to spare */

    /* A constructor adds candidates to the batch from this place in this product. */
    LevelProduct product;
    uint64_t first_in_product;
} DeviceBatch;

typedef struct {
    uint64_t first_chunk; /* counted over all the probes before it */
    LanguageRange languages;
    uint32_t first_step;
    uint32_t step_count;
    uint32_t first_goal_row;
    uint32_t clause_count;

    /* With an inner step, the goal's rows are first made from those of the outer goal. */
    RegexStep inner;
    uint32_t first_outer_row;
} QueuedProbe;

typedef struct {
    uint32_t count;
    QueuedProbe *items;
    RegexStep *steps;
    uint64_t *goal_rows;  /* as the host sent them */
    uint64_t *inner_rows; /* of the probes that have an inner step */
    uint64_t chunk_count;

    uint32_t thread_count; /* whole warps */
    uint64_t *scratch;     /* a group for each thread, and after it a counter of errors */
    uint64_t *first_hit;   /* a probe's index, and in the low half its language; or NO_HIT */
} DeviceProbes;

typedef struct {
    RuleTables tables;
    uint64_t *rows; /* see interleaved_row */
    RuleTally *tallies;

    const Recipe *recipes;
    uint32_t first_row;

    RuleJoin join;
    uint32_t *ranks; /* each thread's hits, then how many come before them; one to spare */
    RuleHit *hits;
} DeviceRules;

/* Passed by value. Every pointer is to the device's memory. */
typedef struct {
    Guide guide;
    const uint64_t *atom_rows;
    DeviceCache cache;
    DeviceBatch batch;
    DeviceProbes probes;
    DeviceRules rules;
} KernelArguments;

ANYWHERE uint32_t tile_count(LanguageRange languages)
{
    return (languages.end + TILE_LANGUAGES - 1) / TILE_LANGUAGES - languages.begin / TILE_LANGUAGES;
}

/* Where a rule's row starts. Its limbs are a warp apart, so that a warp reads neighbouring ones. */
ANYWHERE size_t interleaved_row(uint32_t row, uint32_t width)
{
    return (size_t)(row / WARP_THREADS) * WARP_THREADS * width + row % WARP_THREADS;
}

ANYWHERE uint32_t left_groups(const RuleJoin *join)
{
    return (join->left_count + TILE_LEFTS - 1) / TILE_LEFTS;
}
#endif
