/* Each instruction's operands are first given registers that fit together, and their constraints
 * are then drawn around those registers. That is why some allocation satisfies the method. */
#include "tests/support/random_method.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    MOST_PENDING = 6,
    CONSTANT_COUNT = 3,
};

typedef struct {
    Arena *arena;
    Random *random;
    Method method;
    size_t variable_count;         /* the first values: parameters and locals */
    ValueId pending[MOST_PENDING]; /* temporaries of this block that await their use */
    size_t pending_count;
    double constraint_chance;
} Maker;

/* One instruction's operands, and the registers that would satisfy them. */
typedef struct {
    Operand operands[MAX_OPERANDS];
    Register registers[MAX_OPERANDS];
    size_t count;
    RegSet used;
    RegSet undefinable; /* taken by a definition or by a delay-free use */
} Sketch;

static bool chance(Maker *maker, double probability)
{
    return random_chance(maker->random, probability);
}

static size_t below(Maker *maker, size_t bound)
{
    return random_below(maker->random, bound);
}

static Register any_of(Maker *maker, RegSet set)
{
    for (size_t skipped = below(maker, regset_count(set)); skipped > 0; skipped--)
        regset_pop(&set);
    return regset_lowest(set);
}

static RegSet usable_for(const Maker *maker, ValueId value)
{
    Operand plain = operand_use(value);
    return method_permitted(&maker->method, &plain);
}

static ValueId add_value(Maker *maker)
{
    const Target *target = maker->method.target;
    size_t class_index = chance(maker, 0.5) ? 0 : below(maker, target->class_count);
    unsigned half = target->classes[class_index].pair_above;
    unsigned narrow = half != 0 ? half : 4;
    Value value = {
        .class_index = (uint8_t)class_index,
        .width = (uint8_t)(chance(maker, 0.4) ? 2 * narrow : narrow),
        .incoming = NO_REGISTER,
    };
    ValueId id = method_add_value(maker->arena, &maker->method, value);
    if (usable_for(maker, id) == 0)
        maker->method.values.items[id].width = (uint8_t)narrow;
    return id;
}

/* A register for the value that avoids `taken`, or NO_REGISTER. Now and then it is one that only a
 * fixed operand may name. */
static Register find_register(Maker *maker, ValueId value, RegSet taken)
{
    const RegisterClass *class = method_class_of(&maker->method, value);
    bool is_pair = method_is_pair(&maker->method, value);
    RegSet possible = is_pair ? class->pair_starts : class->members;
    if (!chance(maker, maker->constraint_chance / 3))
        possible = usable_for(maker, value);
    possible &= ~(is_pair ? taken | taken >> 1 : taken);
    return possible != 0 ? any_of(maker, possible) : NO_REGISTER;
}

static void add_variables(Maker *maker, size_t count)
{
    size_t parameter_count = below(maker, 7);
    RegSet arrivals = 0;
    for (size_t i = 0; i < count; i++) {
        ValueId id = add_value(maker);
        Value *value = &maker->method.values.items[id];
        if (i >= parameter_count)
            continue;
        value->kind = VALUE_PARAMETER;
        value->incoming = chance(maker, 0.75) ? find_register(maker, id, arrivals) : NO_REGISTER;
        if (value->incoming != NO_REGISTER)
            arrivals |= method_footprint(&maker->method, id, value->incoming);
    }
    maker->variable_count = count;
}

static ValueId value_to_use(Maker *maker)
{
    if (maker->pending_count == 0 || chance(maker, 0.4))
        return (ValueId)below(maker, maker->variable_count);
    size_t index = below(maker, maker->pending_count);
    ValueId value = maker->pending[index];
    maker->pending[index] = maker->pending[--maker->pending_count];
    return value;
}

static bool are_alike(const Method *method, ValueId left, ValueId right)
{
    return method_class_of(method, left) == method_class_of(method, right) &&
           method_is_pair(method, left) == method_is_pair(method, right);
}

/* Unless `model` is NO_ID, the value can share a register with it. */
static ValueId value_to_define(Maker *maker, ValueId model)
{
    ValueId value = (ValueId)below(maker, maker->variable_count);
    if (chance(maker, 0.6) && (model == NO_ID || are_alike(&maker->method, value, model)))
        return value;
    value = add_value(maker);
    if (model != NO_ID) {
        Value *values = maker->method.values.items;
        values[value].class_index = values[model].class_index;
        values[value].width = values[model].width;
    }
    return value;
}

/* An operand for which no register was found is left out. */
static void add_to_sketch(Maker *maker, Sketch *sketch, Operand operand, Register reg,
                          double fixed_chance)
{
    if (reg == NO_REGISTER)
        return;
    if (!regset_has(usable_for(maker, operand.value), reg) || chance(maker, fixed_chance))
        operand.permitted = regset_of(reg);
    else if (chance(maker, maker->constraint_chance))
        operand.permitted =
            regset_of(reg) |
            (random_next(maker->random) & method_class_of(&maker->method, operand.value)->members);
    sketch->operands[sketch->count] = operand;
    sketch->registers[sketch->count++] = reg;

    RegSet footprint = method_footprint(&maker->method, operand.value, reg);
    if (!operand.is_definition)
        sketch->used |= footprint;
    if (operand.is_definition || operand.is_delay_free)
        sketch->undefinable |= footprint;
}

