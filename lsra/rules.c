#include "lsra/rules.h"

const char *allocator_rule_name(AllocatorRule rule)
{
    static const char *const names[RULE_COUNT] = {
        [RULE_DROP_RELOAD] = "ra_drop_reload",
        [RULE_DROP_SECOND_SPILL] = "ra_drop_second_spill",
        [RULE_FORWARD_SLOT] = "ra_forward_frame_slot",
        [RULE_DROP_DEAD_STEP] = "ra_drop_dead_reload",
        [RULE_HOIST_COMMON_MOVE] = "ra_hoist_common_move",
        [RULE_SINK_COMMON_MOVE] = "ra_sink_common_move",
        [RULE_SPECULATE_MOVE] = "ra_speculate_move",
        [RULE_SPILL_BEFORE_LOOP] = "ra_spill_before_loop",
        [RULE_RELOAD_BEFORE_LOOP] = "ra_reload_before_loop",
        [RULE_SPILL_AT_DEFINITION] = "ra_spill_at_definition",
        [RULE_STORE_AT_DEFINITIONS] = "ra_store_at_definitions",
        [RULE_MOVE_INSTEAD_OF_SPILL] = "ra_move_instead_of_spill",
    };
    return names[rule];
}
