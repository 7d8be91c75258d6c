/* policies.c: orderings and policies, from text and from files. */
#include <stdlib.h>

#include "base/memory.h"
#include "library/call.h"
#include "library/handles.h"
#include "lsra/candidate_text.h"
#include "lsra/policy_file.h"

static LsratunePolicy *policy_handle(Candidate candidate)
{
    LsratunePolicy *policy = MEMORY_NEW(LsratunePolicy, 1);
    policy->candidate = candidate;
    return policy;
}

LsratunePolicy *lsratune_policy_parse(const char *text, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    Candidate candidate = {0};
    bool is_parsed = argument_require(text, "the ordering", &call.diag) &&
                     candidate_parse_any(text, NO_POSITION, &candidate, &call.diag);
    return call_end(&call, is_parsed, error) ? policy_handle(candidate) : NULL;
}

LsratunePolicy *lsratune_policy_read(const char *policy_yaml_path, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    Arena arena = {0};
    Candidate candidate = {0};
    bool is_read = argument_require(policy_yaml_path, "the policy's path", &call.diag) &&
                   policy_read(&arena, policy_yaml_path, &candidate, NULL, &call.diag);
    arena_free(&arena);
    return call_end(&call, is_read, error) ? policy_handle(candidate) : NULL;
}

LsratunePolicy *lsratune_policy_builtin(void)
{
    PublicCall call;
    call_begin(&call);
    Candidate candidate = policy_builtin();
    call_end(&call, true, NULL);
    return policy_handle(candidate);
}

void lsratune_policy_free(LsratunePolicy *policy)
{
    free(policy);
}
