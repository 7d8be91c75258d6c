#include "ir/features.h"

#include "base/text.h"
#include "ir/postorder.h"

static const struct {
    const char *name;
    const char *meaning;
} descriptions[FEATURE_COUNT] = {
    [FEATURE_INSTRUCTIONS] = {"instructions", "instructions before allocation"},
    [FEATURE_BLOCKS] = {"blocks", "basic blocks"},
    [FEATURE_LOOPS] = {"loops", "blocks that a back edge leads to"},
    [FEATURE_CALLS] = {"calls", "instructions that kill most caller-saved registers"},
    [FEATURE_CALLS_IN_LOOPS] = {"calls_in_loops", "calls in blocks that lie on a cycle"},
    [FEATURE_PARAMETERS] = {"parameters", "incoming parameters"},
    [FEATURE_HANDLERS] = {"handlers", "blocks that an exception can lead to"},
    [FEATURE_PRESSURE] = {"pressure", "the most integer values live into one block"},
    [FEATURE_FLOAT_PRESSURE] = {"float_pressure",
                                "the most floating-point values live into one block"},
};

const char *feature_name(Feature feature)
{
    return descriptions[feature].name;
}

const char *feature_meaning(Feature feature)
{
    return descriptions[feature].meaning;
}

bool feature_find(const char *name, Feature *out)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (text_equals(name, descriptions[feature].name)) {
            *out = feature;
            return true;
        }
    }
    return false;
}

typedef struct {
    bool is_reachable;
    bool is_loop_header;
    bool is_grouped;
    bool is_on_cycle;
} BlockMarks;

/* A back edge is one whose target the walk had not finished before its source. */
static void mark_headers(const Method *method, const Postorder *postorder, BlockMarks *marks)
{
    for (size_t position = 0; position < postorder->blocks.count; position++) {
        BlockId id = postorder->blocks.items[position];
        const Block *block = &method->blocks.items[id];
        marks[id].is_reachable = true;
        for (size_t i = 0; i < block->edge_count; i++) {
            BlockId target = method->edges.items[block->first_edge + i].target;
            marks[target].is_loop_header |= postorder->positions[target] >= position;
        }
    }
}

static void add_to_component(Arena *arena, const IdList *blocks, BlockMarks *marks, IdList *pending)
{
    for (size_t i = 0; i < blocks->count; i++) {
        BlockMarks *mark = &marks[blocks->items[i]];
        if (mark->is_reachable && !mark->is_grouped) {
            mark->is_grouped = true;
            mark->is_on_cycle = true;
            ARRAY_PUSH(arena, pending, blocks->items[i]);
        }
    }
}

/* Kosaraju's second pass. A component has a cycle exactly if its root is a loop header. */
static void mark_cycles(Arena *arena, const Liveness *liveness, const IdList *postorder,
                        BlockMarks *marks)
{
    IdList pending = {0};
    for (size_t i = postorder->count; i-- > 0;) {
        BlockId root = postorder->items[i];
        if (marks[root].is_grouped)
            continue;
        marks[root].is_grouped = true;
        marks[root].is_on_cycle = marks[root].is_loop_header;
        ARRAY_PUSH(arena, &pending, root);
        while (pending.count > 0) {
            pending.count--;
            BlockId id = pending.items[pending.count];
            add_to_component(arena, &liveness->predecessors[id], marks, &pending);
            add_to_component(arena, &liveness->throwers[id], marks, &pending);
        }
    }
}

static uint32_t count_calls(const Method *method, const Block *block)
{
    const Target *target = method->target;
    RegSet caller_saved = 0;
    for (unsigned i = 0; i < target->class_count; i++)
        caller_saved |= target->classes[i].allocatable & ~target->callee_saved;

    uint32_t calls = 0;
    for (uint32_t i = 0; i < block->instruction_count; i++) {
        RegSet kills = method->instructions.items[block->first_instruction + i].kills;
        calls += 2 * regset_count(kills & caller_saved) > regset_count(caller_saved);
    }
    return calls;
}

static void note_pressure(const Method *method, const IdList *live, uint32_t *value)
{
    uint32_t floats = 0;
    for (size_t i = 0; i < live->count; i++)
        floats += method_class_of(method, live->items[i])->is_floating;
    uint32_t integers = (uint32_t)live->count - floats;
    if (integers > value[FEATURE_PRESSURE])
        value[FEATURE_PRESSURE] = integers;
    if (floats > value[FEATURE_FLOAT_PRESSURE])
        value[FEATURE_FLOAT_PRESSURE] = floats;
}

Features features_of(const Method *method)
{
    Arena arena = {0};
    Liveness liveness = liveness_compute(&arena, method);
    BlockMarks *marks = ARENA_NEW(&arena, BlockMarks, method->blocks.count);
    Postorder postorder = postorder_of(&arena, method);
    mark_headers(method, &postorder, marks);
    mark_cycles(&arena, &liveness, &postorder.blocks, marks);

    Features features = {0};
    uint32_t *value = features.value;
    value[FEATURE_INSTRUCTIONS] = (uint32_t)method->instructions.count;
    value[FEATURE_BLOCKS] = (uint32_t)method->blocks.count;
    for (size_t i = 0; i < method->values.count; i++)
        value[FEATURE_PARAMETERS] += method->values.items[i].kind == VALUE_PARAMETER;
    for (size_t id = 0; id < method->blocks.count; id++) {
        uint32_t calls = count_calls(method, &method->blocks.items[id]);
        value[FEATURE_CALLS] += calls;
        value[FEATURE_CALLS_IN_LOOPS] += marks[id].is_on_cycle ? calls : 0;
        value[FEATURE_LOOPS] += marks[id].is_loop_header;
        value[FEATURE_HANDLERS] += liveness.throwers[id].count > 0;
        note_pressure(method, &liveness.live_in[id], value);
    }
    arena_free(&arena);
    return features;
}
