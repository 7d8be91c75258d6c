#include "tests/support/lifting.h"

#include <string.h>

#include "base/text.h"
#include "fitness/perfscore.h"
#include "interop/dotnet/listing.h"
#include "lsra/allocator.h"
#include "lsra/checker.h"

static double price(const Method *method, const Allocation *allocation)
{
    return perfscore_of(method, allocation).total;
}

bool try_lifting(Test *test, const char *path, Corpus *corpus)
{
    return dotnet_listing_import(&test->arena, path, price, corpus, &test->diag);
}

Corpus lift_file(Test *test, const char *path)
{
    Corpus corpus = {0};
    assert_succeeds(test, try_lifting(test, path, &corpus));
    return corpus;
}

Corpus lift_code_or_skip(Test *test, const char *processor, const char *signature,
                         const char *prolog, const char *body)
{
    char *text = arena_format(&test->arena,
                              "; Assembly listing for method Sample:%s (FullOpts)|"
                              "; Emitting BLENDED_CODE for %s|; optimized code|"
                              "G_M000_IG01:|%s|G_M000_IG02:|%s|; Total bytes of code 1|",
                              signature, processor, prolog, body);
    for (char *bar = text; (bar = strchr(bar, '|')) != NULL;)
        *bar = '\n';
    return lift_file(test, test_write(test, "code.asm", text));
}

const Method *lift_code(Test *test, const char *processor, const char *signature,
                        const char *prolog, const char *body)
{
    Corpus corpus = lift_code_or_skip(test, processor, signature, prolog, body);
    if (corpus.methods.count != 1)
        FAIL("skipped: %s", corpus.skipped.items[0].reason);
    return corpus.methods.items;
}

const Method *lifted_method(const Corpus *corpus, const char *name)
{
    for (size_t i = 0; i < corpus->methods.count; i++) {
        const char *source = corpus->methods.items[i].source_name;
        if (strchr(source, ':') != NULL && text_equals(strchr(source, ':') + 1, name))
            return &corpus->methods.items[i];
    }
    FAIL("no method %s was lifted", name);
}

const Instruction *lifted_instruction(const Method *method, const char *opcode)
{
    for (size_t i = 0; i < method->instructions.count; i++) {
        if (text_equals(method->instructions.items[i].opcode, opcode))
            return &method->instructions.items[i];
    }
    FAIL("%s has no %s", method->name, opcode);
}

const Block *lifted_block(const Method *method, const char *opcode)
{
    ptrdiff_t index = lifted_instruction(method, opcode) - method->instructions.items;
    const Block *block = method->blocks.items;
    while (index >= block->first_instruction + block->instruction_count)
        block++;
    return block;
}

size_t lifted_count(const Method *method, const char *opcode)
{
    size_t count = 0;
    for (size_t i = 0; i < method->instructions.count; i++)
        count += text_equals(method->instructions.items[i].opcode, opcode);
    return count;
}

const char *register_names(Test *test, const Method *method, RegSet registers)
{
    char *names = arena_string(&test->arena, "");
    while (registers != 0)
        names = arena_format(&test->arena, "%s %s", names,
                             method->target->register_names[regset_pop(&registers)]);
    return text_trim(names);
}

const char *parameter_registers(Test *test, const Method *method)
{
    RegSet registers = 0;
    for (size_t i = 0; i < method->values.count; i++) {
        const Value *value = &method->values.items[i];
        if (value->kind == VALUE_PARAMETER && value->incoming != NO_REGISTER)
            registers |= regset_of(value->incoming);
    }
    return register_names(test, method, registers);
}

static const char *fixed_registers(Test *test, const Method *method, const char *opcode,
                                   bool of_definitions)
{
    const Instruction *instruction = lifted_instruction(method, opcode);
    RegSet registers = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(method, instruction)[i];
        if (operand->is_definition == of_definitions && regset_is_single(operand->permitted))
            registers |= operand->permitted;
    }
    return register_names(test, method, registers);
}

const char *fixed_uses(Test *test, const Method *method, const char *opcode)
{
    return fixed_registers(test, method, opcode, false);
}

const char *fixed_definitions(Test *test, const Method *method, const char *opcode)
{
    return fixed_registers(test, method, opcode, true);
}

double checked_score(Test *test, const Method *method, Ordering ordering)
{
    Arena arena = {0};
    const Plan *plan = plan_build(&arena, method, &test->diag);
    assert_succeeds(test, plan);
    Allocation allocation = allocate(&arena, plan, &(Candidate){.ordering = ordering}, NULL);
    assert_succeeds(test, allocation_check(method, &allocation, &test->diag));
    double score = price(method, &allocation);
    arena_free(&arena);
    return score;
}

double default_score(Test *test, const Method *method)
{
    return checked_score(test, method, ordering_default(HEURISTIC_COUNT));
}
