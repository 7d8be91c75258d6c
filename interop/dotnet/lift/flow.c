/* flow.c: basic blocks and their edges. */
#include "base/text.h"
#include "interop/dotnet/lift/lifter.h"

enum {
    MAX_CALLEE_LINES = 3,
    MAX_STACKALLOC_LINES = 4,
};

/* Blocks are first known by the line that they start at. */
typedef struct {
    Lifter *lifter;
    const Line *lines;
    uint32_t line_count;
    bool *is_leader;
    bool *is_reached;
    bool *is_funclet_entry;
    IdList pending;
    size_t case_count; /* over all switches, some of which may share a table */
} Flow;

/* Where control may go from a line. */
typedef struct {
    bool falls_through;
    bool ends_block;
    uint32_t target;     /* or NO_ID */
    uint32_t handler;    /* or NO_ID */
    const IdList *cases; /* or NULL */
} Exits;

static bool has_shape(const Flow *flow, uint32_t index, Shape shape)
{
    return index < flow->line_count && flow->lines[index].shape == shape;
}

static uint32_t label_in(const Line *line)
{
    const Term *label = line_find_term(line, TERM_LABEL);
    return label != NULL ? (uint32_t)label->number : NO_ID;
}

/* Whether it may be loading the address of a helper, to call through a register. */
static bool may_load_callee(const Line *line)
{
    return line->constant != NULL || line->role == ROLE_DROPPED ||
           (line->terms[1].kind == TERM_MEMORY && line->terms[1].reg == line->terms[0].reg);
}

/* To RyuJIT's allocator a check of bounds or overflow is one instruction, not a block's end. */
static bool is_check(const Flow *flow, uint32_t target)
{
    uint32_t call = target;
    while (call < flow->line_count && call < target + MAX_CALLEE_LINES &&
           may_load_callee(&flow->lines[call]))
        call++;
    return has_shape(flow, call, SHAPE_CALL) && flow->lines[call].callee->ends_check &&
           (call == target || flow->lines[call].terms[0].kind == TERM_REGISTER);
}

/* Nor does the loop end one in which stackalloc pushes zeros and counts down. */
static bool is_stackalloc(const Flow *flow, uint32_t target, uint32_t branch)
{
    if (target >= branch || branch - target > MAX_STACKALLOC_LINES)
        return false;
    for (uint32_t i = target; i < branch; i++) {
        if (line_passes_control(&flow->lines[i]))
            return false;
    }
    const Line *first = &flow->lines[target];
    return first->moves_frame || text_equals(first->opcode, "push");
}

/* A catch funclet returns the address to resume at. Gives the line that loads it, or NO_ID. */
static uint32_t find_resumption(const Flow *flow, uint32_t index)
{
    while (index > 0 && !has_shape(flow, index - 1, SHAPE_RETURN)) {
        index--;
        const Line *line = &flow->lines[index];
        if (line->shape == SHAPE_ADDRESS && label_in(line) != NO_ID)
            return index;
        if (!line->moves_frame && !line->is_vector)
            break;
    }
    return NO_ID;
}

static const IdList *find_cases(const Flow *flow, uint32_t index)
{
    for (; index > 0 && !has_shape(flow, index - 1, SHAPE_JUMP); index--) {
        uint32_t table = flow->lines[index - 1].table;
        if (table != NO_ID && flow->lifter->tables.items[table].count > 0)
            return &flow->lifter->tables.items[table];
    }
    return NULL;
}

static Exits exits_of(const Flow *flow, uint32_t index)
{
    const Line *line = &flow->lines[index];
    uint32_t label = label_in(line);
    Exits exits = {.ends_block = true, .target = NO_ID, .handler = NO_ID};
    switch (line->shape) {
    case SHAPE_CONDITIONAL:
        exits.falls_through = true;
        exits.ends_block =
            label != NO_ID && !is_check(flow, label) && !is_stackalloc(flow, label, index);
        exits.target = exits.ends_block ? label : NO_ID;
        break;
    case SHAPE_JUMP:
        exits.target = label;
        exits.cases = label == NO_ID ? find_cases(flow, index) : NULL;
        break;
    case SHAPE_CALL:
        exits.falls_through = !line->callee->never_returns;
        exits.ends_block = !exits.falls_through || label != NO_ID;
        exits.handler = label;
        break;
    case SHAPE_RETURN: {
        uint32_t resumption = find_resumption(flow, index);
        exits.handler = resumption == NO_ID ? NO_ID : label_in(&flow->lines[resumption]);
        break;
    }
    case SHAPE_TAIL_CALL:
    case SHAPE_TRAP:
        break;
    default:
        exits.falls_through = true;
        exits.ends_block = false;
    }
    return exits;
}

static void lead_to(Flow *flow, uint32_t index)
{
    if (index == NO_ID)
        return;
    flow->is_leader[index] = true;
    ARRAY_PUSH(flow->lifter->arena, &flow->pending, index);
}

static bool follow(Flow *flow, uint32_t index)
{
    for (; index < flow->line_count && !flow->is_reached[index]; index++) {
        flow->is_reached[index] = true;
        Exits exits = exits_of(flow, index);
        if (has_shape(flow, index, SHAPE_JUMP) && exits.target == NO_ID && exits.cases == NULL)
            return lift_refuse(flow->lifter, "a switch has no table");
        flow->case_count += exits.cases != NULL ? exits.cases->count : 0;
        if (flow->case_count > MAX_METHOD_SIZE)
            return lift_refuse(flow->lifter, TOO_LARGE);
        lead_to(flow, exits.target);
        lead_to(flow, exits.handler);
        for (size_t i = 0; exits.cases != NULL && i < exits.cases->count; i++)
            lead_to(flow, exits.cases->items[i]);

        /* A handler edge leaves from anywhere in its block, so the way out has one to itself. */
        if (exits.handler != NO_ID && has_shape(flow, index, SHAPE_RETURN))
            flow->is_leader[find_resumption(flow, index)] = true;
        if (exits.handler != NO_ID && has_shape(flow, index, SHAPE_CALL)) {
            flow->is_leader[index] = true;
            flow->is_funclet_entry[exits.handler] = true;
        }
        flow->is_leader[index + 1] |= exits.ends_block;
        if (!exits.falls_through)
            return true;
    }
    return index < flow->line_count || lift_refuse(flow->lifter, "control runs off its end");
}

