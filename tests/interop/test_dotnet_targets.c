/* arm64, x86 and 32-bit Arm: what real JITs printed for Sample.cs, and code written for the test.
 */
#include <math.h>

#include "base/text.h"
#include "lsra/orderings.h"
#include "tests/support/lifting.h"

#define ARM64 "generic ARM64 on Windows"
#define ARM64_PROLOG "stp fp, lr, [sp, #-0x30]! | mov fp, sp"
#define ARM64_RETURN " | ldp fp, lr, [sp], #0x30 | ret lr"
#define CELL(reg) "adrp " reg ", [HIGH RELOC #0x10] | add " reg ", " reg ", [LOW RELOC #0x10] | "
#define CALL_CELL(reg) CELL(reg) "ldr " reg ", [" reg "] | blr " reg
#define ARM "generic ARM - Unix"
#define X86 "generic X86 on Windows"

static const struct {
    const char *file, *target;
    size_t count;
} samples[] = {
    {"linux-arm64", "linux-arm64", 23}, {"linux-arm64-net8", "linux-arm64", 23},
    {"macos-arm64", "linux-arm64", 24}, {"windows-arm64", "windows-arm64", 24},
    {"linux-arm", "linux-arm", 23},     {"windows-x86", "windows-x86", 23},
    {"windows-x64", "windows-x64", 23},
};

static Corpus lift_sample(Test *test, const char *file)
{
    return lift_file(test, arena_format(&test->arena, "tests/data/dotnet/targets/%s.asm", file));
}

static const Method *sample_method(Test *test, const char *file, const char *name)
{
    Corpus corpus = lift_sample(test, file);
    return lifted_method(&corpus, name);
}

static void test_every_optimised_method_imports_and_allocates(void **state)
{
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Corpus corpus = lift_sample(*state, samples[i].file);
        assert_string_equal(corpus.target->name, samples[i].target);
        assert_int_equal(corpus.methods.count, samples[i].count);
        assert_int_equal(corpus.skipped.count, 1);
        assert_string_equal(corpus.skipped.items[0].reason, "it is not optimised");
        double sum = 0;
        for (size_t j = 0; j < corpus.methods.count; j++) {
            const Method *method = &corpus.methods.items[j];
            sum += log(default_score(*state, method) / method->reference_score);
            for (size_t round = 0; round < PUBLISHED_ORDERING_COUNT; round++) {
                checked_score(*state, method, published_ordering(round).ordering);
                checked_score(*state, method, ordering_random(HEURISTIC_COUNT, &random));
            }
        }
        assert_near(exp(sum / (double)corpus.methods.count), 1, 0.05);
    }
}

/* Each is added up from the listing's lines. */
static void test_reference_scores(void **state)
{
    /* stp, mov; sub; ldp, ret */
    assert_near(sample_method(*state, "linux-arm64", "Subtract")->reference_score, 4, 1e-9);
    /* push; adds, movw, movt, blx; pop */
    assert_near(sample_method(*state, "linux-arm", "Adopt")->reference_score, 6, 1e-9);
}

static void test_barriers_kill_only_their_registers(void **state)
{
    static const struct {
        const char *file, *opcode, *uses, *kills;
    } cases[] = {
        {"linux-arm64", "bl", "x14 x15", "x12 x14 x15 x16"},
        {"windows-arm64", "blr", "x14 x15", "x12 x14 x15 x16"},
        {"linux-arm", "blx", "r0 r1", "r0 r3 r12 lr"},
        {"windows-x86", "call", "edx", "edx"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Method *method = sample_method(*state, cases[i].file, "Adopt");
        RegSet kills = lifted_instruction(method, cases[i].opcode)->kills;
        assert_string_equal(fixed_uses(*state, method, cases[i].opcode), cases[i].uses);
        assert_string_equal(register_names(*state, method, kills), cases[i].kills);
        assert_int_equal(lifted_instruction(method, cases[i].opcode)->operand_count, 2);
    }
}

static void test_arguments(void **state)
{
    static const struct {
        const char *file, *method, *opcode, *uses;
    } cases[] = {
        {"linux-arm64", "Floats", "blr", "x0 x1 x2 v0 v1"},
        {"linux-arm64", "Spans", "blr", "x0 x1 x2 x3"},
        {"linux-arm64", "Measure", "blr", "x0 x1 x11"},
        {"linux-arm64", "Forward", "br", "x0 x1 x11"},
        {"windows-arm64", "Grid", "blr", "x0 x11"},
        {"linux-arm", "Floats", "blx", "r0 r1 r2 r3 s0 s2"},
        {"linux-arm", "Measure", "blx", "r0 r2 r3 r4"},
        {"linux-arm", "Remainder", "blx", "r0 r1 r2 r3"},
        {"windows-x86", "Floats", "call", "ecx edx"},
        {"windows-x86", "Remainder", "call", ""},
        {"windows-x86", "Remainder", "ret", "eax edx"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Method *method = sample_method(*state, cases[i].file, cases[i].method);
        assert_string_equal(fixed_uses(*state, method, cases[i].opcode), cases[i].uses);
    }
}

static size_t count_edges(const Method *method, bool of_handlers)
{
    size_t count = 0;
    for (size_t i = 0; i < method->edges.count; i++)
        count += method->edges.items[i].is_handler == of_handlers;
    return count;
}

static void test_switches_funclets_and_spills(void **state)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Corpus corpus = lift_sample(*state, samples[i].file);
        assert_true(count_edges(lifted_method(&corpus, "Choose"), false) >= 6);
        assert_true(count_edges(lifted_method(&corpus, "Catch"), true) >= 2);
        assert_true(count_edges(lifted_method(&corpus, "Finally"), true) >= 2);
        assert_true(lifted_method(&corpus, "Pressure")->reference_spills);
    }
}

