/* Listings written for the test, each to show one thing, and listings that are damaged. */
#include <string.h>

#include "base/text.h"
#include "base/text_stream.h"
#include "tests/support/lifting.h"

#define UNIX "; Emitting BLENDED_CODE for generic X64 + VEX on Unix\n; optimized code\n"
#define WINDOWS "; Emitting BLENDED_CODE for X64 with AVX - Windows\n; optimized code\n"
#define FRAMED "; rbp based frame\n"
/* With registers to spare, only a Checked JIT's word makes a spill of a slot. */
#define SPILLING UNIX ";  TEMP_01  long  ->  [rsp+0x00]\n"
#define LEAF "G_M000_IG01:\nG_M000_IG02:\n lea eax, [rdi+rsi]\n ret\n"

static const char *listing_text(Test *test, const char *signature, const char *text)
{
    return arena_format(&test->arena,
                        "; Assembly listing for method Sample:%s (FullOpts)\n%s"
                        "; Total bytes of code 1\n",
                        signature, text);
}

static Corpus lift_text(Test *test, const char *text)
{
    return lift_file(test, test_write(test, "listing.asm", text));
}

static const Method *lift_one(Test *test, const char *signature, const char *text)
{
    Corpus corpus = lift_text(test, listing_text(test, signature, text));
    if (corpus.methods.count != 1)
        FAIL("skipped: %s", corpus.skipped.items[0].reason);
    return corpus.methods.items;
}

static void test_a_spill_changes_only_the_reference(void **state)
{
    const Method *kept = lift_one(*state, "F(long,long):long",
                                  UNIX "G_M000_IG01:\n push rax\nG_M000_IG02:\n"
                                       " mov rax, qword ptr [rdi]\n mov rcx, qword ptr [rsi]\n"
                                       " mov qword ptr [rdi], rcx\n mov qword ptr [rsi], rax\n"
                                       " add rsp, 8\n ret\n");
    const Method *spilled =
        lift_one(*state, "F(long,long):long",
                 SPILLING "G_M000_IG01:\n push rax\nG_M000_IG02:\n"
                          " mov rax, qword ptr [rdi]\n mov qword ptr [rsp], rax\n"
                          " mov rax, qword ptr [rsi]\n mov qword ptr [rdi], rax\n"
                          " mov rax, qword ptr [rsp]\n mov qword ptr [rsi], rax\n"
                          " add rsp, 8\n ret\n");
    assert_true(spilled->reference_spills);
    assert_int_equal(spilled->instructions.count, kept->instructions.count);
    assert_near(spilled->reference_score, kept->reference_score + 2, 1e-9);
    assert_near(default_score(*state, spilled), kept->reference_score, 1e-9);
}

static void test_stack_variables_stay_in_memory(void **state)
{
    /* Each follows a store of rdi to [rbp-0x10], and comes before a load from there. */
    static const struct {
        bool is_spill;
        const char *between;
    } cases[] = {
        {true, " mov rdi, qword ptr [rsi]\n"},
        {true, " lea rdi, [rbp-0x08]\n"},
        {false, " mov rdi, qword ptr [rsi]\n inc qword ptr [rdi]\n"}, /* others would do */
        {false, " nop\n"},                                            /* nothing wants rdi */
        {false, " call [Sample:G()]\n"},                              /* rbx was free */
        {false, " lea rdi, [rbp-0x10]\n"},                            /* its address is taken */
        {false, " lea rdi, [rbp-0x18]\n"},                     /* it may be that struct's field */
        {false, " mov rdi, qword ptr [rbp+8*rsi-0x10]\n"},     /* it is an array */
        {false, " mov edi, dword ptr [rbp-0x0C]\n"},           /* half of it is read */
        {false, " inc qword ptr [rbp-0x10]\n xor edi, edi\n"}, /* it is updated in place */
        {false, " xor edi, edi\n mov qword ptr [rbp-0x10], rsi\n xor esi, esi\n"}, /* unread */
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(&test->arena,
                                        UNIX FRAMED "G_M000_IG01:\n push rbp\n sub rsp, 32\n"
                                                    " lea rbp, [rsp+0x20]\nG_M000_IG02:\n"
                                                    " mov qword ptr [rbp-0x10], rdi\n%s"
                                                    " mov rax, qword ptr [rbp-0x10]\n"
                                                    " add rsp, 32\n pop rbp\n ret\n",
                                        cases[i].between);
        if (lift_one(test, "F(long,long):long", text)->reference_spills != cases[i].is_spill)
            FAIL("wrong about%s", cases[i].between);
    }
}

