/* references.c: lists every reference in allocation order, and marks last uses. */
#include <float.h>
#include <stdlib.h>

#include "lsra/plan/builder.h"
#include "lsra/plan/constraints.h"

#define TEMPORARY_WEIGHT_FACTOR 4.0

typedef struct {
    Builder *builder;
    Plan *plan;
    ARRAY(Ref) refs;
    ARRAY(RefDetail) details;
    Location location;
    BlockId block;
    BlockId *live_ahead; /* by value: the block plus 1, if a later block carries it on */
} Lister;

static RefId next_id(const Lister *lister)
{
    return (RefId)lister->refs.count;
}

static float weight_of(const Lister *lister, const Ref *ref)
{
    const Interval *interval = &lister->plan->intervals[ref->value];
    if (ref_is_operand(ref) && interval->is_local)
        return interval->weight;
    double weight = lister->plan->method->blocks.items[lister->block].weight;
    weight *= ref_is_operand(ref) ? TEMPORARY_WEIGHT_FACTOR : 1;
    return weight < (double)FLT_MAX ? (float)weight : FLT_MAX;
}

static void add_ref(Lister *lister, Ref ref, RefDetail detail)
{
    Interval *interval = &lister->plan->intervals[ref.value];
    if (interval->first == NO_REF)
        interval->first = next_id(lister);
    else
        lister->refs.items[interval->last].next = next_id(lister);
    interval->last = next_id(lister);

    ref.location = lister->location + (ref.kind == REF_DEFINITION);
    interval->last_location = ref.location;
    interval->last_end = ref_end(&ref);
    ref.is_pair = interval->is_pair;
    detail.weight = weight_of(lister, &ref);
    detail.block = lister->block;
    ARRAY_PUSH(lister->builder->scratch, &lister->refs, ref);
    ARRAY_PUSH(lister->builder->scratch, &lister->details, detail);
}

static void add_boundary_ref(Lister *lister, RefKind kind, uint32_t slot)
{
    ValueId value = lister->plan->slots[slot].value;
    Ref ref = {
        .permitted = plan_places(lister->plan, value),
        .value = value,
        .kind = (uint8_t)kind,
        .fixed = NO_REGISTER,
        .is_optional = true,
    };
    add_ref(lister, ref, (RefDetail){.place = slot});
}

static int compare_heaviest_first(const void *left_slot, const void *right_slot, void *context)
{
    const Plan *plan = context;
    ValueId left = plan->slots[*(const uint32_t *)left_slot].value;
    ValueId right = plan->slots[*(const uint32_t *)right_slot].value;
    if (plan->intervals[left].weight != plan->intervals[right].weight)
        return plan->intervals[left].weight > plan->intervals[right].weight ? -1 : 1;
    return left < right ? -1 : 1;
}

static void add_placeholders(Lister *lister, BlockId id)
{
    Plan *plan = lister->plan;
    const PlanBlock *block = &plan->blocks[id];
    IdList slots = {0};
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++) {
        if (!block->starts_in_memory && plan->slots[slot].source == NO_ID)
            ARRAY_PUSH(lister->builder->scratch, &slots, slot);
    }
    if (slots.count > 1)
        qsort_r(slots.items, slots.count, sizeof *slots.items, compare_heaviest_first, plan);

    for (size_t i = 0; i < slots.count; i++) {
        const Value *value = &plan->method->values.items[plan->slots[slots.items[i]].value];
        bool arrives = id == 0 && value->kind == VALUE_PARAMETER;
        add_boundary_ref(lister, arrives ? REF_PARAMETER : REF_DUMMY, slots.items[i]);
    }
}

static void mark_live_ahead(Lister *lister, BlockId later)
{
    const IdList *live = &lister->builder->liveness.live_in[later];
    for (size_t i = 0; i < live->count; i++)
        lister->live_ahead[live->items[i]] = lister->block + 1;
}

/* For the live values whose intervals neither the next block nor a later successor carries on. */
static void add_exposed_uses(Lister *lister, BlockId id)
{
    const Plan *plan = lister->plan;
    const uint32_t *positions = lister->builder->positions;
    if (positions[id] + 1 < plan->method->blocks.count)
        mark_live_ahead(lister, plan->order[positions[id] + 1]);
    const Block *block = &plan->method->blocks.items[id];
    for (size_t i = 0; i < block->edge_count; i++) {
        BlockId target = plan->method->edges.items[block->first_edge + i].target;
        if (positions[target] > positions[id])
            mark_live_ahead(lister, target);
    }

    for (uint32_t slot = plan->blocks[id].exit.first; slot < plan->blocks[id].exit.end; slot++) {
        if (lister->live_ahead[plan->slots[slot].value] != id + 1)
            add_boundary_ref(lister, REF_EXPOSED_USE, slot);
    }
}

