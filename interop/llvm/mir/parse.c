/* parse.c: splits a MIR file into documents, and a function into sections and blocks. */
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interop/llvm/mir/parser.h"

/* Numbers index arrays, so they must be in proportion to the text. LLVM lists every register and
 * slot, but leaves gaps where it has removed blocks. */
enum {
    SPARE_NUMBERS = 200,
    NUMBERS_PER_LINE = 16,
};

bool parser_refuse(MirParser *parser, const char *format, ...)
{
    char problem[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    if (parser->function->problem == NULL)
        parser->function->problem = arena_string(parser->arena, problem);
    return false;
}

bool parser_read_number(MirParser *parser, const char *text, uint32_t *out)
{
    unsigned long number = strtoul(text, NULL, 10);
    if (!isdigit((unsigned char)text[0]))
        return parser_refuse(parser, "a register, block or slot has no number");
    if (number > parser->largest_number)
        return parser_refuse(parser, "the number %lu is too large for so short a function", number);
    *out = (uint32_t)number;
    return true;
}

bool parser_declare_virtual(MirParser *parser, uint32_t number, const char *class_name)
{
    if (strlen(class_name) > MIR_MAX_NAME_LENGTH)
        return parser_refuse(parser, "a register class has over %d letters", MIR_MAX_NAME_LENGTH);
    size_t index = key_table_add_string(&parser->class_names, class_name);
    if (index == parser->classes.count)
        ARRAY_PUSH(parser->arena, &parser->classes, machine_class(parser->machine, class_name));
    MirFunction *function = parser->function;
    while (function->virtuals.count <= number)
        ARRAY_PUSH(parser->arena, &function->virtuals, (VirtualClass){0});
    function->virtuals.items[number] = parser->classes.items[index];
    return parser->classes.items[index].view != NULL ||
           parser_refuse(parser, "the target does not describe register class %s", class_name);
}

static bool start_block(MirParser *parser, const char *line)
{
    MirFunction *function = parser->function;
    MirBlock block = {.header = line, .is_landing_pad = strstr(line, "landing-pad") != NULL};
    if (!parser_read_number(parser, line + strlen("bb."), &block.number))
        return false;
    while (function->block_by_number.count <= block.number)
        ARRAY_PUSH(parser->arena, &function->block_by_number, NO_ID);
    if (function->block_by_number.items[block.number] != NO_ID)
        return parser_refuse(parser, "two blocks are called bb.%u", block.number);
    function->block_by_number.items[block.number] = (BlockId)function->blocks.count;
    ARRAY_PUSH(parser->arena, &function->blocks, block);
    parser->successor_count = 0;
    return true;
}

static void add_successor(Arena *arena, MirBlock *block, MirSuccessor successor)
{
    for (size_t i = 0; i < block->successors.count; i++) {
        if (block->successors.items[i].number == successor.number) {
            block->successors.items[i].share += successor.share;
            return;
        }
    }
    ARRAY_PUSH(arena, &block->successors, successor);
}

/* "%bb.1(0x40000000), %bb.3(0x40000000)". Without probabilities, all are equally likely. */
static bool read_successors(MirParser *parser, const char *text, MirBlock *block)
{
    while ((text = strstr(text, "%bb.")) != NULL) {
        if (++parser->successor_count > MIR_MAX_SUCCESSORS)
            return parser_refuse(parser, "a block has over %d successors", MIR_MAX_SUCCESSORS);
        text += strlen("%bb.");
        MirSuccessor successor = {.share = 1};
        if (!parser_read_number(parser, text, &successor.number))
            return false;
        text += strcspn(text, "(,");
        if (*text == '(')
            successor.share = (uint32_t)strtoul(text + 1, NULL, 0);
        add_successor(parser->arena, block, successor);
    }
    return true;
}

static void read_live_ins(Arena *arena, const char *text, MirBlock *block)
{
    while ((text = strchr(text, '$')) != NULL) {
        size_t length = strcspn(text + 1, ",: ");
        ARRAY_PUSH(arena, &block->live_ins, arena_substring(arena, text + 1, length));
        text += 1 + length;
    }
}

static bool read_body_line(MirParser *parser, char *line)
{
    MirFunction *function = parser->function;
    if (line[0] == '\0' || line[0] == ';')
        return true;
    if (text_starts_with(line, "bb."))
        return start_block(parser, line);
    if (function->blocks.count == 0)
        return parser_refuse(parser, "an instruction before the first block");

    MirBlock *block = &function->blocks.items[function->blocks.count - 1];
    if (text_starts_with(line, "successors:"))
        return read_successors(parser, line, block);
    if (!text_starts_with(line, "liveins:"))
        return parser_read_instruction(parser, line, block);
    read_live_ins(parser->arena, line, block);
    return true;
}

static bool has_successor(const MirBlock *block, uint32_t number)
{
    for (size_t i = 0; i < block->successors.count; i++) {
        if (block->successors.items[i].number == number)
            return true;
    }
    return false;
}

static bool check_block(MirParser *parser, const MirBlock *block)
{
    const MirFunction *function = parser->function;
    for (size_t i = 0; i < block->successors.count; i++) {
        uint32_t number = block->successors.items[i].number;
        if (number >= function->block_by_number.count ||
            function->block_by_number.items[number] == NO_ID)
            return parser_refuse(parser, "there is no block bb.%u", number);
    }
    size_t first_terminator = mir_first_terminator(block);
    if (block->instructions.count - first_terminator > MIR_MAX_TERMINATORS)
        return parser_refuse(parser, "a block ends in over %d branches", MIR_MAX_TERMINATORS);
    for (size_t i = 0; i < block->instructions.count; i++) {
        const MirInstruction *instruction = &block->instructions.items[i];
        const char *opcode = instruction->opcode->name;
        if (i < first_terminator && instruction->opcode->ending != ENDS_NOTHING)
            return parser_refuse(parser, "%s is not at the end of its block", opcode);
        for (size_t j = 0; j < instruction->operand_count; j++) {
            const MirOperand *operand = &instruction->operands[j];
            if (operand->kind != MIR_BLOCK)
                continue;
            if (i < first_terminator)
                return parser_refuse(parser, "the target does not describe the branch %s", opcode);
            if (!has_successor(block, operand->number))
                return parser_refuse(parser, "bb.%u does not list its successors", block->number);
        }
    }
    return true;
}

static void read_body(MirParser *parser, char **lines, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!read_body_line(parser, lines[i] + strspn(lines[i], " ")))
            return;
    }
    if (parser->function->blocks.count == 0)
        parser_refuse(parser, "it has no blocks");
    for (size_t i = 0; i < parser->function->blocks.count; i++)
        check_block(parser, &parser->function->blocks.items[i]);
}