static void test_a_block_that_splits_an_edge_goes(void **state)
{
    const Method *method =
        lift_one(*state, "F(long,long):long",
                 SPILLING "G_M000_IG01:\n push rax\nG_M000_IG02:\n test rsi, rsi\n je G_M000_IG05\n"
                          "G_M000_IG03:\n mov qword ptr [rsp], rdi\n mov rdi, qword ptr [rsi]\n"
                          " inc qword ptr [rdi]\n"
                          "G_M000_IG04:\n mov rax, qword ptr [rsp]\n add rsp, 8\n ret\n"
                          "G_M000_IG05:\n mov qword ptr [rsp], rdi\n jmp G_M000_IG04\n");
    assert_int_equal(method->blocks.count, 3);
    assert_int_equal(lifted_count(method, "jmp"), 0);
    double entry = 1 + 0.25 + 1;
    double exit = 1 + 0.25 + 1;
    assert_near(method->reference_score, entry + 0.5 * (1 + 2 + 3) + 0.5 * (1 + 2) + exit, 1e-9);
}

/* The previous node is kept in a slot while the walk goes on, so the two cannot be one value. */
static void test_a_store_between_two_variables_is_a_copy(void **state)
{
    const Method *method =
        lift_one(*state, "F(long):long",
                 SPILLING "G_M000_IG01:\n push rax\nG_M000_IG02:\n mov qword ptr [rsp], rdi\n"
                          " mov rdi, qword ptr [rdi]\n test rdi, rdi\n jne G_M000_IG02\n"
                          "G_M000_IG03:\n mov rax, qword ptr [rsp]\n add rsp, 8\n ret\n");
    ValueId previous = method_operands(method, lifted_instruction(method, "ret"))->value;
    assert_true(method->reference_spills);
    assert_int_not_equal(previous,
                         method_operands(method, lifted_instruction(method, "test"))->value);
    assert_true(default_score(*state, method) < method->reference_score);
}

/* Split at each definition, the two would be many light values, and the wrong ones be spilled. */
static void test_updates_in_place_are_of_one_local(void **state)
{
    const Method *method = lift_one(*state, "F(int,int):int",
                                    UNIX "G_M000_IG01:\nG_M000_IG02:\n add edi, esi\n"
                                         " xor esi, edi\n rol esi, 7\n add edi, esi\n"
                                         " xor esi, edi\n rol esi, 9\n jne G_M000_IG02\n"
                                         "G_M000_IG03:\n mov eax, edi\n ret\n");
    size_t locals = 0;
    for (size_t i = 0; i < method->values.count; i++)
        locals += method->values.items[i].kind != VALUE_TEMPORARY;
    assert_int_equal(locals, 2);
}

static void test_what_the_jit_was_not_free_to_drop_stays(void **state)
{
    static const char *const texts[] = {
        /* An object that is only kept alive. */
        UNIX "G_M000_IG01:\n push rbx\n mov rbx, rdi\nG_M000_IG02:\n call [Sample:G()]\n"
             " pop rbx\n ret\n",
        /* A struct that arrives in a register and lives in memory. */
        UNIX "G_M000_IG01:\n push rax\n mov qword ptr [rsp], rdi\nG_M000_IG02:\n xor edi, edi\n"
             " mov rsi, qword ptr [rsp]\n add rsp, 8\n tail.jmp [Sample:G(int,Options)]\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Method *method = lift_one(*state, "F(Options)", texts[i]);
        assert_near(default_score(*state, method), method->reference_score, 1e-9);
    }
}

