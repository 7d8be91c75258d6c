/* Any policy that loads must give right code, and read back the same from both of its texts. */
#include "tests/fuzz/reader.h"

#include <string.h>

#include "lsra/candidate_text.h"
#include "lsra/checker.h"
#include "lsra/policy_file.h"
#include "tests/support/allocator_checks.h"
#include "tests/support/random_method.h"

enum {
    METHOD_SIZE = 40,
};

static void check_same(const Candidate *again, const Candidate *policy, Diag *diag)
{
    diag_failure(diag, "the policy reads back as %s", candidate_text(again).text);
    abort_unless(memcmp(again, policy, sizeof *policy) == 0, diag);
}

static void check_texts(Arena *arena, const Candidate *policy, const Alphabet *names, Diag *diag)
{
    Candidate again = {0};
    abort_unless(candidate_parse_any(candidate_text(policy).text, NO_POSITION, &again, diag), diag);
    check_same(&again, policy, diag);
    const Setting *root = settings_parse(arena, policy_text(arena, policy, names), "again", diag);
    abort_unless(root != NULL && policy_from_settings(root, &again, NULL, diag), diag);
    check_same(&again, policy, diag);
}

static bool read_policy(Arena *arena, const char *path, Diag *diag)
{
    Candidate policy;
    Alphabet names;
    if (!policy_read(arena, path, &policy, &names, diag))
        return false;
    check_texts(arena, &policy, &names, diag);

    Random random = {alphabet_hash(&names)};
    Method method = random_method(arena, &random, random_target(arena, &random), METHOD_SIZE);
    const Plan *plan = plan_build(arena, &method, diag);
    abort_unless(plan != NULL, diag);
    Allocation allocation = allocate(arena, plan, &policy, NULL);
    abort_unless(allocation_check(&method, &allocation, diag), diag);
    return true;
}

const Reader reader = {"policy", "fuzzed.policy.yaml", read_policy};
