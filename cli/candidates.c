#include "cli/candidates.h"

#include "lsra/candidate_text.h"
#include "lsra/policy_file.h"

bool candidate_from_options(const Arguments *arguments, Candidate *out, Diag *diag)
{
    *out = (Candidate){.ordering = ordering_default(HEURISTIC_COUNT)};
    return option_parse_each(*arguments_all(arguments, "--option"), out, diag);
}

bool candidate_from_flag(const Arguments *arguments, const char *flag, Candidate *out, Diag *diag)
{
    const char *text = arguments_text(arguments, flag, NULL);
    return candidate_from_options(arguments, out, diag) &&
           (text == NULL || candidate_parse_any(text, IN_FILE(flag), out, diag));
}

bool candidate_from_flags(const Arguments *arguments, Candidate *out, Alphabet *names, Diag *diag)
{
    const char *path = arguments_text(arguments, "--policy", NULL);
    if (path == NULL)
        return candidate_from_flag(arguments, "--ordering", out, diag);
    if (arguments_has(arguments, "--ordering")) {
        diag_error(diag, IN_FILE("--policy"), "a policy has an ordering of its own");
        diag_help(diag, "give --policy or --ordering, not both");
        return false;
    }
    return policy_read(arguments->arena, path, out, names, diag) &&
           option_parse_each(*arguments_all(arguments, "--option"), out, diag);
}
