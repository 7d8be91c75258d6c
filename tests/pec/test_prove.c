#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "pec/prove.h"
#include "pec/smt/linear.h"
#include "tests/support/rule_files.h"

/* Far more than any rule needs, so that no verdict here depends on the machine's speed. */
static const ProverOptions unhurried = {.seconds = 600};

static void expect_verdict(Test *test, const Rule *rule, RuleVerdict expected, const char *label)
{
    RuleVerdict verdict = rule_prove(&test->arena, rule, unhurried).verdict;
    if (verdict != expected)
        FAIL("%s, not %s: %s", rule_verdict_name(verdict), rule_verdict_name(expected), label);
}

/* A refutation ends the prover's work, so the later methods must be asked on their own. */
static void expect_refuted_and_unprovable(Test *test, const Rule *rule, const char *label)
{
    expect_verdict(test, rule, RULE_REFUTED, label);
    Smt smt = smt_open(&test->arena, unhurried.seconds);
    Proof proof = proof_search(&smt, rule, (ProofRequest){.effort = PROOF_THOROUGH});
    smt_close(&smt);
    if (proof.status != PROOF_NOT_FOUND)
        FAIL("proved: %s", label);
}

static void test_library_is_proved(void **state)
{
    Test *test = *state;
    Rules rules = test_rules_in(test, "rules");
    assert_true(rules.count >= 35);
    for (size_t i = 0; i < rules.count; i++)
        expect_verdict(test, rules.items[i], RULE_PROVED, rules.items[i]->name);
}

static void test_unsound_rules_are_refuted(void **state)
{
    Test *test = *state;
    Rules rules = test_rules_in(test, "tests/data/pec/unsound");
    assert_true(rules.count >= 33);
    for (size_t i = 0; i < rules.count; i++)
        expect_refuted_and_unprovable(test, rules.items[i], rules.items[i]->name);
}