static void test_stackalloc_is_no_loop(void **state)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const Method *method = sample_method(*state, samples[i].file, "Scratch");
        for (size_t j = 0; j < method->blocks.count; j++)
            assert_true(method->blocks.items[j].weight <= 1);
    }
}

/* ---- arm64 ---- */

static void test_arm64_groups_are_one_instruction(void **state)
{
    const Method *guard = sample_method(*state, "linux-arm64", "Guard");
    const Instruction *constant = lifted_instruction(guard, "movz");
    assert_int_equal(lifted_count(guard, "movk"), 0);
    assert_int_equal(constant->cost, 150);
    assert_int_not_equal(method_operands(guard, constant)->constant, 0);
    assert_int_equal(sample_method(*state, "linux-arm64", "Remainder")->blocks.count, 1);
}

static void test_arm64_constants_differ_by_their_last_part(void **state)
{
    const Method *method = lift_code(*state, ARM64, "F():long", ARM64_PROLOG,
                                     "movz x0, #1 | movk x0, #2 LSL #16 | movz x1, #1 | "
                                     "movk x1, #3 LSL #16 | eor x0, x0, x1" ARM64_RETURN);
    const Instruction *first = lifted_instruction(method, "movz");
    assert_int_not_equal(method_operands(method, first)->constant,
                         method_operands(method, first + 1)->constant);
}

