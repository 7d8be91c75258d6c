/* The translation from MIR, and the import command as people use and misuse it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "interop/llvm/mir/mir.h"
#include "ir/corpus.h"
#include "tests/support/testing.h"

#define SHAPES "tests/data/llvm/shapes.mir"
#define SMALL_C "int triple(int x) { return 3 * x; }\n"

static Corpus import(Test *test, const char *input, const char *target)
{
    const char *output = test_path(test, "out.lir");
    assert_status(RUN(test, "import", input, "--target", target, "-o", output), 0);
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, output, &corpus, &test->diag));
    return corpus;
}

static const Method *method_named(const Corpus *corpus, const char *name)
{
    for (size_t i = 0; i < corpus->methods.count; i++) {
        if (text_equals(corpus->methods.items[i].name, name))
            return &corpus->methods.items[i];
    }
    FAIL("there is no method %s", name);
}

static const Instruction *instruction_named(const Method *method, const char *opcode)
{
    for (size_t i = 0; i < method->instructions.count; i++) {
        if (text_equals(method->instructions.items[i].opcode, opcode))
            return &method->instructions.items[i];
    }
    FAIL("%s has no %s", method->name, opcode);
}

static const Operand *operands_of(const Method *method, const char *opcode)
{
    return method_operands(method, instruction_named(method, opcode));
}

static bool is_in_block(const Method *method, const char *opcode, BlockId id)
{
    size_t index = (size_t)(instruction_named(method, opcode) - method->instructions.items);
    const Block *block = &method->blocks.items[id];
    return index - block->first_instruction < block->instruction_count;
}

static void ties_and_folds_come_from_the_opcode_table(void **state)
{
    Corpus corpus = import(*state, SHAPES, "linux-x64");
    const Method *method = method_named(&corpus, "ties");
    const Operand *add = operands_of(method, "ADD32rr");
    assert_int_equal(add[2].tied, 0);
    assert_false(add[0].is_optional);
    assert_true(add[1].is_optional);
    assert_int_equal(instruction_named(method, "ADD32rr")->cost, 25);
    assert_int_equal(instruction_named(method, "ADD32rr")->folded_cost, 200);
    assert_int_equal(operands_of(method, "IMUL32rri")[1].tied, NOT_TIED);

    const Value *values = method->values.items;
    assert_int_equal(values[add[0].value].incoming, target_find_register(corpus.target, "rdi"));
    assert_int_equal(values[add[2].value].kind, VALUE_TEMPORARY);
    assert_int_equal(operands_of(method, "RET")[0].permitted,
                     regset_of(target_find_register(corpus.target, "rax")));
}

static void writing_part_of_a_register_reads_the_rest_unless_undefined(void **state)
{
    Corpus corpus = import(*state, SHAPES, "linux-x64");
    const Method *method = method_named(&corpus, "parts");
    assert_int_equal(instruction_named(method, "MOV32rr")->operand_count, 2);
    const Operand *whole = &operands_of(method, "MOV32rr")[1];
    assert_int_equal(whole->tied, NOT_TIED);
    assert_int_equal(method->values.items[whole->value].width, 8);
    assert_int_equal(regset_count(whole->permitted), 4);

    const Operand *part = operands_of(method, "SETCCr");
    assert_int_equal(part[0].value, whole->value);
    assert_int_equal(part[1].tied, 0);
}

static void cheap_constants_move_to_their_uses_outside_tight_loops(void **state)
{
    Corpus corpus = import(*state, SHAPES, "linux-x64");
    const Method *method = method_named(&corpus, "hoisted");
    assert_true(is_in_block(method, "MOV32ri", 2));
    assert_int_not_equal(operands_of(method, "MOV32ri")[0].constant, 0);
    assert_true(is_in_block(method, "MOV64ri", 0));
    assert_true(is_in_block(method, "MOVAPSrm", 0));

    const Value *argument = &method->values.items[operands_of(method, "MOVUPSmr")[0].value];
    assert_int_equal(argument->kind, VALUE_PARAMETER);
    assert_int_equal(argument->incoming, NO_REGISTER);
    assert_int_equal(method->blocks.items[0].instruction_count, 2);
}

static void weights_solve_the_flow_equations(void **state)
{
    Corpus corpus = import(*state, SHAPES, "linux-x64");
    assert_true(method_named(&corpus, "hoisted")->blocks.items[1].weight == 8);
    const double expected[] = {1, 1.75, 2, 1 + 4096};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_true(method_named(&corpus, "tangled")->blocks.items[i].weight == expected[i]);
}

static void skipped_methods_are_counted_and_named(void **state)
{
    Test *test = *state;
    ProcessResult result = RUN(test, "import", SHAPES, "--target", "linux-x64", "-o",
                               test_path(test, "out.lir"), "--json");
    json_t *summary = test_json(test, result.output);
    assert_int_equal(json_integer_value(json_object_get(summary, "methods")), 4);
    assert_int_equal(json_integer_value(json_object_get(summary, "skipped")), 2);
    assert_contains(result.output, "\"impossible\"");
    assert_contains(result.output, "register class tile");
}

static void profile_counts_become_weights(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "profiled.ll",
                                  "declare i1 @again()\n"
                                  "define void @hot() !prof !0 {\n"
                                  "entry:\n  br label %loop\n"
                                  "loop:\n  %more = call i1 @again()\n"
                                  "  br i1 %more, label %loop, label %done, !prof !1\n"
                                  "done:\n  ret void\n}\n"
                                  "!0 = !{!\"function_entry_count\", i64 250}\n"
                                  "!1 = !{!\"branch_weights\", i32 999, i32 1}\n");
    Corpus corpus = import(test, path, "linux-arm64");
    const Method *method = method_named(&corpus, "hot");
    assert_true(method->weight == 250);
    assert_true(fabs(method->blocks.items[1].weight - 1000) < 1);
}

static void landing_pads_are_handlers_and_templates_share_a_name(void **state)
{
    Corpus corpus = import(*state, "tests/data/llvm/exceptions.cpp", "linux-x64");
    assert_int_equal(corpus.skipped.count, 0);
    const Method *method = method_named(&corpus, "main");
    size_t handler_count = 0;
    for (size_t i = 0; i < method->edges.count; i++)
        handler_count += method->edges.items[i].is_handler;
    assert_true(handler_count >= 2);
    assert_true(regset_is_single(operands_of(method, "landing")[0].permitted));

    assert_string_equal(method_named(&corpus, "_Z7checkedIiET_S0_")->source_name, "checked");
    assert_string_equal(method_named(&corpus, "_Z7checkedIdET_S0_")->source_name, "checked");
    assert_string_equal(method_named(&corpus, "_ZNK6shapes3BoxltERKS0_")->source_name,
                        "shapes::Box::operator<");
}

static void clones_and_decorated_names_share_their_source_name(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "clones.ll",
                                  "define void @work.constprop.0() { ret void }\n"
                                  "define void @work.cold() { ret void }\n"
                                  "define x86_stdcallcc void @\"\\01_work@0\"() { ret void }\n");
    Corpus corpus = import(test, path, "windows-x86");
    assert_int_equal(corpus.methods.count, 3);
    for (size_t i = 0; i < corpus.methods.count; i++)
        assert_string_equal(corpus.methods.items[i].source_name, "work");
}

/* Each template has two instances, and there are no other functions. */
static void instances_of_a_template_share_their_source_name(void **state)
{
    Corpus corpus = import(*state, "tests/data/llvm/templates.cpp", "linux-x64");
    static const char *const names[] = {
        "my_operator",     "outer",    "outer::'lambda'::operator()",    "Box::operator",
        "Box::operator<<", "Box::get", "Box::get::'lambda'::operator()", "Box::operator new",
        "compared"};
    assert_int_equal(corpus.methods.count, 2 * COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t count = 0;
        for (size_t j = 0; j < corpus.methods.count; j++)
            count += text_equals(corpus.methods.items[j].source_name, names[i]);
        if (count != 2)
            FAIL("%zu methods have the source name %s", count, names[i]);
    }
}