static void test_other_kinds_of_rule_are_proved(void **state)
{
    static const char *const texts[] = {
        /* Commuting statements in a loop. */
        "expr B; stmt S1, S2; "
        "before { while (B) { S1; S2; } } "
        "after { while (B) { S2; S1; } } "
        "where { commutes(S1, S2); }",
        /* A loop split by a condition. */
        "expr B, C; stmt S; "
        "before { while (B) { S; } } "
        "after { while (B && C) { S; } while (B) { S; } }",
        /* A remainder loop. */
        "var I; expr E; stmt S; "
        "before { while (I < E) { S; I++; } } "
        "after { while (I + 3 < E) { S; I++; S; I++; S; I++; S; I++; } while (I < E) { S; "
        "I++; } } "
        "where { nouse(E, I); nomod(S, I, E); }",
        /* No loop on one side. */
        "var I; stmt S; "
        "before { for (I = 0; I < 3; I++) { S[I]; } } "
        "after { S[0]; S[1]; S[2]; I = 3; } "
        "where { nouse(S, I); }",
        /* No stmt parameter in the loop. */
        "var I, X; array A; const C, N; "
        "before { for (I = 0; I < N; I++) { X = C; A[I] = X; } } "
        "after { if (0 < N) { X = C; } for (I = 0; I < N; I++) { A[I] = C; } } "
        "where { distinct(I, X); }",
        /* Calls without arguments. */
        "var I; expr N; stmt S; "
        "before { for (I = 0; I < N; I++) { S; } } "
        "after { for (I = N; I > 0; I--) { S; } } "
        "where { nouse(S, I); nouse(N, I); nomod(S, N); dead(I); }",
        /* Permute, between code that both sides share. */
        "var I, X; expr U, E; stmt S, A, Z; "
        "before { A; X = E; for (I = 0; I < U; I++) { S[I]; } Z; } "
        "after { A; X = E; for (I = U - 1; I >= 0; I--) { S[I]; } Z; } "
        "where { distinct(I, X); nouse(U, I); nouse(S, I); nouse(Z, I); nomod(S, U); dead(I); "
        "commutes(S[P], S[Q]) if (P != Q); }",
        /* Tiling. */
        "var I, J, T, V; expr N, M; stmt S; "
        "before { for (I = 0; I < N; I++) { for (J = 0; J < M; J++) { S[I, J]; } } } "
        "after { for (T = 0; T < N; T = T + 32) { for (V = 0; V < M; V = V + 32) { for (I = "
        "T; I < T + 32 && I < N; I++) { for (J = V; J < V + 32 && J < M; J++) { S[I, J]; } } "
        "} } } "
        "where { distinct(I, J, T, V); nouse(N, I, J, T, V); nouse(M, I, J, T, V); nouse(S, "
        "I, J, T, V); nomod(S, N, M); dead(I, J, T, V); commutes(S[P, Q], S[X, Y]) if (P < X "
        "&& Q > Y); }",
        /* Skewing by any factor, which is not linear. */
        "var I, J; const C, N; stmt S; "
        "before { for (I = 0; I < N; I++) { for (J = 0; J < N; J++) { S[I, J]; } } } "
        "after { for (I = 0; I < N; I++) { for (J = C * I; J < N + C * I; J++) { "
        "S[I, J - C * I]; } } } where { distinct(I, J); nouse(S, I, J); dead(I, J); }",
        /* Unroll and jam. */
        "var I, J, T, V; expr N, M; stmt S; "
        "before { for (I = 0; I < N; I++) { for (J = 0; J < M; J++) { S[I, J]; } } } "
        "after { for (I = 0; I < N; I = I + 2) { for (J = 0; J < M; J++) { S[I, J]; if (I + 1 "
        "< N) { S[I + 1, J]; } } } } "
        "where { distinct(I, J, T, V); nouse(N, I, J, T, V); nouse(M, I, J, T, V); nouse(S, "
        "I, J, T, V); nomod(S, N, M); dead(I, J, T, V); commutes(S[P, Q], S[X, Y]) if (P < X "
        "&& Q > Y); }",
        /* One counter is a multiple of another. */
        "var I, J; const N; stmt S; "
        "before { J = 0; for (I = 0; I < N; I++) { S[J]; J = J + 4; } } "
        "after { for (J = 0; J < 4 * N; J = J + 4) { S[J]; } } "
        "where { distinct(I, J); nouse(S, I, J); dead(I); }",
        /* The sides keep a value in different variables. */
        "var X, T; expr B, E; stmt S; "
        "before { while (B[X]) { X = E[X]; S[X]; } } "
        "after { T = X; while (B[T]) { T = E[T]; S[T]; } X = T; } "
        "where { distinct(X, T); nouse(B, X, T); nouse(E, X, T); nouse(S, X, T); dead(T); }",
        /* Products. */
        "var X; expr A, B; before { X = (A + B) * (A - B); } after { X = A * A - B * B; }",
        /* Neither side ends. */
        "stmt S; before { while (1) { S; } } after { while (1) { } }",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_verdict(test, test_rule(test, texts[i]), RULE_PROVED, texts[i]);
}

static void test_subtle_mistakes_are_refuted(void **state)
{
    static const char *const texts[] = {
        /* Only a loop that never repeats a state tells them apart. */
        "var I; expr N; stmt S; "
        "before { for (I = 0; I < N; I++) { S; } } "
        "after { for (I = 0; I != N; I++) { S; } } "
        "where { nouse(N, I); nomod(S, N, I); }",
        /* The counter steps over its bound. */
        "var I; const N; "
        "before { for (I = 0; I < N; I = I + 2) { } } "
        "after { for (I = 0; I != N; I = I + 2) { } } "
        "where { entry(N >= 0); dead(I); }",
        /* One start value in all the integers. */
        "var X, Y; before { Y = X; } after { if (X * 7 == 86415) { Y = 0; } else { Y = X; } }",
        /* Constants that only the solver finds. */
        "var X; const C, D; stmt S; "
        "before { S; X = C; } "
        "after { S; X = D; } "
        "where { entry(C + D == 1000003); entry(C > 500000); }",
        /* The thousand and first iteration. */
        "var I; expr N; stmt S; "
        "before { for (I = 0; I < N; I++) { S; } } "
        "after { for (I = 0; I < N && I < 1000; I++) { S; } } "
        "where { nouse(N, I); nomod(S, N, I); }",
        /* Iterations far apart. */
        "var I; expr L, U; stmt S; "
        "before { for (I = L; I < U; I++) { S[I]; } } "
        "after { for (I = U - 1; I >= L; I--) { S[I]; } } "
        "where { nouse(L, I); nouse(U, I); nouse(S, I); nomod(S, L, U); dead(I); "
        "commutes(S[P], S[Q]) if (P < Q && Q - P < 16); }",
        /* An argument may be written. */
        "var I, X; stmt S; "
        "before { S[I]; X = I; } "
        "after { X = I; S[I]; } "
        "where { nouse(S, X); }",
        /* Arrays may be the same. */
        "array A, B; var X; "
        "before { A[0] = 1; B[0] = 2; X = A[0]; } "
        "after { A[0] = 1; B[0] = 2; X = 1; }",
        /* A store may change its own index. */
        "array A; var X; before { A[A[0]] = 1; X = A[A[0]]; } after { A[A[0]] = 1; X = 1; }",
        /* Nested loops may share a counter. */
        "var I, J; const N; stmt S; "
        "before { for (I = 0; I < N; I++) { for (J = 0; J < N; J++) { S[I, J]; } } } "
        "after { for (J = 0; J < N; J++) { for (I = 0; I < N; I++) { S[J, I]; } } } "
        "where { nouse(S, I); nomod(S, J); dead(I, J); }",
        /* Commuting is not transitive. */
        "stmt A, B, C; "
        "before { A; B; C; } "
        "after { C; B; A; } "
        "where { commutes(A, B); commutes(B, C); }",
        /* A bound may change. */
        "var I; expr U; stmt S1, S2; "
        "before { for (I = 0; I < U; I++) { S1[I]; } for (I = 0; I < U; I++) { S2[I]; } } "
        "after { for (I = 0; I < U; I++) { S1[I]; S2[I]; } } "
        "where { nouse(U, I); nouse(S1, I); nouse(S2, I); nomod(S1, U); dead(I); "
        "commutes(S1[P], S2[Q]); }",
        /* A call is repeated. */
        "var I; const N; stmt S; "
        "before { for (I = 0; I < N; I++) { S[0]; } } "
        "after { if (0 < N) { S[0]; } } "
        "where { nouse(S, I); dead(I); commutes(S[P], S[Q]); }",
        /* An entry fact does not last. */
        "var X; expr B; stmt S; "
        "before { while (B) { S; if (X > 0) { S; } } } "
        "after { while (B) { S; S; } } "
        "where { entry(X > 0); }",
        /* An index name that comes twice is one value. */
        "stmt S, T; before { S[0]; T[1]; } after { T[1]; S[0]; } where { commutes(S[P], T[P]); }",
        /* What follows the loops may read the counter. */
        "var I; stmt S, T; before { for (I = 0; I < 2; I++) { S[I]; } T; } "
        "after { for (I = 1; I < 3; I++) { S[I - 1]; } T; } where { nouse(S, I); dead(I); }",
        /* What comes before the loops may undo an entry fact. */
        "var I, N; stmt S, T; before { T; for (I = 0; I < N; I++) { S[I]; } } after { T; S[0]; } "
        "where { entry(N == 1); distinct(I, N); nouse(S, I, N); dead(I); }",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_refuted_and_unprovable(test, test_rule(test, texts[i]), texts[i]);
}

static void test_unsatisfiable_conditions_are_inapplicable(void **state)
{
    static const struct {
        const char *conditions;
        RuleVerdict verdict;
    } cases[] = {
        {"entry(C < 0); entry(C > 0);", RULE_INAPPLICABLE},
        {"entry(E[C] != E[C + 0]);", RULE_INAPPLICABLE},
        {"entry(C * C < 0);", RULE_INAPPLICABLE},
        {"distinct(X, Y, X);", RULE_INAPPLICABLE},
        /* Only when X is Y can nothing meet these. */
        {"entry(X != Y);", RULE_REFUTED},
        {"entry(X == Y + 1); entry(Y == 0);", RULE_PROVED},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(
            &test->arena, "var X, Y; const C; expr E; before { X = 1; } after { } where { %s }",
            cases[i].conditions);
        expect_verdict(test, test_rule(test, text), cases[i].verdict, text);
    }
}

static void test_a_failed_proof_is_not_a_refutation(void **state)
{
    Test *test = *state;
    const char *sound = "var I; const N; before { while (I < N) { I++; } } "
                        "after { if (I < N) { I = N; } }";
    expect_verdict(test, test_rule(test, sound), RULE_UNKNOWN, sound);
}

static void test_explosive_rules_get_a_verdict(void **state)
{
    Test *test = *state;
    const char *squarings = "";
    for (size_t i = 0; i < 60; i++)
        squarings = arena_format(&test->arena, "%s X = X * X;", squarings);
    const char *text =
        arena_format(&test->arena, "var X; before {%s } after {%s }", squarings, squarings);
    expect_verdict(test, test_rule(test, text), RULE_PROVED, text);

    text = "var A, B, C, D, E, F, G, H, I, J, K, L; before { A = L; } after { A = K; }";
    RuleJudgement judgement = rule_prove(&test->arena, test_rule(test, text), unhurried);
    assert_int_equal(judgement.verdict, RULE_REFUTED);
    assert_contains(judgement.proof.cases.items[0].argument.failure.title, "declare some distinct");
}

static void test_terms_that_share_parts_are_walked_once(void **state)
{
    Test *test = *state;
    Smt smt = smt_open(&test->arena, unhurried.seconds);
    Z3_ast term = smt_constant(&smt, "x", smt.integers);
    for (size_t i = 0; i < 100; i++)
        term = smt_add(&smt, term, term);
    Z3_ast formula = smt_equal(&smt, term, smt_number(&smt, 0));
    assert_ptr_equal(linear_abstraction(&smt, formula), formula);
    smt_close(&smt);
}

static void test_bundled_rules_go_by_name_in_any_folder(void **state)
{
    Test *test = *state;
    const char *program = path_absolute(&test->arena, test_program());
    const struct {
        const char *const *arguments;
        int status;
        const char *expected;
    } cases[] = {
        {(const char *[]){program, "prove", "loop_peeling", NULL}, 0, "loop_peeling: proved"},
        {(const char *[]){program, "prove", "mine", NULL}, 0, "mine: proved"},
        {(const char *[]){program, "prove", "loop_pealing", NULL}, 2, "mean 'loop_peeling'?"},
        {(const char *[]){program, "rewrite", "loop_peeling", "hundred", NULL}, 0, "k < 100 - 1"},
        {(const char *[]){program, "rewrite", "mine", "hunderd", NULL}, 2, "mean 'hundred'?"},
    };
    test_write(test, "mine", "rule mine before { } after { }");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessRequest request = {.arguments = cases[i].arguments, .folder = test->folder};
        ProcessResult result;
        assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
        assert_status(result, cases[i].status);
        assert_contains(cases[i].status == 0 ? result.output : result.errors, cases[i].expected);
    }
}

static void test_command_prints_json(void **state)
{
    Test *test = *state;
    ProcessResult result = RUN(test, "prove", "--json", "--proof", "rules/loop_fusion.pec",
                               "tests/data/pec/unsound/ra_reload_clobbered.pec");
    assert_status(result, 1);
    const char *name = NULL;
    const char *verdicts[2] = {0};
    const char *method = NULL;
    const char *statement = NULL;
    double seconds = -1;
    json_t *proof = NULL;
    assert_int_equal(json_unpack(test_json(test, result.output),
                                 "[{s:s, s:s, s:f, s:s, s:o}, {s:s, s:{s:{s:s}}}!]", "rule", &name,
                                 "verdict", &verdicts[0], "seconds", &seconds, "method", &method,
                                 "proof", &proof, "verdict", &verdicts[1], "counterexample",
                                 "bindings", "S", &statement),
                     0);
    assert_string_equal(name, "loop_fusion");
    assert_string_equal(verdicts[0], "proved");
    assert_string_equal(method, "Permute");
    assert_true(seconds >= 0 && json_array_size(proof) == 1);
    assert_string_equal(verdicts[1], "refuted");
    assert_contains(statement, "r");
}

static void test_command_explains_itself(void **state)
{
    Test *test = *state;
    ProcessResult proved = RUN(test, "prove", "--proof", "rules/loop_peeling.pec");
    assert_status(proved, 0);
    assert_contains(proved.output, "at (S on line 10, S on line 17)\n      I == I'\n");

    ProcessResult refuted = RUN(test, "prove", "tests/data/pec/unsound/constant_aliased.pec");
    assert_status(refuted, 1);
    assert_contains(refuted.output, "failed obligation (Relate, where Y is X)");
    assert_contains(refuted.output, "not shown: Z == Z'");
    assert_contains(refuted.output, "X := x\n    Y := x\n");
    assert_contains(refuted.output, "result: z is ");

    ProcessResult hurried = RUN(test, "prove", "--timeout", "0.000001", "rules/loop_peeling.pec");
    assert_status(hurried, 1);
    assert_contains(hurried.output, "loop_peeling: unknown");
    assert_contains(hurried.output, "out of time");
}

static void test_a_parent_that_ignores_children_changes_nothing(void **state)
{
    const char *const words[] = {"env",   "--ignore-signal=CHLD", test_program(),
                                 "prove", "speculation",          NULL};
    assert_status(test_run(*state, words), 0);
}

static void test_syntax_error_has_a_caret(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "bad.pec", "rule bad\nvar X;\nbefore { X = ; }\n");
    ProcessResult result = RUN(test, "prove", path);
    assert_status(result, 2);
    assert_contains(result.errors, "bad.pec:3:14: error: expected an expression, found ';'\n"
                                   "  before { X = ; }\n"
                                   "               ^\n");
}

