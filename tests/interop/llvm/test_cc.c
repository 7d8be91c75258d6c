/* `lsratune cc`, as builds use it. */
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "lsra/policy_file.h"
#include "tests/support/testing.h"

#define MAIN_TEXT "#include \"scale.h\"\nint main(void) { return scale(7) - 21; }\n"
#define SCALE_TEXT "int scale(int x) { return x * FACTOR; }\n"
#define STATICS_TEXT                                                                         \
    "#include <stdio.h>\n"                                                                   \
    "static volatile char padding[] = \"%0*d\";\n"                                           \
    "static __attribute__((noinline)) int first(int x) { return padding[x]; }\n"             \
    "static __attribute__((noinline)) int second(int x) { return first(x) + padding[0]; }\n" \
    "int %s(int x) { return printf(\"%%d \", second(x)) < 0; }\n"

/* In the test's folder, where $CC is our driver and $DATA holds the test programs. */
static ProcessResult run_script(Test *test, const char *script)
{
    Arena *arena = &test->arena;
    const char *whole = arena_format(
        arena, "set -e; unset MAKEFLAGS; export CC=\"$1 cc\" L=$1 DATA=$2; cd \"$0\"; %s", script);
    return test_run(test, (const char *[]){"sh", "-c", whole, test->folder,
                                           path_absolute(arena, test_program()),
                                           path_absolute(arena, "tests/data/llvm"), NULL});
}

static const char *output_of(Test *test, const char *script)
{
    ProcessResult result = run_script(test, script);
    assert_status(result, 0);
    assert_string_equal(result.errors, "");
    return result.output;
}

static void a_makefile_builds_in_silence_and_leaves_a_log_and_a_corpus(void **state)
{
    Test *test = *state;
    test_write(test, "scale.h", "int scale(int x);\n");
    test_write(test, "main.c", MAIN_TEXT);
    test_write(test, "scale.c", SCALE_TEXT);
    test_write(test, "Makefile",
               "CFLAGS = -O2 -Wall -Werror -MMD -ffunction-sections '-DFACTOR=(1 + 2)'\n"
               "main: main.o scale.o\n");
    assert_string_equal(output_of(test, "LSRATUNE_LOG=log LSRATUNE_CORPUS=corpus make -s; ./main"),
                        "");
    assert_contains(test_read(test, test_path(test, "main.d")), "main.o: main.c scale.h");
    assert_contains(
        test_read(test, test_path(test, "log")),
        "{\"file\": \"scale.c\", \"left_to_clang\": null, \"methods\": 1, \"fallbacks\": 0");
    assert_contains(output_of(test, "llvm-objdump-19 -h scale.o"), ".text.scale");
    assert_contains(RUN(test, "score", test_path(test, "corpus"), "--json").output,
                    "\"methods\": 2");
}

static void the_environment_chooses_the_allocator(void **state)
{
    Test *test = *state;
    const char *clang = output_of(test, "clang-19 -O2 -S $DATA/flags.c -o -");
    assert_string_equal(output_of(test, "LSRATUNE_ALLOCATOR=clang $CC -O2 -S $DATA/flags.c -o -"),
                        clang);
    const char *usual = output_of(test, "$CC -O2 -S $DATA/flags.c -o -");
    assert_string_not_equal(usual, clang);
    assert_string_not_equal(
        output_of(test, "LSRATUNE_ORDERING=QPONMLKJIHGFEDCBA $CC -O2 -S $DATA/flags.c -o -"),
        usual);
    Candidate policy = policy_builtin();
    test_write(test, "best.policy.yaml", policy_text(&test->arena, &policy, NULL));
    assert_string_not_equal(
        output_of(test, "LSRATUNE_POLICY=best.policy.yaml $CC -O2 -S $DATA/flags.c -o -"), usual);
    ProcessResult result = run_script(test, "LSRATUNE_ORDERING=AA $CC -O2 -c $DATA/flags.c");
    assert_status(result, 2);
    assert_contains(result.errors, "LSRATUNE_ORDERING");
    assert_status(run_script(test, "LSRATUNE_LLC=/absent $CC -O2 -c $DATA/flags.c"), 3);
    test_write(test, "linux-x64.yaml", "mistyped: 1\n");
    assert_status(run_script(test, "LSRATUNE_TARGETS=. $CC -O2 -c $DATA/flags.c"), 2);
    result = run_script(test, "mkdir bin; cp \"$L\" bin; bin/lsratune cc -O2 -c $DATA/flags.c");
    assert_status(result, 3);
    assert_contains(result.errors, "the bundled targets are missing");
}

static void errors_and_warnings_are_clangs_own(void **state)
{
    Test *test = *state;
    test_write(test, "warns.c", "int f(void) { int unused; return 0; }\n");
    test_write(test, "fails.c", "void g(void) { __asm__(\"no such thing\"); }\n");
    ProcessResult ours = run_script(test, "$CC -O2 -Wall -lm -c warns.c fails.c");
    ProcessResult clang = run_script(test, "clang-19 -O2 -Wall -lm -c warns.c fails.c");
    assert_status(ours, 1);
    assert_contains(ours.errors, "unused variable");
    assert_string_equal(ours.errors, clang.errors);
}

