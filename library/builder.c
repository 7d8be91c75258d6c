/* builder.c: a method made call by call. Only what method_finish cannot see is checked here. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "library/call.h"
#include "library/handles.h"

struct LsratuneBuilder {
    Arena arena;
    const LsratuneTarget *target;
    Method method;
    Diag diag; /* the first error; after it, no call does anything */
};

static bool is_sound(const LsratuneBuilder *builder)
{
    return builder != NULL && builder->diag.kind == DIAG_NONE;
}

/* Always false. `function` is the public one that was misused. */
static bool refuse(LsratuneBuilder *builder, const char *function, const char *cause,
                   const char *remedy)
{
    diag_error(&builder->diag, NO_POSITION, "%s: %s", function, cause);
    diag_help(&builder->diag, "%s", remedy);
    return false;
}

static const char *keep_name(LsratuneBuilder *builder, const char *function, const char *name)
{
    if (name != NULL && name[0] != '\0' && text_is_utf8(name))
        return arena_string(&builder->arena, name);
    refuse(builder, function, "the name is NULL, empty or not UTF-8", "give one");
    return NULL;
}

static bool parse_set(LsratuneBuilder *builder, const char *function, const char *text, RegSet *out)
{
    if (text == NULL)
        return refuse(builder, function, "the registers are NULL", "for no register, say \"none\"");
    Diag cause;
    return target_parse_set(builder->method.target, text, NO_POSITION, out, &cause) ||
           refuse(builder, function, cause.message, cause.help);
}

static bool convert_cost(LsratuneBuilder *builder, const char *function, double units, Cost *out)
{
    if (!(units >= 0 && units * COST_UNIT <= MAX_COST))
        return refuse(builder, function, "the cost is out of range",
                      "keep it between 0 and 1000000");
    *out = (Cost)lround(units * COST_UNIT);
    return true;
}

/* These three give NULL if the builder has failed, and fail it if there is no such part. */
static Block *latest_block(LsratuneBuilder *builder, const char *function)
{
    if (!is_sound(builder))
        return NULL;
    if (builder->method.blocks.count > 0)
        return &builder->method.blocks.items[builder->method.blocks.count - 1];
    refuse(builder, function, "the method has no block yet", "call lsratune_add_block first");
    return NULL;
}

static Instruction *latest_instruction(LsratuneBuilder *builder, const char *function)
{
    const Block *block = latest_block(builder, function);
    if (block == NULL)
        return NULL;
    if (block->instruction_count > 0)
        return &builder->method.instructions.items[builder->method.instructions.count - 1];
    refuse(builder, function, "the block has no instruction yet", "add the instruction first");
    return NULL;
}

static Operand *latest_operand(LsratuneBuilder *builder, const char *function)
{
    const Instruction *instruction = latest_instruction(builder, function);
    if (instruction == NULL)
        return NULL;
    if (instruction->operand_count > 0)
        return &builder->method.operands.items[builder->method.operands.count - 1];
    refuse(builder, function, "the instruction has no operand yet", "add the definition first");
    return NULL;
}

LsratuneBuilder *lsratune_builder_new(const LsratuneTarget *target, const char *name)
{
    LsratuneBuilder *builder = MEMORY_NEW(LsratuneBuilder, 1);
    builder->target = target;
    builder->method = (Method){.name = keep_name(builder, __func__, name), .weight = 1};
    if (argument_require(target, "the builder's target", &builder->diag))
        builder->method.target = target->target;
    return builder;
}

void lsratune_builder_free(LsratuneBuilder *builder)
{
    if (builder != NULL)
        arena_free(&builder->arena);
    free(builder);
}

static LsratuneMethod *finish(LsratuneBuilder *builder, Diag *diag)
{
    if (!argument_require(builder, "the builder", diag))
        return NULL;
    if (!is_sound(builder) || !method_finish(&builder->method, &builder->diag)) {
        *diag = builder->diag;
        return NULL;
    }
    LsratuneMethod *method = MEMORY_NEW(LsratuneMethod, 1);
    *method = method_handle_open(&builder->arena, builder->target, &builder->method);
    method->arena = builder->arena;
    builder->arena = (Arena){0};
    return method;
}

