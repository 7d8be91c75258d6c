/* The public calls that build, read, write and allocate, against the code that they stand for. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "base/parallel.h"
#include "base/text_stream.h"
#include "fitness/perfscore.h"
#include "library/lsratune.h"
#include "lsra/allocator.h"
#include "lsra/candidate_text.h"
#include "lsra/policy_file.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

static const char *set_text(Test *test, const Method *method, RegSet set)
{
    TextStream text;
    target_write_set(method->target, set, text_stream_open(&text));
    return text_stream_close(&text, &test->arena);
}

static void rebuild_operand(Test *test, const Method *method, const Operand *operand,
                            LsratuneBuilder *builder)
{
    const char *set = operand->permitted != 0 ? set_text(test, method, operand->permitted) : NULL;
    unsigned flags = (operand->is_optional ? LSRATUNE_OPTIONAL : 0) |
                     (operand->is_delay_free ? LSRATUNE_DELAY_FREE : 0);
    if (operand->is_definition)
        lsratune_add_definition(builder, operand->value, set, flags);
    else
        lsratune_add_use(builder, operand->value, set, flags);
    if (operand->tied != NOT_TIED)
        lsratune_set_tie(builder, operand->tied);
    if (operand->constant != 0)
        lsratune_set_constant(builder, operand->constant);
}

static void rebuild_block(Test *test, const Method *method, const Block *block,
                          LsratuneBuilder *builder)
{
    lsratune_add_block(builder, block->weight);
    for (size_t i = 0; i < block->edge_count; i++) {
        const Edge *edge = &method->edges.items[block->first_edge + i];
        if (edge->is_handler)
            lsratune_add_handler_edge(builder, edge->target);
        else
            lsratune_add_edge(builder, edge->target, edge->probability);
    }
    for (size_t i = 0; i < block->instruction_count; i++) {
        const Instruction *at = &method->instructions.items[block->first_instruction + i];
        if (at->is_copy)
            lsratune_add_copy(builder);
        else if (at->is_branch)
            lsratune_add_branch(builder, at->opcode, at->cost / 100.0);
        else
            lsratune_add_instruction(builder, at->opcode, at->cost / 100.0);
        lsratune_set_folded_cost(builder, at->folded_cost / 100.0);
        lsratune_set_kills(builder, set_text(test, method, at->kills));
        for (size_t j = 0; j < at->operand_count; j++)
            rebuild_operand(test, method, &method_operands(method, at)[j], builder);
    }
}

static LsratuneMethod *rebuild(Test *test, const Method *method, const LsratuneTarget *target)
{
    LsratuneBuilder *builder = lsratune_builder_new(target, method->name);
    lsratune_set_weight(builder, 2.5);
    lsratune_set_source(builder, "the source");
    lsratune_set_reserved(builder, set_text(test, method, method->reserved));
    if (method->target->is_managed)
        lsratune_set_managed(builder);
    for (ValueId id = 0; id < method->values.count; id++) {
        const Value *value = &method->values.items[id];
        const char *class = method_class_of(method, id)->name;
        const char *incoming = lsratune_register_name(target, value->incoming);
        assert_int_equal(id, value->kind == VALUE_PARAMETER
                                 ? lsratune_add_parameter(builder, class, value->width, incoming)
                                 : lsratune_add_local(builder, class, value->width));
    }
    for (size_t i = 0; i < method->blocks.count; i++)
        rebuild_block(test, method, &method->blocks.items[i], builder);
    LsratuneError error;
    LsratuneMethod *rebuilt = lsratune_builder_finish(builder, &error);
    if (rebuilt == NULL)
        FAIL("%s", error.message);
    return rebuilt;
}

typedef struct {
    const Method *method;
    Allocation allocation;
    unsigned kinds_seen;
} Expected;

static void assert_same_step(const Expected *expected, const Step *step, const LsratuneStep *actual)
{
    assert_int_equal(actual->kind, step->kind);
    if (step->kind != STEP_INSTRUCTION && step->kind != STEP_OMITTED) {
        assert_int_equal(actual->value, step->value);
        assert_int_equal(actual->from, step->kind == STEP_LOAD ? LSRATUNE_SLOT : step->from);
        assert_int_equal(actual->to, step->kind == STEP_STORE ? LSRATUNE_SLOT : step->to);
        assert_true(step->kind != STEP_EXCHANGE || actual->other_value == step->other_value);
        return;
    }
    const Instruction *at = &expected->method->instructions.items[step->instruction];
    assert_int_equal(actual->instruction, step->instruction);
    assert_int_equal(actual->operand_count, at->operand_count);
    for (size_t i = 0; i < at->operand_count; i++) {
        const Operand *operand = &method_operands(expected->method, at)[i];
        assert_int_equal(actual->operands[i].value, operand->value);
        assert_int_equal(actual->operands[i].is_definition, operand->is_definition);
        assert_int_equal(actual->operands[i].location,
                         expected->allocation.operands[at->first_operand + i]);
    }
}

static void assert_same_code(Expected *expected, const Code *code, LsratuneCode actual)
{
    assert_int_equal(actual.count, code->count);
    for (size_t i = 0; i < code->count; i++) {
        assert_same_step(expected, &code->items[i], &actual.steps[i]);
        expected->kinds_seen |= 1U << code->items[i].kind;
    }
}

static void assert_same_allocation(Expected *expected, const LsratuneAllocation *actual)
{
    const Allocation *allocation = &expected->allocation;
    PerfScore score = perfscore_of(expected->method, allocation);
    assert_true(lsratune_check(actual, NULL));
    assert_near(lsratune_score(actual), score.total, 0);
    assert_int_equal(lsratune_saved_registers(actual), score.saved);
    assert_same_code(expected, &allocation->prolog, lsratune_prolog_code(actual));
    for (BlockId block = 0; block < expected->method->blocks.count; block++)
        assert_same_code(expected, &allocation->blocks[block], lsratune_block_code(actual, block));
    for (size_t i = 0; i < allocation->split_edges.count; i++) {
        const SplitEdge *split = &allocation->split_edges.items[i];
        BlockId to = expected->method->edges.items[split->edge].target;
        assert_same_code(expected, &split->code, lsratune_edge_code(actual, split->source, to));
    }
}

static void assert_written_whole(Test *test, const LsratuneMethod *method, double score,
                                 const LsratunePolicy *policy)
{
    const char *path = test_path(test, "method.lir");
    assert_true(lsratune_write_lir(path, &method, 1, NULL));
    assert_contains(test_read(test, path), "source \"the source\"");
    LsratuneCorpus *corpus = lsratune_corpus_read(path, NULL);
    assert_int_equal(lsratune_corpus_size(corpus), 1);
    const LsratuneMethod *again = lsratune_corpus_method(corpus, 0);
    assert_string_equal(lsratune_method_name(again), lsratune_method_name(method));
    assert_near(lsratune_method_weight(again), 2.5, 0);
    double fast = 0;
    assert_true(lsratune_score_policies(again, &policy, 1, &fast, NULL));
    assert_near(fast, score, 0);
    lsratune_corpus_free(corpus);
}

static Method with_uses_first(Test *test, Method method)
{
    Corpus corpus = {.target = target_load_bundled(&test->arena, method.target->name)};
    ARRAY_PUSH(&test->arena, &corpus.methods, method);
    TextStream text;
    corpus_write(&corpus, text_stream_open(&text));
    assert_succeeds(test, corpus_parse(&test->arena, text_stream_close(&text, &test->arena),
                                       "random.lir", &corpus, &test->diag));
    return corpus.methods.items[1];
}

static void test_random_methods_are_built_allocated_and_written_as_inside(void **state)
{
    Test *test = *state;
    static const char *const names[] = {"linux-x86", "linux-arm", "linux-x64"};
    Random random = {7};
    Expected expected = {0};
    /* Exchanges are rare, so it goes on until it has met one. */
    const unsigned all_kinds = (1U << (STEP_EXCHANGE + 1)) - 1;
    for (size_t round = 0; round < 60 || expected.kinds_seen != all_kinds; round++) {
        assert_in_range(round, 0, 3000);
        const char *name = names[round % COUNT_OF(names)];
        const Target *inner = target_load_bundled(&test->arena, name);
        inner = round % 4 == 0 ? target_for_managed(inner) : inner;
        Method method = with_uses_first(test, random_method(&test->arena, &random, inner, 120));
        Candidate candidate = {.ordering = ordering_random(HEURISTIC_COUNT, &random)};
        candidate = round % 2 == 0 ? policy_builtin() : candidate;
        expected.method = &method;
        expected.allocation = allocate(&test->arena, plan_build(&test->arena, &method, &test->diag),
                                       &candidate, NULL);

        LsratuneTarget *target = lsratune_target_load(name, NULL);
        LsratuneMethod *rebuilt = rebuild(test, &method, target);
        LsratunePolicy *policy = round % 4 == 0
                                     ? lsratune_policy_builtin()
                                     : lsratune_policy_parse(candidate_text(&candidate).text, NULL);
        LsratuneAllocation *allocation = lsratune_allocate(rebuilt, policy, NULL);
        assert_same_allocation(&expected, allocation);
        if (round < 24)
            assert_written_whole(test, rebuilt, lsratune_score(allocation), policy);
        lsratune_allocation_free(allocation);
        lsratune_policy_free(policy);
        lsratune_method_free(rebuilt);
        lsratune_target_free(target);
    }
}

