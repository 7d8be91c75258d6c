/* Allocated code runs. Each program here springs one trap of write-back: the test checks that it
 * prints what clang's build prints and, where the MIR can show it, that the trap was really set. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "tests/support/testing.h"

/* It takes the lowest register whether free or not, and so spills and moves all the time. */
#define HARSH "QPONMLKJIHGFEDCBA"
#define DEFAULT "ABCDEFGHIJKLMNOPQ"

typedef struct {
    const char *name;
    const char *emulator;
    const char *flags[3];
} Platform;

static const Platform x64 = {
    "linux-x64", "qemu-x86_64", {"--target=x86_64-linux-gnu", "-msse2", "-mfpmath=sse"}};
static const Platform x86 = {
    "linux-x86", "qemu-i386", {"--target=i686-linux-gnu", "-msse2", "-mfpmath=sse"}};
static const Platform arm64 = {
    "linux-arm64", "qemu-aarch64", {"--target=aarch64-linux-gnu", "-w", "-w"}};
static const Platform arm = {
    "linux-arm", "qemu-arm", {"--target=armv7-linux-gnueabihf", "-marm", "-mfpu=vfpv3-d16"}};

typedef struct {
    const char *summary;
    const char *mir; /* under the default ordering */
} Outcome;

/* `flag` is one more for clang. */
static const char *link_and_run(Test *test, const Platform *platform, const char *input,
                                bool is_cpp, const char *flag)
{
    const char *program = test_path(test, "program");
    const char *const *flags = platform->flags;
    assert_status(
        test_run(test, (const char *[]){is_cpp ? "clang++-19" : "clang-19", flags[0], flags[1],
                                        flags[2], "-O2", "-w", "-ffp-contract=off", "-fuse-ld=lld",
                                        "-static", flag, input, "-o", program, NULL}),
        0);
    ProcessResult result =
        test_run(test, (const char *[]){"timeout", "60", platform->emulator, program, NULL});
    assert_status(result, 0);
    assert_true(result.output[0] != '\0');
    return result.output;
}

static Outcome check_with_flag(Test *test, const char *name, const Platform *platform,
                               const char *flag)
{
    const char *source = arena_format(&test->arena, "tests/data/llvm/%s", name);
    bool is_cpp = text_ends_with(name, ".cpp");
    const char *expected = link_and_run(test, platform, source, is_cpp, flag);
    const char *object = test_path(test, "ours.o");
    const char *mir = test_path(test, "ours.mir");

    ProcessResult result = RUN(test, "compile", source, "--target", platform->name, "-o", object,
                               "--mir", mir, "--", "-ffp-contract=off", flag);
    assert_status(result, 0);
    assert_string_equal(link_and_run(test, platform, object, is_cpp, flag), expected);
    Outcome outcome = {.summary = result.output, .mir = test_read(test, mir)};

    assert_status(RUN(test, "compile", source, "--target", platform->name, "-o", object,
                      "--ordering", HARSH, "--as-allocated", "--", "-ffp-contract=off", flag),
                  0);
    assert_string_equal(link_and_run(test, platform, object, is_cpp, flag), expected);
    return outcome;
}

static Outcome check_program(Test *test, const char *name, const Platform *platform)
{
    return check_with_flag(test, name, platform, "-w");
}

static Outcome check_allocated(Test *test, const char *name, const Platform *platform)
{
    Outcome outcome = check_program(test, name, platform);
    assert_contains(outcome.summary, " 0 left to LLVM");
    return outcome;
}

/* The body of one function. */
static const char *body_of(Test *test, const char *mir, const char *name)
{
    const char *header = strstr(mir, arena_format(&test->arena, "\nname:            %s\n", name));
    if (header == NULL)
        FAIL("the MIR has no function %s", name);
    const char *body = strstr(header, "\nbody:");
    return arena_substring(&test->arena, body, (size_t)(strstr(body, "\n...") - body));
}

static void arguments_on_the_stack_are_not_pushed(void **state)
{
    const char *mir = check_allocated(*state, "pushed_arguments.c", &x86).mir;
    assert_contains(mir, "MOV32mr $esp");
    assert_null(strstr(mir, "PUSH32"));
}

