/* emit.c: the unallocated method, and beside it RyuJIT's allocation in the form that ours take. */
#include "interop/dotnet/lift/lifter.h"

/* How much likelier an edge that stays in its loop is than one that leaves. */
#define STAYING_ODDS 7.0

typedef struct {
    Lifter *lifter;
    Method *method;
    Allocation allocation;
    ARRAY(Register) registers; /* by operand */
    BlockId *blocks;           /* by node: NO_ID if the JIT added it to split an edge */
    ValueId *values;           /* by group */
    bool *is_used;             /* by web, so far */
    Code *code;
} Emitter;

static const Web *web_of(const Emitter *emitter, const Access *access)
{
    return &emitter->lifter->webs.items[access->web];
}

static ValueId value_of(const Emitter *emitter, const Access *access)
{
    return emitter->values[web_of(emitter, access)->group];
}

static Register register_at(LiftLocation location)
{
    return location < FIRST_SLOT ? (Register)location : NO_REGISTER;
}

/* ---- Values ---- */

static void add_to_value(const Lifter *lifter, const Web *web, Value *value)
{
    const JitMachine *machine = lifter->machine;
    Register reg = register_at(web->location);
    value->class_index = reg != NO_REGISTER
                             ? machine->class_of[reg]
                             : lifter->slots.items[web->location - FIRST_SLOT].class_index;
    uint8_t width = web->width != 0 ? web->width : web->widest_use;
    value->width = width > value->width ? width : value->width;
    if (web->is_parameter) {
        value->kind = VALUE_PARAMETER;
        value->incoming = reg;
    }
}

static void emit_values(Emitter *emitter)
{
    const Lifter *lifter = emitter->lifter;
    Method *method = emitter->method;
    for (size_t i = 0; i < lifter->webs.count; i++)
        emitter->values[i] = NO_ID;
    for (size_t i = 0; i < lifter->webs.count; i++) {
        const Web *web = &lifter->webs.items[i];
        ValueId *value = &emitter->values[web->group];
        if (*value == NO_ID)
            *value = method_add_value(lifter->arena, method, (Value){.incoming = NO_REGISTER});
        add_to_value(lifter, web, &method->values.items[*value]);
    }
    /* No line shows the width of a value that only calls touch. */
    for (size_t i = 0; i < method->values.count; i++) {
        Value *value = &method->values.items[i];
        if (value->width == 0)
            value->width = (uint8_t)lifter->machine->set->word_size;
    }
}

static ValueId add_value_like(const Emitter *emitter, ValueId model)
{
    Value value = emitter->method->values.items[model];
    value.kind = VALUE_LOCAL;
    value.incoming = NO_REGISTER;
    return method_add_value(emitter->lifter->arena, emitter->method, value);
}

/* ---- Instructions ---- */

static void add_instruction(Emitter *emitter, Instruction instruction, StepKind kind)
{
    Arena *arena = emitter->lifter->arena;
    InstructionId id = method_add_instruction(arena, emitter->method, instruction);
    ARRAY_PUSH(arena, emitter->code, (Step){.kind = kind, .instruction = id});
}

static void add_operand(Emitter *emitter, Operand operand, Register reg)
{
    method_add_operand(emitter->lifter->arena, emitter->method, operand);
    ARRAY_PUSH(emitter->lifter->arena, &emitter->registers, reg);
}

static Operand operand_of(const Emitter *emitter, const Access *access)
{
    return (Operand){
        .permitted = access->permitted,
        .value = value_of(emitter, access),
        .tied = access->tied,
        .is_definition = access->is_definition,
        .is_delay_free = access->is_delay_free,
        .is_optional = access->is_optional,
    };
}

/* In RyuJIT's allocation every copy is within one register: its moves are steps of their own. */
static void add_copy(Emitter *emitter, Operand source, Operand destination, Register reg)
{
    if (source.value == destination.value)
        return;
    add_instruction(emitter, (Instruction){.opcode = "copy", .is_copy = true}, STEP_INSTRUCTION);
    add_operand(emitter, source, reg);
    add_operand(emitter, destination, reg);
}