static void what_needs_no_allocator_is_left_to_clang(void **state)
{
    Test *test = *state;
    test_write(test, "scale.c", SCALE_TEXT);
    assert_contains(output_of(test, "$CC -O2 -DFACTOR=5 -E - <scale.c"), "x * 5");
    assert_contains(output_of(test, "LSRATUNE_LOG=log $CC -DFACTOR=5 -c scale.c; cat log"),
                    "\"left_to_clang\": \"it is not optimised\"");
}

static void a_source_may_be_a_stream_and_an_object_too(void **state)
{
    Test *test = *state;
    test_write(test, "scale.c", SCALE_TEXT);
    assert_string_equal(output_of(test, "F='-O2 -DFACTOR=5 -xc -c';"
                                        "$CC $F /dev/stdin -o a.o <scale.c;"
                                        "cat scale.c | $CC $F /dev/fd/0 -o b.o;"
                                        "export LSRATUNE_ALLOCATOR=clang LSRATUNE_CORPUS=corpus;"
                                        "$CC $F scale.c -o - >c.o;"
                                        "for each in ?.o; do llvm-nm-19 -j $each; done"),
                        "scale\nscale\nscale\n");
}

/* Clang gives its assembler the include path only when it makes code. */
static void a_source_that_gives_no_bitcode_is_left_to_clang(void **state)
{
    Test *test = *state;
    test_write(test, "assets/word", "embedded");
    test_write(test, "main.c",
               "__asm__(\".data; word: .incbin \\\"word\\\"; .byte 0; .text\");\n"
               "extern char word[];\nint puts(const char *);\nint main(void) { puts(word); }\n");
    assert_string_equal(output_of(test, "$CC -O2 -Iassets main.c; ./a.out"), "embedded\n");
}

static void line_tables_hold_on_both_sides_of_a_fallback(void **state)
{
    const char *output = output_of(
        *state,
        "LSRATUNE_LOG=log $CC -O2 -g $DATA/jumping_assembly.c -o program; ./program; cat log;"
        "llvm-objdump-19 -dl --disassemble-symbols=ours,theirs program | grep '^;'");
    assert_contains(output, "9 7\n");
    assert_contains(output, "\"methods\": 3, \"fallbacks\": 1");
    static const char *const order[] = {"; ours():",
                                        "second.h:3",
                                        "jumping_assembly.c:102",
                                        "; theirs():",
                                        "jumping_assembly.c:108",
                                        "first.h:3"};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_contains(output, order[i]);
        output = strstr(output, order[i]);
    }
}

static void one_command_serves_as_cc_and_cxx(void **state)
{
    assert_string_equal(
        output_of(*state, "$CC -O2 -g -c $DATA/exceptions.cpp; $CC exceptions.o; ./a.out"),
        "6 47 0\n");
}

static void a_function_without_a_frame_gains_its_register(void **state)
{
    const char *expected = output_of(*state, "clang-19 -w $DATA/switches.c; ./a.out");
    assert_string_equal(output_of(*state, "LSRATUNE_LOG=log $CC -O2 -w $DATA/switches.c; ./a.out"),
                        expected);
    assert_contains(test_read(*state, test_path(*state, "log")), "\"fallbacks\": 0");
    assert_contains(output_of(*state, "llvm-objdump-19 --disassemble-symbols=dispatch a.out"),
                    "%ebp");
}

/* A long string makes the module large. The other file has static namesakes of all that it hides.
 */
static void a_large_source_is_compiled_in_parts_and_keeps_its_statics(void **state)
{
    Test *test = *state;
    test_write(test, "large.c", arena_format(&test->arena, STATICS_TEXT, 1200000, 0, "main"));
    test_write(test, "small.c", arena_format(&test->arena, STATICS_TEXT, 1, 0, "other"));
    const char *output = output_of(
        test, "LSRATUNE_LOG=log $CC -O2 -g -w -c large.c; $CC -w large.o small.c; ./a.out;"
              "cat log; llvm-nm-19 --defined-only --extern-only -j large.o; "
              "llvm-dwarfdump-19 large.o | grep -c DW_TAG_compile_unit");
    assert_contains(output, "96 {\"file\": \"large.c\", \"left_to_clang\": null, \"methods\": 3,");
    assert_contains(output, "]}\nmain\n2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_makefile_builds_in_silence_and_leaves_a_log_and_a_corpus),
        TEST(the_environment_chooses_the_allocator),
        TEST(errors_and_warnings_are_clangs_own),
        TEST(what_needs_no_allocator_is_left_to_clang),
        TEST(a_source_may_be_a_stream_and_an_object_too),
        TEST(a_source_that_gives_no_bitcode_is_left_to_clang),
        TEST(line_tables_hold_on_both_sides_of_a_fallback),
        TEST(one_command_serves_as_cc_and_cxx),
        TEST(a_function_without_a_frame_gains_its_register),
        TEST(a_large_source_is_compiled_in_parts_and_keeps_its_statics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
