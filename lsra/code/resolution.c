/* resolution.c: reconciles where a block leaves each value with where its successors expect it. */
#include <string.h>

#include "lsra/code/emitter.h"
#include "lsra/code/parallel_move.h"

static bool has_mismatch(const Emitter *emitter, const PlanBlock *source, const PlanEdge *edge)
{
    const Register *boundaries = emitter->scan->boundaries;
    Range entry = emitter->plan->blocks[edge->target].entry;
    size_t count = entry.end - entry.first;
    if (count == source->exit.end - source->exit.first) /* the same values, in the same order */
        return memcmp(&boundaries[entry.first], &boundaries[source->exit.first], count) != 0;
    const uint32_t *sources = &emitter->plan->edge_sources[edge->first_source];
    for (size_t i = 0; i < count; i++) {
        if (boundaries[entry.first + i] != boundaries[sources[i]])
            return true;
    }
    return false;
}

static inline void add_transfer(const Emitter *emitter, ParallelMove *move, uint32_t exit_slot,
                                Register to)
{
    ValueId value = emitter->plan->slots[exit_slot].value;
    Register from = emitter->scan->boundaries[exit_slot];
    bool is_in_memory = from != to && emitter_is_always_in_memory(emitter, value);
    parallel_move_add(move, emitter->plan, (Transfer){value, from, to, is_in_memory});
}

static RegSet branch_registers(const Emitter *emitter, const PlanBlock *block)
{
    if (!block->ends_in_branch)
        return 0;
    const Plan *plan = emitter->plan;
    const Node *branch = &plan->nodes[block->nodes.end - 1];
    RegSet registers = 0;
    for (RefId id = branch->first_ref; id < branch->first_ref + branch->use_count; id++)
        registers |= plan_footprint(plan, plan->refs[id].value, emitter->scan->outcomes[id].reg);
    return registers;
}

static void gather_wishes(Emitter *emitter, const PlanBlock *block)
{
    const Plan *plan = emitter->plan;
    for (uint32_t i = 0; i < block->exit.end - block->exit.first; i++)
        emitter->wishes[i] = (Wish){.is_agreed = true};
    for (uint32_t i = block->edges.first; i < block->edges.end; i++) {
        const PlanBlock *target = &plan->blocks[plan->edges[i].target];
        for (uint32_t slot = target->entry.first; slot < target->entry.end; slot++) {
            Wish *wish =
                &emitter->wishes[plan_exit_slot(plan, &plan->edges[i], slot) - block->exit.first];
            Register location = emitter->scan->boundaries[slot];
            wish->is_agreed &= wish->successor_count == 0 || wish->location == location;
            wish->reaches_join |= target->predecessor_count > 1;
            wish->location = location;
            wish->successor_count++;
        }
    }
}

static RegSet exit_registers(const Emitter *emitter, const PlanBlock *block)
{
    RegSet registers = 0;
    for (uint32_t slot = block->exit.first; slot < block->exit.end; slot++)
        registers |= plan_footprint(emitter->plan, emitter->plan->slots[slot].value,
                                    emitter->scan->boundaries[slot]);
    return registers;
}

/* Withdraws the wishes that would disturb the branch or another path's value. Returns false if
 * those that remain would overwrite something that an edge has yet to read. */
static bool screen_wishes(Emitter *emitter, const PlanBlock *block)
{
    const Plan *plan = emitter->plan;
    RegSet consumed = branch_registers(emitter, block);
    RegSet live = exit_registers(emitter, block);
    RegSet written = 0;
    RegSet read_later = 0;
    for (uint32_t slot = block->exit.first; slot < block->exit.end; slot++) {
        Wish *wish = &emitter->wishes[slot - block->exit.first];
        ValueId value = plan->slots[slot].value;
        Register location = emitter->scan->boundaries[slot];
        if (wish->successor_count == 0 || (wish->is_agreed && wish->location == location))
            continue;

        RegSet wanted = plan_footprint(plan, value, wish->location);
        bool is_partial = wish->successor_count < block->edges.end - block->edges.first;
        if ((wanted & consumed) != 0 || (is_partial && wanted != 0 &&
                                         (!wish->reaches_join || (wanted & (live | written)) != 0)))
            wish->is_agreed = false;
        if (wish->is_agreed)
            written |= wanted;
        else
            read_later |= plan_footprint(plan, value, location);
    }
    return (written & read_later) == 0;
}

