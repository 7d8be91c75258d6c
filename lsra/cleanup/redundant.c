/* redundant.c: drops loads, moves and stores whose target holds the value already on every path,
 * and turns a load into a move where some other register does. A forward dataflow problem. */
#include "lsra/cleanup/cleanup.h"

typedef struct {
    RegSet registers;
    bool is_in_slot;
} Copies;

typedef struct {
    Cleanup *cleanup;
    const Plan *plan;
    Copies *at_boundary; /* by boundary slot */
    bool *is_reached;    /* by block */
    bool *is_stale;      /* by block: less is known on entry than when it last ran */
    bool is_rewriting;

    Copies *now; /* by value; meaningful for live ones */
    ValueId holders[MAX_REGISTERS];
    RegSet occupied;
} Flow;

static void forget_register(Flow *flow, Register reg)
{
    ValueId value = flow->holders[reg];
    Copies *copies = &flow->now[value];
    Register first = regset_has(copies->registers, reg) ? reg : reg - 1;
    copies->registers &= ~regset_of(first);
    flow->occupied &= ~plan_footprint(flow->plan, value, first);
}

static void clobber(Flow *flow, RegSet registers)
{
    while ((registers & flow->occupied) != 0)
        forget_register(flow, regset_lowest(registers & flow->occupied));
}

static void put(Flow *flow, ValueId value, Register reg)
{
    if (reg == NO_REGISTER) {
        flow->now[value].is_in_slot = true;
        return;
    }
    RegSet footprint = plan_footprint(flow->plan, value, reg);
    clobber(flow, footprint);
    flow->now[value].registers |= regset_of(reg);
    flow->occupied |= footprint;
    while (footprint != 0)
        flow->holders[regset_pop(&footprint)] = value;
}

static void define(Flow *flow, ValueId value, Register reg)
{
    clobber(flow, footprint_of(flow->now[value].registers, flow->plan->intervals[value].is_pair));
    flow->now[value].is_in_slot = false;
    put(flow, value, reg);
}

static void run_instruction(Flow *flow, const Step *step)
{
    const Method *method = flow->plan->method;
    const Instruction *instruction = &method->instructions.items[step->instruction];
    clobber(flow, instruction->kills);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(method, instruction)[i];
        if (operand->is_definition)
            define(flow, operand->value,
                   flow->cleanup->allocation->operands[instruction->first_operand + i]);
    }
}

/* Returns whether the step can go. */
static bool simplify(Flow *flow, BlockId block, Step *step)
{
    const Copies *copies = &flow->now[step->value];
    if (step->kind == STEP_STORE) {
        if (copies->is_in_slot)
            note_dropped(flow->cleanup, RULE_DROP_SECOND_SPILL, block, step);
        return copies->is_in_slot;
    }
    if (regset_has(copies->registers, step->to)) {
        note_dropped(flow->cleanup, RULE_DROP_RELOAD, block, step);
        return true;
    }
    const RegisterClass *register_class = plan_class(flow->plan, step->value);
    if (step->kind == STEP_LOAD && copies->registers != 0 &&
        register_class->move < register_class->load) {
        step->kind = STEP_MOVE;
        step->from = regset_lowest(copies->registers);
        step->rule = allocator_rule_name(RULE_FORWARD_SLOT);
    }
    return false;
}

static void run_code(Flow *flow, BlockId block, Code *code)
{
    size_t kept = 0;
    for (size_t i = 0; i < code->count; i++) {
        Step *step = &code->items[i];
        if (step_is_instruction(step)) {
            run_instruction(flow, step);
        } else if (step->kind == STEP_EXCHANGE) {
            put(flow, step->value, step->to);
            put(flow, step->other_value, step->from);
        } else if (flow->is_rewriting && simplify(flow, block, step)) {
            continue;
        } else {
            put(flow, step->value, step->to);
        }
        code->items[kept++] = *step;
    }
    code->count = kept;
}