static void test_hidden_arguments_shift_the_rest_on_windows(void **state)
{
    const Method *method =
        lift_one(*state, "F(double):double",
                 WINDOWS "G_M000_IG01:\n sub rsp, 88\n vmovaps xmmword ptr [rsp+0x40], xmm6\n"
                         " vmovaps xmm6, xmm0\nG_M000_IG02:\n lea rcx, [rsp+0x20]\n"
                         " vmovaps xmm1, xmm6\n mov r8d, 3\n call [Sample:G(double,int):Extent]\n"
                         " vaddsd xmm0, xmm6, qword ptr [rsp+0x28]\nG_M000_IG03:\n"
                         " vmovaps xmm6, xmmword ptr [rsp+0x40]\n add rsp, 88\n ret\n");
    assert_string_equal(fixed_uses(*state, method, "call"), "rcx r8 xmm1");
    assert_int_equal(lifted_count(method, "vmovaps"), 0);
    assert_false(method->reference_spills);
}

static void test_a_loop_at_the_start_gets_an_entry_block(void **state)
{
    const Method *method = lift_one(*state, "F(int)",
                                    UNIX "G_M000_IG01:\nG_M000_IG02:\n dec edi\n"
                                         " jne SHORT G_M000_IG02\nG_M000_IG03:\n ret\n");
    assert_int_equal(method->blocks.items[0].instruction_count, 0);
    assert_near(method->reference_score, 8 * 1.25 + 1, 1e-9);
}

static void test_setting_up_a_class_is_cold(void **state)
{
    const Method *method =
        lift_one(*state, "F()",
                 UNIX "G_M000_IG01:\n push rax\nG_M000_IG02:\n test byte  ptr [(reloc 0x7f00)], 1\n"
                      " je G_M000_IG04\nG_M000_IG03:\n add rsp, 8\n ret\n"
                      "G_M000_IG04:\n mov edi, 8\n call CORINFO_HELP_GET_GCSTATIC_BASE\n"
                      " jmp G_M000_IG03\n");
    assert_near(lifted_block(method, "call")->weight, 0, 0);
}

static void test_reasons_for_skipping(void **state)
{
    static const struct {
        const char *text, *reason;
    } cases[] = {
        {"; Emitting BLENDED_CODE for generic X64 on Unix\n; Tier0 code\n" LEAF, "not optimised"},
        {"; Emitting BLENDED_CODE for generic X64 + APX on Unix\n; optimized code\n" LEAF, "APX"},
        {UNIX, "no code"},
        {UNIX "G_M000_IG01:\n frob eax\n ret\n", "unknown instruction frob"},
        {UNIX "G_M000_IG01:\n mov eax, r16d\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n mov eax, dword ptr [rdi+30h]\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n mov eax, dword ptr [rdi+V03]\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n mov eax, dword ptr [rdi+8+8]\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n mov eax, 12AB\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n mov eax, (rdi)\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n call [rdi+1x]Sample:G()\n ret\n", "operand cannot be read"},
        {UNIX "G_M000_IG01:\n jmp G_M000_IG09\n", "label is missing"},
        {UNIX "G_M000_IG01:\n jmp rdi\n", "no table"},
        {UNIX "G_M000_IG01:\n nop\n", "runs off its end"},
        {UNIX LEAF LEAF, "mixed with another"},
        {UNIX "G_M000_IG01:\nG_M000_IG02:\n call [Sample:G()]\n mov eax, esi\n ret\n",
         "holds nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Corpus corpus = lift_text(*state, listing_text(*state, "F():int", cases[i].text));
        assert_int_equal(corpus.skipped.count, 1);
        assert_contains(corpus.skipped.items[0].reason, cases[i].reason);
    }
}

static const char *repeated(Test *test, const char *text, size_t count)
{
    TextStream joined;
    FILE *stream = text_stream_open(&joined);
    for (size_t i = 0; i < count; i++)
        fputs(text, stream);
    return text_stream_close(&joined, &test->arena);
}

/* Each block may go back to the one before, so facts take a sweep of the method for each block. */
static const char *ladder(Test *test, size_t block_count)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    fputs("G_M000_IG0:\n", stream);
    for (size_t i = 1; i <= block_count; i++)
        fprintf(stream, "G_M000_IG%zu:\n jne G_M000_IG%zu\n", i, i - 1);
    return text_stream_close(&text, &test->arena);
}

