/* allocation.c: allocating a method, and its final code in the public form. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text_stream.h"
#include "fitness/batch.h"
#include "fitness/perfscore.h"
#include "library/call.h"
#include "library/handles.h"
#include "lsra/checker.h"
#include "lsra/listing.h"

_Static_assert(LSRATUNE_SLOT == NO_REGISTER, "locations are passed on as they are");

struct LsratuneAllocation {
    Arena arena;
    const Method *method;
    Allocation allocation;
    PerfScore score;
    LsratuneOperand *operands;
    LsratuneCode prolog;
    LsratuneCode *blocks;
    LsratuneCode *edges;
};

static LsratuneStep public_step(const LsratuneAllocation *handle, const Step *step)
{
    static const LsratuneStepKind kinds[] = {
        [STEP_INSTRUCTION] = LSRATUNE_STEP_INSTRUCTION,
        [STEP_OMITTED] = LSRATUNE_STEP_OMITTED,
        [STEP_MOVE] = LSRATUNE_STEP_MOVE,
        [STEP_STORE] = LSRATUNE_STEP_STORE,
        [STEP_LOAD] = LSRATUNE_STEP_LOAD,
        [STEP_EXCHANGE] = LSRATUNE_STEP_EXCHANGE,
    };
    if (step->kind != STEP_INSTRUCTION && step->kind != STEP_OMITTED) {
        return (LsratuneStep){
            .kind = kinds[step->kind],
            .value = step->value,
            .other_value = step->kind == STEP_EXCHANGE ? step->other_value : 0,
            .from = step->kind != STEP_LOAD ? step->from : LSRATUNE_SLOT,
            .to = step->kind != STEP_STORE ? step->to : LSRATUNE_SLOT,
        };
    }
    const Instruction *instruction = &handle->method->instructions.items[step->instruction];
    return (LsratuneStep){
        .kind = kinds[step->kind],
        .instruction = step->instruction,
        .opcode = instruction->opcode,
        .operands = handle->operands + instruction->first_operand,
        .operand_count = instruction->operand_count,
    };
}

static LsratuneCode public_code(LsratuneAllocation *handle, const Code *code)
{
    LsratuneStep *steps = ARENA_NEW(&handle->arena, LsratuneStep, code->count);
    for (size_t i = 0; i < code->count; i++)
        steps[i] = public_step(handle, &code->items[i]);
    return (LsratuneCode){steps, code->count};
}

static void publish(LsratuneAllocation *handle)
{
    Arena *arena = &handle->arena;
    const Method *method = handle->method;
    const Allocation *allocation = &handle->allocation;
    handle->operands = ARENA_NEW(arena, LsratuneOperand, method->operands.count);
    for (size_t i = 0; i < method->operands.count; i++) {
        const Operand *operand = &method->operands.items[i];
        handle->operands[i] =
            (LsratuneOperand){operand->value, allocation->operands[i], operand->is_definition};
    }
    handle->prolog = public_code(handle, &allocation->prolog);
    handle->blocks = ARENA_NEW(arena, LsratuneCode, method->blocks.count);
    for (size_t i = 0; i < method->blocks.count; i++)
        handle->blocks[i] = public_code(handle, &allocation->blocks[i]);
    handle->edges = ARENA_NEW(arena, LsratuneCode, method->edges.count);
    for (size_t i = 0; i < allocation->split_edges.count; i++) {
        const SplitEdge *split = &allocation->split_edges.items[i];
        handle->edges[split->edge] = public_code(handle, &split->code);
    }
}

static const Plan *plan_of(const LsratuneMethod *method, Diag *diag)
{
    return argument_require(method, "the method", diag) ? method_handle_plan(method, diag) : NULL;
}

LsratuneAllocation *lsratune_allocate(const LsratuneMethod *method, const LsratunePolicy *policy,
                                      LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    const Plan *plan =
        argument_require(policy, "the policy", &call.diag) ? plan_of(method, &call.diag) : NULL;
    call_end(&call, plan != NULL, error);
    if (plan == NULL)
        return NULL;

    LsratuneAllocation *handle = MEMORY_NEW(LsratuneAllocation, 1);
    handle->method = &method->method;
    handle->allocation = allocate(&handle->arena, plan, &policy->candidate, NULL);
    handle->score = perfscore_of(handle->method, &handle->allocation);
    publish(handle);
    return handle;
}

void lsratune_allocation_free(LsratuneAllocation *allocation)
{
    if (allocation != NULL)
        arena_free(&allocation->arena);
    free(allocation);
}

uint64_t lsratune_saved_registers(const LsratuneAllocation *allocation)
{
    return allocation != NULL ? allocation->score.saved : 0;
}

LsratuneCode lsratune_prolog_code(const LsratuneAllocation *allocation)
{
    return allocation != NULL ? allocation->prolog : (LsratuneCode){0};
}

static bool has_block(const LsratuneAllocation *allocation, BlockId block)
{
    return allocation != NULL && block < allocation->method->blocks.count;
}

LsratuneCode lsratune_block_code(const LsratuneAllocation *allocation, LsratuneId block)
{
    return has_block(allocation, block) ? allocation->blocks[block] : (LsratuneCode){0};
}

LsratuneCode lsratune_edge_code(const LsratuneAllocation *allocation, LsratuneId from_block,
                                LsratuneId to_block)
{
    if (!has_block(allocation, from_block))
        return (LsratuneCode){0};
    const Block *block = &allocation->method->blocks.items[from_block];
    for (size_t i = block->first_edge; i < block->first_edge + block->edge_count; i++) {
        const Edge *edge = &allocation->method->edges.items[i];
        if (edge->target == to_block && !edge->is_handler)
            return allocation->edges[i];
    }
    return (LsratuneCode){0};
}

char *lsratune_listing(const LsratuneAllocation *allocation)
{
    if (allocation == NULL)
        return NULL;
    PublicCall call;
    call_begin(&call);
    Arena arena = {0};
    Listing listing = listing_of(&arena, allocation->method, &allocation->allocation, NULL);
    TextStream stream;
    listing_write(&listing, text_stream_open(&stream));
    char *text = strdup(text_stream_close(&stream, &arena));
    arena_free(&arena);
    call_end(&call, true, NULL);
    return text;
}

bool lsratune_check(const LsratuneAllocation *allocation, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    bool is_right = argument_require(allocation, "the allocation", &call.diag) &&
                    allocation_check(allocation->method, &allocation->allocation, &call.diag);
    return call_end(&call, is_right, error);
}

double lsratune_score(const LsratuneAllocation *allocation)
{
    return allocation != NULL ? allocation->score.total : 0;
}

static bool score_policies(Arena *arena, const Plan *plan, const LsratunePolicy *const *policies,
                           size_t count, double *scores, Diag *diag)
{
    if (count == 0)
        return true;
    if (!argument_require(policies, "the array of policies", diag) ||
        !argument_require(scores, "the array of scores", diag))
        return false;
    Candidate *candidates = ARENA_NEW(arena, Candidate, count);
    for (size_t i = 0; i < count; i++) {
        if (!argument_require(policies[i], "a policy", diag))
            return false;
        candidates[i] = policies[i]->candidate;
    }
    batch_score_candidates(plan, candidates, count, scores);
    return true;
}

bool lsratune_score_policies(const LsratuneMethod *method, const LsratunePolicy *const *policies,
                             size_t count, double *scores, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    Arena arena = {0};
    const Plan *plan = plan_of(method, &call.diag);
    bool is_scored =
        plan != NULL && score_policies(&arena, plan, policies, count, scores, &call.diag);
    arena_free(&arena);
    return call_end(&call, is_scored, error);
}