/* Left to itself, LLVM would take this machine's calling convention. */
static void ir_without_a_triple_is_for_the_chosen_target(void **state)
{
    Test *test = *state;
    const char *text = test_write(test, "plain.ll",
                                  "; target triple = \"x86_64-linux-gnu\"\n"
                                  "define i64 @same(i64 %x) {\n  ret i64 %x\n}\n");
    const char *bitcode = test_path(test, "plain.bc");
    assert_status(test_run(test, (const char *[]){"llvm-as-19", text, "-o", bitcode, NULL}), 0);
    const char *inputs[] = {text, bitcode};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        import(test, inputs[i], "windows-x64");
        assert_contains(test_read(test, test_path(test, "out.lir")), "param int:8 %0@rcx");
    }
}

static void unoptimised_ir_is_optimised_first(void **state)
{
    Test *test = *state;
    const char *source = test_write(test, "small.c", SMALL_C);
    const char *ir = test_path(test, "small.bc");
    assert_status(test_run(test, (const char *[]){"clang-19", "--target=x86_64-linux-gnu", "-O0",
                                                  "-emit-llvm", "-c", source, "-o", ir, NULL}),
                  0);
    assert_int_equal(corpus_hash((Corpus[]){import(test, ir, "linux-x64")}),
                     corpus_hash((Corpus[]){import(test, source, "linux-x64")}));
}

