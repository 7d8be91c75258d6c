/* What real runtimes printed for tests/data/dotnet/Sample.cs. */
#include <math.h>
#include <string.h>

#include "lsra/orderings.h"
#include "tests/support/lifting.h"

static const char *const listings[] = {LINUX_LISTING, WINDOWS_LISTING};

static void test_listings_name_their_targets(void **state)
{
    Corpus unix_corpus = lift_file(*state, LINUX_LISTING);
    assert_string_equal(unix_corpus.target->name, "linux-x64");
    assert_int_equal(unix_corpus.methods.count, 23);
    assert_int_equal(unix_corpus.skipped.count, 1);
    assert_string_equal(unix_corpus.skipped.items[0].name, "Sample:Opaque(long,double):long");
    assert_string_equal(unix_corpus.skipped.items[0].reason, "it is not optimised");

    /* The JIT gave up on two methods halfway, and compiled them again without optimising. */
    Corpus windows = lift_file(*state, WINDOWS_LISTING);
    assert_string_equal(windows.target->name, "windows-x64");
    assert_int_equal(windows.methods.count, 21);
    assert_int_equal(windows.skipped.count, 5);
    assert_string_equal(windows.skipped.items[0].reason, "its text is cut short");
}

static void test_every_ordering_passes_the_checker(void **state)
{
    Random random = {1};
    for (size_t listing = 0; listing < COUNT_OF(listings); listing++) {
        Corpus corpus = lift_file(*state, listings[listing]);
        for (size_t round = 0; round < PUBLISHED_ORDERING_COUNT + 50; round++) {
            Ordering ordering = round < PUBLISHED_ORDERING_COUNT
                                    ? published_ordering(round).ordering
                                    : ordering_random(HEURISTIC_COUNT, &random);
            for (size_t i = 0; i < corpus.methods.count; i++)
                assert_true(checked_score(*state, &corpus.methods.items[i], ordering) > 0);
        }
    }
}

static void test_default_ordering_is_near_ryujit(void **state)
{
    for (size_t listing = 0; listing < COUNT_OF(listings); listing++) {
        Corpus corpus = lift_file(*state, listings[listing]);
        double sum = 0;
        for (size_t i = 0; i < corpus.methods.count; i++) {
            const Method *method = &corpus.methods.items[i];
            sum += log(default_score(*state, method) / method->reference_score);
        }
        assert_near(exp(sum / (double)corpus.methods.count), 1, 0.03);
    }
}

/* Each is added up from the listing's lines. */
static void test_reference_scores(void **state)
{
    Corpus corpus = lift_file(*state, LINUX_LISTING);
    /* mov, sub, ret */
    assert_near(lifted_method(&corpus, "Subtract")->reference_score, 1.5, 1e-9);
    /* mov, cqo, idiv, lea, ret */
    assert_near(lifted_method(&corpus, "Remainder")->reference_score, 0.25 + 0.5 + 68 + 0.5 + 1,
                1e-9);
    /* One xor serves both stores. */
    assert_near(lifted_method(&corpus, "Clear")->reference_score, 0.25 + 2 + 1, 1e-9);
    /* A save, two moves, a constant, the call, add, ret */
    assert_near(lifted_method(&corpus, "Direct")->reference_score, 1.5 + 0.5 + 3 + 3 + 0.25 + 1,
                1e-9);
    assert_false(lifted_method(&corpus, "Direct")->reference_spills);
    assert_true(lifted_method(&corpus, "Pressure")->reference_spills);
}

