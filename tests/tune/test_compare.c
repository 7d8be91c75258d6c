#include <math.h>

#include "base/text.h"
#include "fitness/perfscore.h"
#include "interop/llvm/import.h"
#include "lsra/allocator.h"
#include "tests/support/testing.h"
#include "tune/compare.h"

static double number_at(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    assert_true(json_is_number(number));
    return json_number_value(number);
}

static double own_score(Test *test, const Corpus *corpus, const char *name,
                        const Candidate *candidate)
{
    for (size_t i = 0; i < corpus->methods.count; i++) {
        const Method *method = &corpus->methods.items[i];
        if (!text_equals(method->name, name))
            continue;
        const Plan *plan = plan_build(&test->arena, method, &test->diag);
        assert_succeeds(test, plan);
        Allocation allocation = allocate(&test->arena, plan, candidate, NULL);
        return perfscore_of(method, &allocation).total;
    }
    FAIL("there is no method %s", name);
}

/* Peers are priced from MIR, and so is the MIR that write-back makes. If that price is the
 * allocation's PerfScore, the cost model is one, and write-back adds and drops nothing. */
static void the_mir_handed_over_costs_what_was_scored(void **state)
{
    Test *test = *state;
    static const char *const cases[][2] = {
        {"linux-x64", "corpus/kernels/loops.c"},    {"windows-x64", "corpus/kernels/calls.c"},
        {"linux-x86", "corpus/kernels/branches.c"}, {"linux-arm", "corpus/kernels/floats.c"},
        {"linux-arm64", "corpus/kernels/calls.c"},  {"linux-x64", "tests/data/llvm/exceptions.cpp"},
    };
    Random random = {7};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PeerRequest request = {
            .input = cases[i][1],
            .target = target_load(&test->arena, cases[i][0], NO_POSITION, &test->diag),
            .candidate.ordering = ordering_random(HEURISTIC_COUNT, &random),
        };
        assert_succeeds(test, request.target);
        Comparison comparison;
        assert_succeeds(test, compare_allocators(&test->arena, &request, &comparison, &test->diag));
        Corpus corpus = {.target = request.target};
        Input input = {.path = request.input, .kind = input_kind_of(request.input)};
        LlvmImport import = {.inputs = &input, .input_count = 1, .jobs = 1};
        LlvmImported imported;
        assert_succeeds(test, llvm_import(&test->arena, &import, &corpus, &imported, &test->diag));

        assert_int_equal(comparison.peers.methods.count, corpus.methods.count);
        for (size_t j = 0; j < comparison.peers.methods.count; j++) {
            const PeerMethod *method = &comparison.peers.methods.items[j];
            double scored = own_score(test, &corpus, method->name, &request.candidate);
            double written = method->scores[ALLOCATOR_OURS].total;
            if (fabs(written / scored - 1) > 1e-4) /* weights are stored to five digits */
                FAIL("%s on %s scored %f, but its MIR costs %f", method->name, cases[i][0], scored,
                     written);
        }
    }
}

static void parts_explain_the_gap_to_greedy(void **state)
{
    Test *test = *state;
    ProcessResult result =
        RUN(test, "compare", "corpus/kernels/motivating.c", "--target", "linux-x64", "--json");
    assert_status(result, 0);
    const json_t *summary = test_json(test, result.output);
    const json_t *spilling = json_object_get(summary, "spilling");
    assert_true(number_at(spilling, "methods") == 1);
    assert_true(number_at(spilling, "basic") == number_at(summary, "basic"));

    const json_t *parts = json_object_get(summary, "parts");
    static const char *const names[] = {"spills", "reloads",   "moves",
                                        "saves",  "constants", "other"};
    double gap = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        gap += number_at(json_object_get(parts, "ours"), names[i]) -
               number_at(json_object_get(parts, "greedy"), names[i]);
    assert_true(gap > 0.01);
    assert_true(fabs(number_at(summary, "ours") - 1 - gap) < 1e-9);
}

/* The file has a vector of zeros, in the spelling that LLVM prints but cannot read. */
static void llvm_can_resume_from_repaired_mir(void **state)
{
    Test *test = *state;
    ProcessResult result =
        RUN(test, "compare", "tests/data/llvm/shapes.mir", "--target", "linux-x64");
    assert_status(result, 0);
    assert_contains(result.output, "All methods: 4\n");
    assert_contains(result.output, "Where greedy spills: 0\n");
    assert_contains(result.output, "Skipped: 2\n  impossible: ");
}

static void a_corpus_is_compared_with_its_reference_scores(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "jit.lir",
                                  "lir 1\ntarget linux-x64\nop ret cost=2 branch\n"
                                  "method slower reference=1 reference_spills\nblock b\n  ret\n"
                                  "method faster reference=16\nblock b\n  ret\n"
                                  "method unknown\nblock b\n  ret\nend lir\n");
    ProcessResult result = RUN(test, "compare", path, "--json");
    assert_status(result, 0);
    const json_t *summary = test_json(test, result.output);
    assert_true(fabs(number_at(summary, "ours") - 0.5) < 1e-9);
    assert_true(fabs(number_at(json_object_get(summary, "spilling"), "ours") - 2) < 1e-9);
    assert_true(number_at(summary, "skipped") == 1);

    result = RUN(test, "compare", "corpus/linux-x64/kernels.lir");
    assert_status(result, 2);
    assert_contains(result.errors, "no reference score");
    assert_status(RUN(test, "compare", "corpus/kernels/loops.c"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_mir_handed_over_costs_what_was_scored),
        TEST(parts_explain_the_gap_to_greedy),
        TEST(llvm_can_resume_from_repaired_mir),
        TEST(a_corpus_is_compared_with_its_reference_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
