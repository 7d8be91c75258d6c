#include "cli/candidates.h"

#include "lsra/candidate_text.h"
#include "lsra/options.h"

bool candidate_from_options(const Arguments *arguments, Candidate *out, Diag *diag)
{
    *out = (Candidate){.ordering = ordering_default(HEURISTIC_COUNT)};
    return option_parse_each(*arguments_all(arguments, "--option"), out, diag);
}

bool candidate_from_flag(const Arguments *arguments, const char *flag, Candidate *out, Diag *diag)
{
    const char *text = arguments_text(arguments, flag, NULL);
    return candidate_from_options(arguments, out, diag) &&
           (text == NULL || candidate_parse(text, HEURISTIC_COUNT, IN_FILE(flag), out, diag));
}

bool candidate_from_flags(const Arguments *arguments, Candidate *out, Diag *diag)
{
    return candidate_from_flag(arguments, "--ordering", out, diag);
}
