/* rule_checks.h: what every backend must pass on rules about orderings, as in backend_checks.h. */
#ifndef TESTS_SUPPORT_RULE_CHECKS_H
#define TESTS_SUPPORT_RULE_CHECKS_H
#include "base/ordering.h"
#include "rei/cpu/rule_kernels.h"
#include "rei/cuda/device.h"
#include "rei/rules/infer.h"

/* Orderings labelled by a few races and a coin that flips this share. Neither side is empty. */
Examples labelled_orderings(Arena *arena, size_t letters, size_t count, double noise,
                            Random *random);

/* Builds and joins random rules with the device, which is closed, or else with the kernels. Rows,
 * tallies and hits must be what matching each rule against each word gives. */
bool check_rule_kernels(Device *device, const RuleKernels *kernels, uint64_t seed, Diag *diag);

/* The best rule of each cost must be as good as a brute-force enumerator's. */
bool check_rules_against_brute_force(InferBackend backend, uint64_t seed, Diag *diag);

/* With the same work, the rules and the terms must be those that one thread of the CPU finds. */
bool check_same_rules(const RuleOptions *options, const Examples *examples, Diag *diag);
#endif
