/* motion.c: moves resolution steps off edges, to before the branch or after the join. The gain is
 * the jump of each split edge that is left empty. */
#include "lsra/cleanup/cleanup.h"
#include "lsra/code/writer.h"

/* A run of steps on one edge, with no instruction among them. */
typedef struct {
    Code *code;
    size_t first;
    size_t end;
} Span;

typedef ARRAY(Span) Spans;

static bool steps_equal(const Step *left, const Step *right)
{
    return left->kind == right->kind && left->kind != STEP_EXCHANGE &&
           left->value == right->value && left->from == right->from && left->to == right->to;
}

static bool steps_commute(const Cleanup *cleanup, const Step *left, const Step *right)
{
    Effect first = effect_of(cleanup, left);
    Effect second = effect_of(cleanup, right);
    return left->value != right->value && (first.writes & (second.reads | second.writes)) == 0 &&
           (second.writes & first.reads) == 0;
}

/* The index of an equal step that could as well be the span's first, or last; else its end. */
static size_t find_movable(const Cleanup *cleanup, const Span *span, const Step *wanted,
                           bool to_front)
{
    const Step *steps = span->code->items;
    size_t index = span->first;
    while (index < span->end && !steps_equal(&steps[index], wanted))
        index++;
    for (size_t i = span->first; index < span->end && i < span->end; i++) {
        bool is_in_the_way = to_front ? i < index : i > index;
        if (is_in_the_way && !steps_commute(cleanup, &steps[i], wanted))
            return span->end;
    }
    return index;
}

/* Removes a step that every span could begin with, or end with, and that spares `kept`. */
static bool take_common(const Cleanup *cleanup, Spans *spans, bool from_front, RegSet kept,
                        Step *common)
{
    for (size_t i = spans->items[0].first; i < spans->items[0].end; i++) {
        *common = spans->items[0].code->items[i];
        bool is_common = (effect_of(cleanup, common).writes & kept) == 0;
        for (size_t j = 0; is_common && j < spans->count; j++)
            is_common =
                find_movable(cleanup, &spans->items[j], common, from_front) < spans->items[j].end;
        for (size_t j = 0; is_common && j < spans->count; j++) {
            Span *span = &spans->items[j];
            code_remove(span->code, find_movable(cleanup, span, common, from_front), 1);
            span->end--;
        }
        if (is_common)
            return true;
    }
    return false;
}

static size_t bottom_of(const Cleanup *cleanup, BlockId block)
{
    return cleanup->allocation->blocks[block].count - cleanup->plan->blocks[block].ends_in_branch;
}

static RegSet read_by_branch(const Cleanup *cleanup, BlockId block)
{
    const Code *code = &cleanup->allocation->blocks[block];
    size_t bottom = bottom_of(cleanup, block);
    return bottom < code->count ? effect_of(cleanup, &code->items[bottom]).reads : 0;
}

static void put_at_bottom(Cleanup *cleanup, BlockId block, Step step, AllocatorRule rule)
{
    step.rule = allocator_rule_name(rule);
    code_insert(cleanup->arena, &cleanup->allocation->blocks[block], bottom_of(cleanup, block),
                step);
}

static Span whole(Code *code)
{
    return (Span){code, 0, code->count};
}

static Span start_of_edge(const Cleanup *cleanup, uint32_t edge)
{
    BlockId target = cleanup->plan->edges[edge].target;
    const PlanBlock *block = &cleanup->plan->blocks[target];
    if (block->predecessor_count > 1 || block->starts_in_memory)
        return whole(&cleanup->edge_code[edge]);
    Span top = {&cleanup->allocation->blocks[target], 0, 0};
    while (top.end < top.code->count && top.code->items[top.end].is_resolution)
        top.end++;
    return top;
}

static Span end_of_edge(const Cleanup *cleanup, BlockId source, uint32_t edge)
{
    Range edges = cleanup->plan->blocks[source].edges;
    if (edges.end - edges.first > 1 || read_by_branch(cleanup, source) != 0)
        return whole(&cleanup->edge_code[edge]);
    size_t end = bottom_of(cleanup, source);
    Span bottom = {&cleanup->allocation->blocks[source], end, end};
    while (bottom.first > 0 && bottom.code->items[bottom.first - 1].is_resolution)
        bottom.first--;
    return bottom;
}

static bool any_is_split(const Cleanup *cleanup, Range edges)
{
    for (uint32_t edge = edges.first; edge < edges.end; edge++) {
        if (cleanup->edge_code[edge].count > 0)
            return true;
    }
    return false;
}

