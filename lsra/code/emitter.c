#include "lsra/code/emitter.h"

#include <assert.h>
#include <string.h>

#include "lsra/cleanup/cleanup.h"
#include "lsra/code/parallel_move.h"
#include "lsra/options.h"

/* A value that the scan evicted only later is in memory from its last reference on, in every block
 * that took its location from there. */
static void correct_entry(Emitter *emitter, Range entry)
{
    const BoundarySlot *slots = emitter->plan->slots;
    const bool *is_pinned = emitter->scan->is_pinned;
    Register *boundaries = emitter->scan->boundaries;
    Register *locations = emitter->locations;
    for (size_t slot = entry.first; slot < entry.end; slot++) {
        BoundarySlot entering = slots[slot];
        if (entering.source != NO_ID && boundaries[entering.source] == NO_REGISTER &&
            !is_pinned[slot])
            boundaries[slot] = NO_REGISTER;
        locations[entering.value] = boundaries[slot];
    }
}

static void correct_exit(Emitter *emitter, Range exit)
{
    const BoundarySlot *slots = emitter->plan->slots;
    const Register *locations = emitter->locations;
    Register *boundaries = emitter->scan->boundaries;
    for (size_t slot = exit.first; slot < exit.end; slot++)
        boundaries[slot] = locations[slots[slot].value];
}

/* Most operands are where their value is: in its home, or folded and in its slot. */
static bool is_in_place(Register location, const Outcome *outcome)
{
    return location == outcome->reg && outcome->reg == outcome->home && !outcome->is_spilled_after;
}

/* Returns whether the operand is folded. */
static bool emit_use(Emitter *emitter, const Ref *ref, Outcome *outcome)
{
    Register *location = &emitter->locations[ref->value];
    bool is_reload = *location == NO_REGISTER;
    if (is_in_place(*location, outcome))
        return is_reload;

    bool leaves = outcome->is_spilled_after || ref->is_last_use;
    if (is_reload && leaves && ref->is_optional)
        outcome->reg = NO_REGISTER;
    if (outcome->reg == NO_REGISTER) {
        assert(is_reload && "a folded operand's value is in its slot");
        return true;
    }

    Writer *writer = &emitter->writer;
    if (*location != outcome->home)
        write_transfer(writer, ref->value, *location, outcome->home);
    if (outcome->reg != outcome->home)
        write_transfer(writer, ref->value, outcome->home, outcome->reg);
    if (outcome->is_spilled_after && !ref->is_last_use && !is_reload &&
        !emitter_is_always_in_memory(emitter, ref->value))
        write_transfer(writer, ref->value, outcome->home, NO_REGISTER);
    *location = leaves ? NO_REGISTER : outcome->home;
    return false;
}

/* What a definition needs before its instruction. Returns whether the operand is folded. */
static bool prepare_definition(Emitter *emitter, const Ref *ref, Outcome *outcome, bool may_fold)
{
    if (may_fold && ref->folds_if_spilled && outcome->is_spilled_after && !ref->is_last_use &&
        !outcome->reuses_constant)
        outcome->reg = NO_REGISTER;
    if (ref->tied_offset != 0) {
        Register source = (outcome - ref->tied_offset)->reg;
        if (source != outcome->reg)
            write_transfer(&emitter->writer, (ref - ref->tied_offset)->value, source, outcome->reg);
    }
    return outcome->reg == NO_REGISTER;
}

static void finish_definition(Emitter *emitter, const Ref *ref, const Outcome *outcome)
{
    Writer *writer = &emitter->writer;
    Register *location = &emitter->locations[ref->value];
    *location = NO_REGISTER;
    if (outcome->reg == NO_REGISTER || ref->is_last_use)
        return;
    if (emitter_is_always_in_memory(emitter, ref->value))
        write_store_at_definition(writer, ref->value, outcome->reg);
    else if (outcome->is_spilled_after)
        write_transfer(writer, ref->value, outcome->reg, NO_REGISTER);
    if (outcome->is_spilled_after)
        return;
    if (outcome->reg != outcome->home)
        write_transfer(writer, ref->value, outcome->reg, outcome->home);
    *location = outcome->home;
}

/* The block's cost has the plain cost of each instruction but copies in it from the start. */
static void price_instruction(Emitter *emitter, InstructionId id, bool is_folded, bool is_omitted)
{
    const Plan *plan = emitter->plan;
    const Node *node = &plan->nodes[id];
    uint64_t *cost = emitter->writer.cost;
    if (node->is_copy) {
        const Outcome *source = &emitter->scan->outcomes[node->first_ref];
        *cost +=
            transfer_cost(plan, plan->refs[node->first_ref].value, source[0].reg, source[1].reg);
    } else if (is_folded || is_omitted) {
        const Instruction *instruction = &plan->method->instructions.items[id];
        *cost += is_folded ? instruction->folded_cost : 0;
        *cost -= instruction->cost;
    }
}

