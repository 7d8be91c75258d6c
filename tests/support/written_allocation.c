#include "tests/support/written_allocation.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ir/corpus.h"

const Method *written_method(Test *test, const char *body)
{
    char *text = arena_format(&test->arena,
                              "lir 1;target tests/data/lir/small.yaml;op do cost=1 folded=3;"
                              "op jump cost=1 branch;method f %s;end lir",
                              body);
    for (char *end = strchr(text, ';'); end != NULL; end = strchr(end, ';'))
        *end = '\n';
    Corpus corpus = {0};
    assert_succeeds(test, corpus_parse(&test->arena, text, "f.lir", &corpus, &test->diag));
    return corpus.methods.items;
}

typedef struct {
    Test *test;
    const Method *method;
    Allocation allocation;
    Code *code;
    BlockId blocks_begun;
    InstructionId next_instruction;
    char *words;
} Reader;

static const char *next_word(Reader *reader)
{
    const char *word = strsep(&reader->words, " ");
    if (word == NULL)
        FAIL("a statement lacks a word");
    return word;
}

static Register next_register(Reader *reader)
{
    const char *name = next_word(reader);
    Register reg = target_find_register(reader->method->target, name);
    if (reg == NO_REGISTER && !text_equals(name, "slot"))
        FAIL("no register is called '%s'", name);
    return reg;
}

static ValueId next_value(Reader *reader)
{
    const char *name = next_word(reader);
    for (ValueId value = 0; value < reader->method->values.count; value++) {
        if (text_equals(method_value_label(reader->method, value).text + 1, name))
            return value;
    }
    FAIL("no value is called '%s'", name);
}

static Step read_instruction(Reader *reader, StepKind kind)
{
    Step step = {.kind = kind, .instruction = reader->next_instruction++};
    const Instruction *instruction = &reader->method->instructions.items[step.instruction];
    for (size_t i = 0; i < instruction->operand_count; i++)
        reader->allocation.operands[instruction->first_operand + i] = next_register(reader);
    return step;
}

static Step read_transfer(Reader *reader, const char *verb)
{
    Step step = {.is_resolution = verb[0] == '!', .from = NO_REGISTER, .to = NO_REGISTER};
    verb += step.is_resolution;
    step.kind = text_equals(verb, "load") ? STEP_LOAD : STEP_MOVE;
    step.value = next_value(reader);
    if (step.kind != STEP_LOAD)
        step.from = next_register(reader);
    if (text_equals(verb, "swap")) {
        step.kind = STEP_EXCHANGE;
        step.other_value = next_value(reader);
    }
    if (text_equals(verb, "store"))
        step.kind = STEP_STORE;
    else
        step.to = next_register(reader);
    return step;
}

static void split_edge(Reader *reader)
{
    SplitEdge split = {.source = reader->blocks_begun - 1};
    split.edge = reader->method->blocks.items[split.source].first_edge +
                 (uint32_t)strtoul(next_word(reader), NULL, 10);
    Allocation *allocation = &reader->allocation;
    ARRAY_PUSH(&reader->test->arena, &allocation->split_edges, split);
    reader->code = &allocation->split_edges.items[allocation->split_edges.count - 1].code;
}

static void read_statement(Reader *reader)
{
    Arena *arena = &reader->test->arena;
    const char *verb = next_word(reader);
    if (text_equals(verb, "block"))
        reader->code = &reader->allocation.blocks[reader->blocks_begun++];
    else if (text_equals(verb, "edge"))
        split_edge(reader);
    else if (text_equals(verb, "do"))
        ARRAY_PUSH(arena, reader->code, read_instruction(reader, STEP_INSTRUCTION));
    else if (text_equals(verb, "omit"))
        ARRAY_PUSH(arena, reader->code, read_instruction(reader, STEP_OMITTED));
    else
        ARRAY_PUSH(arena, reader->code, read_transfer(reader, verb));
}

Allocation written_allocation(Test *test, const Method *method, const char *text)
{
    Reader reader = {.test = test, .method = method};
    reader.allocation.blocks = ARENA_NEW(&test->arena, Code, method->blocks.count);
    reader.allocation.operands = ARENA_NEW(&test->arena, Register, method->operands.count);
    reader.code = &reader.allocation.prolog;
    for (char *rest = arena_string(&test->arena, text); rest != NULL;) {
        reader.words = text_trim(strsep(&rest, ";"));
        read_statement(&reader);
    }
    return reader.allocation;
}