static bool follow_pending(Flow *flow)
{
    while (flow->pending.count > 0) {
        if (!follow(flow, flow->pending.items[--flow->pending.count]))
            return false;
    }
    return true;
}

/* Only a prolog shows where a funclet starts. */
static bool reach_funclets(Flow *flow)
{
    for (uint32_t i = 0; i < flow->line_count; i++) {
        const Line *line = &flow->lines[i];
        if (flow->is_reached[i] || !line->starts_group || !line->opens_frame)
            continue;
        flow->is_funclet_entry[i] = true;
        lead_to(flow, i);
        if (!follow_pending(flow))
            return false;
    }
    return true;
}

/* A try region starts at a group, though nothing says which. */
static void split_at_groups(Flow *flow)
{
    bool has_funclet = false;
    for (uint32_t i = 0; i < flow->line_count; i++)
        has_funclet |= flow->is_funclet_entry[i];
    for (uint32_t i = 0; has_funclet && i < flow->line_count; i++) {
        const Line *line = &flow->lines[i];
        bool is_epilog = line->moves_frame || has_shape(flow, i, SHAPE_RETURN);
        flow->is_leader[i] |= line->starts_group && !is_epilog;
    }
}

/* Gives each leader's block. */
static const BlockId *add_nodes(Flow *flow, bool needs_empty_entry)
{
    Lifter *lifter = flow->lifter;
    BlockId *blocks = ARENA_NEW(lifter->arena, BlockId, flow->line_count);
    if (needs_empty_entry)
        ARRAY_PUSH(lifter->arena, &lifter->nodes, (FlowNode){0});
    bool is_in_funclet = false;
    for (uint32_t i = 0; i < flow->line_count; i++) {
        if (!flow->is_reached[i])
            continue;
        is_in_funclet |= flow->is_funclet_entry[i];
        if (flow->is_leader[i]) {
            blocks[i] = (BlockId)lifter->nodes.count;
            FlowNode node = {.first_line = i, .is_funclet_entry = flow->is_funclet_entry[i]};
            node.is_in_funclet = is_in_funclet;
            ARRAY_PUSH(lifter->arena, &lifter->nodes, node);
        }
        lifter->nodes.items[lifter->nodes.count - 1].end_line = i + 1;
    }
    return blocks;
}

static void add_edge(Lifter *lifter, BlockId source, BlockId target)
{
    IdList *predecessors = &lifter->nodes.items[target].predecessors;
    if (predecessors->count > 0 && predecessors->items[predecessors->count - 1] == source)
        return;
    ARRAY_PUSH(lifter->arena, predecessors, source);
    ARRAY_PUSH(lifter->arena, &lifter->nodes.items[source].successors, target);
}

static void add_edges(const Flow *flow, const BlockId *blocks, BlockId block)
{
    Lifter *lifter = flow->lifter;
    FlowNode *node = &lifter->nodes.items[block];
    if (node->end_line == 0) {
        add_edge(lifter, block, block + 1);
        return;
    }
    uint32_t last = node->end_line - 1;
    Exits exits = exits_of(flow, last);
    if (exits.falls_through)
        add_edge(lifter, block, block + 1);
    if (exits.target != NO_ID)
        add_edge(lifter, block, blocks[exits.target]);
    for (size_t i = 0; exits.cases != NULL && i < exits.cases->count; i++)
        add_edge(lifter, block, blocks[exits.cases->items[i]]);
    if (exits.handler != NO_ID)
        ARRAY_PUSH(lifter->arena, &node->handlers, blocks[exits.handler]);
    /* No register survives a call of a funclet. */
    if (exits.handler != NO_ID && exits.falls_through) {
        ARRAY_PUSH(lifter->arena, &node->handlers, block + 1);
        lifter->nodes.items[blocks[exits.handler]].is_called = true;
    }
    node->returns = has_shape(flow, last, SHAPE_RETURN) || has_shape(flow, last, SHAPE_TAIL_CALL);
}

bool lift_find_flow(Lifter *lifter)
{
    uint32_t count = (uint32_t)lifter->lines.count;
    Flow flow = {
        .lifter = lifter,
        .lines = lifter->lines.items,
        .line_count = count,
        .is_leader = ARENA_NEW(lifter->arena, bool, count + 1),
        .is_reached = ARENA_NEW(lifter->arena, bool, count + 1),
        .is_funclet_entry = ARENA_NEW(lifter->arena, bool, count + 1),
    };
    /* The first line is not led to, so it is a leader by now only if something jumps to it. */
    if (!follow(&flow, 0) || !follow_pending(&flow) || !reach_funclets(&flow))
        return false;
    bool needs_empty_entry = flow.is_leader[0];
    flow.is_leader[0] = true;
    split_at_groups(&flow);

    const BlockId *blocks = add_nodes(&flow, needs_empty_entry);
    if (lifter->nodes.count > MAX_NODES)
        return lift_refuse(lifter, TOO_LARGE);
    for (BlockId block = 0; block < lifter->nodes.count; block++)
        add_edges(&flow, blocks, block);
    return true;
}