LsratuneMethod *lsratune_builder_finish(LsratuneBuilder *builder, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    LsratuneMethod *method = finish(builder, &call.diag);
    lsratune_builder_free(builder);
    call_end(&call, method != NULL, error);
    return method;
}

void lsratune_set_weight(LsratuneBuilder *builder, double weight)
{
    if (is_sound(builder))
        builder->method.weight = weight;
}

void lsratune_set_source(LsratuneBuilder *builder, const char *name)
{
    if (is_sound(builder))
        builder->method.source_name = keep_name(builder, __func__, name);
}

void lsratune_set_reserved(LsratuneBuilder *builder, const char *registers)
{
    if (is_sound(builder))
        parse_set(builder, __func__, registers, &builder->method.reserved);
}

void lsratune_set_managed(LsratuneBuilder *builder)
{
    if (is_sound(builder))
        builder->method.target = target_for_managed(builder->target->target);
}

static void refuse_class(LsratuneBuilder *builder, const char *function, const char *name)
{
    const Target *target = builder->method.target;
    const char *names[MAX_CLASSES];
    for (size_t i = 0; i < target->class_count; i++)
        names[i] = target->classes[i].name;
    diag_error(&builder->diag, NO_POSITION, "%s: the target has no class '%s'", function, name);
    diag_suggest(&builder->diag, name, names, target->class_count);
}

static ValueId add_value(LsratuneBuilder *builder, const char *function, const char *class_name,
                         unsigned bytes, Value value)
{
    if (!is_sound(builder) || !argument_require(class_name, "a value's class", &builder->diag))
        return NO_ID;
    const Target *target = builder->method.target;
    const RegisterClass *class = target_find_class(target, class_name);
    if (class == NULL) {
        refuse_class(builder, function, class_name);
        return NO_ID;
    }
    if (bytes > UINT8_MAX) {
        refuse(builder, function, "the value is too wide", "give a width of 1 to 255 bytes");
        return NO_ID;
    }
    value.class_index = (uint8_t)(class - target->classes);
    value.width = (uint8_t)bytes;
    return method_add_value(&builder->arena, &builder->method, value);
}

LsratuneId lsratune_add_parameter(LsratuneBuilder *builder, const char *register_class,
                                  unsigned bytes, const char *incoming)
{
    Value value = {.kind = VALUE_PARAMETER, .incoming = NO_REGISTER};
    RegSet set = 0;
    if (is_sound(builder) && incoming != NULL && parse_set(builder, __func__, incoming, &set)) {
        if (regset_is_single(set))
            value.incoming = regset_lowest(set);
        else
            refuse(builder, __func__, "a parameter arrives in one register",
                   "name one, or give NULL for its slot");
    }
    return add_value(builder, __func__, register_class, bytes, value);
}

LsratuneId lsratune_add_local(LsratuneBuilder *builder, const char *register_class, unsigned bytes)
{
    Value value = {.kind = VALUE_LOCAL, .incoming = NO_REGISTER};
    return add_value(builder, __func__, register_class, bytes, value);
}

LsratuneId lsratune_add_block(LsratuneBuilder *builder, double weight)
{
    return is_sound(builder) ? method_add_block(&builder->arena, &builder->method, weight) : NO_ID;
}

void lsratune_add_edge(LsratuneBuilder *builder, LsratuneId to_block, double probability)
{
    Edge edge = {.target = to_block, .probability = probability};
    if (latest_block(builder, __func__) != NULL)
        method_add_edge(&builder->arena, &builder->method, edge);
}

void lsratune_add_handler_edge(LsratuneBuilder *builder, LsratuneId to_block)
{
    Edge edge = {.target = to_block, .is_handler = true};
    if (latest_block(builder, __func__) != NULL)
        method_add_edge(&builder->arena, &builder->method, edge);
}