static void sketch_uses(Maker *maker, Sketch *sketch, size_t count, double fixed_chance)
{
    for (size_t i = 0; i < count; i++) {
        Operand use = operand_use(value_to_use(maker));
        use.is_optional = chance(maker, 0.25);
        use.is_delay_free = chance(maker, maker->constraint_chance / 2);
        add_to_sketch(maker, sketch, use, find_register(maker, use.value, sketch->used),
                      fixed_chance);
    }
}

/* The index of a use that a definition can be tied to, or NOT_TIED. */
static uint8_t find_tie(Maker *maker, const Sketch *sketch)
{
    if (sketch->count == 0 || chance(maker, 0.6))
        return NOT_TIED;
    size_t index = below(maker, sketch->count);
    const Operand *use = &sketch->operands[index];
    RegSet footprint = method_footprint(&maker->method, use->value, sketch->registers[index]);
    return (footprint & sketch->undefinable) == 0 && !use->is_optional ? (uint8_t)index : NOT_TIED;
}

static bool defines(const Sketch *sketch, ValueId value)
{
    for (size_t i = 0; i < sketch->count; i++) {
        if (sketch->operands[i].is_definition && sketch->operands[i].value == value)
            return true;
    }
    return false;
}

static void sketch_definition(Maker *maker, Sketch *sketch, double fixed_chance)
{
    Operand definition = operand_definition(NO_ID);
    definition.tied = find_tie(maker, sketch);
    Register reg = NO_REGISTER;
    if (definition.tied != NOT_TIED) {
        ValueId tied = sketch->operands[definition.tied].value;
        definition.value = chance(maker, 0.5) ? tied : value_to_define(maker, tied);
        reg = sketch->registers[definition.tied];
    } else {
        definition.value = value_to_define(maker, NO_ID);
        definition.is_optional = chance(maker, 0.15);
        reg = find_register(maker, definition.value, sketch->undefinable);
    }
    if (!defines(sketch, definition.value))
        add_to_sketch(maker, sketch, definition, reg, fixed_chance);
}

/* Half of the instructions list their operands backwards, and so definitions first. */
static void emit(Maker *maker, Instruction instruction, const Sketch *sketch)
{
    instruction.cost = (Cost)(1 + below(maker, 8)) * COST_UNIT / 4;
    instruction.folded_cost = (Cost)(1 + below(maker, 12)) * COST_UNIT / 4;
    method_add_instruction(maker->arena, &maker->method, instruction);
    bool is_reversed = chance(maker, 0.5);
    for (size_t i = 0; i < sketch->count; i++) {
        Operand operand = sketch->operands[is_reversed ? sketch->count - 1 - i : i];
        if (is_reversed && operand.tied != NOT_TIED)
            operand.tied = (uint8_t)(sketch->count - 1 - operand.tied);
        method_add_operand(maker->arena, &maker->method, operand);
        if (operand.is_definition && operand.value >= maker->variable_count &&
            maker->pending_count < MOST_PENDING)
            maker->pending[maker->pending_count++] = operand.value;
    }
}

static RegSet random_registers(Maker *maker)
{
    RegSet sparse = random_next(maker->random);
    sparse &= random_next(maker->random);
    return sparse >> (MAX_REGISTERS - maker->method.target->register_count);
}

static RegSet call_kills(const Maker *maker)
{
    RegSet kills = 0;
    target_find_set(maker->method.target, "volatile", &kills);
    return kills;
}

static void add_operation(Maker *maker, bool is_call)
{
    Sketch sketch = {0};
    double fixed_chance = is_call ? 0.8 : maker->constraint_chance / 2;
    sketch_uses(maker, &sketch, below(maker, is_call ? 6 : 4), fixed_chance);
    size_t definition_count = chance(maker, 0.75) ? 1 : below(maker, 4);
    for (size_t i = 0; i < definition_count; i++)
        sketch_definition(maker, &sketch, fixed_chance);

    Instruction instruction = {.opcode = is_call ? "call" : "operate"};
    if (is_call)
        instruction.kills = call_kills(maker);
    else if (chance(maker, maker->constraint_chance / 2))
        instruction.kills = random_registers(maker);
    emit(maker, instruction, &sketch);
}

static void sketch_alone(Maker *maker, Sketch *sketch, Operand operand)
{
    operand.is_optional = chance(maker, 0.25);
    add_to_sketch(maker, sketch, operand, find_register(maker, operand.value, 0),
                  maker->constraint_chance / 2);
}

static void add_copy(Maker *maker)
{
    Sketch sketch = {0};
    ValueId source = value_to_use(maker);
    sketch_alone(maker, &sketch, operand_use(source));
    sketch_alone(maker, &sketch, operand_definition(value_to_define(maker, source)));
    emit(maker, (Instruction){.opcode = "copy", .is_copy = true}, &sketch);
}

