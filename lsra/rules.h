/* rules.h: the rules under rules/ that justify the allocator's rewrites. The tests prove each. */
#ifndef LSRA_RULES_H
#define LSRA_RULES_H

typedef enum {
    RULE_DROP_RELOAD,
    RULE_DROP_SECOND_SPILL,
    RULE_FORWARD_SLOT,
    RULE_DROP_DEAD_STEP,
    RULE_HOIST_COMMON_MOVE,
    RULE_SINK_COMMON_MOVE,
    RULE_SPECULATE_MOVE,
    RULE_SPILL_BEFORE_LOOP,
    RULE_RELOAD_BEFORE_LOOP,
    RULE_SPILL_AT_DEFINITION,
    RULE_STORE_AT_DEFINITIONS,
    RULE_MOVE_INSTEAD_OF_SPILL,
    RULE_COUNT,
} AllocatorRule;

const char *allocator_rule_name(AllocatorRule rule);
#endif
