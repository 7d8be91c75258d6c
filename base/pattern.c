#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    BACKTRACKING_STEPS = 100000,
    FIRST_WORKSPACE_SIZE = 1024,
};

struct Pattern {
    pcre2_code *code;
    pcre2_match_context *limits;
};

static void *or_abort(void *allocation)
{
    if (allocation == NULL)
        abort();
    return allocation;
}

Pattern *pattern_compile(const char *regex, SourcePosition position, Diag *diag)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)regex, PCRE2_ZERO_TERMINATED, options, &error, &offset, NULL);
    if (code == NULL) {
        PCRE2_UCHAR cause[256];
        pcre2_get_error_message(error, cause, sizeof cause);
        diag_error(diag, position, "bad regex '%s': %s, at offset %zu", regex, (const char *)cause,
                   offset);
        diag_help(diag, "write it in PCRE2 syntax");
        return NULL;
    }
    /* Only backtracking knows back-references, and nothing bounds its time. */
    uint32_t highest_reference = 0;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &highest_reference);
    if (highest_reference > 0) {
        diag_error(diag, position, "the regex '%s' has a back-reference", regex);
        diag_help(diag, "write out the letters that it stands for");
        pcre2_code_free(code);
        return NULL;
    }

    Pattern *pattern = MEMORY_NEW(Pattern, 1);
    pattern->code = code;
    pattern->limits = or_abort(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(pattern->limits, BACKTRACKING_STEPS);
    return pattern;
}

static int match_without_backtracking(const Pattern *pattern, const char *word,
                                      pcre2_match_data *match)
{
    int outcome = PCRE2_ERROR_DFA_WSSIZE;
    for (size_t size = FIRST_WORKSPACE_SIZE; outcome == PCRE2_ERROR_DFA_WSSIZE; size *= 4) {
        int *workspace = MEMORY_NEW(int, size);
        outcome = pcre2_dfa_match(pattern->code, (PCRE2_SPTR)word, PCRE2_ZERO_TERMINATED, 0, 0,
                                  match, NULL, workspace, size);
        free(workspace);
    }
    return outcome;
}

bool pattern_matches(const Pattern *pattern, const char *word)
{
    pcre2_match_data *match = or_abort(pcre2_match_data_create(1, NULL));
    int outcome = pcre2_match(pattern->code, (PCRE2_SPTR)word, PCRE2_ZERO_TERMINATED, 0, 0, match,
                              pattern->limits);
    /* Nested stars, common in minimal regexes, make backtracking take exponential time. */
    if (outcome == PCRE2_ERROR_MATCHLIMIT)
        outcome = match_without_backtracking(pattern, word, match);
    pcre2_match_data_free(match);
    return outcome >= 0;
}

void pattern_free(Pattern *pattern)
{
    if (pattern == NULL)
        return;
    pcre2_match_context_free(pattern->limits);
    pcre2_code_free(pattern->code);
    free(pattern);
}