static void await_relocation(Emitter *emitter, size_t index)
{
    const Scan *scan = emitter->scan;
    emitter->next_relocation = index;
    emitter->relocating_node =
        index < scan->relocations.count ? scan->relocations.items[index].node : NO_ID;
}

/* A value that was evicted later after all is in memory by now, and stays there. */
static void emit_relocations(Emitter *emitter, InstructionId id, bool follows_uses)
{
    while (emitter->relocating_node == id) {
        const Relocation *relocation = &emitter->scan->relocations.items[emitter->next_relocation];
        if (relocation->follows_uses != follows_uses)
            return;
        Register *location = &emitter->locations[relocation->value];
        if (*location != NO_REGISTER) {
            write_relocation(&emitter->writer, relocation->value, *location, relocation->to);
            *location = relocation->to;
        }
        await_relocation(emitter, emitter->next_relocation + 1);
    }
}

static void emit_node(Emitter *emitter, InstructionId id)
{
    const Node *node = &emitter->plan->nodes[id];
    const Ref *refs = &emitter->plan->refs[node->first_ref];
    Outcome *outcomes = &emitter->scan->outcomes[node->first_ref];
    size_t ref_count = (size_t)node->use_count + node->definition_count;
    bool relocates = emitter->relocating_node == id;
    bool is_folded = false;
    bool is_omitted = false;
    if (relocates)
        emit_relocations(emitter, id, false);
    for (size_t i = 0; i < node->use_count; i++)
        is_folded |= emit_use(emitter, &refs[i], &outcomes[i]);
    if (relocates)
        emit_relocations(emitter, id, true);
    for (size_t i = node->use_count; i < ref_count; i++) {
        is_folded |= prepare_definition(emitter, &refs[i], &outcomes[i], !is_folded);
        is_omitted |= outcomes[i].reuses_constant;
        if (!node->is_copy || outcomes[i].reg != outcomes[0].reg)
            emitter->writer.written |= ref_footprint(&refs[i], outcomes[i].reg);
    }

    price_instruction(emitter, id, is_folded, is_omitted);
    if (emitter->writer.code != NULL)
        write_instruction(&emitter->writer, id, emitter->scan->outcomes, is_omitted);
    for (size_t i = node->use_count; i < ref_count; i++)
        finish_definition(emitter, &refs[i], &outcomes[i]);
}

static bool is_routine_definition(const Emitter *emitter, const Ref *ref, const Outcome *outcome)
{
    return outcome->reg == outcome->home && outcome->reg != NO_REGISTER &&
           !outcome->is_spilled_after && !outcome->reuses_constant &&
           (outcome - ref->tied_offset)->reg == outcome->reg &&
           !emitter_is_always_in_memory(emitter, ref->value);
}

/* Most instructions find their operands in place and need no step around them. Where only costs are
 * wanted, this deals with those, and returns the first that it cannot. */
static InstructionId pass_routine_nodes(Emitter *emitter, InstructionId id, InstructionId end)
{
    const Plan *plan = emitter->plan;
    const Node *node = &plan->nodes[id];
    const Ref *ref = &plan->refs[node->first_ref];
    const Outcome *outcome = &emitter->scan->outcomes[node->first_ref];
    Register *locations = emitter->locations;
    for (; id < end; id++, node++) {
        for (const Ref *last = ref + node->use_count; ref < last; ref++, outcome++) {
            if (!is_in_place(locations[ref->value], outcome) || outcome->reg == NO_REGISTER)
                return id;
        }
        if (node->definition_count == 0)
            continue;
        if (node->definition_count > 1 || !is_routine_definition(emitter, ref, outcome))
            return id;
        if (!node->is_copy)
            emitter->writer.written |= ref_footprint(ref, outcome->reg);
        else if (outcome->reg != outcome[-1].reg)
            write_transfer(&emitter->writer, ref->value, outcome[-1].reg, outcome->reg);
        locations[ref->value] = ref->is_last_use ? NO_REGISTER : outcome->reg;
        ref++;
        outcome++;
    }
    return end;
}

static void emit_block(Emitter *emitter, BlockId id)
{
    const PlanBlock *block = &emitter->plan->blocks[id];
    correct_entry(emitter, block->entry);
    writer_go_to_body(&emitter->writer, id);
    for (InstructionId node = block->nodes.first; node < block->nodes.end; node++) {
        if (emitter->writer.code == NULL) {
            InstructionId relocating = emitter->relocating_node;
            bool relocates_here = relocating >= node && relocating < block->nodes.end;
            node =
                pass_routine_nodes(emitter, node, relocates_here ? relocating : block->nodes.end);
        }
        if (node < block->nodes.end)
            emit_node(emitter, node);
    }
    correct_exit(emitter, block->exit);
}

