#include "ir/validate.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "ir/liveness.h"

typedef struct {
    const Method *method;
    const MethodLines *lines;
    Diag *diag;
    /* What is being looked at, or NO_ID. */
    ValueId value;
    BlockId block;
    InstructionId instruction;
} Validation;

static size_t line_of(const Validation *at)
{
    if (at->instruction != NO_ID)
        return at->lines->instructions[at->instruction];
    if (at->block != NO_ID)
        return at->lines->blocks[at->block];
    return at->value != NO_ID ? at->lines->values[at->value] : at->method->position.line;
}

static bool refuse(const Validation *at, const char *cause, const char *remedy)
{
    const Method *method = at->method;
    SourcePosition position = method->position;
    if (at->lines != NULL)
        position = (SourcePosition){.path = position.path, .line = line_of(at)};
    diag_error(at->diag, position, "%s", cause);

    if (at->value != NO_ID)
        diag_help(at->diag, "%s (%s)", remedy, method_value_label(method, at->value).text);
    else
        diag_help(at->diag, "%s", remedy);
    if (at->lines == NULL && at->instruction != NO_ID) {
        Diag before = *at->diag;
        diag_help(at->diag, "%s, at %s in block %s", before.help,
                  method->instructions.items[at->instruction].opcode,
                  method_block_label(method, at->block).text);
    }
    return false;
}

static bool is_weight(double weight)
{
    return weight >= 0 && weight <= MAX_WEIGHT;
}

/* Names go into JSON and pages, which take UTF-8 alone. */
static bool is_name(const char *name)
{
    return name[0] != '\0' && text_is_utf8(name);
}

bool method_check_size(const Method *method, Diag *diag)
{
    const struct {
        size_t count;
        size_t limit;
        const char *name;
    } parts[] = {
        {method->instructions.count, MAX_METHOD_SIZE, "instructions"},
        {method->values.count, MAX_METHOD_SIZE, "values"},
        {method->blocks.count, MAX_METHOD_SIZE, "blocks"},
        {method->edges.count, MAX_METHOD_SIZE, "edges"},
        {method->operands.count, MAX_METHOD_OPERANDS, "operands"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].count > parts[i].limit) {
            diag_error(diag, method->position, "the method has over %zu %s", parts[i].limit,
                       parts[i].name);
            diag_help(diag, "leave it out of the corpus");
            return false;
        }
    }
    return true;
}

static bool check_heading(const Validation *at)
{
    const Method *method = at->method;
    if (!is_name(method->name) || !is_name(method->source_name))
        return refuse(at, "the method's name is empty, or is not UTF-8",
                      "name it, and save the file as UTF-8");
    if (!is_weight(method->weight) ||
        (method->has_reference && !is_weight(method->reference_score)))
        return refuse(at, "the method's weight or reference score is out of range",
                      "keep it between 0 and 1e100");
    if (method->blocks.count == 0)
        return refuse(at, "the method has no blocks", "add its entry block");
    return method_check_size(method, at->diag);
}

static bool check_value(const Validation *at, RegSet *arrivals)
{
    const Method *method = at->method;
    const Value *value = &method->values.items[at->value];
    if (value->class_index >= method->target->class_count)
        return refuse(at, "a value's class is not one of the target's", "choose one that is");
    const RegisterClass *class = method_class_of(method, at->value);
    if (value->width == 0 || (class->pair_above != 0 && value->width > 2 * class->pair_above))
        return refuse(at, "a value has no width, or is wider than a pair of registers",
                      "give its width in bytes, or split it");
    if (value->kind != VALUE_PARAMETER || value->incoming == NO_REGISTER)
        return true;

    RegSet possible = method_is_pair(method, at->value) ? class->pair_starts : class->members;
    if (value->incoming >= MAX_REGISTERS || !regset_has(possible, value->incoming))
        return refuse(at, "a parameter arrives in a register that cannot hold it",
                      "choose one of its class, and for a pair the first of two");
    RegSet footprint = method_footprint(method, at->value, value->incoming);
    if ((footprint & *arrivals) != 0)
        return refuse(at, "two parameters arrive in one register", "give each its own");
    *arrivals |= footprint;
    return true;
}