/* A YAML scalar as LLVM prints it: plain, or in either kind of quotes. */
static const char *read_scalar(Arena *arena, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    if (length < 2 || (text[0] != '\'' && text[0] != '"'))
        return text;
    char *name = arena_substring(arena, text + 1, length - 2);
    const char *mark = "\\x01"; /* LLVM's, for a name that is not to be decorated */
    if (text[0] != '"' || !text_starts_with(name, mark))
        return name;
    return arena_format(arena, "\1%s", name + strlen(mark));
}

static void read_function(MirParser *parser, char **lines, size_t count)
{
    Arena *arena = parser->arena;
    MirFunction *function = parser->function;
    parser->instruction_count = 0;
    parser->largest_number = SPARE_NUMBERS + NUMBERS_PER_LINE * count;
    size_t next = 0;
    for (; next < count && !text_starts_with(lines[next], "body:"); next++) {
        const char *line = lines[next];
        if (isalpha((unsigned char)line[0])) {
            MirSection section = {.key = arena_substring(arena, line, strcspn(line, ":"))};
            ARRAY_PUSH(arena, &function->sections, section);
        }
        if (function->sections.count > 0)
            ARRAY_PUSH(arena, &function->sections.items[function->sections.count - 1].lines, line);
        if (text_starts_with(line, "name:"))
            function->name = read_scalar(arena, line + strlen("name:"));
    }
    next += next < count;
    if (parser_read_sections(parser))
        read_body(parser, lines + next, count - next);
}

typedef ARRAY(char *) Document;

static bool read_document(MirParser *parser, const Document *lines, MirModule *module)
{
    if (text_starts_with(lines->items[0], "--- |")) {
        for (size_t i = 1; i < lines->count; i++)
            ARRAY_PUSH(parser->arena, &module->preamble, lines->items[i]);
        RegSet fixed = parser_fixed_registers(parser->arena, module);
        if (fixed != 0)
            parser->machine = module->machine =
                machine_reserving(parser->arena, module->machine, fixed);
        return true;
    }
    ARRAY_PUSH(parser->arena, &module->functions, (MirFunction){.entry_count = -1});
    parser->function = &module->functions.items[module->functions.count - 1];
    read_function(parser, lines->items + 1, lines->count - 1);
    return parser->function->name != NULL && mir_symbol(parser->function)[0] != '\0';
}

static bool refuse_file(SourcePosition position, const char *cause, Diag *diag)
{
    diag_error(diag, position, "%s", cause);
    diag_help(diag, "make MIR with: llc-19 -O2 -stop-before=greedy FILE.ll -o FILE.mir");
    return false;
}

bool mir_parse(Arena *arena, const Machine *machine, char *text, const char *path,
               MirModule *module, Diag *diag)
{
    MirParser parser = {.arena = arena,
                        .machine = machine,
                        .opcode_names.arena = arena,
                        .outside_names.arena = arena,
                        .class_names.arena = arena};
    *module = (MirModule){.machine = machine};
    LineReader reader = {.position.path = path};
    reader.rest = text;
    Document document = {0};
    bool has_document = false;
    for (char *line; (line = text_next_line(&reader)) != NULL;) {
        bool starts = text_starts_with(line, "---");
        if (document.count > 0 && (starts || text_equals(line, "..."))) {
            if (!read_document(&parser, &document, module))
                return refuse_file(reader.position, "the function above has no name", diag);
            document.count = 0;
            has_document = true;
        } else if (document.count == 0 && !starts && line[0] != '\0' && line[0] != '#') {
            return refuse_file(reader.position, "this is not MIR: expected '---'", diag);
        }
        if (starts || document.count > 0)
            ARRAY_PUSH(arena, &document, line);
    }
    if (document.count > 0)
        return refuse_file(reader.position, "the file is cut short: it does not end in '...'",
                           diag);
    if (!has_document)
        return refuse_file(IN_FILE(path), "the file is empty", diag);
    return parser_read_preamble(arena, module, path, diag);
}