static void load_slot(Flow *flow, uint32_t slot)
{
    ValueId value = flow->plan->slots[slot].value;
    flow->now[value].is_in_slot = flow->at_boundary[slot].is_in_slot;
    for (RegSet rest = flow->at_boundary[slot].registers; rest != 0;)
        put(flow, value, regset_pop(&rest));
}

static void start_block(Flow *flow, const PlanBlock *block)
{
    clobber(flow, flow->occupied);
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++)
        load_slot(flow, slot);
}

/* Goes back to the end of the edge's source, for the values that are live along the edge. */
static void start_edge(Flow *flow, const PlanEdge *edge)
{
    clobber(flow, flow->occupied);
    Range entry = flow->plan->blocks[edge->target].entry;
    for (uint32_t slot = entry.first; slot < entry.end; slot++)
        load_slot(flow, plan_exit_slot(flow->plan, edge, slot));
}

static void flow_into(Flow *flow, BlockId target)
{
    const PlanBlock *block = &flow->plan->blocks[target];
    if (block->starts_in_memory)
        return;
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++) {
        Copies met = flow->now[flow->plan->slots[slot].value];
        Copies *known = &flow->at_boundary[slot];
        if (flow->is_reached[target]) {
            met.registers &= known->registers;
            met.is_in_slot &= known->is_in_slot;
        }
        if (met.registers != known->registers || met.is_in_slot != known->is_in_slot)
            flow->is_stale[target] = true;
        *known = met;
    }
    flow->is_reached[target] = true;
}

static void run_block(Flow *flow, BlockId id)
{
    const Plan *plan = flow->plan;
    const PlanBlock *block = &plan->blocks[id];
    flow->is_stale[id] = false;
    start_block(flow, block);
    run_code(flow, id, &flow->cleanup->allocation->blocks[id]);
    for (uint32_t slot = block->exit.first; slot < block->exit.end; slot++)
        flow->at_boundary[slot] = flow->now[plan->slots[slot].value];

    bool follows_split = false;
    for (uint32_t edge = block->edges.first; edge < block->edges.end; edge++) {
        if (follows_split)
            start_edge(flow, &plan->edges[edge]);
        Code *code = &flow->cleanup->edge_code[edge];
        follows_split |= code->count > 0;
        run_code(flow, id, code);
        flow_into(flow, plan->edges[edge].target);
    }
}

static void run_prolog(Flow *flow)
{
    const Plan *plan = flow->plan;
    for (uint32_t slot = plan->blocks[0].entry.first; slot < plan->blocks[0].entry.end; slot++) {
        const Value *value = &plan->method->values.items[plan->slots[slot].value];
        if (value->kind == VALUE_PARAMETER)
            put(flow, plan->slots[slot].value, value->incoming);
    }
    run_code(flow, 0, &flow->cleanup->allocation->prolog);
    flow_into(flow, 0);
}

/* Returns whether there were any. */
static bool run_stale_blocks(Flow *flow)
{
    bool has_run = false;
    for (size_t i = 0; i < flow->plan->method->blocks.count; i++) {
        if (flow->is_stale[flow->plan->order[i]]) {
            run_block(flow, flow->plan->order[i]);
            has_run = true;
        }
    }
    return has_run;
}

void drop_redundant_steps(Cleanup *cleanup)
{
    const Plan *plan = cleanup->plan;
    size_t block_count = plan->method->blocks.count;
    Flow flow = {
        .cleanup = cleanup,
        .plan = plan,
        .at_boundary = ARENA_NEW(cleanup->arena, Copies, plan->slot_count),
        .is_reached = ARENA_NEW(cleanup->arena, bool, block_count),
        .is_stale = ARENA_NEW(cleanup->arena, bool, block_count),
        .now = ARENA_NEW(cleanup->arena, Copies, plan->method->values.count),
    };
    for (size_t i = 0; i < block_count; i++)
        flow.is_stale[i] = true;
    run_prolog(&flow);
    for (size_t sweeps = 1; run_stale_blocks(&flow); sweeps++) {
        if (sweeps == MAX_SWEEPS)
            return;
    }

    flow.is_rewriting = true;
    for (size_t i = 0; i < block_count; i++)
        run_block(&flow, plan->order[i]);
}
