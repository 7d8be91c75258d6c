#include "tests/support/simulation.h"

enum {
    LONGEST_PATH = 60, /* in blocks */
    UNDEFINED = 0,
};

/* The second register of a pair holds the number's complement. */
typedef struct {
    const Method *method;
    const Allocation *allocation;
    Random *random;
    uint64_t *expected; /* by value */
    uint64_t *slots;
    uint64_t registers[MAX_REGISTERS];
    bool has_gone_wrong;
} Simulation;

static uint64_t fetch(Simulation *simulation, ValueId value, Register reg)
{
    if (reg == NO_REGISTER)
        return simulation->slots[value];
    const uint64_t *held = &simulation->registers[reg];
    bool is_torn = method_is_pair(simulation->method, value) && held[1] != ~held[0];
    return is_torn ? random_next(simulation->random) : held[0];
}

static void place(Simulation *simulation, ValueId value, Register reg, uint64_t number)
{
    if (reg == NO_REGISTER) {
        simulation->slots[value] = number;
        return;
    }
    simulation->registers[reg] = number;
    if (method_is_pair(simulation->method, value))
        simulation->registers[reg + 1] = ~number;
}

static void scramble(Simulation *simulation, RegSet registers)
{
    while (registers != 0)
        simulation->registers[regset_pop(&registers)] = random_next(simulation->random);
}

static void run_instruction(Simulation *simulation, const Step *step)
{
    const Method *method = simulation->method;
    const Instruction *instruction = &method->instructions.items[step->instruction];
    OperandId end = instruction->first_operand + instruction->operand_count;
    const Register *registers = simulation->allocation->operands;
    uint64_t last_read = 0;
    for (OperandId i = instruction->first_operand; i < end; i++) {
        ValueId value = method->operands.items[i].value;
        if (method->operands.items[i].is_definition)
            continue;
        last_read = fetch(simulation, value, registers[i]);
        uint64_t expected = simulation->expected[value];
        simulation->has_gone_wrong |= expected != UNDEFINED && last_read != expected;
    }
    scramble(simulation, step->kind != STEP_OMITTED ? instruction->kills : 0);
    for (OperandId i = instruction->first_operand; i < end; i++) {
        const Operand *operand = &method->operands.items[i];
        if (!operand->is_definition)
            continue;
        uint64_t number = instruction->is_copy ? last_read : random_next(simulation->random);
        if (operand->constant != 0)
            number = (uint64_t)operand->constant << 8 | method->values.items[operand->value].width;
        /* Copying what is undefined leaves it so. */
        OperandId other = i + 1 < end ? i + 1 : instruction->first_operand;
        bool copies_nothing =
            instruction->is_copy &&
            simulation->expected[method->operands.items[other].value] == UNDEFINED;
        simulation->expected[operand->value] = copies_nothing ? UNDEFINED : number;
        if (step->kind != STEP_OMITTED &&
            !(instruction->is_copy && registers[i] == registers[other]))
            place(simulation, operand->value, registers[i], number);
    }
}

static void run_transfer(Simulation *simulation, const Step *step)
{
    Register from = step->kind == STEP_LOAD ? NO_REGISTER : step->from;
    Register to = step->kind == STEP_STORE ? NO_REGISTER : step->to;
    uint64_t number = fetch(simulation, step->value, from);
    if (step->kind == STEP_EXCHANGE)
        place(simulation, step->other_value, from, fetch(simulation, step->other_value, to));
    place(simulation, step->value, to, number);
}

/* Stops early, if it may, before some instruction. */
static void run_code(Simulation *simulation, const Code *code, bool may_throw)
{
    for (size_t i = 0; i < code->count; i++) {
        const Step *step = &code->items[i];
        if (step->kind != STEP_INSTRUCTION && step->kind != STEP_OMITTED)
            run_transfer(simulation, step);
        else if (may_throw && random_chance(simulation->random, 0.2))
            return;
        else
            run_instruction(simulation, step);
    }
}

/* Returns the next block, or NO_ID. */
static BlockId run_block(Simulation *simulation, BlockId id)
{
    const Block *block = &simulation->method->blocks.items[id];
    const Allocation *allocation = simulation->allocation;
    if (block->edge_count == 0) {
        run_code(simulation, &allocation->blocks[id], false);
        return NO_ID;
    }
    size_t index = block->first_edge + random_below(simulation->random, block->edge_count);
    const Edge *edge = &simulation->method->edges.items[index];
    run_code(simulation, &allocation->blocks[id], edge->is_handler);
    if (edge->is_handler)
        scramble(simulation, ~(RegSet)0);
    for (size_t i = 0; i < allocation->split_edges.count; i++) {
        if (allocation->split_edges.items[i].edge == index)
            run_code(simulation, &allocation->split_edges.items[i].code, false);
    }
    return edge->target;
}

bool simulation_goes_wrong(const Method *method, const Allocation *allocation, Random *random)
{
    Arena arena = {0};
    Simulation simulation = {
        .method = method,
        .allocation = allocation,
        .random = random,
        .expected = ARENA_NEW(&arena, uint64_t, method->values.count),
        .slots = ARENA_NEW(&arena, uint64_t, method->values.count),
    };
    for (ValueId id = 0; id < method->values.count; id++) {
        const Value *value = &method->values.items[id];
        if (value->kind == VALUE_PARAMETER) {
            simulation.expected[id] = random_next(random);
            place(&simulation, id, value->incoming, simulation.expected[id]);
        }
    }
    run_code(&simulation, &allocation->prolog, false);
    BlockId block = 0;
    for (size_t i = 0; i < LONGEST_PATH && block != NO_ID && !simulation.has_gone_wrong; i++)
        block = run_block(&simulation, block);
    arena_free(&arena);
    return simulation.has_gone_wrong;
}