static void test_calling_conventions(void **state)
{
    static const struct {
        const char *method, *opcode, *on_linux, *on_windows;
    } cases[] = {
        {"Floats", "call", "rdx rsi rdi xmm0 xmm1", "rcx rdx r9 xmm2"},
        {"Floats", "ret", "xmm0", "xmm0"},
        {"Spans", "call", "rcx rdx rsi rdi", "rcx rdx r8"},
        {"Measure", "call", "rsi rdi r11", "rcx rdx r11"},
        {"Forward", "tail.jmp", "rsi rdi r11", "rcx rdx r11"},
        {"Indirect", "call", "rdx rsi rdi", "rcx rdx r8"},
        {"Adopt", "call", "rsi rdi", "rcx rdx"},
        {"Adopt", "ret", "", ""},
        {"Remainder", "idiv", "rax rdx", "rax rdx"},
        {"Rotate", "rol", "rcx", "rcx"},
    };
    Corpus unix_corpus = lift_file(*state, LINUX_LISTING);
    Corpus windows = lift_file(*state, WINDOWS_LISTING);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Method *method = lifted_method(&unix_corpus, cases[i].method);
        assert_string_equal(fixed_uses(*state, method, cases[i].opcode), cases[i].on_linux);
        method = lifted_method(&windows, cases[i].method);
        assert_string_equal(fixed_uses(*state, method, cases[i].opcode), cases[i].on_windows);
    }
    assert_string_equal(fixed_definitions(*state, lifted_method(&windows, "Floats"), "call"),
                        "xmm0");
    assert_string_equal(fixed_definitions(*state, lifted_method(&windows, "Remainder"), "idiv"),
                        "rdx");
}

static void test_parameters_on_the_stack(void **state)
{
    const size_t expected[] = {2, 4};
    for (size_t listing = 0; listing < COUNT_OF(listings); listing++) {
        Corpus corpus = lift_file(*state, listings[listing]);
        const Method *method = lifted_method(&corpus, "Many");
        size_t count = 0;
        for (size_t i = 0; i < method->values.count; i++) {
            const Value *value = &method->values.items[i];
            count += value->kind == VALUE_PARAMETER && value->incoming == NO_REGISTER;
        }
        assert_int_equal(count, expected[listing]);
    }
}

static void test_spills_and_saves_go_but_structs_stay(void **state)
{
    Corpus corpus = lift_file(*state, WINDOWS_LISTING);
    const Method *pressure = lifted_method(&corpus, "Pressure");
    assert_int_equal(lifted_count(pressure, "mov"), 2); /* both load the method table */
    assert_int_equal(lifted_count(pressure, "push"), 0);
    assert_int_equal(lifted_count(pressure, "pop"), 0);

    /* One store zeroes the struct and five fill it; two loads find the callee, and one a field. */
    const Method *escape = lifted_method(&corpus, "Escape");
    assert_int_equal(lifted_count(escape, "mov"), 9);
    assert_false(escape->reference_spills);
}

static void test_constants_are_defined_at_each_use(void **state)
{
    Corpus corpus = lift_file(*state, LINUX_LISTING);
    const Method *method = lifted_method(&corpus, "Clear");
    assert_int_equal(lifted_count(method, "xor"), 2);
    assert_near(default_score(*state, method), method->reference_score, 1e-9);
}

static void test_weights(void **state)
{
    Corpus corpus = lift_file(*state, LINUX_LISTING);
    assert_near(lifted_block(lifted_method(&corpus, "Grid"), "call")->weight, 64, 0);
    /* The loop is entered half the time, and the exchange is in half of its iterations. */
    assert_near(lifted_block(lifted_method(&corpus, "Pressure"), "and")->weight, 4, 0);
    assert_near(lifted_block(lifted_method(&corpus, "Pressure"), "xor")->weight, 2, 0);
    assert_near(lifted_block(lifted_method(&corpus, "Guard"), "call")->weight, 0, 0);
    assert_near(lifted_block(lifted_method(&corpus, "Guard"), "ret")->weight, 1, 0);
}

static void test_switch_has_an_edge_for_each_target(void **state)
{
    Corpus corpus = lift_file(*state, LINUX_LISTING);
    assert_int_equal(lifted_block(lifted_method(&corpus, "Choose"), "jmp")->edge_count, 4);
}

static bool has_handler_edge(const Method *method, const Block *source, const Block *target)
{
    for (size_t i = 0; i < source->edge_count; i++) {
        const Edge *edge = &method->edges.items[source->first_edge + i];
        if (edge->is_handler && &method->blocks.items[edge->target] == target)
            return true;
    }
    return false;
}

