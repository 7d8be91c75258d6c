/* read_instruction.c: instructions, their operands, and the defaults that `op` lines give. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ir/lir/reader.h"

/* An `op` line may have all but the last. */
typedef enum {
    ATTRIBUTE_COST,
    ATTRIBUTE_FOLDED,
    ATTRIBUTE_KILLS,
    ATTRIBUTE_COPY,
    ATTRIBUTE_BRANCH,
    ATTRIBUTE_PLAIN,
    ATTRIBUTE_CONSTANT,
    ATTRIBUTE_COUNT,
} InstructionAttribute;

static const char *const attribute_names[ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_COST] = "cost=",         [ATTRIBUTE_FOLDED] = "folded=",
    [ATTRIBUTE_KILLS] = "kills=",       [ATTRIBUTE_COPY] = "copy",
    [ATTRIBUTE_BRANCH] = "branch",      [ATTRIBUTE_PLAIN] = "plain",
    [ATTRIBUTE_CONSTANT] = "constant=",
};

/* An opcode not seen before has no defaults, except that "copy" is a copy. */
static OpcodeDefaults *opcode_named(LirReader *reader, const char *name)
{
    size_t index = key_table_add_string(&reader->opcode_names, name);
    if (index == reader->opcodes.count) {
        OpcodeDefaults opcode = {
            .instruction.opcode = arena_string(reader->arena, name),
            .instruction.is_copy = text_equals(name, "copy"),
        };
        ARRAY_PUSH(reader->file_arena, &reader->opcodes, opcode);
    }
    return &reader->opcodes.items[index];
}

static bool read_cost(const LirReader *reader, const Word *word, const char *text, Cost *out)
{
    double units = 0;
    if (!lir_number(reader, word, text, (double)MAX_COST / COST_UNIT, &units))
        return false;
    *out = (Cost)lround(units * COST_UNIT);
    return true;
}

static bool read_constant(const LirReader *reader, const Word *word, const char *text,
                          uint32_t *out)
{
    uint64_t number = 0;
    if (!text_to_unsigned(text, &number) || number == 0 || number > UINT32_MAX)
        return lir_refuse(reader, word, "bad constant",
                          "number the method's distinct constants from 1 to 4294967295");
    *out = (uint32_t)number;
    return true;
}

static bool read_kind(const LirReader *reader, const Word *word, const Attributes *known,
                      Instruction *instruction)
{
    unsigned kinds = 1U << ATTRIBUTE_COPY | 1U << ATTRIBUTE_BRANCH | 1U << ATTRIBUTE_PLAIN;
    if (__builtin_popcount(known->seen & kinds) > 1)
        return lir_refuse(reader, word, "the line gives a second kind,",
                          "keep one of copy, branch and plain");
    instruction->is_copy = (known->seen >> ATTRIBUTE_COPY & 1) != 0;
    instruction->is_branch = (known->seen >> ATTRIBUTE_BRANCH & 1) != 0;
    return true;
}

static bool read_attribute(const LirReader *reader, const Word *word, Attributes *known,
                           OpcodeDefaults *opcode)
{
    Instruction *instruction = &opcode->instruction;
    Attribute attribute;
    if (!lir_attribute(reader, word, known, &attribute))
        return false;
    switch (attribute.index) {
    case ATTRIBUTE_COST:
        opcode->has_cost = true;
        return read_cost(reader, word, attribute.value, &instruction->cost);
    case ATTRIBUTE_FOLDED:
        opcode->has_folded_cost = true;
        return read_cost(reader, word, attribute.value, &instruction->folded_cost);
    case ATTRIBUTE_KILLS:
        return lir_set(reader, word, attribute.value, &instruction->kills);
    case ATTRIBUTE_CONSTANT:
        return read_constant(reader, word, attribute.value, &opcode->constant);
    default:
        return read_kind(reader, word, known, instruction);
    }
}

bool lir_read_opcode(LirReader *reader)
{
    OpcodeDefaults *opcode = opcode_named(reader, lir_word(reader, 1)->text);
    Attributes known = {attribute_names, ATTRIBUTE_CONSTANT,
                        "operands and constants go on each instruction", 0};
    for (size_t i = 2; i < lir_word_count(reader); i++) {
        if (!read_attribute(reader, lir_word(reader, i), &known, opcode))
            return false;
    }
    return true;
}

/* "^" ties to the first use and "^2" to the second. Returns what follows. */
static char *read_tie(char *text, Operand *operand)
{
    unsigned long ordinal = isdigit((unsigned char)*text) ? strtoul(text, &text, 10) : 1;
    operand->tied = ordinal >= 1 && ordinal <= MAX_OPERANDS ? (uint8_t)(ordinal - 1) : MAX_OPERANDS;
    return text;
}

