/* Listings as people have them: their forms, tiers, and the text of several threads. */
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "tests/support/lifting.h"

#define FORMS "tests/data/dotnet/forms/"
#define UNIX "; Emitting BLENDED_CODE for generic X64 + VEX on Unix\n"
#define OPTIMISED UNIX "; optimized code\n"
#define CALLS(kind, count) "; with " kind " PGO: fgCalledCount is " count "\n"
#define START(name, tier) "; Assembly listing for method Sample:" name "(int):int (" tier ")\n"
#define CODE(opcode) "G_M000_IG01:\nG_M000_IG02:\n " opcode " edi\n mov eax, edi\n ret\n"
#define END "; Total bytes of code 1\n"
#define BODY(name, tier, comments, opcode) START(name, tier) comments CODE(opcode) END
#define PLAIN(name) BODY(name, "FullOpts", OPTIMISED, "inc")

static Corpus lift_text(Test *test, const char *text)
{
    return lift_file(test, test_write(test, "listing.asm", text));
}

static Corpus lift_for_linux(Test *test, const char *path)
{
    Corpus corpus = {.target = target_load(&test->arena, "linux-x64", NO_POSITION, &test->diag)};
    assert_succeeds(test, try_lifting(test, path, &corpus));
    return corpus;
}

static const char *names_of(Test *test, const Corpus *corpus)
{
    const char *names = "";
    for (size_t i = 0; i < corpus->methods.count; i++)
        names = arena_format(&test->arena, "%s%s", names,
                             corpus->methods.items[i].source_name + strlen("Sample:"));
    return names;
}

static void test_every_heading_gives_the_same_method(void **state)
{
    Test *test = *state;
    Corpus clean = lift_file(test, FORMS "settle.clean.asm");
    static const char *const forms[] = {FORMS "settle.disasmo.asm", FORMS "settle.explorer.asm",
                                        FORMS "settle.no-system.asm"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Corpus unnamed = {0};
        assert_false(try_lifting(test, forms[i], &unnamed));
        assert_contains(test->diag.help, "--target");

        Corpus corpus = lift_for_linux(test, forms[i]);
        assert_int_equal(corpus.methods.count, 1);
        corpus.methods.items[0].reserved = clean.methods.items[0].reserved; /* of EVEX */
        assert_int_equal(corpus_hash(&corpus), corpus_hash(&clean));
    }
    assert_string_equal(lift_file(test, FORMS "net11-header.asm").target->name, "linux-x64");
}

static void test_compiler_explorer_ends_a_method_with_the_next(void **state)
{
    Corpus corpus = lift_for_linux(
        *state,
        test_write(*state, "a.asm",
                   "Sample:A(int):int (FullOpts):\n" CODE("inc") "\nSample:B(int):int:\n" CODE(
                       "dec") "Sample:C(int):int (FullOpts):\n mov eax, edi\n ret\n"));
    assert_string_equal(names_of(*state, &corpus), "AB");
    assert_contains(corpus.skipped.items[0].reason, "labels were filtered");
}

static void test_encodings_suffixes_and_standard_input(void **state)
{
    static const char *const scripts[] = {
        "cp $1 a.dasm; $0 import a.dasm -o a.lir",
        "cp $1 a; $0 import a -o a.lir",
        "mkdir in; cp $1 in/a.txt; echo words >in/b.txt; $0 import in -o a.lir",
        "sed 's/ /\xC2\xA0/g' $1 | $0 import - -o a.lir",
        "cat $1 | $0 import /dev/stdin -o a.lir",
        "sed 's/$/\\r/' $1 | iconv -t UTF-16 >a.txt; $0 compare a.txt; $0 import a.txt -o a.lir",
        "(printf '\\376\\377'; iconv -t UTF-16BE $1) | $0 import - -o a.lir",
    };
    Test *test = *state;
    Corpus clean = lift_file(test, FORMS "settle.clean.asm");
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const char *script = arena_format(&test->arena, "cd \"$2\"; rm -f a.lir; %s", scripts[i]);
        const char *const words[] = {"sh",
                                     "-ec",
                                     script,
                                     path_absolute(&test->arena, test_program()),
                                     path_absolute(&test->arena, FORMS "settle.clean.asm"),
                                     test->folder,
                                     NULL};
        assert_status(test_run(test, words), 0);
        Corpus corpus = {0};
        assert_succeeds(test,
                        corpus_read(&test->arena, test_path(test, "a.lir"), &corpus, &test->diag));
        assert_int_equal(corpus_hash(&corpus), corpus_hash(&clean));
    }
}