static void a_register_that_overlaps_ours_is_not_ignored(void **state)
{
    const char *path = test_write(*state, "wide.ll",
                                  "define void @plain() { ret void }\n"
                                  "define void @wide() \"target-features\"=\"+neon\" {\n"
                                  "  call void asm sideeffect \"\", \"~{q0}\"()\n  ret void\n}\n");
    Corpus corpus = import(*state, path, "linux-arm");
    assert_int_equal(corpus.skipped.count, 1);
    assert_contains(corpus.skipped.items[0].reason, "register q0");
}

static void mingw_math_brings_no_inline_assembly(void **state)
{
    const char *path = test_write(
        *state, "classify.c", "#include <math.h>\nint kind(double x) { return fpclassify(x); }\n");
    assert_int_equal(import(*state, path, "windows-x86").skipped.count, 0);
}

static void every_kind_of_input_gives_the_same_method_whatever_the_jobs(void **state)
{
    Test *test = *state;
    const char *source = test_write(test, "caf\xC3\xA9 one.c", SMALL_C);
    const char *bitcode = test_path(test, "two.bc");
    assert_status(
        test_run(test, (const char *[]){"clang-19", "--target=x86_64-linux-gnu", "-O2", "-g",
                                        "-emit-llvm", "-c", source, "-o", bitcode, NULL}),
        0);
    const char *saved = test_write(test, "three.ll",
                                   "\xEF\xBB\xBF"
                                   "define i32 @triple(i32 %x) {\r\n  %y = mul i32 %x, 3\r\n"
                                   "  ret i32 %y\r\n}");
    const char *texts[2];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_status(RUN(test, "import", source, bitcode, saved, "--target", "linux-x64", "-o",
                          test_path(test, "out.lir"), "--jobs", i == 0 ? "1" : "3"),
                      0);
        texts[i] = test_read(test, test_path(test, "out.lir"));
    }
    assert_string_equal(texts[0], texts[1]);

    Corpus corpus = {0};
    assert_succeeds(test,
                    corpus_read(&test->arena, test_path(test, "out.lir"), &corpus, &test->diag));
    const Method *first = method_named(&corpus, "triple");
    assert_int_equal(method_named(&corpus, "triple.2")->operands.count, first->operands.count);
    assert_int_equal(method_named(&corpus, "triple.3")->operands.count, first->operands.count);
    assert_string_equal(method_named(&corpus, "triple.3")->source_name, "triple");
}

static void assert_refused(Test *test, const char *input, const char *target, int status,
                           const char *cause)
{
    static const char *const commands[] = {"import", "compile"};
    for (size_t i = 0; i < (text_ends_with(input, ".mir") ? 1 : COUNT_OF(commands)); i++) {
        const char *output = test_path(test, "never");
        ProcessResult result = RUN(test, commands[i], input, "--target", target, "-o", output);
        assert_status(result, status);
        assert_contains(result.errors, cause);
        assert_false(path_exists(output));
    }
}