/* One call, with arguments that are as often wrong as right. */
static void call_at_random(LsratuneBuilder *builder, Random *random)
{
    static const char *const sets[] = {NULL, NULL, NULL, "rax", "rdx", "int-rax", "xmm0", "none"};
    static const double numbers[] = {1, 1, 1, 1, 1, 2, 0, 0.5, 1e5, 1e300, -1, NAN};
    const char *set = sets[random_below(random, COUNT_OF(sets))];
    double number = numbers[random_below(random, COUNT_OF(numbers))];
    unsigned small = (unsigned)random_below(random, 3);
    unsigned flags = random_chance(random, 0.7) ? 0 : (unsigned)random_below(random, 5);
    size_t choice = random_below(random, 20);
    if (choice < 4)
        lsratune_add_use(builder, small, set, flags);
    else if (choice < 8)
        lsratune_add_definition(builder, small, set, flags);
    else if (choice < 11)
        lsratune_add_instruction(builder, "priced", number);
    else if (choice == 11)
        lsratune_add_branch(builder, "block", number);
    else if (choice == 12)
        lsratune_add_copy(builder);
    else if (choice == 13)
        lsratune_add_block(builder, number);
    else if (choice == 14)
        lsratune_add_edge(builder, small, number);
    else if (choice == 15)
        lsratune_add_parameter(builder, "int", 128 * small, set);
    else if (choice == 16)
        lsratune_set_tie(builder, small == 2 ? 255 : small);
    else if (choice == 17)
        lsratune_set_constant(builder, small);
    else if (choice == 18)
        lsratune_set_kills(builder, set);
    else
        lsratune_set_reserved(builder, set);
}