static void add_operation(Emitter *emitter, const Operation *operation, StepKind kind)
{
    Instruction instruction = {
        .opcode = operation->opcode,
        .kills = operation->kills,
        .is_branch = operation->is_branch,
        .cost = operation->cost,
        .folded_cost = operation->folded_cost,
    };
    add_instruction(emitter, instruction, kind);
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        Operand operand = operand_of(emitter, access);
        operand.constant = operation->constant;
        add_operand(emitter, operand, register_at(access->location));
    }
}

/* A constant that outlives its block or a call, or is copied, is in a variable. */
static bool is_plain_constant(const Emitter *emitter, const Web *web)
{
    return lift_is_constant(web) &&
           regset_has(emitter->lifter->machine->volatiles, (Register)web->location);
}

/* RyuJIT has a constant for each use, and omits the load if a register still holds it. */
static void define_constants(Emitter *emitter, const Operation *operation)
{
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        const Web *web = web_of(emitter, access);
        if (access->is_definition || !is_plain_constant(emitter, web))
            continue;
        if (emitter->is_used[access->web]) {
            emitter->values[web->group] = add_value_like(emitter, value_of(emitter, access));
            add_operation(emitter, web->definition, STEP_OMITTED);
        }
        emitter->is_used[access->web] = true;
    }
}

/* RyuJIT computes into a temporary and stores that in the variable, and several heuristics act on
 * the relation between the two. The operation must be the latest instruction. */
static void assign_variables(Emitter *emitter, const Operation *operation)
{
    Method *method = emitter->method;
    size_t first_operand = method->operands.count - operation->accesses.count;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        const Web *web = web_of(emitter, access);
        if (!access->is_definition || access->is_unread || !web->is_variable ||
            is_plain_constant(emitter, web))
            continue;
        ValueId variable = value_of(emitter, access);
        ValueId temporary = add_value_like(emitter, variable);
        method->operands.items[first_operand + i].value = temporary;
        add_copy(emitter, operand_use(temporary), operand_definition(variable),
                 register_at(access->location));
    }
}

/* Of any kind of operation but a plain one. */
static void add_transfer(Emitter *emitter, const Operation *transfer)
{
    const Access *accesses = transfer->accesses.items;
    Operand source = operand_of(emitter, &accesses[0]);
    Operand destination = operand_of(emitter, &accesses[1]);
    Step step = {.from = register_at(accesses[0].location),
                 .to = register_at(accesses[1].location)};
    if (step.to == NO_REGISTER) {
        add_copy(emitter, source, destination, step.from);
        step.kind = STEP_STORE;
        step.value = destination.value;
        ARRAY_PUSH(emitter->lifter->arena, emitter->code, step);
        emitter->method->reference_spills = true;
        return;
    }
    step.kind = step.from == NO_REGISTER ? STEP_LOAD : STEP_MOVE;
    step.value = source.value;
    if (step.from != step.to)
        ARRAY_PUSH(emitter->lifter->arena, emitter->code, step);
    add_copy(emitter, source, destination, step.to);
}

static void emit_operation(Emitter *emitter, const Operation *operation)
{
    define_constants(emitter, operation);
    if (operation->kind == OPERATION_PLAIN) {
        add_operation(emitter, operation, STEP_INSTRUCTION);
        assign_variables(emitter, operation);
    } else {
        add_transfer(emitter, operation);
    }
}

/* ---- Blocks and edges ---- */

static bool only_resolves(const Emitter *emitter, const FlowNode *node)
{
    size_t move_count = 0;
    for (size_t i = 0; i < node->operations.count; i++) {
        const Operation *operation = &node->operations.items[i];
        const Access *accesses = operation->accesses.items;
        if (operation->kind == OPERATION_TRANSFER &&
            value_of(emitter, &accesses[0]) == value_of(emitter, &accesses[1]))
            move_count++;
        else if (!operation->is_branch || operation->accesses.count > 0)
            return false;
    }
    return move_count > 0;
}

static BlockId final_target(const Emitter *emitter, BlockId block)
{
    bool is_kept = emitter->blocks[block] != NO_ID;
    return is_kept ? block : emitter->lifter->nodes.items[block].successors.items[0];
}

/* Whether the block lies on a critical edge, which could not be there twice. */
static bool splits_edge(const Emitter *emitter, const FlowNode *node)
{
    const FlowNode *nodes = emitter->lifter->nodes.items;
    if (node->predecessors.count != 1 || node->successors.count != 1 || node->handlers.count > 0 ||
        !only_resolves(emitter, node))
        return false;
    const IdList *siblings = &nodes[node->predecessors.items[0]].successors;
    BlockId target = node->successors.items[0];
    for (size_t i = 0; i < siblings->count; i++) {
        if (final_target(emitter, siblings->items[i]) == target)
            return false;
    }
    return siblings->count > 1 && nodes[target].predecessors.count > 1;
}