static void bad_input_is_refused_with_its_cause(void **state)
{
    Test *test = *state;
    static const struct {
        const char *name, *text, *cause;
    } cases[] = {
        {"notes.txt", "", "what kind of file"},
        {"broken.c", "int f( {", "broken.c:1:"},
        {"headers.c", "#include <no_such_header.h>\n", "install Debian's libc6-dev-arm64-cross"},
        {"broken.ll", "define oops", "expected"},
        {"newer.ll", "declare void @f(ptr captures(none))", "from a newer LLVM"},
        {"foreign.ll", "target triple = \"x86_64-linux-gnu\"\n", "not for linux-arm64"},
        {"prose.mir", "Dear reader\n", "prose.mir:1: error: this is not MIR"},
        {"empty.mir", "", "empty"},
        {"short.mir", "---\nname: f\nbody: |\n  bb.0:\n", "cut short"},
        {"early.mir", "---\nname: f\nbody: |\n  bb.0:\n    %0:gpr32 = PHI\n...\n", "SSA form"},
        {"lost.mir", "---\nname: f\nbody: |\n  bb.0:\n    successors: %bb.7\n...\n", "bb.7"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(test, test_write(test, cases[i].name, cases[i].text), "linux-arm64", 2,
                       cases[i].cause);
    assert_refused(test, test_path(test, "absent.c"), "linux-x64", 2, "no such file");

    const char *source = test_write(test, "kept.c", SMALL_C);
    assert_status(RUN(test, "import", source, "--target", "linux-x64", "-o", source), 2);
    assert_string_equal(test_read(test, source), SMALL_C);
}

/* A function `f` of `head`, `count` times `repeated` and `tail`. In `repeated`, '#'
 * stands for the count so far, and '+' for one more. */
typedef struct {
    const char *head, *repeated, *tail;
    size_t count;
} Repetition;

static Corpus import_repetition(Test *test, Repetition shape)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    fprintf(stream, "---\nname: f\nbody: |\n bb.0:\n%s", shape.head);
    for (size_t i = 1; i <= shape.count; i++) {
        for (const char *next = shape.repeated; *next != '\0'; next++) {
            if (*next == '#' || *next == '+')
                fprintf(stream, "%zu", i + (*next == '+'));
            else
                fputc(*next, stream);
        }
    }
    fprintf(stream, "%s\n...\n---\nname: g\nbody: |\n bb.0:\n RET 0\n...\n", shape.tail);
    const char *path = test_write(test, "large.mir", text_stream_close(&text, &test->arena));
    return import(test, path, "linux-x64");
}

static void a_function_past_a_limit_is_skipped(void **state)
{
    static const struct {
        Repetition shape;
        const char *reason;
    } cases[] = {
        {{"", "", "%3999999:gr32 = IMPLICIT_DEF", 0}, "too large for so short a function"},
        {{"RET 0", ", 0", "", MIR_MAX_OPERANDS}, "over 1000 operands"},
        {{"", "X", "", MIR_MAX_NAME_LENGTH + 1}, "over 128 letters"},
        {{"%0:", "x", " = IMPLICIT_DEF", MIR_MAX_NAME_LENGTH + 1}, "over 128 letters"},
        {{"", "RET 0\n", "", MIR_MAX_TERMINATORS + 1}, "over 64 branches"},
        {{"successors:", " %bb.0,", "", MIR_MAX_SUCCESSORS + 1}, "over 10000 successors"},
        {{"", "N\n", "", MAX_METHOD_SIZE + 1}, "over 1000000 instructions"},
        {{"successors: %bb.1\n", "bb.#:\nsuccessors: %bb.#, %bb.+\n",
          "bb.1002:", MIR_MAX_LOOPS + 1},
         "over 1000 loops"},
        {{"successors: %bb.1\n", "bb.#:\nsuccessors: %bb.+\nUSE %#:gr32\n", "bb.3301:", 3300},
         "over 5000000 live values"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Corpus corpus = import_repetition(*state, cases[i].shape);
        assert_int_equal(corpus.skipped.count, 1);
        assert_contains(corpus.skipped.items[0].reason, cases[i].reason);
    }
}

/* One in 9,995 is rounded up by so much that the other edges alone come to more than 1. */
static void a_switch_with_thousands_of_equal_cases_is_imported(void **state)
{
    Repetition shape = {"", "bb.#:\n", "", 9995};
    TextStream text;
    fputs("successors:", text_stream_open(&text));
    for (size_t i = 1; i <= shape.count; i++)
        fprintf(text.stream, " %%bb.%zu,", i);
    fputs("\nJMP64r undef $rax\n", text.stream);
    shape.head = text_stream_close(&text, &((Test *)*state)->arena);
    Corpus corpus = import_repetition(*state, shape);
    assert_true(fabs(method_named(&corpus, "f")->edges.items[0].probability - 1e-4) < 1e-6);
}

static int forget_tools(void **state)
{
    unsetenv("LSRATUNE_LLC");
    return test_teardown(state);
}

static void a_missing_or_unsupported_llvm_is_named(void **state)
{
    Test *test = *state;
    const char *source = test_write(test, "small.c", SMALL_C);
    setenv("LSRATUNE_LLC", test_path(test, "no-llc"), 1);
    assert_refused(test, source, "linux-x64", 3, "install Debian's llvm-19");

    const char *old = test_write(test, "old-llc", "#!/bin/sh\necho 'LLVM version 14.0.6'\n");
    assert_status(test_run(test, (const char *[]){"chmod", "+x", old, NULL}), 0);
    setenv("LSRATUNE_LLC", old, 1);
    assert_refused(test, source, "linux-x64", 3, "version 14.0.6, but only LLVM 19");
}

static const char *write_target(Test *test, const char *addition)
{
    const char *bundled = test_read(test, "configs/targets/linux-x64.yaml");
    return test_write(test, "mine.yaml", arena_format(&test->arena, "%s%s", bundled, addition));
}

static void a_cost_is_changed_in_yaml(void **state)
{
    Test *test = *state;
    const char *target = write_target(test, "  opcodes:\n    - {match: 'ADD32r.', cost: 7}\n");
    Corpus corpus = import(test, SHAPES, target);
    const Instruction *add = instruction_named(method_named(&corpus, "ties"), "ADD32rr");
    assert_int_equal(add->cost, 700);
    assert_int_equal(add->folded_cost, 700);
}

static void a_bad_llvm_key_is_refused_at_its_line(void **state)
{
    Test *test = *state;
    static const char *const cases[][2] = {
        {"  opcode: []\n", "opcodes"},
        {"  opcodes: [{match: '(', cost: 1}]\n", "bad pattern"},
        {"  opcodes: [{match: ADD, cost: -1}]\n", "cost"},
        {"  classes: [{match: gr32, view: dwrod}]\n", "dword"},
        {"  base_pointer: rbz\n", "rbz"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *target = write_target(test, cases[i][0]);
        assert_refused(test, SHAPES, target, 2, cases[i][1]);
        assert_refused(test, SHAPES, target, 2, "mine.yaml:");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ties_and_folds_come_from_the_opcode_table),
        TEST(writing_part_of_a_register_reads_the_rest_unless_undefined),
        TEST(cheap_constants_move_to_their_uses_outside_tight_loops),
        TEST(weights_solve_the_flow_equations),
        TEST(skipped_methods_are_counted_and_named),
        TEST(profile_counts_become_weights),
        TEST(landing_pads_are_handlers_and_templates_share_a_name),
        TEST(clones_and_decorated_names_share_their_source_name),
        TEST(instances_of_a_template_share_their_source_name),
        TEST(ir_without_a_triple_is_for_the_chosen_target),
        TEST(unoptimised_ir_is_optimised_first),
        TEST(a_register_that_overlaps_ours_is_not_ignored),
        TEST(mingw_math_brings_no_inline_assembly),
        TEST(every_kind_of_input_gives_the_same_method_whatever_the_jobs),
        TEST(a_function_past_a_limit_is_skipped),
        TEST(a_switch_with_thousands_of_equal_cases_is_imported),
        TEST(bad_input_is_refused_with_its_cause),
        cmocka_unit_test_setup_teardown(a_missing_or_unsupported_llvm_is_named, test_setup,
                                        forget_tools),
        TEST(a_cost_is_changed_in_yaml),
        TEST(a_bad_llvm_key_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