/* The values are all loaded, and then all used, with the text between. */
static const char *spills_around(Test *test, size_t count, const char *between)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, " movsd xmm0, qword ptr [rdi]\n movsd qword ptr [rsp+%zu], xmm0\n", 8 * i);
    fputs(" xorps xmm0, xmm0\n xorps xmm0, xmm0\n", stream); /* the first seems an argument */
    fputs(between, stream);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, " addsd xmm0, qword ptr [rsp+%zu]\n", 8 * i);
    return text_stream_close(&text, &test->arena);
}

static const char *reason_for_skipping(Test *test, const char *body)
{
    const char *text = arena_format(
        &test->arena, UNIX "G_M000_IG01:\n sub rsp, 32000\nG_M000_IG02:\n%s ret\n", body);
    Corpus corpus = lift_text(test, listing_text(test, "F(long)", text));
    assert_int_equal(corpus.skipped.count, 1);
    return corpus.skipped.items[0].reason;
}

static void test_methods_past_a_limit_are_skipped(void **state)
{
    Test *test = *state;
    Arena *arena = &test->arena;
    const char *bodies[] = {
        repeated(test, " nop\n", 200000),
        repeated(test, " jne G_M000_IG02\n", 20000),
        arena_format(arena, " lea rax, [reloc @RWD00]\n jmp rax\nRWD00%s",
                     repeated(test, " dd G_M000_IG02\n", MAX_METHOD_SIZE + 1)),
        spills_around(test, 3000, ""),
        spills_around(test, 1000, repeated(test, " jne G_M000_IG02\n", 6000)),
        ladder(test, 15000),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_string_equal(reason_for_skipping(test, bodies[i]), "it is too large");

    const char *calls = repeated(test, " call [Sample:G():double]\n", 30000);
    assert_string_equal(reason_for_skipping(test, spills_around(test, 800, calls)),
                        "the allocator cannot take it");
}

static void test_masked_addresses_are_not_one_constant(void **state)
{
    const Method *method =
        lift_one(*state, "F(long)",
                 UNIX "G_M000_IG01:\nG_M000_IG02:\n"
                      " mov rax, 0xD1FFAB1E\n mov qword ptr [rdi], rax\n"
                      " mov rax, 0xD1FFAB1E\n mov qword ptr [rdi+8], rax\n ret\n");
    assert_near(default_score(*state, method), method->reference_score, 1e-9);
}

static void test_names(void **state)
{
    Test *test = *state;
    const char *text = listing_text(test, "F[List`1[int]](int,int):int", UNIX LEAF);
    Corpus corpus = lift_text(test, arena_format(&test->arena, "%s%s", text, text));
    assert_string_equal(corpus.methods.items[0].name, "Sample:F[List`1[int]](int,int):int");
    assert_string_equal(corpus.methods.items[1].name, "Sample:F[List`1[int]](int,int):int#2");
    assert_string_equal(corpus.methods.items[1].source_name, "Sample:F");
    assert_int_equal(corpus.methods.items[1].position.line, 9);
}

static void test_bytes_that_are_not_utf8_do_not_reach_the_corpus(void **state)
{
    Test *test = *state;
    assert_string_equal(lift_one(test, "S\xFCm(int,int):int", UNIX LEAF)->source_name,
                        "Sample:S?m");
    Corpus corpus = lift_text(test, listing_text(test, "F()", UNIX "G_M000_IG01:\n x\xFC\n"));
    assert_string_equal(corpus.skipped.items[0].reason, "unknown instruction x?");
}

static void test_layout_does_not_matter(void **state)
{
    Test *test = *state;
    Corpus plain = lift_text(test, listing_text(test, "F(int,int):int", UNIX LEAF));
    Corpus other =
        lift_text(test, "\xEF\xBB\xBFHello from the program\r\n"
                        "> ; Assembly listing for method Sample:F(int,int):int (Tier1) \r\n"
                        "; Emitting BLENDED_CODE for X64 with AVX - Unix\r\n\r\n"
                        "; optimized code\r\n"
                        "G_M123_IG01:  ;; offset=0x0000\r\n"
                        "G_M123_IG02:\r\n"
                        "       8D0437               lea      eax, [rdi+rsi]\t\r\n"
                        "                            align    [0 bytes for IG03]\r\n"
                        "\tC3                   ret      ; a comment\r\n"
                        "\t\t;; size=4 bbWeight=1 PerfScore 1.50\r\n"
                        "; Total bytes of code 4, prolog size 0");
    assert_int_equal(other.methods.count, 1);
    assert_int_equal(corpus_hash(&other), corpus_hash(&plain));
}

/* Puts the start of a random line, or the end of one, in place of some lines' own. */
static const char *damage(Test *test, const char *original, Random *random)
{
    ARRAY(char *) lines = {0};
    LineReader reader = {.rest = arena_string(&test->arena, original)};
    for (char *line; (line = text_next_line(&reader)) != NULL;)
        ARRAY_PUSH(&test->arena, &lines, line);

    const char *path = test_path(test, "damaged.asm");
    FILE *stream = fopen(path, "w");
    if (stream == NULL)
        FAIL("cannot write %s", path);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *other = lines.items[random_below(random, lines.count)];
        size_t cut = random_chance(random, 0.5) ? 16 : random_below(random, 40);
        if (line[0] == ';' || other[0] == ';' || !random_chance(random, 0.04))
            fprintf(stream, "%s\n", line);
        else
            fprintf(stream, "%.*s%s\n", (int)cut, other, line + strnlen(line, cut));
    }
    fclose(stream);
    return path;
}