static void test_handlers(void **state)
{
    for (size_t listing = 0; listing < COUNT_OF(listings); listing++) {
        Corpus corpus = lift_file(*state, listings[listing]);
        const Method *method = lifted_method(&corpus, "Catch");
        const Block *handler = lifted_block(method, "funclet");
        const Block *last = &method->blocks.items[method->blocks.count - 1];
        assert_true(has_handler_edge(method, lifted_block(method, "call"), handler));
        assert_true(has_handler_edge(method, last, lifted_block(method, "ret")));
        assert_near(handler->weight, 0, 0);

        assert_int_equal(lifted_count(lifted_method(&corpus, "Filter"), "funclet"), 2);
        /* This finally also runs when nothing is thrown. */
        method = lifted_method(&corpus, "Finally");
        assert_near(method->blocks.items[method->blocks.count - 1].weight, 1, 0);
    }
}

static void test_masks_are_a_class(void **state)
{
    Corpus corpus = lift_file(*state, LINUX_LISTING);
    const Method *method = lifted_method(&corpus, "Clamp");
    const Instruction *compare = lifted_instruction(method, "vpcmpltd");
    ValueId result = method_operands(method, compare)[compare->operand_count - 1].value;
    assert_string_equal(method_class_of(method, result)->name, "mask");
}

static void test_unavailable_registers_are_reserved(void **state)
{
    Corpus corpus = lift_file(*state, WINDOWS_LISTING);
    Register frame_pointer = target_find_register(corpus.target, "rbp");
    assert_true(regset_has(lifted_method(&corpus, "Catch")->reserved, frame_pointer));
    assert_false(regset_has(lifted_method(&corpus, "Pressure")->reserved, frame_pointer));
    /* That machine had no EVEX. */
    assert_true(regset_has(lifted_method(&corpus, "Floats")->reserved,
                           target_find_register(corpus.target, "xmm16")));
}

static void test_ryujits_choices_leave_no_trace(void **state)
{
    Test *test = *state;
    char *text = test_read(test, LINUX_LISTING);
    size_t changes = 0;
    for (char *at = strstr(text, "r1"); at != NULL; at = strstr(at + 1, "r1")) {
        if (at[2] >= '2' && at[2] <= '5') {
            at[2] = (char)('2' + '5' - at[2]);
            changes++;
        }
    }
    assert_true(changes > 20);
    Corpus original = lift_file(test, LINUX_LISTING);
    Corpus renamed = lift_file(test, test_write(test, "renamed.asm", text));
    assert_int_equal(corpus_hash(&renamed), corpus_hash(&original));
}

static void test_import_then_compare(void **state)
{
    Test *test = *state;
    const char *corpus = test_path(test, "sample.lir");
    ProcessResult imported = RUN(test, "import", WINDOWS_LISTING, "-o", corpus, "--json");
    assert_status(imported, 0);
    json_t *counts = test_json(test, imported.output);
    assert_int_equal(json_integer_value(json_object_get(counts, "methods")), 21);
    assert_int_equal(json_integer_value(json_object_get(counts, "skipped")), 5);

    /* The corpus keeps RyuJIT's scores. */
    ProcessResult from_listing = RUN(test, "compare", WINDOWS_LISTING, "--json");
    assert_status(from_listing, 0);
    assert_string_equal(RUN(test, "compare", corpus, "--json").output, from_listing.output);
    json_t *ours = json_object_get(test_json(test, from_listing.output), "ours");
    assert_near(json_number_value(ours), 1, 0.03);

    assert_status(RUN(test, "import", WINDOWS_LISTING, "--target", "linux-x64", "-o", corpus), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_listings_name_their_targets),
        TEST(test_every_ordering_passes_the_checker),
        TEST(test_default_ordering_is_near_ryujit),
        TEST(test_reference_scores),
        TEST(test_calling_conventions),
        TEST(test_parameters_on_the_stack),
        TEST(test_spills_and_saves_go_but_structs_stay),
        TEST(test_constants_are_defined_at_each_use),
        TEST(test_weights),
        TEST(test_switch_has_an_edge_for_each_target),
        TEST(test_handlers),
        TEST(test_masks_are_a_class),
        TEST(test_unavailable_registers_are_reserved),
        TEST(test_ryujits_choices_leave_no_trace),
        TEST(test_import_then_compare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
