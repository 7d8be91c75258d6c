/* features.h: what cost heuristics weigh. A feature gives each register a cost, in PerfScore units,
 * so that 1 is a fair first weight for any. The first 17 are RyuJIT's heuristics as tests. */
#ifndef LSRA_SCAN_FEATURES_H
#define LSRA_SCAN_FEATURES_H
#include "lsra/options.h"
#include "lsra/scan/scan.h"

enum {
    SPAN_GROUPS = 4, /* lane groups that are summed at once, in the processor's registers */
    MAX_FEATURES = 32,
    MAX_LETTERS = HEURISTIC_COUNT + (CANDIDATE_NUMBERS - MAX_THRESHOLDS) / MAX_FEATURES,
};

typedef enum {
    FEATURE_PREFERENCE, /* only ranks registers */
    FEATURE_OPENING,    /* also counts against taking any */
    FEATURE_EVICTION,   /* so does this; and only a heuristic that weighs one may evict */
    FEATURE_MEMORY,     /* what an optional reference pays to go without a register */
} FeatureKind;

typedef struct {
    char text[32];
} FeatureName;

size_t feature_count(void);
FeatureName feature_name(size_t feature);
FeatureKind feature_kind(size_t feature);
const char *feature_summary(Arena *arena, size_t feature);

/* Where a letter after Q has its weight for the feature, among a candidate's numbers. */
static inline size_t weight_index(uint8_t letter, size_t feature)
{
    return MAX_THRESHOLDS + (size_t)(letter - HEURISTIC_COUNT) * MAX_FEATURES + feature;
}

/* Sets of features: those that one letter's weights use, and those that any letter's do. */
uint64_t features_weighed(const Number *weights);
uint64_t features_used(const Candidate *candidate);

bool prices_eviction(const Number *weights);

/* The compiler uses vector instructions for it, where there are any. */
typedef float LaneGroup __attribute__((vector_size(LANE_GROUP * sizeof(float))));

typedef union {
    float of[MAX_REGISTERS]; /* by register */
    LaneGroup groups[MAX_REGISTERS / LANE_GROUP];
} RegisterCosts;

/* A feature that is not 0 throughout. */
typedef struct {
    RegisterCosts costs; /* in the appraisal's groups only */
    size_t feature;
    FeatureKind kind;
} FeatureTerm;

/* The features at one selection, which any number of candidates can then weigh. */
struct Appraisal {
    Range groups;  /* both ends are multiples of SPAN_GROUPS */
    RegSet places; /* the registers that the terms describe */
    size_t count;
    size_t ranking_count; /* the terms after these are prices of memory */
    FeatureTerm terms[MAX_FEATURES];
};

/* Measures the scan's features for a reference. */
void appraise(const Scan *scan, RefId id, const Situation *situation, Appraisal *appraisal);
#endif