static void test_damaged_methods_are_skipped_or_sound(void **state)
{
    Test *test = *state;
    const char *originals[] = {test_read(test, LINUX_LISTING), test_read(test, WINDOWS_LISTING)};
    Random random = {1};
    size_t skipped = 0;
    for (size_t round = 0; round < 200; round++) {
        Corpus corpus = lift_file(test, damage(test, originals[round % 2], &random));
        assert_int_equal(corpus.methods.count + corpus.skipped.count, round % 2 ? 26 : 24);
        for (size_t i = 0; i < corpus.methods.count; i++)
            default_score(test, &corpus.methods.items[i]);
        skipped += corpus.skipped.count;
    }
    assert_true(skipped > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_spill_changes_only_the_reference),
        TEST(test_stack_variables_stay_in_memory),
        TEST(test_a_block_that_splits_an_edge_goes),
        TEST(test_a_store_between_two_variables_is_a_copy),
        TEST(test_updates_in_place_are_of_one_local),
        TEST(test_what_the_jit_was_not_free_to_drop_stays),
        TEST(test_hidden_arguments_shift_the_rest_on_windows),
        TEST(test_a_loop_at_the_start_gets_an_entry_block),
        TEST(test_setting_up_a_class_is_cold),
        TEST(test_reasons_for_skipping),
        TEST(test_methods_past_a_limit_are_skipped),
        TEST(test_masked_addresses_are_not_one_constant),
        TEST(test_names),
        TEST(test_bytes_that_are_not_utf8_do_not_reach_the_corpus),
        TEST(test_layout_does_not_matter),
        TEST(test_damaged_methods_are_skipped_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
