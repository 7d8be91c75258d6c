/* enlarge.c: writes a larger corpus made from a real one, to see how time and memory grow.
 *
 *   enlarge CORPUS copies N    every method, N times over
 *   enlarge CORPUS chain N     the largest method alone, N times as long: each copy's returns lead
 *                              into the next copy */
#include "base/text.h"
#include "ir/corpus.h"

static void repeat_methods(Arena *arena, Corpus *corpus, size_t times)
{
    size_t count = corpus->methods.count;
    for (size_t i = count; i < count * times; i++) {
        Method copy = corpus->methods.items[i % count];
        copy.name = arena_format(arena, "%s_%zu", copy.name, i / count);
        copy.source_name = copy.name;
        ARRAY_PUSH(arena, &corpus->methods, copy);
    }
}

/* Later copies have no parameters, so they start by defining those values. */
static void define_parameters(Arena *arena, Method *chain, const Method *link, ValueId first_value)
{
    for (ValueId id = 0; id < link->values.count; id++) {
        if (link->values.items[id].kind != VALUE_PARAMETER)
            continue;
        chain->values.items[first_value + id].kind = VALUE_LOCAL;
        chain->values.items[first_value + id].incoming = NO_REGISTER;
        method_add_instruction(arena, chain, (Instruction){.opcode = "define"});
        method_add_operand(arena, chain, operand_definition(first_value + id));
    }
}

/* Returns whether the block ends in a call, after which no edge can be added. */
static bool append_instructions(Arena *arena, Method *chain, const Method *link, const Block *block,
                                ValueId first_value)
{
    bool ends_in_call = false;
    for (size_t i = 0; i < block->instruction_count; i++) {
        const Instruction *instruction = &link->instructions.items[block->first_instruction + i];
        method_add_instruction(arena, chain, *instruction);
        for (size_t j = 0; j < instruction->operand_count; j++) {
            Operand operand = method_operands(link, instruction)[j];
            operand.value += first_value;
            method_add_operand(arena, chain, operand);
        }
        ends_in_call = instruction->kills != 0;
    }
    return ends_in_call;
}

static void append_link(Arena *arena, Method *chain, const Method *link, bool is_last)
{
    ValueId first_value = (ValueId)chain->values.count;
    BlockId first_block = (BlockId)chain->blocks.count;
    BlockId next_link = first_block + (BlockId)link->blocks.count;
    for (size_t i = 0; i < link->values.count; i++)
        method_add_value(arena, chain, link->values.items[i]);

    for (size_t id = 0; id < link->blocks.count; id++) {
        const Block *block = &link->blocks.items[id];
        method_add_block(arena, chain, block->weight);
        if (id == 0 && first_block > 0)
            define_parameters(arena, chain, link, first_value);
        bool ends_in_call = append_instructions(arena, chain, link, block, first_value);
        for (size_t i = 0; i < block->edge_count; i++) {
            Edge edge = link->edges.items[block->first_edge + i];
            edge.target += first_block;
            method_add_edge(arena, chain, edge);
        }
        if (block->edge_count == 0 && !ends_in_call && !is_last)
            method_add_edge(arena, chain, (Edge){.target = next_link, .probability = 1});
    }
}

static bool chain_largest(Arena *arena, Corpus *corpus, size_t times, Diag *diag)
{
    const Method *largest = &corpus->methods.items[0];
    for (size_t i = 0; i < corpus->methods.count; i++) {
        if (corpus->methods.items[i].instructions.count > largest->instructions.count)
            largest = &corpus->methods.items[i];
    }
    Method chain = {.name = "chain", .source_name = "chain", .target = corpus->target, .weight = 1};
    for (size_t i = 0; i < times; i++)
        append_link(arena, &chain, largest, i + 1 == times);
    corpus->methods.items[0] = chain;
    corpus->methods.count = 1;
    return method_finish(&corpus->methods.items[0], diag);
}

int main(int count, char **words)
{
    uint64_t times = 0;
    bool chains = count == 4 && text_equals(words[2], "chain");
    if (count != 4 || !(chains || text_equals(words[2], "copies")) ||
        !text_to_unsigned(words[3], &times) || times == 0) {
        fputs("usage: enlarge CORPUS copies|chain N\n", stderr);
        return 2;
    }

    Arena arena = {0};
    Corpus corpus = {0};
    Diag diag;
    bool succeeded = corpus_read(&arena, words[1], &corpus, &diag);
    if (succeeded && chains && corpus.methods.count > 0)
        succeeded = chain_largest(&arena, &corpus, times, &diag);
    else if (succeeded)
        repeat_methods(&arena, &corpus, times);
    if (succeeded)
        corpus_write(&corpus, stdout);
    else
        diag_write(&diag, stderr);
    arena_free(&arena);
    return succeeded ? 0 : 2;
}