static bool check_tie(const Validation *at, const Operand *operands, size_t count, size_t index)
{
    const Method *method = at->method;
    const Operand *definition = &operands[index];
    if (!definition->is_definition || definition->tied >= count ||
        operands[definition->tied].is_definition)
        return refuse(at, "a tie does not join a definition to a use",
                      "put it on the definition, and name one of the instruction's uses");
    const Operand *use = &operands[definition->tied];
    if (method_class_of(method, use->value) != method_class_of(method, definition->value) ||
        method_is_pair(method, use->value) != method_is_pair(method, definition->value))
        return refuse(at, "tied operands differ in class, or only one is a pair",
                      "they share a register, so make them alike");
    if ((method_permitted(method, use) & method_permitted(method, definition)) == 0)
        return refuse(at, "tied operands have no permitted register in common",
                      "widen one of the two sets");
    if (use->is_optional || definition->is_optional || use->is_delay_free)
        return refuse(at, "a tied operand is optional or delay-free",
                      "remove the tie or the other mark");
    for (size_t i = 0; i < index; i++) {
        if (operands[i].tied == definition->tied)
            return refuse(at, "two definitions are tied to one use", "remove one of the ties");
    }
    return true;
}

static bool check_operand(const Validation *at, const Operand *operands, size_t count, size_t index)
{
    const Operand *operand = &operands[index];
    if (method_permitted(at->method, operand) == 0)
        return refuse(at, "an operand permits no register that can hold its value",
                      "permit one of its class that is allocatable and not reserved");
    if (operand->constant != 0 && (!operand->is_definition || count > 1))
        return refuse(at, "a constant's instruction has an operand besides its definition",
                      "mark as constants only instructions that define one value from nothing");
    if (operand->is_definition && operand->is_delay_free)
        return refuse(at, "a definition is delay-free", "mark the use that it must not overwrite");
    for (size_t i = 0; i < index && operand->is_definition; i++) {
        if (operands[i].is_definition && operands[i].value == operand->value)
            return refuse(at, "an instruction defines a value twice", "define two values");
    }
    return operand->tied == NOT_TIED || check_tie(at, operands, count, index);
}

static bool check_operands(Validation *at, const Instruction *instruction)
{
    if (instruction->operand_count > MAX_OPERANDS)
        return refuse(at, "an instruction has more than 64 operands",
                      "leave out those that need no register");
    if (instruction->operand_count == 0)
        return true;
    const Operand *operands = method_operands(at->method, instruction);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (operands[i].value >= at->method->values.count)
            return refuse(at, "an operand names a value that does not exist", "declare it");
        if (instruction->is_branch && operands[i].is_definition)
            return refuse(at, "a branch defines a value",
                          "define it in an instruction before the branch");
    }
    for (size_t i = 0; i < instruction->operand_count; i++) {
        at->value = operands[i].value;
        if (!check_operand(at, operands, instruction->operand_count, i))
            return false;
    }
    at->value = NO_ID;
    return true;
}

static bool check_copy(const Validation *at, const Instruction *copy)
{
    const Method *method = at->method;
    const Operand *operands = copy->operand_count == 2 ? method_operands(method, copy) : NULL;
    if (operands == NULL || operands[0].is_definition == operands[1].is_definition)
        return refuse(at, "a copy does not have one definition and one use",
                      "write it as in '%to = copy %from'");
    if (method_class_of(method, operands[0].value) != method_class_of(method, operands[1].value) ||
        method_is_pair(method, operands[0].value) != method_is_pair(method, operands[1].value))
        return refuse(at, "a copy's operands differ in class, or only one is a pair",
                      "make it an ordinary instruction with a cost");
    if (copy->kills != 0 || operands[0].tied != NOT_TIED || operands[1].tied != NOT_TIED ||
        operands[0].is_delay_free || operands[1].is_delay_free)
        return refuse(at, "a copy has kills, a tie or a delay-free use",
                      "make it an ordinary instruction with a cost");
    return true;
}