/* Moves that all successors agree on go before the branch, which may spare a critical edge its new
 * block. */
static void resolve_shared(Emitter *emitter, BlockId id)
{
    const PlanBlock *block = &emitter->plan->blocks[id];
    gather_wishes(emitter, block);
    if (!screen_wishes(emitter, block))
        return;

    ParallelMove move;
    move.count = 0;
    move.live = exit_registers(emitter, block) | branch_registers(emitter, block);
    for (uint32_t slot = block->exit.first; slot < block->exit.end; slot++) {
        const Wish *wish = &emitter->wishes[slot - block->exit.first];
        if (wish->successor_count > 0 && wish->is_agreed) {
            add_transfer(emitter, &move, slot, wish->location);
            emitter->scan->boundaries[slot] = wish->location;
        }
    }
    writer_go_to_bottom(&emitter->writer, id);
    parallel_move_write(&move, &emitter->writer);
}

static bool is_all_write_through(const Plan *plan, const ParallelMove *move)
{
    for (size_t i = 0; i < move->count; i++) {
        if (!plan->intervals[move->transfers[i].value].is_write_through)
            return false;
    }
    return true;
}

/* Their slots are good on every path, so the target can load them whichever way it was reached. */
static void reload_at_top(Emitter *emitter, BlockId target, const ParallelMove *move)
{
    writer_go_to_top(&emitter->writer, target);
    for (size_t i = 0; i < move->count; i++) {
        const Transfer *transfer = &move->transfers[i];
        uint32_t slot =
            plan_find_slot(emitter->plan, emitter->plan->blocks[target].entry, transfer->value);
        if (emitter->reloaded_at_top[slot] != emitter->run)
            write_transfer(&emitter->writer, transfer->value, NO_REGISTER, transfer->to);
        emitter->reloaded_at_top[slot] = emitter->run;
    }
}

static bool is_plain_join(const Emitter *emitter, const PlanBlock *source)
{
    return source->edges.end - source->edges.first == 1 && branch_registers(emitter, source) == 0;
}

static void resolve_edge(Emitter *emitter, BlockId source, const PlanEdge *edge)
{
    const Plan *plan = emitter->plan;
    const PlanBlock *target = &plan->blocks[edge->target];
    ParallelMove move;
    move.count = 0;
    move.live = 0;
    for (uint32_t slot = target->entry.first; slot < target->entry.end; slot++)
        add_transfer(emitter, &move, plan_exit_slot(plan, edge, slot),
                     emitter->scan->boundaries[slot]);
    if (move.count == 0)
        return;

    if (target->predecessor_count == 1) {
        writer_go_to_top(&emitter->writer, edge->target);
    } else if (is_plain_join(emitter, &plan->blocks[source])) {
        writer_go_to_bottom(&emitter->writer, source);
    } else if (is_all_write_through(plan, &move)) {
        reload_at_top(emitter, edge->target, &move);
        return;
    } else {
        writer_split_edge(&emitter->writer, source, edge->edge);
    }
    parallel_move_write(&move, &emitter->writer);
}

static bool has_any_mismatch(const Emitter *emitter, const PlanBlock *block)
{
    for (uint32_t i = block->edges.first; i < block->edges.end; i++) {
        if (has_mismatch(emitter, block, &emitter->plan->edges[i]))
            return true;
    }
    return false;
}

static bool reaches_join(const Plan *plan, const PlanBlock *block)
{
    for (uint32_t i = block->edges.first; i < block->edges.end; i++) {
        if (plan->blocks[plan->edges[i].target].predecessor_count > 1)
            return true;
    }
    return false;
}

static void resolve_block(Emitter *emitter, BlockId id)
{
    const Plan *plan = emitter->plan;
    const PlanBlock *block = &plan->blocks[id];
    if (!has_any_mismatch(emitter, block))
        return;

    if (reaches_join(plan, block) && !is_plain_join(emitter, block))
        resolve_shared(emitter, id);
    for (uint32_t i = block->edges.first; i < block->edges.end; i++) {
        emitter->writer.prepares_loop = emitter->scan->is_loop_aware && plan->edges[i].enters_loop;
        if (has_mismatch(emitter, block, &plan->edges[i]))
            resolve_edge(emitter, id, &plan->edges[i]);
    }
    emitter->writer.prepares_loop = false;
}

void resolve_edges(Emitter *emitter)
{
    for (BlockId id = 0; id < emitter->plan->method->blocks.count; id++)
        resolve_block(emitter, id);
}