static void test_a_tiered_run_gives_each_methods_last_body(void **state)
{
    Test *test = *state;
    Corpus corpus = lift_text(test, BODY("A", "Tier0", UNIX, "inc")                         //
                              BODY("B", "Instrumented Tier0", UNIX, "inc")                  //
                              BODY("A", "Tier1-OSR", OPTIMISED, "dec")                      //
                              BODY("C", "Instrumented Tier1", OPTIMISED, "inc")             //
                              BODY("A", "Tier1", OPTIMISED CALLS("Dynamic", "5000"), "neg") //
                              BODY("A", "Instrumented Tier1", OPTIMISED, "not")             //
                              BODY("D", "Tier1", OPTIMISED CALLS("Static", "9000"), "inc")  //
                              BODY("E", "Tier1",
                                   OPTIMISED "; with Dynamic PGO: edge weights are valid, and " //
                                             "fgCalledCount is 1.5e+06\n",
                                   "inc"));
    assert_string_equal(names_of(test, &corpus), "ADE");
    assert_int_equal(lifted_count(lifted_method(&corpus, "A"), "neg"), 1);
    assert_near(lifted_method(&corpus, "A")->weight, 5000, 0);
    assert_near(lifted_method(&corpus, "D")->weight, 30, 0);
    assert_near(lifted_method(&corpus, "E")->weight, 1.5e6, 0);
    assert_int_equal(corpus.skipped.count, 2);
    assert_contains(corpus.skipped.items[0].reason, "not optimised");
    assert_contains(corpus.skipped.items[1].reason, "instrumented");
}

static void test_dotnet_7_tells_its_tiers_in_comments(void **state)
{
    Corpus corpus = lift_text(
        *state, "; Assembly listing for method Sample:A(int):int\n" UNIX "; Tier-1 compilation\n"
                "; optimized code\n; instrumented for collecting profile data\n" CODE("inc") END
        "; Assembly listing for method Sample:B(int):int\n" UNIX "; Tier-1 compilation\n"
        "; optimized code\n" CODE("inc") END);
    assert_string_equal(names_of(*state, &corpus), "B");
}

static void test_without_tiering_no_count_is_of_a_run(void **state)
{
    Corpus corpus =
        lift_text(*state, BODY("A", "FullOpts", OPTIMISED CALLS("Synthesized", "100"), "inc"));
    assert_near(corpus.methods.items[0].weight, 1, 0);
}