static void globals_are_read_before_the_calls_that_change_them(void **state)
{
    Test *test = *state;
    const char *source = "tests/data/llvm/globals.c";
    const char *expected = link_and_run(test, &x64, source, false, "-w");
    const char *object = test_path(test, "globals.o");
    const Platform *platforms[] = {&x64, &x86, &arm64, &arm};
    for (size_t i = 0; i < 2 * COUNT_OF(platforms); i++) {
        const Platform *platform = platforms[i / 2];
        ProcessResult result = RUN(test, "compile", source, "--target", platform->name, "-o",
                                   object, "--", i % 2 == 0 ? "-fPIC" : "-fPIE");
        assert_status(result, 0);
        assert_null(strstr(result.output, "around_own:"));
        assert_string_equal(link_and_run(test, platform, object, false, "-w"), expected);
    }
}

static void functions_without_virtual_registers_resume(void **state)
{
    check_allocated(*state, "no_registers.c", &x64);
}

static void arm_carries_gain_the_operand_that_the_parser_demands(void **state)
{
    const char *add = strstr(check_allocated(*state, "carries.c", &arm).mir, " ADCr");
    assert_non_null(add);
    assert_ptr_equal(strstr(add, ", implicit-def $cpsr\n") + strlen(", implicit-def $cpsr"),
                     strchr(add, '\n'));
}

static void moved_constants_and_spills_leave_the_flags_alone(void **state)
{
    assert_contains(check_allocated(*state, "flags.c", &x64).mir, "MOV32ri 0\n");
    assert_contains(check_allocated(*state, "carries.c", &x86).mir, "ADC32r");
}

/* The limit is hoisted out of both loops, and the call takes every register that could hold it. */
static void a_hoisted_constant_stays_out_of_its_loop_and_off_the_stack(void **state)
{
    Test *test = *state;
    const char *source = test_write(test, "clamp.c",
                                    "void rest(void);\n"
                                    "void clamp(volatile int *items, volatile float *scaled) {\n"
                                    "    for (;; rest())\n"
                                    "        for (int item; (item = *items) != 0; *scaled = "
                                    "*scaled * 1.5f + *scaled * 1.5f * 1.5f)\n"
                                    "            *items = item < 12345 ? item : 12345;\n"
                                    "}\n");
    const char *path = test_path(test, "clamp.mir");
    assert_status(RUN(test, "compile", source, "--target", x64.name, "-o",
                      test_path(test, "clamp.o"), "--mir", path),
                  0);
    const char *body = body_of(test, test_read(test, path), "clamp");
    const char *limit = strstr(body, "MOV32ri 12345");
    assert_non_null(limit);
    assert_true(strstr(limit, "\n  bb.") < strstr(limit, "CMOV32rr"));
    assert_contains(body, "from constant-pool");
    assert_null(strstr(body, "%stack."));
}