/* Returns what follows the set, or NULL. */
static char *read_permitted(const LirReader *reader, const Word *word, char *text, Operand *operand)
{
    char *end = text + strcspn(text, "?!^");
    char mark = *end;
    *end = '\0';
    bool is_read = lir_set(reader, word, text, &operand->permitted);
    *end = mark;
    if (is_read && operand->permitted == 0)
        is_read = lir_refuse(reader, word, "no register is permitted for", "permit at least one");
    return is_read ? end : NULL;
}

static bool read_marks(const LirReader *reader, const Word *word, char *next, Operand *operand)
{
    while (next != NULL && *next != '\0') {
        char mark = *next++;
        if (strchr("?!^@", mark) != NULL && strchr(next, mark) != NULL)
            return lir_refuse(reader, word, "a mark is repeated in",
                              "keep one; join registers with '+', as in %x@rax+rdx");
        if (mark == '?')
            operand->is_optional = true;
        else if (mark == '!')
            operand->is_delay_free = true;
        else if (mark == '^')
            next = read_tie(next, operand);
        else if (mark == '@')
            next = read_permitted(reader, word, next, operand);
        else
            return lir_refuse(reader, word, "bad operand",
                              "after the name may come @REGISTERS, ? (optional), ! (delay-free) "
                              "and ^ (tied); spaces alone part operands");
    }
    return next != NULL;
}

static bool read_operand(LirReader *reader, const Word *word, Operand operand)
{
    char *name = word->text + 1;
    size_t length = lir_name_length(name);
    size_t value = key_table_find(&reader->draft.value_names, name, length);
    if (value == KEY_ABSENT)
        return lir_refuse(reader, word, "undeclared value",
                          "declare it first, on a 'local' or 'param' line");
    operand.value = (ValueId)value;
    if (!read_marks(reader, word, name + length, &operand))
        return false;
    method_add_operand(reader->draft_arena, &reader->draft.method, operand);
    return true;
}

/* The words before "=" are definitions; *count is 0 if the line starts with its opcode. */
static bool count_definitions(const LirReader *reader, size_t *count)
{
    *count = 0;
    while (*count < lir_word_count(reader) && lir_is_value(lir_word(reader, *count)))
        ++*count;
    if (*count == 0)
        return true;
    bool has_opcode = *count + 1 < lir_word_count(reader) &&
                      lir_word_is(lir_word(reader, *count), "=") &&
                      !lir_is_value(lir_word(reader, *count + 1));
    return has_opcode ||
           lir_refuse(reader, lir_word(reader, *count - 1), "expected '=' and an opcode after",
                      "write it as in '%sum = add %x %y'");
}

/* Adds the instruction that the opcode at `at` and the attributes after it describe. */
static bool add_instruction(LirReader *reader, size_t at, uint32_t *constant)
{
    OpcodeDefaults opcode = *opcode_named(reader, lir_word(reader, at)->text);
    Attributes known = {attribute_names, ATTRIBUTE_COUNT, "a value starts with '%'", 0};
    for (size_t i = at + 1; i < lir_word_count(reader); i++) {
        const Word *word = lir_word(reader, i);
        if (!lir_is_value(word) && !read_attribute(reader, word, &known, &opcode))
            return false;
    }
    *constant = opcode.constant;
    if (!opcode.has_cost && !opcode.instruction.is_copy)
        return lir_refuse(reader, lir_word(reader, at), "no cost is known for",
                          "add cost=1 to the instruction, or to an 'op' line for its opcode");
    if (!opcode.has_folded_cost)
        opcode.instruction.folded_cost = opcode.instruction.cost;
    method_add_instruction(reader->draft_arena, &reader->draft.method, opcode.instruction);
    ARRAY_PUSH(reader->draft_arena, &reader->draft.instruction_lines, reader->lines.position.line);
    return true;
}

bool lir_read_instruction(LirReader *reader)
{
    size_t definition_count = 0;
    if (!count_definitions(reader, &definition_count))
        return false;
    size_t at = definition_count > 0 ? definition_count + 1 : 0;
    Operand definition = operand_definition(NO_ID);
    if (!add_instruction(reader, at, &definition.constant))
        return false;
    if (definition.constant != 0 && definition_count != 1)
        return lir_refuse(reader, lir_word(reader, at), "a constant needs one definition before",
                          "write it as in '%zero = mov constant=1'");

    for (size_t i = at + 1; i < lir_word_count(reader); i++) {
        const Word *word = lir_word(reader, i);
        if (lir_is_value(word) && !read_operand(reader, word, operand_use(NO_ID)))
            return false;
    }
    for (size_t i = 0; i < definition_count; i++) {
        if (!read_operand(reader, lir_word(reader, i), definition))
            return false;
    }
    return true;
}
