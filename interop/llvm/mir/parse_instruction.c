/* parse_instruction.c: one line of a function's body:
 *
 *     results = flags OPCODE operands, trailer :: memory
 */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "interop/llvm/mir/parser.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* The first `mark` outside quotes and brackets, or NULL. */
static char *find_outside(char *text, const char *mark)
{
    int depth = 0;
    bool is_quoted = false;
    for (; *text != '\0'; text++) {
        if (*text == '"')
            is_quoted = !is_quoted;
        else if (is_quoted)
            continue;
        else if (*text == '(' || *text == '<')
            depth++;
        else if (*text == ')' || *text == '>')
            depth--;
        else if (depth == 0 && *text == mark[0] && text_starts_with(text, mark))
            return text;
    }
    return NULL;
}

/* Ends the text at `mark`, and returns what followed it, or NULL if there is no mark. */
static char *cut_at(char *text, const char *mark)
{
    char *found = find_outside(text, mark);
    if (found == NULL)
        return NULL;
    *found = '\0';
    return found + strlen(mark);
}

static bool skip_word(const char **text, const char *word)
{
    if (**text != word[0] || !text_starts_with(*text, word))
        return false;
    *text += strlen(word);
    return true;
}

static const char *read_register_flags(const char *text, MirOperand *operand)
{
    for (;;) {
        if (skip_word(&text, "implicit-def ")) {
            operand->is_implicit = true;
            operand->is_definition = true;
        } else if (skip_word(&text, "implicit ")) {
            operand->is_implicit = true;
        } else if (skip_word(&text, "def ")) {
            operand->is_definition = true;
        } else if (skip_word(&text, "dead ")) {
            operand->is_dead = true;
        } else if (skip_word(&text, "undef ")) {
            operand->is_undefined = true;
        } else if (skip_word(&text, "early-clobber ")) {
            operand->is_early_clobber = true;
        } else if (!skip_word(&text, "killed ") && !skip_word(&text, "renamable ")) {
            return text;
        }
    }
}

static const char *read_name(const MirParser *parser, const char **text)
{
    size_t length = strspn(*text, NAME_LETTERS);
    *text += length;
    return arena_substring(parser->arena, *text - length, length);
}

static const View *whole_view(const MirParser *parser, uint32_t number)
{
    const MirFunction *function = parser->function;
    return number < function->virtuals.count ? function->virtuals.items[number].view : NULL;
}

/* "12.sub_32bit:gr64(tied-def 0)", where all but the number is optional. */
static bool read_virtual(MirParser *parser, const char *text, MirOperand *operand)
{
    operand->kind = MIR_VIRTUAL;
    if (!parser_read_number(parser, text, &operand->number))
        return false;
    text += strspn(text, "0123456789");
    const char *subregister = skip_word(&text, ".") ? read_name(parser, &text) : NULL;
    if (skip_word(&text, ":")) {
        const char *class_name = read_name(parser, &text);
        if (whole_view(parser, operand->number) == NULL)
            parser_declare_virtual(parser, operand->number, class_name);
    }
    operand->tie = text;

    const View *whole = whole_view(parser, operand->number);
    if (whole == NULL)
        return parser_refuse(parser, "a register of a class that the target does not describe");
    operand->has_subregister = subregister != NULL;
    operand->view = subregister != NULL ? machine_subregister(parser->machine, subregister) : whole;
    if (operand->view == NULL || operand->view->class_index != whole->class_index ||
        operand->view->width > whole->width)
        return parser_refuse(parser, "the target does not describe subregister %s", subregister);
    return true;
}

/* A register may overlap ours under a name that no view has, such as Arm's q0. */
static bool check_outside(MirParser *parser, const char *name)
{
    const Machine *machine = parser->machine;
    if (machine->state_registers == NULL ||
        key_table_find_string(&parser->outside_names, name) != KEY_ABSENT)
        return true;
    if (!name_pattern_matches(machine->state_registers, name) &&
        machine_find_name(machine, name) == NO_REGISTER)
        return parser_refuse(parser, "the target does not describe register %s", name);
    key_table_add_string(&parser->outside_names, name);
    return true;
}

static bool read_physical(MirParser *parser, const char *text, MirOperand *operand)
{
    operand->name = read_name(parser, &text);
    operand->tie = text;
    const PhysicalRegister *physical = machine_register(parser->machine, operand->name);
    operand->kind = physical != NULL ? MIR_PHYSICAL : MIR_OUTSIDE;
    if (physical == NULL)
        return check_outside(parser, operand->name);
    operand->view = physical->view;
    operand->number = physical->reg;
    return true;
}