static void hoist_common(Cleanup *cleanup, BlockId block)
{
    Range edges = cleanup->plan->blocks[block].edges;
    if (!any_is_split(cleanup, edges))
        return;
    Spans spans = {0};
    for (uint32_t edge = edges.first; edge < edges.end; edge++)
        ARRAY_PUSH(cleanup->arena, &spans, start_of_edge(cleanup, edge));
    Step common;
    while (spans.count > 0 &&
           take_common(cleanup, &spans, true, read_by_branch(cleanup, block), &common)) {
        put_at_bottom(cleanup, block, common, RULE_HOIST_COMMON_MOVE);
        for (uint32_t edge = edges.first; edge < edges.end; edge++)
            cleanup->live_on_entry[cleanup->plan->edges[edge].target] |=
                effect_of(cleanup, &common).writes;
    }
}

typedef struct {
    BlockId source;
    uint32_t edge;
} Arrival;

typedef ARRAY(Arrival) Arrivals;

static void sink_common(Cleanup *cleanup, BlockId block, const Arrivals *arrivals)
{
    Spans spans = {0};
    for (size_t i = 0; i < arrivals->count; i++)
        ARRAY_PUSH(cleanup->arena, &spans,
                   end_of_edge(cleanup, arrivals->items[i].source, arrivals->items[i].edge));
    Step common;
    while (spans.count > 0 && take_common(cleanup, &spans, false, 0, &common)) {
        common.rule = allocator_rule_name(RULE_SINK_COMMON_MOVE);
        code_insert(cleanup->arena, &cleanup->allocation->blocks[block], 0, common);
        cleanup->live_on_entry[block] |= effect_of(cleanup, &common).reads;
        /* In a loop of one block, that has shifted the block's own span. */
        for (size_t i = 0; i < arrivals->count; i++)
            spans.items[i] =
                end_of_edge(cleanup, arrivals->items[i].source, arrivals->items[i].edge);
    }
}

static void sink_at_joins(Cleanup *cleanup)
{
    const Plan *plan = cleanup->plan;
    size_t block_count = plan->method->blocks.count;
    bool *follows_split = ARENA_NEW(cleanup->arena, bool, block_count);
    for (uint32_t edge = 0; edge < plan->blocks[block_count - 1].edges.end; edge++)
        follows_split[plan->edges[edge].target] |= cleanup->edge_code[edge].count > 0;

    Arrivals *arrivals = ARENA_NEW(cleanup->arena, Arrivals, block_count);
    for (BlockId id = 0; id < block_count; id++) {
        for (uint32_t edge = plan->blocks[id].edges.first; edge < plan->blocks[id].edges.end;
             edge++) {
            BlockId target = plan->edges[edge].target;
            if (follows_split[target] && !plan->blocks[target].starts_in_memory)
                ARRAY_PUSH(cleanup->arena, &arrivals[target], (Arrival){id, edge});
        }
    }
    for (BlockId id = 0; id < block_count; id++)
        sink_common(cleanup, id, &arrivals[id]);
}

/* At most these registers are live at the start of the edge. */
static RegSet live_on_edge(const Cleanup *cleanup, uint32_t edge)
{
    RegSet live = cleanup->live_on_entry[cleanup->plan->edges[edge].target];
    const Code *code = &cleanup->edge_code[edge];
    for (size_t i = code->count; i-- > 0;) {
        Effect effect = effect_of(cleanup, &code->items[i]);
        live = (live & ~effect.writes) | effect.reads;
    }
    return live;
}

/* A likely edge's steps are cheaper on all paths than with a jump on one, if they harm none. */
static void speculate(Cleanup *cleanup, BlockId block, uint32_t edge)
{
    const Plan *plan = cleanup->plan;
    Code *code = &cleanup->edge_code[edge];
    RegSet written = 0;
    double cost = 0;
    for (size_t i = 0; i < code->count; i++) {
        const Step *step = &code->items[i];
        written |= effect_of(cleanup, step).writes;
        cost += step->kind == STEP_EXCHANGE
                    ? plan_class(plan, step->value)->exchange
                    : transfer_cost(plan, step->value, step->from, step->to);
    }
    double probability = plan->method->edges.items[plan->edges[edge].edge].probability;
    if (code->count == 0 || cost >= probability * (cost + plan->method->target->jump))
        return;

    RegSet needed = read_by_branch(cleanup, block);
    for (uint32_t i = plan->blocks[block].edges.first; i < plan->blocks[block].edges.end; i++)
        needed |= i != edge ? live_on_edge(cleanup, i) : 0;
    if ((written & needed) != 0)
        return;
    for (size_t i = 0; i < code->count; i++)
        put_at_bottom(cleanup, block, code->items[i], RULE_SPECULATE_MOVE);
    code->count = 0;
}

void move_edge_steps(Cleanup *cleanup)
{
    if (cleanup->allocation->split_edges.count == 0)
        return;
    const Plan *plan = cleanup->plan;
    for (BlockId id = 0; id < plan->method->blocks.count; id++) {
        hoist_common(cleanup, id);
        for (uint32_t edge = plan->blocks[id].edges.first; edge < plan->blocks[id].edges.end;
             edge++)
            speculate(cleanup, id, edge);
    }
    sink_at_joins(cleanup);
}
