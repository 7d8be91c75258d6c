#include <string.h>

#include "base/text_stream.h"
#include "pec/language/interpreter.h"
#include "pec/language/parser.h"
#include "pec/language/print.h"
#include "pec/refute/snippets.h"
#include "pec/smt/encoder.h"
#include "tests/support/rule_files.h"

static const char *repeated(Test *test, const char *part, size_t count)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i < count; i++)
        fputs(part, stream);
    return text_stream_close(&text, &test->arena);
}

static void test_errors_in_rules_name_place_and_cause(void **state)
{
    static const struct {
        const char *text;
        size_t column;
        const char *message;
    } cases[] = {
        {"var X; before { X = ; } after { }", 21, "expected an expression, found ';'"},
        {"var X; before { X = 1 } after { }", 23, "expected ';', found '}'"},
        {"var X; before { X = Y; } after { }", 21, "'Y' is not declared"},
        {"var X; expr X; before { } after { }", 13, "'X' is already declared"},
        {"var X; before { X = X / 2; } after { }", 23, "unexpected character '/'"},
        {"var caf\xE9; before { } after { }", 8, "is not ASCII"},
        {"var X; before { X = 9223372036854775808; }", 21, "below 2^63"},
        {"var X; before { X[0] = 1; } after { }", 17, "not an array"},
        {"array A; before { A = 1; } after { }", 19, "takes one index"},
        {"const C; before { C = 1; } after { }", 19, "cannot be assigned"},
        {"stmt S; before { S[1]; } after { S; }", 34, "0 arguments here, but 1"},
        {"stmt S; before { if (S) { } } after { }", 22, "has no value"},
        {"var X; before { } after { X++;", 31, "the file ends"},
        {"var X; before { } after { } where { nomod(X, X); }", 43, "expected a stmt"},
        {"var X; before { } after { } where { deed(X); }", 37, "expected a condition"},
        {"var X; stmt S; before { } after { } where { commutes(S[X], S[P]); }", 56, "parameter"},
        {"var X; stmt S; before { } after { } where { commutes(S, S) if (X); }", 64, "a guard"},
        {"stmt S; before { } after { } where { commutes(S[P], S[Q]); entry(P); }", 66, "declared"},
        {"var X; before { } after { } where { distinct(X); }", 47, "single name"},
        {"before { } after { } rule other", 22, "one rule"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(&test->arena, "rule bad // note\n\n%s\n", cases[i].text);
        assert_null(rule_parse(&test->arena, "bad.pec", text, &test->diag));
        assert_contains(test->diag.message, cases[i].message);
        assert_int_equal(test->diag.line, 3);
        assert_int_equal(test->diag.column, cases[i].column);
        assert_string_equal(test->diag.excerpt, cases[i].text);
    }
}

static void test_a_misspelt_word_gets_the_nearest(void **state)
{
    static const struct {
        const char *text;
        const char *help;
    } cases[] = {
        {"rule r stmts S;", "did you mean 'stmt'?"},
        {"rule r var X; befor { }", "did you mean 'before'?"},
        {"rule r var Total, X; before { Totl = 1; }", "did you mean 'Total'?"},
        {"rule r var X; before { } after { } where { deed(X); }", "did you mean 'dead'?"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(rule_parse(&test->arena, "bad.pec", cases[i].text, &test->diag));
        assert_contains(test->diag.help, cases[i].help);
    }
}

static void test_every_prefix_of_a_rule_is_read_or_refused(void **state)
{
    Test *test = *state;
    const char *text = test_read(test, "rules/loop_interchange.pec");
    size_t accepted = 0;
    for (size_t length = 0; length <= strlen(text); length++) {
        const char *prefix = arena_substring(&test->arena, text, length);
        if (rule_parse(&test->arena, "cut.pec", prefix, &test->diag) != NULL)
            accepted++;
        else
            assert_true(test->diag.line > 0 && test->diag.column > 0);
    }
    /* After each of the last two blocks, with and without the newline. */
    assert_int_equal(accepted, 4);
}

static void test_limits_are_refused(void **state)
{
    static const struct {
        const char *start;
        const char *part;
        const char *message;
    } cases[] = {
        {"x = ", "(", "nested more than"},      {"x = ", "!", "nested more than"},
        {"x = ", "a[", "nested more than"},     {"", "if (x) {", "nested more than"},
        {"x = ", "1 + ", "operators in a row"}, {"", "x++;", "statements"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(&test->arena, "%s%s", cases[i].start,
                                        repeated(test, cases[i].part, 30000));
        assert_null(program_parse(&test->arena, "big.prog", text, &test->diag));
        assert_contains(test->diag.message, cases[i].message);
    }
}

static const char *numbered(Test *test, const char *prefix, const char *suffix, size_t count)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s%zu%s", prefix, i, suffix);
    return text_stream_close(&text, &test->arena);
}

static void test_counts_are_taken_up_to_their_limits(void **state)
{
    static const struct {
        bool is_rule;
        const char *start;
        const char *before_number;
        const char *after_number;
        const char *end;
        size_t most;
        const char *message;
    } cases[] = {
        {true, "rule r", " var X", ";", "before {} after {}", 64, "more than 64 names"},
        {true, "rule r var X; before {", "X = ", ";", "} after {}", 1000, "1000 statements"},
        {true, "rule r stmt S; before { S[", "", ",", "0]; } after {}", 7, "8 arguments"},
        {true, "rule r before {} after {} where {", "entry(", ");", "}", 10000, "10000 conditions"},
        {false, "", "x", "++;", "", 2048, "more than 2048 names"},
        {false, "", "x = ", ";", "", 20000, "20000 statements"},
        {false, "", "x = a + b + c + d + e + f + g + h + i + ", ";", "", 10000, "100000 operands"},
    };
    Test *test = *state;
    Arena *arena = &test->arena;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t count = cases[i].most; count <= cases[i].most + 1; count++) {
            const char *parts =
                numbered(test, cases[i].before_number, cases[i].after_number, count);
            const char *text = arena_format(arena, "%s%s%s", cases[i].start, parts, cases[i].end);
            bool taken = cases[i].is_rule ? rule_parse(arena, "big", text, &test->diag) != NULL
                                          : program_parse(arena, "big", text, &test->diag) != NULL;
            assert_int_equal(taken, count == cases[i].most);
        }
        assert_contains(test->diag.message, cases[i].message);
    }

    const char *path = test_write(test, "big", repeated(test, " ", SOURCE_BYTE_LIMIT + 1));
    assert_null(rule_read(arena, path, &test->diag));
    assert_contains(test->diag.message, "limit");
    assert_null(program_read(arena, path, &test->diag));
}