static void emit_prolog(Emitter *emitter)
{
    const Plan *plan = emitter->plan;
    ParallelMove move;
    move.count = 0;
    move.live = 0;
    writer_go_to_prolog(&emitter->writer);
    for (uint32_t slot = plan->blocks[0].entry.first; slot < plan->blocks[0].entry.end; slot++) {
        ValueId id = plan->slots[slot].value;
        const Value *value = &plan->method->values.items[id];
        if (value->kind != VALUE_PARAMETER)
            continue;
        Transfer transfer = {id, value->incoming, emitter->scan->boundaries[slot],
                             emitter_is_always_in_memory(emitter, id)};
        if (transfer.is_in_memory && transfer.from != NO_REGISTER)
            write_store_at_definition(&emitter->writer, id, transfer.from);
        parallel_move_add(&move, plan, transfer);
    }
    parallel_move_write(&move, &emitter->writer);
}

void emitter_prepare(Emitter *emitter, Arena *arena, Scan *scan)
{
    const Plan *plan = scan->plan;
    *emitter = (Emitter){
        .plan = plan,
        .scan = scan,
        .locations = ARENA_NEW(arena, Register, plan->method->values.count),
        .wishes = ARENA_NEW(arena, Wish, plan->most_live),
        .reloaded_at_top = ARENA_NEW(arena, uint32_t, plan->slot_count),
        .store_weights = ARENA_NEW(arena, float, plan->method->values.count),
        .is_stored_at_definitions = ARENA_NEW(arena, bool, plan->method->values.count),
    };
    writer_prepare(&emitter->writer, arena, plan);
}

/* It may be repeated: correcting the scan's results a second time changes nothing. */
static void emit_method(Emitter *emitter, Arena *steps)
{
    emitter->run++;
    writer_restart(&emitter->writer, steps);
    await_relocation(emitter, 0);
    emit_prolog(emitter);
    for (size_t i = 0; i < emitter->plan->method->blocks.count; i++)
        emit_block(emitter, plan_block_at(emitter->plan, i));
    assert(emitter->relocating_node == NO_ID && "relocations are recorded in the code's order");
    resolve_edges(emitter);
}

/* How often the value would be stored, if that were done wherever it is defined in a register. */
static float weight_of_definitions(const Emitter *emitter, ValueId value)
{
    const Plan *plan = emitter->plan;
    float weight = 0;
    for (RefId id = plan->intervals[value].first; id != NO_REF; id = plan->refs[id].next) {
        const Ref *ref = &plan->refs[id];
        if (ref->kind == REF_PARAMETER && plan->method->values.items[value].incoming != NO_REGISTER)
            weight += 1;
        if (ref->kind == REF_DEFINITION && !ref->is_last_use &&
            emitter->scan->outcomes[id].reg != NO_REGISTER)
            weight +=
                bounded_weight(plan->method->blocks.items[plan->ref_details[id].block].weight);
    }
    return weight;
}

/* Prices the code with stores only where values leave their registers, and then has each local
 * stored at its definitions instead if they run no more often. Returns whether any is. */
static bool place_stores(Emitter *emitter)
{
    size_t count = emitter->plan->method->values.count;
    memset(emitter->store_weights, 0, count * sizeof *emitter->store_weights);
    memset(emitter->is_stored_at_definitions, 0, count * sizeof *emitter->is_stored_at_definitions);
    emitter->writer.store_weights = emitter->store_weights;
    emit_method(emitter, NULL);
    emitter->writer.store_weights = NULL;

    bool has_moved = false;
    for (ValueId value = 0; value < count; value++) {
        float weight = emitter->store_weights[value];
        if (weight > 0 && emitter->plan->intervals[value].is_local &&
            weight_of_definitions(emitter, value) <= weight)
            has_moved = emitter->is_stored_at_definitions[value] = true;
    }
    return has_moved;
}

void emitter_run(Emitter *emitter, Arena *steps)
{
    emitter->places_stores = option_is_on(emitter->scan->candidate, OPTION_STORE_PLACEMENT);
    if (!emitter->places_stores || place_stores(emitter) || steps != NULL)
        emit_method(emitter, steps);
}

Allocation emit_allocation(Arena *arena, Scan *scan)
{
    Emitter emitter;
    emitter_prepare(&emitter, arena, scan);
    emitter_run(&emitter, arena);
    Allocation allocation = writer_finish(&emitter.writer);
    if (option_is_on(scan->candidate, OPTION_RESOLUTION_CLEANUP))
        clean_up(arena, scan->plan, &allocation);
    return allocation;
}
