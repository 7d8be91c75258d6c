/* rule_kernels.h: the loops over rows of rules, compiled once for each kind of vector. */
#ifndef REI_CPU_RULE_KERNELS_H
#define REI_CPU_RULE_KERNELS_H
#include "rei/rules/backend.h"

typedef struct {
    RuleTables tables;
    uint64_t *rows;
    RuleTally *tallies;
} RuleRows;

typedef struct {
    const char *name;
    void (*build)(const RuleRows *rows, uint32_t row, Recipe recipe);
    void (*join)(const RuleRows *rows, const RuleJoin *join, Arena *arena, RuleHits *hits);
} RuleKernels;

/* Those that this processor can run, from the fastest at 0; NULL after the last. */
const RuleKernels *rule_kernels(size_t rank);

/* The tables must outlive it. */
RuleBackend *cpu_rules_open(const RuleTables *tables, const RuleKernels *kernels, size_t jobs);
#endif