static void test_programs_print_as_written(void **state)
{
    static const char *const texts[] = {
        "live a, x;\nfor (i = 0; i < n; i++) {\n  a[i]--;\n  x = x + 1;\n}\n",
        "live;\nif (!(a < b) || c && d) {\n} else {\n  x = a - (b - c) * - -d + !!e;\n}\n",
        "live = 1;\nwhile (live == (x == y)) {\n  live--;\n}\n",
        "",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(test_prog_text(test, test_prog(test, texts[i])), texts[i]);
}

static void test_expressions_follow_c(void **state)
{
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"2 + 3 * 4", 14}, {"10 - 3 - 2", 5},  {"-2 * -3", 6},     {"!0 + 1", 2},
        {"3 > 2 > 1", 0},  {"1 < 2 == 1", 1},  {"1 || 1 && 0", 1}, {"5 && 7", 1},
        {"2 != 1 + 1", 0}, {"2 <= 2 >= 1", 1}, {"-1 + 2", 1},      {"a[7]", 0},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Program *program =
            test_prog(test, arena_format(&test->arena, "x = %s;", cases[i].text));
        Execution execution = execution_start(&test->arena, program->symbols, &(Cells){0}, 0);
        assert_int_equal(execution_evaluate(&execution, program->code.items[0].value),
                         cases[i].value);
    }
}

static void test_runs_stop_at_overflow_and_long_loops(void **state)
{
    static const struct {
        const char *text;
        ExecutionStatus status;
    } cases[] = {
        {"while (x < 100) { x++; }", EXECUTION_FINE},
        {"while (x < 101) { x++; }", EXECUTION_STILL_LOOPING},
        {"x = 2; while (x) { x = x * x; }", EXECUTION_ABANDONED},
        {"x = -9223372036854775807 - 1; x = -x;", EXECUTION_ABANDONED},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Program *program = test_prog(test, cases[i].text);
        Execution execution = execution_start(&test->arena, program->symbols, &(Cells){0}, 100);
        execution_run(&execution, program->code);
        assert_int_equal(execution.status, cases[i].status);
    }
}

static void check_encoding(Test *test, Smt *smt, const Program *program)
{
    Encoder encoder = {.smt = smt, .symbols = program->symbols, .rounds = 3};
    SymbolicState state = encoder_state(&encoder, "start");
    Z3_ast zero = smt_number(smt, 0);
    for (size_t i = 0; i < program->symbols->count; i++) {
        bool is_array = program->symbols->items[i]->kind == SYMBOL_ARRAY;
        state.cells[i] = is_array ? Z3_mk_const_array(smt->z3, smt->integers, zero) : zero;
    }
    encode_code(&encoder, &state, program->code);
    assert_int_equal(smt_find_model(smt, state.known), MODEL_FOUND);

    Execution execution = execution_start(&test->arena, program->symbols, &(Cells){0}, 3);
    execution_run(&execution, program->code);
    assert_int_equal(execution.status, EXECUTION_FINE);
    for (size_t i = 0; i < program->symbols->count; i++) {
        int64_t value = 0;
        if (program->symbols->items[i]->kind != SYMBOL_VAR)
            continue;
        assert_true(smt_model_number(smt, state.cells[i], &value));
        assert_int_equal(value, execution.scalars[i]);
    }
}

static void test_solver_and_interpreter_agree(void **state)
{
    Test *test = *state;
    const Program *names = test_prog(test, "x = y + a[z];");
    Random random = {1};
    SnippetMaker maker = {.arena = &test->arena,
                          .random = &random,
                          .spread = 4,
                          .readable = names->outputs,
                          .writable = names->outputs};
    Smt smt = smt_open(&test->arena, 600);
    for (size_t i = 0; i < 100; i++) {
        CodeBuilder code = {0};
        for (size_t j = 0; j < 4; j++)
            ARRAY_PUSH(&test->arena, &code, snippet_statement(&maker));
        const char *text = arena_format(
            &test->arena, "for (i = 0; i < 2; i++) %s p = !x || y >= z && -x <= y; q = x > a[y];",
            code_text(&test->arena, code_built(&code)));
        check_encoding(test, &smt, test_prog(test, text));
    }
    smt_close(&smt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_errors_in_rules_name_place_and_cause),
        TEST(test_a_misspelt_word_gets_the_nearest),
        TEST(test_every_prefix_of_a_rule_is_read_or_refused),
        TEST(test_limits_are_refused),
        TEST(test_counts_are_taken_up_to_their_limits),
        TEST(test_programs_print_as_written),
        TEST(test_expressions_follow_c),
        TEST(test_runs_stop_at_overflow_and_long_loops),
        TEST(test_solver_and_interpreter_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