static void test_any_calls_give_a_sound_method_or_a_remedy(void **state)
{
    Test *test = *state;
    LsratuneTarget *target = lsratune_target_load("linux-x64", NULL);
    LsratunePolicy *policy = lsratune_policy_builtin();
    ARRAY(const LsratuneMethod *) kept = {0};
    ARRAY(LsratuneMethod *) owned = {0};
    Random random = {3};
    for (size_t round = 0; round < 20000; round++) {
        LsratuneBuilder *builder = lsratune_builder_new(target, "m");
        lsratune_add_local(builder, "int", 8);
        lsratune_add_parameter(builder, "int", 8, "rax");
        if (round % 8 != 0) {
            lsratune_add_block(builder, 1);
            lsratune_add_instruction(builder, "first", 1);
        }
        for (size_t calls = 1 + random_below(&random, 7); calls > 0; calls--)
            call_at_random(builder, &random);
        LsratuneError error = {0};
        LsratuneMethod *method = lsratune_builder_finish(builder, &error);
        LsratuneAllocation *allocation = method ? lsratune_allocate(method, policy, &error) : NULL;
        assert_true(allocation != NULL ? lsratune_check(allocation, NULL)
                                       : error.is_bad_input && error.help[0] != '\0');
        lsratune_allocation_free(allocation);
        if (method != NULL) {
            ARRAY_PUSH(&test->arena, &kept, method);
            ARRAY_PUSH(&test->arena, &owned, method);
        }
    }
    assert_in_range(kept.count, 1000, 10000);
    assert_true(lsratune_write_lir(test_path(test, "all.lir"), kept.items, kept.count, NULL));
    LsratuneCorpus *corpus = lsratune_corpus_read(test_path(test, "all.lir"), NULL);
    assert_int_equal(lsratune_corpus_size(corpus), kept.count);
    lsratune_corpus_free(corpus);
    for (size_t i = 0; i < owned.count; i++)
        lsratune_method_free(owned.items[i]);
    lsratune_policy_free(policy);
    lsratune_target_free(target);
}

