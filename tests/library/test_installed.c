/* The installed library, and the examples built against it as a user would. */
#include "base/random.h"
#include "tests/support/installing.h"

#ifdef __SANITIZE_ADDRESS__
#define SANITIZERS "-fsanitize=address,undefined"
#else
#define SANITIZERS ""
#endif

/* pkg-config escapes the odd characters of the prefix for eval. */
static const char *output_of(Test *test, const char *prefix, const char *script)
{
    static const char setup[] = "set -e; export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig;"
                                "cp \"$PREFIX\"/share/lsratune/examples/library/* .;"
                                "build() { eval \"$* -Wall -Wextra -Wpedantic -Werror " SANITIZERS
                                " $(pkg-config --cflags --libs lsratune)\"; };";
    ProcessResult result =
        test_shell(test, prefix, arena_format(&test->arena, "%s%s", setup, script));
    assert_status(result, 0);
    assert_string_equal(result.errors, "");
    return result.output;
}

static void test_the_examples_build_and_run_from_c_and_from_cpp(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    const char *output =
        output_of(test, prefix, "for each in *.c; do build cc -std=c11 $each; ./a.out; done");
    assert_contains(output, "found: 10(");
    assert_contains(output, "bytes of code");
    assert_contains(output, "best: DBFHAGEC");
    assert_contains(output_of(test, prefix, "build c++ -std=c++11 -x c++ search.c; ./a.out"),
                    "best: DBFHAGEC");
}

static void test_only_our_names_are_exported_and_nothing_prints_or_exits(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    const char *declared =
        output_of(test, prefix,
                  "grep -Po 'lsratune_\\w+(?=\\()' \"$PREFIX/include/lsratune.h\" | sort --unique");
    assert_contains(declared, "lsratune_allocate\n");
    assert_string_equal(
        output_of(test, prefix, "nm -Dj --defined-only \"$PREFIX/lib/liblsratune.so\" | sort"),
        declared);
    assert_string_equal(
        output_of(test, prefix, "nm -gj --defined-only \"$PREFIX/lib/liblsratune.a\" | sort"),
        declared);
    assert_string_equal(output_of(test, prefix,
                                  "nm -uj \"$PREFIX/lib/liblsratune.a\" | sed -nE '/^(Z3_|MPI_|"
                                  "cuda|sqlite|dlopen|std(out|err)|_?exit|puts|printf)/p'"),
                        "");
}

static void test_a_static_program_needs_no_installation(void **state)
{
    Test *test = *state;
    const char *script =
        "rm \"$PREFIX\"/lib/liblsratune.so*;"
        "eval \"cc jit.c " SANITIZERS " $(pkg-config --static --cflags --libs lsratune)\";"
        "rm -r \"$PREFIX\"; ./a.out";
    assert_contains(output_of(test, test_install(test), script), "bytes of code");
}

/* It leans to the right, so that many values are live at once. */
static const char *random_expression(Arena *arena, Random *random, size_t depth)
{
    static const char *const leaves[] = {"a", "b", "c", "7", "7", "1000003"};
    if (depth == 0)
        return leaves[random_below(random, COUNT_OF(leaves))];
    const char *left = random_expression(arena, random, depth > 1 ? 1 : 0);
    const char *right = random_expression(arena, random, depth - 1);
    char sign = "+-*+-/"[random_below(random, 6)];
    if (sign == '/')
        return arena_format(arena, "(%s / %s)", right, random_expression(arena, random, 0));
    return arena_format(arena, "(%s %c %s)", left, sign, right);
}

static void test_the_jits_code_computes_what_the_shell_does(void **state)
{
#ifndef __x86_64__
    skip();
#endif
    Test *test = *state;
    Random random = {11};
    const char *script = "build cc jit.c; a=-91234567 b=4099 c=-13;"
                         "try() { ./a.out \"$1\" $a $b $c | tee -a listings |"
                         "  grep -qx \"result: $(($1))\" || echo \"$1\"; };";
    for (size_t depth = 0; depth < 40; depth++) {
        script = arena_format(&test->arena, "%s try '%s';", script,
                              random_expression(&test->arena, &random, depth));
    }
    assert_string_equal(output_of(test, test_install(test), script), "");
    const char *listings = test_read(test, test_path(test, "work/listings"));
    assert_contains(listings, "spill");
    assert_contains(listings, "r12");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_examples_build_and_run_from_c_and_from_cpp),
        TEST(test_only_our_names_are_exported_and_nothing_prints_or_exits),
        TEST(test_a_static_program_needs_no_installation),
        TEST(test_the_jits_code_computes_what_the_shell_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