static void test_mixed_text_is_told_from_an_abandoned_method(void **state)
{
    static const struct {
        const char *text, *names;
    } cases[] = {
        {START("A", "FullOpts") OPTIMISED "G_M000_IG01:\n call " PLAIN("B") PLAIN("C"), "BC"},
        {START("A", "FullOpts") OPTIMISED PLAIN("B") CODE("inc") END PLAIN("C"), "C"},
        /* Any of A's text may lie in B, though A ends only within C. */
        {START("A", "FullOpts") PLAIN("B") START("C", "FullOpts")
             OPTIMISED CODE("inc") "; Total bytes of code 1; Total bytes of code 1\n" PLAIN("D"),
         "D"},
        {CODE("inc") PLAIN("B") END PLAIN("C"), "C"},
        {CODE("inc") END PLAIN("B") START("C", "FullOpts") OPTIMISED CODE("inc"), "B"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Corpus corpus = lift_text(*state, cases[i].text);
        assert_string_equal(names_of(*state, &corpus), cases[i].names);
    }
}

static void test_a_checked_listing_gives_weights_and_its_score(void **state)
{
    Test *test = *state;
    const Method *method = lift_file(test, FORMS "checked.asm").methods.items;
    assert_near(method->weight, 5000, 0);
    assert_near(lifted_block(method, "dec")->weight, 1000, 0);
    assert_near(method->reference_score, 4255, 1e-9);

    static const char *const scores[] = {"1007.75", "9126.50"};
    for (size_t i = 0; i < COUNT_OF(scores); i++) {
        char *text = test_read(test, FORMS "checked.asm");
        memcpy(strstr(text, "4250.00"), scores[i], strlen(scores[i]));
        method = lift_text(test, text).methods.items;
        double printed = 0;
        assert_true(text_to_double(scores[i], &printed));
        assert_near(method->reference_score, printed + 5, 0.01);
        assert_near(default_score(test, method), method->reference_score, 1e-9);
    }
}

static void test_a_checked_listing_names_its_spill_slots(void **state)
{
    /* A spill is guessed only where an operand needs the very register. */
    static const struct {
        const char *row, *between;
        bool is_spill;
    } cases[] = {
        {"", "nop", false},
        {";  V01 loc0 [V01,T02] (  2,  2   )    long  ->  [rsp+0x08]  single-def\n", "nop", true},
        {";  TEMP_01                            long  ->  [rsp+0x08]\n", "nop", true},
        {"", "cdq", true},
        {";  V01 loc0 [V01,T02] (  2,  2   )    long  ->  [rsp+0x08]  do-not-enreg[F]\n", "cdq",
         false},
        {";  V01 loc0 [V01    ] (  2,  2   )  struct (16) [rsp+0x00]  ld-addr-op\n", "cdq", false},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(&test->arena,
                                        START("A", "FullOpts") OPTIMISED
                                        "%sG_M000_IG01:\n sub rsp, 24\nG_M000_IG02:\n"
                                        " mov eax, edi\n mov rdx, qword ptr [rdi]\n"
                                        " mov qword ptr [rsp+0x08], rdx\n %s\n"
                                        " mov rax, qword ptr [rsp+0x08]\n add rsp, 24\n ret\n" END,
                                        cases[i].row, cases[i].between);
        assert_int_equal(lift_text(test, text).methods.items[0].reference_spills,
                         cases[i].is_spill);
    }
}

static void test_files_that_are_refused(void **state)
{
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"mov eax, 1\n", "no whole listing"},
        {START("A", "FullOpts") OPTIMISED, "no whole listing"},
        {"\xFF\xFE;", "starts as UTF-16"},
        {START("A", "FullOpts") "; Emitting BLENDED_CODE for generic RISCV64 on Unix\n" END,
         "has no target"},
        {PLAIN("A") START("B", "FullOpts") "; Emitting BLENDED_CODE for x64 on Windows\n" END,
         "the listing is for windows-x64, not linux-x64"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Corpus corpus = {0};
        assert_false(try_lifting(test, test_write(test, "bad.asm", cases[i].text), &corpus));
        assert_contains(test->diag.message, cases[i].message);
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    }
    const char *long_line = arena_format(&test->arena, "%*s", (1 << 20) + 1, "F");
    assert_false(try_lifting(test, test_write(test, "long.asm", long_line), &(Corpus){0}));
    assert_contains(test->diag.message, "longer than 1048576 bytes");
}

static void test_a_stored_reference_is_not_compared_under_other_costs(void **state)
{
    Test *test = *state;
    const char *corpus = test_path(test, "a.lir");
    const char *listing = FORMS "settle.clean.asm";
    assert_status(RUN(test, "import", listing, "-o", corpus), 0);
    char *target = test_read(test, "configs/targets/linux-x64.yaml");
    strstr(target, "load: 1")[strlen("load: ")] = '4';
    const char *path = test_write(test, "linux-x64.yaml", target);
    ProcessResult result = RUN(test, "compare", corpus, "--target", path);
    assert_status(result, 2);
    assert_contains(result.errors, "other costs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_every_heading_gives_the_same_method),
        TEST(test_compiler_explorer_ends_a_method_with_the_next),
        TEST(test_encodings_suffixes_and_standard_input),
        TEST(test_a_tiered_run_gives_each_methods_last_body),
        TEST(test_dotnet_7_tells_its_tiers_in_comments),
        TEST(test_without_tiering_no_count_is_of_a_run),
        TEST(test_mixed_text_is_told_from_an_abandoned_method),
        TEST(test_a_checked_listing_gives_weights_and_its_score),
        TEST(test_a_checked_listing_names_its_spill_slots),
        TEST(test_files_that_are_refused),
        TEST(test_a_stored_reference_is_not_compared_under_other_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
