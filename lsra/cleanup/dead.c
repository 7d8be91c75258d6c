/* dead.c: drops loads, moves and stores whose result nothing reads. A backward dataflow problem, in
 * which a dead step keeps nothing alive, so that whole chains go at once. */
#include "lsra/cleanup/cleanup.h"

typedef struct {
    Cleanup *cleanup;
    const Plan *plan;
    bool *is_read_at_boundary; /* by boundary slot: the value's stack slot will be read */
    bool is_rewriting;

    RegSet live;
    bool *is_read; /* by value, likewise; meaningful for live ones */
} Flow;

static void undo_instruction(Flow *flow, const Step *step)
{
    const Method *method = flow->plan->method;
    const Instruction *instruction = &method->instructions.items[step->instruction];
    const Operand *operands = method_operands(method, instruction);
    const Register *registers = flow->cleanup->allocation->operands + instruction->first_operand;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (operands[i].is_definition)
            flow->is_read[operands[i].value] = false;
    }
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (!operands[i].is_definition && registers[i] == NO_REGISTER)
            flow->is_read[operands[i].value] = true;
    }
}

static bool is_dead(const Flow *flow, const Step *step, Effect effect)
{
    if (step_is_instruction(step))
        return false;
    if (step->kind != STEP_STORE)
        return (effect.writes & flow->live) == 0;
    return !flow->is_read[step->value] && !flow->plan->intervals[step->value].is_write_through;
}

static void undo_step(Flow *flow, const Step *step, Effect effect)
{
    flow->live = (flow->live & ~effect.writes) | effect.reads;
    if (step_is_instruction(step))
        undo_instruction(flow, step);
    else if (step->kind == STEP_LOAD || step->kind == STEP_STORE)
        flow->is_read[step->value] = step->kind == STEP_LOAD;
}

/* The steps that stay gather at the code's end, so that each moves once however many go. */
static void undo_code(Flow *flow, BlockId block, Code *code)
{
    size_t dropped = 0;
    for (size_t i = code->count; i-- > 0;) {
        const Step *step = &code->items[i];
        Effect effect = effect_of(flow->cleanup, step);
        if (!is_dead(flow, step, effect)) {
            undo_step(flow, step, effect);
            if (dropped > 0)
                code->items[i + dropped] = *step;
        } else if (flow->is_rewriting) {
            note_dropped(flow->cleanup, RULE_DROP_DEAD_STEP, block, step);
            dropped++;
        }
    }
    code_remove(code, 0, dropped);
}

static void load_state(Flow *flow, Range slots)
{
    for (uint32_t slot = slots.first; slot < slots.end; slot++)
        flow->is_read[flow->plan->slots[slot].value] = flow->is_read_at_boundary[slot];
}

/* Returns the registers that are live at the edge's start, and marks the source's exit slots. */
static RegSet undo_edge(Flow *flow, BlockId source, uint32_t index)
{
    const Plan *plan = flow->plan;
    const PlanEdge *edge = &plan->edges[index];
    Range entry = plan->blocks[edge->target].entry;
    flow->live = flow->cleanup->live_on_entry[edge->target];
    load_state(flow, entry);
    undo_code(flow, source, &flow->cleanup->edge_code[index]);
    for (uint32_t slot = entry.first; slot < entry.end; slot++)
        flow->is_read_at_boundary[plan_exit_slot(plan, edge, slot)] |=
            flow->is_read[plan->slots[slot].value];
    return flow->live;
}

/* Returns whether more is live on entry than was known. */
static bool undo_block(Flow *flow, BlockId id)
{
    const Plan *plan = flow->plan;
    const PlanBlock *block = &plan->blocks[id];
    RegSet live = 0;
    for (uint32_t edge = block->edges.first; edge < block->edges.end; edge++)
        live |= undo_edge(flow, id, edge);
    flow->live = live;
    load_state(flow, block->exit);
    undo_code(flow, id, &flow->cleanup->allocation->blocks[id]);

    bool has_grown = (flow->live & ~flow->cleanup->live_on_entry[id]) != 0;
    flow->cleanup->live_on_entry[id] |= flow->live;
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++) {
        bool is_read = flow->is_read[plan->slots[slot].value];
        has_grown |= is_read && !flow->is_read_at_boundary[slot];
        flow->is_read_at_boundary[slot] |= is_read;
    }
    return has_grown;
}

static bool undo_method(Flow *flow)
{
    bool has_grown = false;
    for (size_t i = flow->plan->method->blocks.count; i-- > 0;)
        has_grown |= undo_block(flow, flow->plan->order[i]);
    return has_grown;
}

bool drop_dead_steps(Cleanup *cleanup)
{
    const Plan *plan = cleanup->plan;
    Flow flow = {
        .cleanup = cleanup,
        .plan = plan,
        .is_read_at_boundary = ARENA_NEW(cleanup->arena, bool, plan->slot_count),
        .is_read = ARENA_NEW(cleanup->arena, bool, plan->method->values.count),
    };
    for (size_t sweeps = 1; undo_method(&flow); sweeps++) {
        if (sweeps == MAX_SWEEPS)
            return false;
    }

    flow.is_rewriting = true;
    undo_method(&flow);
    undo_code(&flow, 0, &cleanup->allocation->prolog);
    return true;
}