static void number_blocks(Emitter *emitter)
{
    const Lifter *lifter = emitter->lifter;
    bool *is_handler = ARENA_NEW(lifter->arena, bool, lifter->nodes.count);
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        const IdList *handlers = &lifter->nodes.items[i].handlers;
        for (size_t j = 0; j < handlers->count; j++)
            is_handler[handlers->items[j]] = true;
    }
    BlockId count = 0;
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        bool is_dropped = !is_handler[i] && splits_edge(emitter, &lifter->nodes.items[i]);
        emitter->blocks[i] = is_dropped ? NO_ID : count++;
    }
}

static void emit_split_edge(Emitter *emitter, const FlowNode *node)
{
    const Method *method = emitter->method;
    SplitEdge split = {(BlockId)method->blocks.count - 1, (uint32_t)method->edges.count, {0}};
    emitter->code = &split.code;
    for (size_t i = 0; i < node->operations.count; i++) {
        if (node->operations.items[i].kind == OPERATION_TRANSFER)
            add_transfer(emitter, &node->operations.items[i]);
    }
    emitter->code = NULL;
    ARRAY_PUSH(emitter->lifter->arena, &emitter->allocation.split_edges, split);
}

/* Relative to the block's other edges. */
static double odds_of(const FlowNode *source, const FlowNode *target)
{
    if (target->weight == 0 && source->weight > 0)
        return 0;
    return target->loop_depth < source->loop_depth ? 1 / STAYING_ODDS : 1;
}

static void emit_successors(Emitter *emitter, const FlowNode *node, bool of_joins)
{
    const Lifter *lifter = emitter->lifter;
    for (size_t i = 0; i < node->successors.count; i++) {
        BlockId next = node->successors.items[i];
        BlockId block = final_target(emitter, next);
        const FlowNode *target = &lifter->nodes.items[block];
        if ((target > node + 1 && target->predecessors.count > 1) != of_joins)
            continue;
        if (block != next)
            emit_split_edge(emitter, &lifter->nodes.items[next]);
        Edge edge = {emitter->blocks[block], false, odds_of(node, target)};
        method_add_edge(lifter->arena, emitter->method, edge);
    }
}

/* RyuJIT lays blocks out much as it allocates them. With forward jumps to joins as the first edges,
 * our allocator takes them in the listing's order. */
static void emit_edges(Emitter *emitter, const FlowNode *node)
{
    const Lifter *lifter = emitter->lifter;
    emit_successors(emitter, node, true);
    emit_successors(emitter, node, false);
    for (size_t i = 0; i < node->handlers.count; i++) {
        Edge edge = {.target = emitter->blocks[node->handlers.items[i]], .is_handler = true};
        method_add_edge(lifter->arena, emitter->method, edge);
    }
}

Allocation lift_emit(Lifter *lifter, Method *method)
{
    Emitter emitter = {
        .lifter = lifter,
        .method = method,
        .allocation.blocks = ARENA_NEW(lifter->arena, Code, lifter->nodes.count),
        .blocks = ARENA_NEW(lifter->arena, BlockId, lifter->nodes.count),
        .values = ARENA_NEW(lifter->arena, ValueId, lifter->webs.count),
        .is_used = ARENA_NEW(lifter->arena, bool, lifter->webs.count),
    };
    /* Even adding 0 to NULL is undefined. */
    emitter.registers.items = ARENA_NEW(lifter->arena, Register, 0);
    emit_values(&emitter);
    number_blocks(&emitter);
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        const FlowNode *node = &lifter->nodes.items[i];
        if (emitter.blocks[i] == NO_ID)
            continue;
        emitter.code =
            &emitter.allocation.blocks[method_add_block(lifter->arena, method, node->weight)];
        for (size_t j = 0; j < node->operations.count; j++)
            emit_operation(&emitter, &node->operations.items[j]);
        emit_edges(&emitter, node);
    }
    emitter.allocation.operands = emitter.registers.items;
    return emitter.allocation;
}