static bool has_ordinary_edge(const Method *method, const Block *block)
{
    for (size_t i = 0; i < block->edge_count; i++) {
        if (!method->edges.items[block->first_edge + i].is_handler)
            return true;
    }
    return false;
}

static bool check_instruction(Validation *at, const Block *block)
{
    const Method *method = at->method;
    const Instruction *instruction = &method->instructions.items[at->instruction];
    if (instruction->cost > MAX_COST || instruction->folded_cost > MAX_COST)
        return refuse(at, "an instruction's cost is out of range", "keep it between 0 and 1000000");
    if (instruction->kills >> (method->target->register_count - 1) > 1)
        return refuse(at, "an instruction kills a register that the target lacks", "remove it");
    if (instruction->is_branch &&
        at->instruction + 1 != block->first_instruction + block->instruction_count)
        return refuse(at, "a branch is not the last instruction of its block",
                      "start a new block after it");
    if (instruction->is_branch && instruction->kills != 0 && has_ordinary_edge(method, block))
        return refuse(at, "a branch with successors kills registers",
                      "move the kills to an instruction before it");
    return check_operands(at, instruction) &&
           (!instruction->is_copy || check_copy(at, instruction));
}

/* `last_sources` has, for each block and kind of edge, the latest block that led to it, plus 1. */
static bool check_edge(const Validation *at, const Edge *edge, BlockId *last_sources)
{
    if (edge->target >= at->method->blocks.count)
        return refuse(at, "an edge leads to a block that does not exist", "add the block");
    if (edge->target == 0)
        return refuse(at, "an edge leads to the entry block", "put an empty block before it");
    if (!edge->is_handler && !is_weight(edge->probability))
        return refuse(at, "an edge's probability is out of range", "keep it between 0 and 1");
    BlockId *last_source = &last_sources[2 * (size_t)edge->target + edge->is_handler];
    if (*last_source == at->block + 1)
        return refuse(at, "two edges of a block have one target",
                      "merge them, and add their probabilities");
    *last_source = at->block + 1;
    return true;
}

static bool check_block(Validation *at, BlockId *last_sources)
{
    const Block *block = &at->method->blocks.items[at->block];
    if (!is_weight(block->weight))
        return refuse(at, "a block's weight is out of range", "keep it between 0 and 1e100");
    for (size_t i = 0; i < block->edge_count; i++) {
        if (!check_edge(at, &at->method->edges.items[block->first_edge + i], last_sources))
            return false;
    }
    for (uint32_t i = 0; i < block->instruction_count; i++) {
        at->instruction = block->first_instruction + i;
        if (!check_instruction(at, block))
            return false;
    }
    at->instruction = NO_ID;
    return true;
}

/* The allocator and the checker keep a location for each live value at each end of each block. */
static bool check_live_ranges(const Validation *at)
{
    return liveness_is_within(at->method, MAX_LIVE_ON_EDGES) ||
           refuse(at, "the method has over 5000000 live values, summed over its edges",
                  "leave it out of the corpus");
}

bool method_validate(const Method *method, const MethodLines *lines, Diag *diag)
{
    Validation at = {method, lines, diag, NO_ID, NO_ID, NO_ID};
    if (!check_heading(&at))
        return false;
    RegSet arrivals = 0;
    for (at.value = 0; at.value < method->values.count; at.value++) {
        if (!check_value(&at, &arrivals))
            return false;
    }
    at.value = NO_ID;

    BlockId *last_sources = MEMORY_NEW(BlockId, 2 * method->blocks.count);
    bool is_valid = true;
    for (at.block = 0; is_valid && at.block < method->blocks.count; at.block++)
        is_valid = check_block(&at, last_sources);
    free(last_sources);
    at.block = NO_ID;
    return is_valid && check_live_ranges(&at);
}