static InstructionId add_instruction(LsratuneBuilder *builder, const char *function, double cost,
                                     Instruction instruction)
{
    if (latest_block(builder, function) == NULL ||
        !convert_cost(builder, function, cost, &instruction.cost))
        return NO_ID;
    instruction.folded_cost = instruction.cost;
    instruction.opcode = keep_name(builder, function, instruction.opcode);
    return method_add_instruction(&builder->arena, &builder->method, instruction);
}

LsratuneId lsratune_add_instruction(LsratuneBuilder *builder, const char *opcode, double cost)
{
    return add_instruction(builder, __func__, cost, (Instruction){.opcode = opcode});
}

LsratuneId lsratune_add_branch(LsratuneBuilder *builder, const char *opcode, double cost)
{
    return add_instruction(builder, __func__, cost,
                           (Instruction){.opcode = opcode, .is_branch = true});
}

LsratuneId lsratune_add_copy(LsratuneBuilder *builder)
{
    return add_instruction(builder, __func__, 0, (Instruction){.opcode = "copy", .is_copy = true});
}

static bool constrain(LsratuneBuilder *builder, const char *function, const char *registers,
                      unsigned flags, Operand *operand)
{
    if ((flags & ~(unsigned)(LSRATUNE_OPTIONAL | LSRATUNE_DELAY_FREE)) != 0)
        return refuse(builder, function, "a flag is unknown",
                      "give 0, LSRATUNE_OPTIONAL or LSRATUNE_DELAY_FREE");
    operand->is_optional = (flags & LSRATUNE_OPTIONAL) != 0;
    operand->is_delay_free = (flags & LSRATUNE_DELAY_FREE) != 0;
    if (registers == NULL)
        return true;
    return parse_set(builder, function, registers, &operand->permitted) &&
           (operand->permitted != 0 || refuse(builder, function, "no register is permitted",
                                              "permit at least one, or give NULL for any"));
}

static void add_operand(LsratuneBuilder *builder, const char *function, const char *registers,
                        unsigned flags, Operand operand)
{
    const Instruction *instruction = latest_instruction(builder, function);
    if (instruction == NULL || !constrain(builder, function, registers, flags, &operand))
        return;
    /* A .lir file keeps them in this order, and so gives back just the method that was built. */
    if (!operand.is_definition && instruction->operand_count > 0 &&
        latest_operand(builder, function)->is_definition)
        refuse(builder, function, "a use follows a definition", "add an instruction's uses first");
    else
        method_add_operand(&builder->arena, &builder->method, operand);
}

void lsratune_add_use(LsratuneBuilder *builder, LsratuneId value, const char *registers,
                      unsigned flags)
{
    add_operand(builder, __func__, registers, flags, operand_use(value));
}

void lsratune_add_definition(LsratuneBuilder *builder, LsratuneId value, const char *registers,
                             unsigned flags)
{
    add_operand(builder, __func__, registers, flags, operand_definition(value));
}

void lsratune_set_kills(LsratuneBuilder *builder, const char *registers)
{
    Instruction *instruction = latest_instruction(builder, __func__);
    if (instruction != NULL)
        parse_set(builder, __func__, registers, &instruction->kills);
}

void lsratune_set_folded_cost(LsratuneBuilder *builder, double cost)
{
    Instruction *instruction = latest_instruction(builder, __func__);
    if (instruction != NULL)
        convert_cost(builder, __func__, cost, &instruction->folded_cost);
}

void lsratune_set_tie(LsratuneBuilder *builder, unsigned index)
{
    Operand *operand = latest_operand(builder, __func__);
    if (operand != NULL)
        operand->tied = index < MAX_OPERANDS ? (uint8_t)index : MAX_OPERANDS;
}

void lsratune_set_constant(LsratuneBuilder *builder, uint32_t number)
{
    Operand *operand = latest_operand(builder, __func__);
    if (operand == NULL)
        return;
    if (number == 0)
        refuse(builder, __func__, "the constant's number is 0",
               "number the method's distinct constants from 1");
    operand->constant = number;
}