static void test_arm64_slots(void **state)
{
    /* Each has both parameters in the frame while their registers seem wanted for a call. */
    static const struct {
        bool spills;
        const char *store, *load;
    } cases[] = {
        {true, "stp x0, x1, [fp, #0x10]", "ldp x2, x3, [fp, #0x10]"},
        {true, "mov xip1, #16 | str x0, [fp, xip1] | mov x3, x1", "ldr x2, [fp, #0x10]"},
        {false, "stp x0, x1, [fp, #0x10] | add x4, fp, #16", "ldp x2, x3, [fp, #0x10]"},
        {false, "stp x0, x1, [fp, #0x10]", "ldp x2, x3, [fp, #0x10] | stp x2, x3, [x0]"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *body = arena_format(&test->arena,
                                        "%s | ldr x5, [x0] | mov x0, #0 | mov x1, #0 | "
                                        "ldp x0, x1, [x5] | %s | madd x0, x0, x1, x2 | "
                                        "eor x0, x0, x3" ARM64_RETURN,
                                        cases[i].store, cases[i].load);
        const Method *method = lift_code(test, ARM64, "F(long,long):long", ARM64_PROLOG, body);
        if (method->reference_spills != cases[i].spills)
            FAIL("wrong about %s", body);
    }
}

static void test_arm64_a_barrier_without_a_name_may_copy(void **state)
{
    const Method *method =
        lift_code(*state, ARM64, "F(byref,byref)", ARM64_PROLOG,
                  "mov x14, x0 | mov x13, x1 | " CALL_CELL(
                      "x12") " | "
                             "ldr x12, [x13], #0x08 | str x12, [x14], #0x08" ARM64_RETURN);
    assert_string_equal(fixed_uses(*state, method, "blr"), "x13 x14");
    assert_string_equal(fixed_definitions(*state, method, "blr"), "x13 x14");
}

static void test_arm64_a_check_without_a_name_ends_no_block(void **state)
{
    const Method *method = lift_code(*state, ARM64, "F(int,int)", ARM64_PROLOG,
                                     "cmp w0, w1 | bhs G_M000_IG03" ARM64_RETURN
                                     " | G_M000_IG03: | " CALL_CELL("x0") " | brk #0");
    assert_int_equal(method->blocks.count, 1);
}

static void test_arm64_passes_on_what_nothing_reads(void **state)
{
    const Method *method =
        lift_code(*state, ARM64, "F(int,double)", ARM64_PROLOG,
                  "add x8, fp, #16 | " CELL("x11") "ldr xip0, [x11] | blr xip0" ARM64_RETURN);
    assert_string_equal(fixed_uses(*state, method, "blr"), "x0 x8 x11 v0");
}

static void test_arm64_upper_halves_are_not_the_programs(void **state)
{
    const Method *method = lift_code(
        *state, ARM64, "F(byref)", ARM64_PROLOG,
        "ldr q8, [x0] | mov v9.d[0], v8.d[1] | str d9, [fp, #0x10] | bl Sample:G():long | "
        "ldr d9, [fp, #0x10] | mov v8.d[1], v9.d[0] | str q8, [x0]" ARM64_RETURN);
    for (size_t i = 0; i < method->instructions.count; i++) {
        if (text_equals(method->instructions.items[i].opcode, "mov"))
            assert_int_equal(method->instructions.items[i].operand_count, 0);
    }
    assert_int_equal(lifted_count(method, "mov"), 3);
}

/* ---- Arm ---- */

static void test_arm_short_forms_are_not_ties(void **state)
{
    const Method *method = sample_method(*state, "linux-arm", "Measure");
    const Instruction *add = lifted_instruction(method, "adcs");
    assert_int_equal(add->operand_count, 3);
    assert_int_equal(method_operands(method, add)[2].tied, NOT_TIED);
}

static void test_arm_doubles_take_pairs(void **state)
{
    const Method *method = lift_code(*state, ARM, "F(float,double,float):double", "push {r3,lr}",
                                     "movw r3, 1 | movt r3, 2 | "
                                     "blx r3 // Sample:G(float,double,float):double | pop {r3,pc}");
    assert_string_equal(parameter_registers(*state, method), "s0 s1 s2");
    for (ValueId i = 0; i < method->values.count; i++) {
        const Value *value = &method->values.items[i];
        if (value->kind == VALUE_PARAMETER)
            assert_int_equal(method_is_pair(method, i),
                             value->incoming == target_find_register(method->target, "s2"));
    }
    default_score(*state, method);
}

static void test_the_halves_of_a_long_in_the_frame_are_no_spills(void **state)
{
    Test *test = *state;
    for (int low = 0; low <= 4; low += 4) {
        const char *body =
            arena_format(&test->arena,
                         "str r0, [sp+%d] | str r1, [sp+%d] | movs r0, 1 | movs r1, 2 | "
                         "bl Sample:G(long) | ldr r0, [sp+%d] | ldr r1, [sp+%d] | stm r0!, {r0,r1} "
                         "| pop {r2,r3,r4,r5,r6,r7,r8,r9,r10,pc}",
                         low, 4 - low, low, 4 - low);
        const Method *method =
            lift_code(test, ARM, "F(long):long",
                      "push {r2,r3,r4,r5,r6,r7,r8,r9,r10,lr} | "
                      "movs r4, 0 | movs r5, 0 | movs r6, 0 | movs r7, 0 | mov r8, 0 | mov r9, 0",
                      body);
        assert_int_equal(method->reference_spills, low > 0);
    }
}

static void test_arm_a_condition_is_one_instruction(void **state)
{
    const Method *method =
        lift_code(*state, ARM, "F(int):bool", "push {r3,lr}",
                  "cmp r0, 5 | bgt SHORT G_M000_IG03 | movs r0, 0 | b SHORT G_M000_IG04 | "
                  "G_M000_IG03: | movs r0, 1 | G_M000_IG04: | pop {r3,pc}");
    assert_int_equal(method->blocks.count, 1);
    assert_near(method->reference_score, 7, 1e-9);
}

static void test_arm_a_null_check_is_no_argument(void **state)
{
    const Method *method = lift_code(*state, ARM, "F(Device)", "push {r3,lr}",
                                     "movw r3, 1 | movt r3, 2 | ldr r1, [r0] | "
                                     "blx r3 // Device:G():this | pop {r3,pc}");
    assert_string_equal(fixed_uses(*state, method, "blx"), "r0");
}

static void test_arm_reserves_registers_by_method(void **state)
{
    const Method *scratch = sample_method(*state, "linux-arm", "Scratch");
    const Method *grid = sample_method(*state, "linux-arm", "Grid");
    const Method *large =
        lift_code(*state, ARM, "F()", "push {r4,r10,r11,lr}", "pop {r4,r10,r11,pc}");
    assert_string_equal(register_names(*state, scratch, scratch->reserved), "r9");
    assert_string_equal(register_names(*state, grid, grid->reserved), "");
    assert_string_equal(register_names(*state, large, large->reserved), "r10");
}

/* ---- x86 ---- */

static size_t count_stack_parameters(const Method *method)
{
    size_t count = 0;
    for (size_t i = 0; i < method->values.count; i++) {
        const Value *value = &method->values.items[i];
        count += value->kind == VALUE_PARAMETER && value->incoming == NO_REGISTER;
    }
    return count;
}

static void test_x86_pushes_move_no_slot(void **state)
{
    const Method *method = lift_code(
        *state, X86, "F(int,int,int)", "push eax",
        "push dword ptr [esp+0x08+0x04] | mov eax, dword ptr [esp+0x08+0x04] | push eax | "
        "push dword ptr [esp+0x08+0x0C] | call [Sample:G(int,int,int,int,int)] | "
        "pop ecx | ret 4");
    assert_int_equal(count_stack_parameters(method), 1);

    /* The lowest slot prints only what has been pushed. */
    method =
        lift_code(*state, X86, "F(int,int)", "push eax",
                  "mov dword ptr [esp], ecx | xor ecx, ecx | mov ecx, dword ptr [edx] | push ecx | "
                  "mov ecx, dword ptr [esp+0x04] | call [Sample:G(int,int,int)] | pop ecx | ret");
    assert_true(method->reference_spills);
    assert_int_equal(count_stack_parameters(method), 0);
}

static void test_x86_has_four_bytes(void **state)
{
    const Method *method =
        lift_code(*state, X86, "F(byref,int)", "", "mov byte  ptr [ecx], dl | ret");
    const Operand *operands = method_operands(method, lifted_instruction(method, "mov"));
    assert_int_equal(operands[0].permitted, 0);
    assert_string_equal(register_names(*state, method, operands[1].permitted), "eax ecx edx ebx");
    assert_string_equal(register_names(*state, method, method->reserved), "ebp");
}

static void test_what_is_not_understood_is_skipped(void **state)
{
    static const struct {
        const char *processor, *code, *reason;
    } cases[] = {
        {ARM64, "add z0.s, z1.s, z2.s", "operand cannot be read"},
        {ARM64, "ldr x0, [x0, #0x1G]", "operand cannot be read"},
        {ARM64, "stp x0, x1", "operand cannot be read"},
        {ARM64, "frob v0.4s, v1.4s", "unknown instruction frob"},
        {ARM64, "bl CORINFO_HELP_ASSIGN_REF | ret lr", "holds nothing"},
        {ARM, "ldr r0, [r0+r1+4]", "operand cannot be read"},
        {ARM, "ldrd r0, r1, [r0]", "unknown instruction ldrd"},
        {ARM, "vldr s0, [r0] | vstr d0, [r1] | bx lr", "a double and its halves"},
        {X86, "mov eax, r8d", "operand cannot be read"},
        {X86, "call [CORINFO_HELP_ASSIGN_REF_R8]", "operand cannot be read"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Corpus corpus = lift_code_or_skip(*state, cases[i].processor, "F()", "", cases[i].code);
        assert_int_equal(corpus.skipped.count, 1);
        assert_contains(corpus.skipped.items[0].reason, cases[i].reason);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_every_optimised_method_imports_and_allocates),
        TEST(test_reference_scores),
        TEST(test_barriers_kill_only_their_registers),
        TEST(test_arguments),
        TEST(test_switches_funclets_and_spills),
        TEST(test_stackalloc_is_no_loop),
        TEST(test_arm64_groups_are_one_instruction),
        TEST(test_arm64_constants_differ_by_their_last_part),
        TEST(test_arm64_slots),
        TEST(test_arm64_a_barrier_without_a_name_may_copy),
        TEST(test_arm64_a_check_without_a_name_ends_no_block),
        TEST(test_arm64_passes_on_what_nothing_reads),
        TEST(test_arm64_upper_halves_are_not_the_programs),
        TEST(test_arm_short_forms_are_not_ties),
        TEST(test_arm_doubles_take_pairs),
        TEST(test_the_halves_of_a_long_in_the_frame_are_no_spills),
        TEST(test_arm_a_condition_is_one_instruction),
        TEST(test_arm_a_null_check_is_no_argument),
        TEST(test_arm_reserves_registers_by_method),
        TEST(test_x86_pushes_move_no_slot),
        TEST(test_x86_has_four_bytes),
        TEST(test_what_is_not_understood_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