static void test_a_builder_keeps_its_first_error(void **state)
{
    (void)state;
    LsratuneTarget *target = lsratune_target_load("linux-x64", NULL);
    LsratuneBuilder *builder = lsratune_builder_new(target, "m");
    LsratuneId value = lsratune_add_local(builder, "int", 8);
    lsratune_add_block(builder, 1);
    lsratune_add_instruction(builder, "nop", 1);
    lsratune_add_block(builder, 1);
    lsratune_add_use(builder, value, NULL, 0);
    lsratune_add_local(builder, "no class", 8);
    LsratuneError error;
    assert_null(lsratune_builder_finish(builder, &error));
    assert_string_equal(error.message, "lsratune_add_use: the block has no instruction yet");

    builder = lsratune_builder_new(target, "m");
    lsratune_add_block(builder, 1);
    lsratune_add_copy(builder);
    lsratune_add_definition(builder, lsratune_add_local(builder, "int", 8), NULL, 0);
    lsratune_add_use(builder, 0, NULL, 0);
    assert_null(lsratune_builder_finish(builder, &error));
    assert_contains(error.message, "a use follows a definition");

    builder = lsratune_builder_new(target, "m");
    lsratune_add_local(builder, "flaot", 8);
    assert_null(lsratune_builder_finish(builder, &error));
    assert_string_equal(error.help, "did you mean 'float'?");
    assert_null(lsratune_builder_finish(lsratune_builder_new(target, "\xFF"), NULL));
    lsratune_builder_free(lsratune_builder_new(target, NULL));
    lsratune_target_free(target);
}

static void test_what_a_failed_call_returned_is_refused_by_the_next(void **state)
{
    Test *test = *state;
    LsratuneError error;
    assert_null(lsratune_target_load("linux-x46", &error));
    assert_contains(error.help, "did you mean 'linux-x");
    assert_null(lsratune_policy_parse("ABC", NULL));
    assert_null(lsratune_corpus_read(test_write(test, "bad.lir", "lir 1\ntarget z80\n"), &error));
    assert_contains(error.message, "bad.lir:2:8: unknown target 'z80'");

    LsratuneBuilder *builder = lsratune_builder_new(NULL, "m");
    lsratune_set_managed(builder);
    lsratune_add_parameter(builder, "int", 8, "rax");
    assert_null(lsratune_builder_finish(builder, &error));
    assert_contains(error.message, "target is NULL");
    const LsratuneMethod *none = lsratune_corpus_method(NULL, 0);
    assert_null(lsratune_allocate(none, NULL, &error));
    assert_false(lsratune_check(NULL, &error));
    assert_false(lsratune_write_lir(test_path(test, "a.lir"), &none, 1, &error));
    assert_int_equal(lsratune_edge_code(NULL, 0, 1).count, 0);
    assert_null(lsratune_listing(NULL));
}