static bool stands_alone(const OperandConstraints *constraints, size_t count, size_t index)
{
    for (size_t i = 0; i < count; i++) {
        if ((constraints->leader[i] == index) != (i == index))
            return false;
    }
    return true;
}

/* Only one operand can be folded. As RyuJIT's lowering does, choose now: the lightest local.
 * A use wins a tie, so that it does not matter whether definitions are listed first. */
static size_t choose_optional(const Plan *plan, const Instruction *instruction,
                              const OperandConstraints *constraints)
{
    const Operand *operands = method_operands(plan->method, instruction);
    size_t chosen = MAX_OPERANDS;
    float lightest = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (!operands[i].is_optional || !stands_alone(constraints, instruction->operand_count, i))
            continue;
        const Interval *interval = &plan->intervals[operands[i].value];
        float weight = interval->is_local ? interval->weight : FLT_MAX;
        if (chosen == MAX_OPERANDS || weight < lightest ||
            (weight == lightest && operands[chosen].is_definition && !operands[i].is_definition)) {
            chosen = i;
            lightest = weight;
        }
    }
    return chosen;
}

static void add_operand_refs(Lister *lister, const Instruction *instruction,
                             const OperandConstraints *constraints)
{
    Plan *plan = lister->plan;
    const Operand *operands = method_operands(plan->method, instruction);
    RefId *operand_refs = plan->operand_refs + instruction->first_operand;
    size_t optional = choose_optional(plan, instruction, constraints);
    for (size_t i = 0; i < (size_t)constraints->use_count + constraints->definition_count; i++) {
        uint8_t index = constraints->sequence[i];
        const Operand *operand = &operands[index];
        RegSet permitted = constraints->permitted[index];
        bool is_fixed = regset_is_single(permitted);
        Ref ref = {
            .permitted = permitted,
            .value = operand->value,
            .kind = operand->is_definition ? REF_DEFINITION : REF_USE,
            .fixed = is_fixed ? regset_lowest(permitted) : NO_REGISTER,
            .is_optional = index == optional,
            .is_in_call = instruction->kills != 0,
            .is_delay_free = constraints->is_delay_free[index],
            .may_take_source = constraints->ties_share_sources && operand->tied != NOT_TIED,
            .folds_if_spilled =
                index == optional || (instruction->is_copy && operand->is_definition && !is_fixed),
        };
        if (operand->is_definition && operand->tied != NOT_TIED)
            ref.tied_offset =
                (uint8_t)(next_id(lister) - operand_refs[constraints->leader[operand->tied]]);
        operand_refs[index] = next_id(lister);
        add_ref(lister, ref,
                (RefDetail){.place = instruction->first_operand + index,
                            .rivals = constraints->rivals[index]});
    }

    for (size_t i = 0; i < instruction->operand_count; i++)
        operand_refs[i] = operand_refs[constraints->leader[i]];
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (operands[i].is_definition && operands[i].tied != NOT_TIED)
            operand_refs[operands[i].tied] = operand_refs[i];
    }
}

static bool add_node(Lister *lister, BlockId block, InstructionId id, Diag *diag)
{
    Plan *plan = lister->plan;
    const Instruction *instruction = &plan->method->instructions.items[id];
    OperandConstraints constraints;
    if (!constraints_settle(plan->method, instruction, &constraints)) {
        diag_error(diag, plan->method->position,
                   "in method %s, no registers were found to meet the constraints of '%s', "
                   "instruction %u of block %s",
                   plan->method->name, instruction->opcode,
                   id - plan->blocks[block].nodes.first + 1,
                   method_block_label(plan->method, block).text);
        diag_help(diag, "permit its operands more registers, or give the target more to allocate");
        return false;
    }

    plan->nodes[id] = (Node){
        .kills = instruction->kills,
        .first_ref = next_id(lister),
        .use_count = constraints.use_count,
        .definition_count = constraints.definition_count,
        .is_copy = instruction->is_copy,
    };
    plan->killed |= instruction->kills;
    plan->blocks[block].plain_cost += instruction->is_copy ? 0 : instruction->cost;
    plan->blocks[block].ends_in_branch = instruction->is_branch;
    add_operand_refs(lister, instruction, &constraints);
    return true;
}

