#include "pec/refute/generate.h"
#include "pec/refute/snippets.h"
#include "pec/rewrite.h"
#include "tests/support/rule_files.h"

/* The library is proved by test_prove.c, so the proof is not repeated for each program. */
static Rewriting apply(Test *test, const Rule *rule, const Program *program)
{
    RuleJudgement proved = {.rule = rule, .verdict = RULE_PROVED};
    Rewriting rewriting;
    assert_succeeds(test, rule_apply(&test->arena, &proved, program,
                                     (RewriteOptions){.seconds = 600}, &rewriting, &test->diag));
    return rewriting;
}

static Rewriting apply_named(Test *test, const char *name, const char *text)
{
    const char *path = arena_format(&test->arena, "rules/%s.pec", name);
    const Rule *rule = rule_read(&test->arena, path, &test->diag);
    assert_succeeds(test, rule);
    return apply(test, rule, test_prog(test, text));
}

static void test_rules_give_the_expected_programs(void **state)
{
    static const struct {
        const char *rule;
        const char *program;
        const char *expected;
    } cases[] = {
        {"copy_propagation", "x = y; z = x * x + 1;", "x = y; z = y * y + 1;"},
        {"constant_propagation", "if (p) { } else { x = -3; q++; y = a[x]; }",
         "if (p) { } else { x = -3; q++; y = a[-3]; }"},
        /* The first match fails its conditions, and the second is used. */
        {"ra_drop_reload", "m = r; r = 1; r = m; n = s; t = s; s = n;",
         "m = r; r = 1; r = m; n = s; t = s;"},
        /* Only the solver sees that the store misses. */
        {"common_subexpression", "x = a[0] + 1; a[1] = 5; y = a[0] + 1;",
         "x = a[0] + 1; a[1] = 5; y = x;"},
        /* The temporary is new, and does not become an output. */
        {"speculation", "if (t) { x = t + 1; }", "live t, x; t_2 = t + 1; if (t) { x = t_2; }"},
        {"loop_peeling", "if (n > 2) { for (i = 0; i < n; i++) { s = s + i; } }",
         "if (n > 2) { i = 0; while (i < n - 1) { s = s + i; i++; } s = s + i; i++; }"},
        {"loop_fusion",
         "live b; for (i = 0; i < n; i++) { a[i] = i; } for (i = 0; i < n; i++) { b[i] = a[i - 1]; "
         "}",
         "live b; for (i = 0; i < n; i++) { a[i] = i; b[i] = a[i - 1]; }"},
        {"loop_reversal", "for (i = 0; i < n; i++) { s = s + a[i]; } i = 0;",
         "for (i = n - 1; i >= 0; i--) { s = s + a[i]; } i = 0;"},
        /* C occurs only in an argument. */
        {"strength_reduction", "live a; for (i = 0; i < n; i++) { a[i * 8] = 1; }",
         "live a; i = 0; t = i * 8; while (i < n) { a[t] = 1; t = t + 8; i++; }"},
        /* A counted loop terminates. */
        {"ra_drop_reload", "m = r; while (i < n) { i = i + 2; } r = m;",
         "m = r; while (i < n) { i = i + 2; }"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rewriting rewriting = apply_named(test, cases[i].rule, cases[i].program);
        if (rewriting.program == NULL)
            FAIL("%s: %s", cases[i].program, rewriting.notes.items[0].text);
        assert_string_equal(test_prog_text(test, rewriting.program),
                            test_prog_text(test, test_prog(test, cases[i].expected)));
    }
}

static void test_refusals_name_the_condition(void **state)
{
    static const struct {
        const char *rule;
        const char *program;
        const char *reason;
    } cases[] = {
        {"copy_propagation", "x = y; y++; z = x;", "nomod(S, Y) failed: S writes y"},
        {"common_subexpression", "x = x + 1; y = x + 1;", "nouse(E, X) failed: E reads x"},
        {"common_subexpression", "x = a[i]; a[j] = 0; y = a[i];", "nomod(S, E) failed"},
        {"loop_peeling", "for (i = 0; i < n; i++) { s++; }", "n > 0 may be false"},
        /* The fact holds only on the outer loop's first round. */
        {"loop_peeling", "n = 1; while (p) { for (i = 0; i < n; i++) { s++; } n--; }",
         "entry(E > 0)"},
        {"loop_reversal", "for (i = 0; i < n; i++) { a[i] = 1; }",
         "dead(I) failed: i is an output"},
        /* The outer loop's next round reads the counter. */
        {"loop_reversal", "live s; while (p) { s = i; for (i = 0; i < n; i++) { a[i] = 1; } }",
         "i is read later"},
        {"loop_reversal", "live a; for (i = 0; i < n; i++) { a[i + 1] = a[i]; }",
         "commutes(S[P], S[Q])"},
        {"loop_distribution", "live a, b; for (i = 0; i < n; i++) { a[i] = 1; b[i] = a[i + 1]; }",
         "commutes(S1[P], S2[Q]) if (P > Q) failed"},
        {"loop_reversal", "live a; for (i = 0; i < n; i++) { i = 5; }", "which its argument reads"},
        {"ra_drop_dead_reload", "r = m; while (i != n) { i++; } r = 1;", "S must terminate"},
        {"ra_drop_dead_reload", "r = m; while (i < n) { i++; n++; } r = 1;", "S must terminate"},
        {"ra_break_swap_cycle", "live x; t = x; t = y; x = t; y = t;", "distinct(T1, T2)"},
        {"ra_hoist_common_move", "if (p) { x = y; } else { x = z; }", "matches nothing"},
        {"loop_splitting", "for (i = 0; i < n; i++) { s++; }", "--bind 'M=...'"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rewriting rewriting = apply_named(test, cases[i].rule, cases[i].program);
        if (rewriting.program != NULL)
            FAIL("rewrote %s", cases[i].program);
        assert_contains(rewriting.notes.items[0].text, cases[i].reason);
    }
}

static const char *random_statements(Test *test, const SnippetMaker *maker)
{
    CodeBuilder code = {0};
    for (size_t count = random_below(maker->random, 3); count > 0; count--)
        ARRAY_PUSH(&test->arena, &code, snippet_statement(maker));
    return test_prog_text(test, &(Program){.code = code_built(&code)});
}

/* An instance of 'before' that heeds only some of the conditions, amid other code. */
static const char *random_program(Test *test, const Rule *rule, Random *random)
{
    Arena *arena = &test->arena;
    Rule careless = {rule->name, rule->symbols, {rule->sides[0], rule->sides[1]}, {0}};
    for (size_t i = 0; i < rule->conditions.count; i++) {
        if (random_chance(random, 0.85))
            ARRAY_PUSH(arena, &careless.conditions, rule->conditions.items[i]);
    }
    World world = world_create(arena, &careless);
    RuleTrial trial = trial_generate(arena, &world, NULL, 0, random);
    Program core = {.lists_outputs = true};
    SnippetMaker maker = {.arena = arena, .random = random, .spread = 4};
    maker.readable = maker.writable = trial_outputs(arena, &trial.bindings);
    core.outputs = maker.readable;
    const char *outputs = test_prog_text(test, &core);

    for (size_t i = 0; i < rule->symbols->count; i++) {
        if (symbol_is_storage(rule->symbols->items[i]))
            ARRAY_PUSH(arena, &maker.readable, trial.bindings.items[i].symbol);
    }
    Statements code =
        instantiate_code(arena, &trial.bindings, rule->sides[SIDE_BEFORE], PASS_BY_TEXT);
    const char *first = random_statements(test, &maker);
    const char *last = random_statements(test, &maker);
    const char *text =
        arena_format(arena, "%s%s%s", first, test_prog_text(test, &(Program){.code = code}), last);
    if (random_chance(random, 0.3))
        text = arena_format(arena, "for (pass = 0; pass < 2; pass++) {\n%s}\n", text);
    return arena_format(arena, "%s%s", random_chance(random, 0.85) ? outputs : "", text);
}

static Cells random_state(Test *test, const Program *program, Random *random)
{
    Cells cells = {0};
    for (size_t i = ARGUMENT_LIMIT; i < program->symbols->count; i++) {
        for (int64_t index = -2; index < 6; index++) {
            Cell cell = {program->symbols->items[i], index, (int64_t)random_below(random, 6) - 1};
            ARRAY_PUSH(&test->arena, &cells, cell);
        }
    }
    return cells;
}

/* Returns how many of the runs ended. */
static size_t compare_runs(Test *test, const Program *original, const Program *rewritten,
                           Random *random)
{
    size_t ended = 0;
    for (size_t i = 0; i < 10; i++) {
        Cells start = random_state(test, rewritten, random);
        Execution first = execution_start(&test->arena, rewritten->symbols, &start, 40);
        Execution second = execution_start(&test->arena, rewritten->symbols, &start, 400);
        execution_run(&first, original->code);
        if (first.status != EXECUTION_FINE)
            continue;
        execution_run(&second, rewritten->code);
        Difference difference;
        if (second.status != EXECUTION_FINE ||
            executions_differ(&first, &second, &original->outputs, &difference))
            FAIL("%s\nruns differently as\n%s", test_prog_text(test, original),
                 test_prog_text(test, rewritten));
        ended++;
    }
    return ended;
}

static void test_rewritten_programs_run_the_same(void **state)
{
    Test *test = *state;
    Rules rules = test_rules_in(test, "rules");
    Random random = {1};
    size_t applied = 0;
    size_t refused = 0;
    size_t compared = 0;
    for (size_t i = 0; i < 12 * rules.count; i++) {
        const Rule *rule = rules.items[i % rules.count];
        const Program *original = test_prog(test, random_program(test, rule, &random));
        Rewriting rewriting = apply(test, rule, original);
        if (rewriting.program == NULL) {
            refused += rewriting.notes.items[0].line > 0;
            continue;
        }
        applied++;
        const char *text = test_prog_text(test, rewriting.program);
        assert_string_equal(test_prog_text(test, test_prog(test, text)), text);
        compared += compare_runs(test, original, rewriting.program, &random);
    }
    print_message("rewrites: %zu applied, %zu refused, %zu runs compared\n", applied, refused,
                  compared);
    assert_true(applied >= 100 && refused >= 30 && compared >= 5 * applied);
}

static void test_peeling_lets_a_loop_unroll_by_three(void **state)
{
    Test *test = *state;
    const char *unroll = "rules/loop_unrolling_by_three.pec";
    const char *hundred = "rules/examples/hundred.prog";
    ProcessResult refused = RUN(test, "rewrite", unroll, hundred);
    assert_status(refused, 1);
    assert_string_equal(refused.output, "");
    assert_contains(refused.errors, "hundred.prog:2: condition entry(E == 3 * C) failed");

    ProcessResult peeled = RUN(test, "rewrite", "rules/loop_peeling.pec", hundred);
    assert_status(peeled, 0);
    ProcessResult unrolled =
        RUN(test, "rewrite", unroll, test_write(test, "99.prog", peeled.output));
    assert_status(unrolled, 0);
    assert_contains(unrolled.errors, "C := 33");
    assert_contains(test_read(test, "docs/rules.md"), unrolled.output);
}

static void test_a_new_variable_never_takes_a_reserved_word(void **state)
{
    Test *test = *state;
    const char *rule = test_write(test, "copy.pec",
                                  "rule copy var X, IF; before { X = 1; } after { IF = 1; X = IF; }"
                                  "where { distinct(X, IF); dead(IF); }");
    ProcessResult result = RUN(test, "rewrite", rule, test_write(test, "one.prog", "x = 1;"));
    assert_status(result, 0);
    assert_string_equal(result.output, "live x;\nif_2 = 1;\nx = if_2;\n");
}

static void test_unproved_rules_are_refused(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "spill.prog", "m = r; x = 1; r = m;");
    ProcessResult result =
        RUN(test, "rewrite", "tests/data/pec/unsound/ra_reload_clobbered.pec", path);
    assert_status(result, 1);
    assert_string_equal(result.output, "");
    assert_contains(result.errors, "refusing to apply ra_reload_clobbered, which is not proved");
}

static void test_flags_choose_the_place_and_the_bindings(void **state)
{
    Test *test = *state;
    const char *split = "rules/loop_splitting.pec";
    const char *path = test_write(test, "two.prog",
                                  "live a, z;\nfor (i = 0; i < 9; i++) { a[i]++; }\n"
                                  "for (j = 0; j < 9; j++) { a[j]--; }\n");
    ProcessResult result = RUN(test, "rewrite", split, path, "--line", "3", "--bind", "M=4");
    assert_status(result, 0);
    assert_contains(result.output, "i < 9");
    assert_contains(result.output, "j < 4");
    assert_contains(result.errors, "the output 'z' is nowhere in the code");

    assert_contains(RUN(test, "rewrite", split, path, "--bind", "M=10").errors, "entry(M <= U)");
    assert_status(RUN(test, "rewrite", split, path, "--bind", "Q=1"), 2);
    assert_status(RUN(test, "rewrite", split, path, "--bind", "I=1"), 2);
    assert_status(RUN(test, "rewrite", split, path, "--bind", "M=1 2"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_rules_give_the_expected_programs),
        TEST(test_refusals_name_the_condition),
        TEST(test_rewritten_programs_run_the_same),
        TEST(test_peeling_lets_a_loop_unroll_by_three),
        TEST(test_a_new_variable_never_takes_a_reserved_word),
        TEST(test_unproved_rules_are_refused),
        TEST(test_flags_choose_the_place_and_the_bindings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