static void test_a_file_holds_one_target(void **state)
{
    Test *test = *state;
    LsratuneCorpus *x64 = lsratune_corpus_read("tests/data/lir/tour.lir", NULL);
    LsratuneCorpus *arm = lsratune_corpus_read("corpus/linux-arm", NULL);
    const LsratuneMethod *both[] = {lsratune_corpus_method(x64, 0), lsratune_corpus_method(arm, 0)};
    const char *path = test_write(test, "old.lir", "old");
    LsratuneError error;
    assert_false(lsratune_write_lir(path, both, 2, &error));
    assert_contains(error.message, "different targets");
    assert_string_equal(test_read(test, path), "old");
    lsratune_corpus_free(x64);
    lsratune_corpus_free(arm);
}

enum {
    THREADS = 4,
    SHARED_METHODS = 40,
};

typedef struct {
    const LsratuneCorpus *corpus;
    const LsratunePolicy *policy;
    double scores[THREADS * SHARED_METHODS];
} Sharing;

static void allocate_shared(void *context, size_t index, size_t worker)
{
    (void)worker;
    Sharing *sharing = context;
    const LsratuneMethod *method = lsratune_corpus_method(sharing->corpus, index / THREADS);
    LsratuneAllocation *allocation = lsratune_allocate(method, sharing->policy, NULL);
    sharing->scores[index] = lsratune_score(allocation);
    lsratune_allocation_free(allocation);
}

static void test_threads_share_methods_and_policies(void **state)
{
    (void)state;
    LsratuneCorpus *corpus = lsratune_corpus_read("corpus/linux-x64", NULL);
    LsratunePolicy *policy = lsratune_policy_parse(LSRATUNE_DEFAULT_ORDERING, NULL);
    Sharing sharing = {.corpus = corpus, .policy = policy};
    parallel_for(COUNT_OF(sharing.scores), THREADS, allocate_shared, &sharing);
    for (size_t i = 0; i < COUNT_OF(sharing.scores); i++)
        assert_true(sharing.scores[i] > 0 && sharing.scores[i] == sharing.scores[i - i % THREADS]);
    lsratune_policy_free(policy);
    lsratune_corpus_free(corpus);
}

/* Reads a policy and a corpus, and returns a listing and the corpus as it is written. */
static const char *numbers_read_and_written(Test *test, const char *policy_path)
{
    LsratunePolicy *policy = lsratune_policy_read(policy_path, NULL);
    LsratuneCorpus *corpus = lsratune_corpus_read("tests/data/lir/tour.lir", NULL);
    const LsratuneMethod *method = lsratune_corpus_method(corpus, 0);
    LsratuneAllocation *allocation = lsratune_allocate(method, policy, NULL);
    assert_non_null(allocation);
    assert_true(lsratune_write_lir(test_path(test, "out.lir"), &method, 1, NULL));
    char *listing = lsratune_listing(allocation);
    const char *both =
        arena_format(&test->arena, "%s%s", listing, test_read(test, test_path(test, "out.lir")));
    free(listing);
    lsratune_allocation_free(allocation);
    lsratune_corpus_free(corpus);
    lsratune_policy_free(policy);
    return both;
}

static void test_the_hosts_locale_changes_nothing_and_is_kept(void **state)
{
    Test *test = *state;
    Candidate builtin = policy_builtin();
    const char *path = test_write(test, "a.policy.yaml", policy_text(&test->arena, &builtin, NULL));
    const char *expected = numbers_read_and_written(test, path);
    const char *const define[] = {
        "localedef", "-i", "de_DE", "-f", "ISO-8859-1", test_path(test, "comma"), NULL};
    assert_status(test_run(test, define), 0);
    setenv("LOCPATH", test->folder, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(numbers_read_and_written(test, path), expected);
    assert_string_equal(arena_format(&test->arena, "%g", 0.5), "0,5");
    setlocale(LC_NUMERIC, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_random_methods_are_built_allocated_and_written_as_inside),
        TEST(test_any_calls_give_a_sound_method_or_a_remedy),
        TEST(test_a_builder_keeps_its_first_error),
        TEST(test_what_a_failed_call_returned_is_refused_by_the_next),
        TEST(test_a_file_holds_one_target),
        TEST(test_threads_share_methods_and_policies),
        TEST(test_the_hosts_locale_changes_nothing_and_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