static void test_files_as_people_save_them(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "r\xc3\xa8gle 1.pec",
                                  "\xef\xbb\xbf// caf\xc3\xa9\r\n\r\nrule same \t\r\nvar X;\r\n"
                                  "before { X = X; }\r\nafter { } // end");
    ProcessResult result = RUN(test, "prove", path);
    assert_status(result, 0);
    assert_contains(result.output, "same: proved");
}

static void test_queries_never_replace_a_rule(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "first.pec", "precious");
    assert_status(RUN(test, "prove", "--smt", path, "rules/speculation.pec"), 2);
    assert_string_equal(test_read(test, path), "precious");
}

static void test_written_queries_replay(void **state)
{
    Test *test = *state;
    const char *path = test_path(test, "proof.smt2");
    assert_status(RUN(test, "prove", "--smt", path, "rules/loop_reversal.pec",
                      "rules/software_pipelining_reorder.pec", "rules/common_subexpression.pec"),
                  0);
    const char *script = test_read(test, path);
    const char *expected = "";
    for (const char *at = strstr(script, "; answer: "); at; at = strstr(at + 1, "; answer: ")) {
        const char *answer = at + strlen("; answer: ");
        expected =
            arena_format(&test->arena, "%s%.*s\n", expected, (int)strcspn(answer, "\n"), answer);
    }
    assert_true(text_starts_with(expected, "unsat\nunsat\n"));

    Smt smt = smt_open(&test->arena, unhurried.seconds);
    const char *answers = arena_string(&test->arena, Z3_eval_smtlib2_string(smt.z3, script));
    smt_close(&smt);
    assert_string_equal(answers, expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_library_is_proved),
        TEST(test_unsound_rules_are_refuted),
        TEST(test_other_kinds_of_rule_are_proved),
        TEST(test_subtle_mistakes_are_refuted),
        TEST(test_unsatisfiable_conditions_are_inapplicable),
        TEST(test_a_failed_proof_is_not_a_refutation),
        TEST(test_explosive_rules_get_a_verdict),
        TEST(test_terms_that_share_parts_are_walked_once),
        TEST(test_bundled_rules_go_by_name_in_any_folder),
        TEST(test_command_prints_json),
        TEST(test_command_explains_itself),
        TEST(test_a_parent_that_ignores_children_changes_nothing),
        TEST(test_syntax_error_has_a_caret),
        TEST(test_files_as_people_save_them),
        TEST(test_queries_never_replace_a_rule),
        TEST(test_written_queries_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
