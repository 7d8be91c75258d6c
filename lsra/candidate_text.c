#include "lsra/candidate_text.h"

#include <string.h>

#include "base/arena.h"
#include "base/text.h"
#include "lsra/options.h"

static void append_options(CandidateText *out, const Candidate *candidate)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if ((candidate->toggles >> option & 1) == 0)
            continue;
        size_t used = strlen(out->text);
        snprintf(out->text + used, sizeof out->text - used, "%s%s=%s", used > 0 ? "," : "",
                 option_name(option), option_is_on(candidate, option) ? "on" : "off");
    }
}

CandidateText candidate_text(const Candidate *candidate)
{
    CandidateText out;
    snprintf(out.text, sizeof out.text, "%s", ordering_text(&candidate->ordering).letters);
    append_options(&out, candidate);
    return out;
}

CandidateText candidate_options_text(const Candidate *candidate)
{
    CandidateText out = {""};
    append_options(&out, candidate);
    return out;
}

bool candidate_parse(const char *text, size_t letter_count, SourcePosition position,
                     Candidate *candidate, Diag *diag)
{
    Arena arena = {0};
    char *rest = arena_string(&arena, text);
    const char *letters = text_trim(strsep(&rest, ","));
    bool parsed = ordering_parse(letters, letter_count, position, &candidate->ordering, diag) &&
                  option_parse_list(rest, position, candidate, diag);
    arena_free(&arena);
    return parsed;
}