static bool read_operand(MirParser *parser, const char *text, bool is_result)
{
    MirOperand operand = {.text = text, .tie = "", .is_definition = is_result};
    text = read_register_flags(text, &operand);
    bool is_valid = true;
    if (skip_word(&text, "$")) {
        is_valid = read_physical(parser, text, &operand);
    } else if (text[0] == '%' && isdigit((unsigned char)text[1])) {
        is_valid = read_virtual(parser, text + 1, &operand);
    } else if (skip_word(&text, "%bb.")) {
        operand.kind = MIR_BLOCK;
        is_valid = parser_read_number(parser, text, &operand.number);
    } else if (skip_word(&text, "%stack.")) {
        operand.kind = MIR_SLOT;
        is_valid = parser_read_number(parser, text, &operand.number);
    } else if (skip_word(&text, "%fixed-stack.")) {
        operand.kind = MIR_FIXED_SLOT;
        is_valid = parser_read_number(parser, text, &operand.number);
    } else if (text_starts_with(text, "csr_") || text_starts_with(text, "CustomRegMask")) {
        operand.kind = MIR_CALL_MASK;
    } else if (is_result || text != operand.text) {
        is_valid = parser_refuse(parser, "cannot read the operand '%s'", operand.text);
    }
    ARRAY_PUSH(parser->arena, &parser->operands, operand);
    return is_valid;
}

static bool read_operands(MirParser *parser, char *text, bool are_results)
{
    while (text != NULL && *text != '\0') {
        if (parser->operands.count == MIR_MAX_OPERANDS)
            return parser_refuse(parser, "an instruction has over %d operands", MIR_MAX_OPERANDS);
        char *rest = cut_at(text, ",");
        if (!read_operand(parser, text_trim(text), are_results))
            return false;
        text = rest;
    }
    return true;
}

/* Ends the text where the operands do, and returns the rest, or NULL. */
static const char *cut_trailer(char *text)
{
    static const char *const words[] = {" pre-instr-symbol ",
                                        " post-instr-symbol ",
                                        " heap-alloc-marker ",
                                        " pcsections ",
                                        " mmra ",
                                        " cfi-type ",
                                        " debug-instr-number ",
                                        " debug-location "};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *found = strstr(text, words[i]) != NULL ? find_outside(text, words[i]) : NULL;
        if (found == NULL)
            continue;
        if (found > text && found[-1] == ',')
            found[-1] = '\0';
        *found = '\0';
        return found + 1;
    }
    return NULL;
}

static const Opcode *find_opcode(MirParser *parser, const char *name, size_t length)
{
    size_t index = key_table_add(&parser->opcode_names, name, length);
    if (index == parser->opcodes.count) {
        Opcode *opcode = ARENA_NEW(parser->arena, Opcode, 1);
        *opcode = machine_opcode(parser->arena, parser->machine,
                                 parser->opcode_names.keys.items[index].bytes);
        ARRAY_PUSH(parser->arena, &parser->opcodes, opcode);
    }
    return parser->opcodes.items[index];
}

/* Flags such as "nsw" and "frame-setup" have no capitals, and opcodes do. */
static char *skip_instruction_flags(char *text)
{
    for (;;) {
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz-");
        if (length == 0 || text[length] != ' ')
            return text;
        text += length + 1;
    }
}

/* LLVM prints "nomerge" but cannot read it, so that one is only noted. */
static const char *read_instruction_flags(const MirParser *parser, const char *text, size_t length)
{
    char *flags = arena_substring(parser->arena, text, length);
    char *unreadable = strstr(flags, "nomerge");
    if (unreadable != NULL) {
        memset(unreadable, ' ', strlen("nomerge"));
        parser->function->forbids_merging = true;
    }
    return flags;
}

bool parser_read_instruction(MirParser *parser, char *line, MirBlock *block)
{
    if (text_starts_with(line, "DBG_"))
        return true;
    if (text_ends_with(line, "{"))
        return parser_refuse(parser, "a bundle of instructions");
    if (++parser->instruction_count > MAX_METHOD_SIZE)
        return parser_refuse(parser, "it has over %d instructions", MAX_METHOD_SIZE);

    MirInstruction instruction = {.memory = cut_at(line, " :: ")};
    char *after_results = cut_at(line, " = ");
    char *flags = after_results != NULL ? after_results : line;
    char *body = skip_instruction_flags(flags);
    instruction.flags = read_instruction_flags(parser, flags, (size_t)(body - flags));
    instruction.trailer = cut_trailer(body);
    instruction.body = arena_string(parser->arena, body);

    size_t length = strcspn(body, " ");
    if (length == 0 || length > MIR_MAX_NAME_LENGTH)
        return parser_refuse(parser, "an opcode is missing, or has over %d letters",
                             MIR_MAX_NAME_LENGTH);
    instruction.opcode = find_opcode(parser, body, length);
    if (instruction.opcode->refusal != NULL)
        return parser_refuse(parser, "%s", instruction.opcode->refusal);
    if (text_equals(instruction.opcode->name, "PHI"))
        return parser_refuse(parser, "still in SSA form: run llc with -stop-before=greedy");

    parser->operands.count = 0;
    if (after_results != NULL && !read_operands(parser, line, true))
        return false;
    instruction.result_count = (uint32_t)parser->operands.count;
    if (!read_operands(parser, body + length, false))
        return false;
    instruction.operand_count = (uint32_t)parser->operands.count;
    instruction.operands = arena_copy(parser->arena, parser->operands.items, parser->operands.count,
                                      sizeof(MirOperand));
    ARRAY_PUSH(parser->arena, &block->instructions, instruction);
    return true;
}