static void add_constant(Maker *maker, ValueId value)
{
    Sketch sketch = {0};
    Operand definition = operand_definition(value);
    definition.constant = 1 + (uint32_t)below(maker, CONSTANT_COUNT);
    sketch_alone(maker, &sketch, definition);
    RegSet kills = chance(maker, 0.1) ? random_registers(maker) : 0;
    emit(maker, (Instruction){.opcode = "constant", .kills = kills}, &sketch);
}

static void add_instruction(Maker *maker)
{
    size_t kind = below(maker, 20);
    if (kind < 3)
        add_copy(maker);
    else if (kind < 7)
        add_constant(maker, value_to_define(maker, NO_ID));
    else
        add_operation(maker, kind < 9);
}

static void add_edge_once(Maker *maker, BlockId target, bool is_handler)
{
    const Method *method = &maker->method;
    size_t first = method->blocks.items[method->blocks.count - 1].first_edge;
    for (size_t i = first; i < method->edges.count; i++) {
        const Edge *edge = &method->edges.items[i];
        if (edge->target == target && edge->is_handler == is_handler)
            return;
    }
    Edge edge = {target, is_handler, (double)below(maker, 8)};
    method_add_edge(maker->arena, &maker->method, edge);
}

/* Returns how many ordinary edges it tried to add. */
static size_t add_edges(Maker *maker, BlockId block, size_t block_count, double handler_chance)
{
    if (block_count == 1)
        return 0;
    bool falls_through = block + 1 < block_count && (block == 0 || chance(maker, 0.88));
    if (falls_through)
        add_edge_once(maker, block + 1, false);
    size_t jump_count = chance(maker, 0.1) ? below(maker, 6) : below(maker, 2);
    for (size_t i = 0; i < jump_count; i++)
        add_edge_once(maker, (BlockId)(1 + below(maker, block_count - 1)), false);
    while (chance(maker, handler_chance))
        add_edge_once(maker, (BlockId)(1 + below(maker, block_count - 1)), true);
    return falls_through + jump_count;
}

static void add_block(Maker *maker, size_t block_count, size_t mean_size, double handler_chance)
{
    static const double weights[] = {1, 1, 0.5, 0.3, 4, 8, 8, 64, 512, 0};
    BlockId block = (BlockId)maker->method.blocks.count;
    method_add_block(maker->arena, &maker->method,
                     block == 0 ? 1 : weights[below(maker, COUNT_OF(weights))]);
    size_t successor_count = add_edges(maker, block, block_count, handler_chance);

    maker->pending_count = 0;
    for (ValueId value = 0; block == 0 && value < maker->variable_count; value++) {
        if (maker->method.values.items[value].kind != VALUE_PARAMETER && chance(maker, 0.8))
            add_constant(maker, value);
    }
    for (size_t count = below(maker, 2 * mean_size + 1); count > 0; count--)
        add_instruction(maker);
    if (chance(maker, successor_count == 1 ? 0.6 : 0.1))
        return;

    Sketch sketch = {0};
    sketch_uses(maker, &sketch, below(maker, 3), maker->constraint_chance);
    Instruction branch = {.opcode = successor_count > 0 ? "branch" : "return", .is_branch = true};
    if (successor_count == 0 && chance(maker, 0.3))
        branch.kills = call_kills(maker);
    emit(maker, branch, &sketch);
}

Method random_method(Arena *arena, Random *random, const Target *target, size_t size)
{
    Maker maker = {
        .arena = arena,
        .random = random,
        .method = {.name = "random", .target = target, .weight = 1},
        .constraint_chance = 0.4 * random_fraction(random),
    };
    const RegisterClass *first = &target->classes[0];
    if (first->order_count > 3 && chance(&maker, 0.25))
        maker.method.reserved = regset_of(any_of(&maker, first->allocatable));
    add_variables(&maker, 1 + below(&maker, 3 + (size < 100 ? size : 100) / 3));

    size_t mean_size = 1 + below(&maker, 8);
    size_t block_count = 1 + size / (mean_size + 1);
    double handler_chance = chance(&maker, 0.3) ? 0.2 : 0;
    for (size_t i = 0; i < block_count; i++)
        add_block(&maker, block_count, mean_size, handler_chance);

    Diag diag;
    if (!method_finish(&maker.method, &diag)) {
        diag_write(&diag, stderr);
        abort();
    }
    return maker.method;
}

Corpus random_corpus(Arena *arena, Random *random, const Target *target, size_t count, size_t size)
{
    Corpus corpus = {.target = target};
    for (size_t i = 0; i < count; i++) {
        Method method = random_method(arena, random, target, 1 + random_below(random, size));
        method.name = arena_format(arena, "m%zu", i);
        method.source_name = method.name;
        ARRAY_PUSH(arena, &corpus.methods, method);
    }
    return corpus;
}