static void bytes_keep_to_registers_that_have_them(void **state)
{
    Outcome outcome = check_allocated(*state, "bytes.c", &x86);
    static const char *const absent[] = {"$sil", "$dil", "$bpl"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        assert_null(strstr(outcome.mir, absent[i]));
    assert_contains(check_allocated(*state, "bytes.c", &x64).mir, "_NOREX");
}

static void x87_values_are_spilled_across_calls(void **state)
{
    assert_contains(check_allocated(*state, "floats.c", &x86).mir, "ST_FpP80m %stack");
}

static void arm_singles_and_doubles_do_not_overlap(void **state)
{
    const char *mir = check_allocated(*state, "floats.c", &arm).mir;
    assert_contains(mir, "VSTRS renamable");
    assert_contains(mir, "VSTRD renamable");
}

static void vectors_avoid_registers_that_calls_keep_only_half_of(void **state)
{
    const char *mir = check_allocated(*state, "vectors.c", &arm64).mir;
    assert_null(strstr(body_of(*state, mir, "across_calls"), "$q8"));
    assert_contains(body_of(*state, mir, "use_saved_registers"), "$d8");
}

static void the_base_pointer_is_reserved(void **state)
{
    const char *mir = check_allocated(*state, "base_pointer.c", &x64).mir;
    assert_null(strstr(body_of(*state, mir, "main"), "bx"));
    assert_contains(body_of(*state, mir, "fill"), "bx");
    check_allocated(*state, "base_pointer.c", &arm);
}

/* Blocks on split edges come last, and have no block of LLVM IR. */
static void splitting_a_switch_edge_rewrites_the_jump_table(void **state)
{
    Test *test = *state;
    const char *mir = check_allocated(test, "switches.c", &x64).mir;
    const char *body = body_of(test, mir, "dispatch");
    size_t split_count = 0;
    const char *last_original = body;
    for (const char *at = body; (at = strstr(at + 1, " (%ir-block")) != NULL;)
        last_original = at;
    for (const char *at = last_original; (at = strstr(at + 1, "\n  bb.")) != NULL;) {
        unsigned long number = strtoul(at + strlen("\n  bb."), NULL, 10);
        split_count += strstr(mir, arena_format(&test->arena, "'%%bb.%lu'", number)) != NULL;
    }
    assert_true(split_count > 0);
}

static void values_are_live_into_blocks_that_they_only_pass_through(void **state)
{
    Test *test = *state;
    const char *source = test_write(test, "through.c",
                                    "int pass(volatile int *flag, int a, int kept) {\n"
                                    "    if (*flag) *flag = 1;\n"
                                    "    return kept * a;\n"
                                    "}\n");
    const char *mir = test_path(test, "through.mir");
    assert_status(RUN(test, "compile", source, "--target", "linux-arm64", "-o",
                      test_path(test, "through.o"), "--mir", mir),
                  0);
    assert_contains(test_read(test, mir), "liveins: $x0, $x1, $x2\n    renamable $w");
    check_allocated(test, "switches.c", &arm64);
}

static void computed_jumps_need_no_split_edges(void **state)
{
    assert_contains(check_allocated(*state, "computed_goto.c", &x64).mir, "address-taken");
}

static void locals_keep_the_layout_chosen_before_allocation(void **state)
{
    check_allocated(*state, "large_frame.c", &arm64);
    check_with_flag(*state, "large_frame.c", &arm, "-fstack-protector-all");
}

static void arm_thread_local_offsets_survive(void **state)
{
    assert_contains(check_allocated(*state, "thread_local.c", &arm).mir, "counter(tpoff)");
}

static void arm_argument_save_areas_are_left_to_llvm(void **state)
{
    const char *summary = check_program(*state, "save_areas.c", &arm).summary;
    assert_contains(summary, "2 methods allocated, 2 left to LLVM");
    assert_contains(summary, "add_up: ");
    assert_contains(summary, "pick: ");
    check_allocated(*state, "save_areas.c", &x64);
}

static void inline_assembly_is_allocated(void **state)
{
    check_allocated(*state, "inline_assembly.c", &x86);
    check_allocated(*state, "inline_assembly.c", &arm64);
}

static void fixed_registers_are_never_allocated(void **state)
{
    Test *test = *state;
    const char *source = "tests/data/llvm/pinned_register.c";
    Outcome outcome = check_with_flag(test, "pinned_register.c", &arm64, "-ffixed-x20");
    assert_contains(outcome.summary, " 0 left to LLVM");
    assert_null(strstr(body_of(test, outcome.mir, "work"), "$x20"));
    const char *corpus = test_path(test, "pinned.lir");
    assert_status(
        RUN(test, "import", source, "--target", arm64.name, "-o", corpus, "--", "-ffixed-x20"), 0);
    const char *listing = RUN(test, "alloc", corpus, "--method", "work").output;
    assert_contains(listing, "x21");
    assert_null(strstr(listing, "x20"));
}

/* The stand-in for llc spoils one function's MIR for its parser, and another's for its verifier. */
static void a_function_that_llc_rejects_is_left_to_llvm(void **state)
{
    Test *test = *state;
    const char *source = test_write(test, "three.c",
                                    "#include <stdio.h>\n"
                                    "int unreadable(int a, int b) { return a * b; }\n"
                                    "int unsound(int a, int b) { return a ^ b; }\n"
                                    "int main(void) { printf(\"%d\", unsound(5, 1)); }\n");
    const char *llc =
        test_write(test, "llc",
                   "#!/bin/sh\nfor word; do case $word in *allocated.mir)\n"
                   "sed -i 's/IMUL32rr/NONSENSE/; s/XOR32rr/XOR64rr/' \"$word\";; esac; done\n"
                   "exec llc-19 \"$@\"\n");
    assert_int_equal(chmod(llc, 0700), 0);
    const char *object = test_path(test, "three.o");
    ProcessResult result =
        test_run(test, (const char *[]){"env", arena_format(&test->arena, "LSRATUNE_LLC=%s", llc),
                                        test_program(), "compile", source, "--target", x64.name,
                                        "-o", object, NULL});
    assert_status(result, 0);
    assert_contains(result.output, "1 methods allocated, 2 left to LLVM");
    assert_contains(result.output, "unreadable: LLVM could not finish our code: ");
    assert_contains(result.output, "unsound: LLVM could not finish our code: ");
    assert_string_equal(link_and_run(test, &x64, object, false, "-w"), "4");
}

static void a_crash_of_llc_still_gives_an_object(void **state)
{
    Test *test = *state;
    const char *source =
        test_write(test, "apply.c", "long apply(long (*f)(long)) { return f(1) + 1; }\n");
    const char *object = test_path(test, "apply.o");
    ProcessResult result =
        RUN(test, "compile", source, "--target", x64.name, "-o", object, "--", "-mretpoline");
    assert_status(result, 0);
    assert_contains(result.output, "apply: LLVM could not finish our code: it crashed in pass");
    assert_contains(test_run(test, (const char *[]){"llvm-nm-19", object, NULL}).output, "T apply");
}

static void landing_pads_are_left_to_llvm(void **state)
{
    assert_contains(check_program(*state, "exceptions.cpp", &x64).summary,
                    "3 methods allocated, 1 left to LLVM\n  main: ");
}

static void calls_that_must_not_merge_are_compared_but_left_to_llvm(void **state)
{
    Test *test = *state;
    const char *source =
        test_write(test, "apart.c",
                   "void g(void);\nint f(void) { __attribute__((nomerge)) g(); return 1; }\n");
    assert_contains(RUN(test, "compare", source, "--target", x64.name).output, "All methods: 1\n");
    ProcessResult result =
        RUN(test, "compile", source, "--target", x64.name, "-o", test_path(test, "apart.o"));
    assert_contains(result.output, "f: MIR does not keep the nomerge attribute");
}

static void debug_information_does_not_hinder_a_fallback(void **state)
{
    Test *test = *state;
    const char *ir = test_path(test, "debug.ll");
    assert_status(
        test_run(test, (const char *[]){"clang-19", x64.flags[0], "-O2", "-g", "-S", "-emit-llvm",
                                        "tests/data/llvm/jumping_assembly.c", "-o", ir, NULL}),
        0);
    const char *object = test_path(test, "debug.o");
    assert_status(RUN(test, "compile", ir, "--target", x64.name, "-o", object), 0);
    assert_string_equal(link_and_run(test, &x64, object, false, "-w"), "9 7\n");
}

static void windows_objects_verify(void **state)
{
    Test *test = *state;
    static const struct {
        const char *target, *source;
        json_int_t fallbacks;
    } cases[] = {
        {"windows-x64", "corpus/kernels/calls.c", 0},
        {"windows-x64", "tests/data/llvm/base_pointer.c", 0},
        {"windows-x86", "corpus/kernels/branches.c", 0},
        {"windows-x86", "tests/data/llvm/floats.c", 0},
        {"windows-arm64", "corpus/kernels/floats.c", 0},
        {"windows-arm64", "tests/data/llvm/save_areas.c", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessResult result =
            RUN(test, "compile", cases[i].source, "--target", cases[i].target, "-o",
                test_path(test, "windows.o"), "--json", "--ordering", i % 2 == 0 ? DEFAULT : HARSH,
                "--", "-D__USE_MINGW_ANSI_STDIO=0", "-D_UCRT");
        assert_status(result, 0);
        json_t *summary = test_json(test, result.output);
        assert_true(json_integer_value(json_object_get(summary, "methods")) > 0);
        assert_int_equal(json_integer_value(json_object_get(summary, "fallbacks")),
                         cases[i].fallbacks);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(arguments_on_the_stack_are_not_pushed),
        TEST(globals_are_read_before_the_calls_that_change_them),
        TEST(functions_without_virtual_registers_resume),
        TEST(arm_carries_gain_the_operand_that_the_parser_demands),
        TEST(moved_constants_and_spills_leave_the_flags_alone),
        TEST(a_hoisted_constant_stays_out_of_its_loop_and_off_the_stack),
        TEST(bytes_keep_to_registers_that_have_them),
        TEST(x87_values_are_spilled_across_calls),
        TEST(arm_singles_and_doubles_do_not_overlap),
        TEST(vectors_avoid_registers_that_calls_keep_only_half_of),
        TEST(the_base_pointer_is_reserved),
        TEST(splitting_a_switch_edge_rewrites_the_jump_table),
        TEST(values_are_live_into_blocks_that_they_only_pass_through),
        TEST(computed_jumps_need_no_split_edges),
        TEST(locals_keep_the_layout_chosen_before_allocation),
        TEST(arm_thread_local_offsets_survive),
        TEST(arm_argument_save_areas_are_left_to_llvm),
        TEST(inline_assembly_is_allocated),
        TEST(fixed_registers_are_never_allocated),
        TEST(a_function_that_llc_rejects_is_left_to_llvm),
        TEST(a_crash_of_llc_still_gives_an_object),
        TEST(landing_pads_are_left_to_llvm),
        TEST(calls_that_must_not_merge_are_compared_but_left_to_llvm),
        TEST(debug_information_does_not_hinder_a_fallback),
        TEST(windows_objects_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
