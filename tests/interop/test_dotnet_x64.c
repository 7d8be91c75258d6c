/* Forms of x64 code that are easy to misread without noticing. */
#include "base/text_stream.h"
#include "tests/support/lifting.h"

#define DATA "tests/data/dotnet/"
#define UNIX "generic X64 + VEX on Unix"

static const char *corpus_text(Test *test, const char *path)
{
    Corpus corpus = lift_file(test, path);
    assert_int_equal(corpus.skipped.count, 0);
    TextStream text;
    corpus_write(&corpus, text_stream_open(&text));
    return text_stream_close(&text, &test->arena);
}

static void test_hexadecimal_suffixes_are_numbers(void **state)
{
    assert_string_equal(corpus_text(*state, DATA "forms/settle.hex-suffix.asm"),
                        corpus_text(*state, DATA "forms/settle.clean.asm"));
}

static void test_a_vex_instruction_may_leave_out_its_first_source(void **state)
{
    Corpus corpus = lift_file(*state, DATA "vec3sub.asm");
    assert_string_equal(parameter_registers(*state, corpus.methods.items), "xmm0 xmm1 xmm2 xmm3");
}

static void test_ready_to_run_calls(void **state)
{
    Corpus corpus = lift_file(*state, DATA "readytorun.asm");
    assert_string_equal(fixed_uses(*state, lifted_method(&corpus, "Cast"), "call"), "rcx");
    assert_string_equal(fixed_uses(*state, lifted_method(&corpus, "Tail"), "tail.jmp"), "rax rcx");
    assert_string_equal(fixed_uses(*state, lifted_method(&corpus, "Cell"), "call"), "r11");
    const Method *method = lifted_method(&corpus, "Reloc");
    assert_int_not_equal(method_operands(method, lifted_instruction(method, "lea"))->constant, 0);
}

static void test_padding_of_a_thread_local_access(void **state)
{
    const Method *method = lift_code(*state, UNIX, "F():long", "push rax",
                                     "data16 | lea rdi, [(reloc 0x423de0)] | data16 | data16 | "
                                     "call <unknown method> | add rsp, 8 | ret");
    assert_string_equal(fixed_uses(*state, method, "call"), "rdi");
}

static void test_the_cookie_is_no_spill(void **state)
{
    const Method *method = lift_code(
        *state, UNIX, "F()",
        "push rax | mov rax, qword ptr [(reloc 0x10)] | mov qword ptr [rsp], rax",
        "mov rax, qword ptr [(reloc 0x10)] | cmp qword ptr [rsp], rax | add rsp, 8 | ret");
    assert_false(method->reference_spills);
}

/* The variables of the unoptimised frame are parameters on the stack. */
static void test_a_replacement_takes_over_a_frame(void **state)
{
    const Method *method =
        lift_code(*state, UNIX, "F(int):int",
                  "mov rax, qword ptr [rbp] | push rax | mov qword ptr [rsp+0x78], rbx | "
                  "mov rbp, rsp | mov ebx, dword ptr [rbp+0x1C]",
                  "lea eax, [rbx+0x01] | add rsp, 112 | pop rbx | pop rbp | ret");
    const Value *counter =
        &method->values.items[method_operands(method, lifted_instruction(method, "lea"))->value];
    assert_int_equal(counter->kind, VALUE_PARAMETER);
    assert_int_equal(counter->incoming, NO_REGISTER);
    assert_string_equal(parameter_registers(*state, method), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_hexadecimal_suffixes_are_numbers),
        TEST(test_a_vex_instruction_may_leave_out_its_first_source),
        TEST(test_ready_to_run_calls),
        TEST(test_padding_of_a_thread_local_access),
        TEST(test_the_cookie_is_no_spill),
        TEST(test_a_replacement_takes_over_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
