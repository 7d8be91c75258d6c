/* Stored scores are reused while ALLOCATOR_VERSION stands, so no score may change unless it does.
 * The methods are seeded random ones, on random targets and on bundled ones. */
#include "fitness/perfscore.h"
#include "lsra/allocator.h"
#include "lsra/candidate_text.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

enum {
    PINNED_VERSION = 2,
    METHOD_COUNT = 120,
};

static const struct {
    const char *candidate;
    double total;
} pins[] = {
    {"ABCDEFGHIJKLMNOPQ", 1647836.7506082598},
    {"EHPDGAJCBNKOLFIMQ", 1642533.2908484882},
    {"PEHDCGAIJNLKOBFMQ", 1644162.2681341209},
    {"EHDCFPGJBIALNOKMQ", 1642644.7612461254},
    {"APCDEGHNIOFJKLBMQ", 1645426.4729505836},
    {"HGIDJNLCPOBKAEFMQ", 1639897.9277194962},
    {"HDGAECNIPLBOFKJMQ", 1649325.9496902428},
    {"HECDBFGIANLOKJMPQ", 1652913.7888613027},
    {"ABCDEFGHIJKLMNOPQ,resolution-cleanup=on", 1557745.4752558556},
    {"ABCDEFGHIJKLMNOPQ,loop-awareness=on", 1651411.8412403916},
    {"ABCDEFGHIJKLMNOPQ,spill-at-definition=off", 1663085.9479805629},
    {"ABCDEFGHIJKLMNOPQ,move-instead-of-spill=on", 1621304.950681407},
    {"ABCDEFGHIJKLMNOPQ,store-placement=on", 1569639.4290519005},
    {"RABCDEFGHIJKLMNOPQ,R.covers=1,R.conflicts=1,R.hints=1,R.copy_source=1,R.copy_partners=1",
     1636807.3221950468},
    {"RABCDEFGHIJKLMNOPQ,R.eviction=1,R.eviction_urgency=1,R.join_agreement=1,R.loop_agreement=1",
     1641589.2469029627},
    {"RABCDEFGHIJKLMNOPQ,R.opens_saved_register=1,R.busy=1,R.memory_operand=1", 1649189.4784014171},
    {"RABCDEFGHIJKLMNOPQ,R.preload=99,R.memory_parameter=1", 1648585.1613225455},
};

static const Plan *pinned_plan(Test *test, Method *method, uint64_t seed)
{
    static const char *const targets[] = {"linux-x64", "windows-x86", "linux-arm", "linux-arm64"};
    Random random = {seed};
    const Target *target = random_target(&test->arena, &random);
    if (seed % 3 == 0)
        target = target_load(&test->arena, targets[seed % 4], NO_POSITION, &test->diag);
    assert_succeeds(test, target);
    *method = random_method(&test->arena, &random, target, 100);
    const Plan *plan = plan_build(&test->arena, method, &test->diag);
    assert_succeeds(test, plan);
    return plan;
}

static void test_scores_change_only_with_the_version(void **state)
{
    Test *test = *state;
    double totals[COUNT_OF(pins)] = {0};
    for (uint64_t seed = 0; seed < METHOD_COUNT; seed++) {
        Method method;
        const Plan *plan = pinned_plan(test, &method, seed);
        for (size_t i = 0; i < COUNT_OF(pins); i++) {
            Candidate candidate = {0};
            assert_succeeds(
                test, candidate_parse_any(pins[i].candidate, NO_POSITION, &candidate, &test->diag));
            Allocation allocation = allocate(&test->arena, plan, &candidate, NULL);
            totals[i] += perfscore_of(&method, &allocation).total;
        }
    }
    size_t changed = 0;
    for (size_t i = 0; i < COUNT_OF(pins); i++) {
        if (totals[i] != pins[i].total) {
            print_error("    {\"%s\", %.17g},\n", pins[i].candidate, totals[i]);
            changed++;
        }
    }
    assert_int_equal(ALLOCATOR_VERSION, PINNED_VERSION);
    if (changed > 0)
        FAIL("%zu scores changed: pin them as above, to a version that is unreleased", changed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_scores_change_only_with_the_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