static bool add_block(Lister *lister, BlockId id, Diag *diag)
{
    const Block *source = &lister->plan->method->blocks.items[id];
    PlanBlock *block = &lister->plan->blocks[id];
    lister->block = id;
    if (source->weight == 0 && lister->builder->first_cold == NEVER)
        lister->builder->first_cold = lister->location;

    block->placeholders.first = next_id(lister);
    add_placeholders(lister, id);
    block->placeholders.end = next_id(lister);
    lister->location += 2;

    lister->builder->first_locations[id] = lister->location;
    block->nodes.first = source->first_instruction;
    block->nodes.end = source->first_instruction + source->instruction_count;
    for (InstructionId node = block->nodes.first; node < block->nodes.end; node++) {
        if (!add_node(lister, id, node, diag))
            return false;
        lister->location += 2;
    }

    block->exposed_uses.first = next_id(lister);
    add_exposed_uses(lister, id);
    block->exposed_uses.end = next_id(lister);
    lister->location += 2;
    return true;
}

/* `live` is by value, and holds the block's number plus 1 where the value is live. */
static void mark_last_uses(Plan *plan, BlockId id, uint32_t *live)
{
    const PlanBlock *block = &plan->blocks[id];
    for (uint32_t slot = block->exit.first; slot < block->exit.end; slot++)
        live[plan->slots[slot].value] = id + 1;
    for (RefId i = block->exposed_uses.first; i-- > block->placeholders.end;) {
        Ref *ref = &plan->refs[i];
        const Interval *interval = &plan->intervals[ref->value];
        /* A handler may read the old value up to the moment of any definition. */
        bool is_read_by_handler =
            interval->is_write_through && plan_find_slot(plan, block->exit, ref->value) != NO_ID;
        ref->is_last_use = live[ref->value] != id + 1 && !is_read_by_handler;
        live[ref->value] = ref->kind == REF_USE ? id + 1 : 0;

        bool is_allocatable = (ref->permitted & plan_places(plan, ref->value)) != 0;
        ref->is_spilled_after = interval->is_memory_only || (interval->is_local && !is_allocatable);
    }
}

bool build_references(Builder *builder, Diag *diag)
{
    const Method *method = builder->method;
    Plan *plan = builder->plan;
    plan->nodes = ARENA_NEW(builder->arena, Node, method->instructions.count);
    plan->operand_refs = ARENA_NEW(builder->arena, RefId, method->operands.count);
    builder->first_locations = ARENA_NEW(builder->scratch, Location, method->blocks.count);

    Lister lister = {
        .builder = builder,
        .plan = plan,
        .live_ahead = ARENA_NEW(builder->scratch, BlockId, method->values.count),
    };
    ARRAY_PUSH(builder->scratch, &lister.refs,
               (Ref){.location = NEVER, .next_location = NEVER, .fixed = NO_REGISTER});
    ARRAY_PUSH(builder->scratch, &lister.details, (RefDetail){0});
    for (size_t i = 0; i < method->blocks.count; i++) {
        if (!add_block(&lister, plan->order[i], diag))
            return false;
    }
    plan->ref_count = lister.refs.count;
    for (size_t i = 0; i < LOOK_AHEAD; i++)
        ARRAY_PUSH(builder->scratch, &lister.refs, (Ref){0});
    plan->refs = arena_copy(builder->arena, lister.refs.items, lister.refs.count, sizeof(Ref));
    plan->ref_details =
        arena_copy(builder->arena, lister.details.items, plan->ref_count, sizeof(RefDetail));

    for (RefId id = NO_REF + 1; id < plan->ref_count; id++) {
        plan->refs[id].next_location = plan->refs[plan->refs[id].next].location;
        plan->refs[id].spill_cost = plan->ref_details[plan_paying_ref(plan, id)].weight;
    }

    uint32_t *live = ARENA_NEW(builder->scratch, uint32_t, method->values.count);
    for (BlockId id = 0; id < method->blocks.count; id++)
        mark_last_uses(plan, id, live);
    return true;
}
