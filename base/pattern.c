/* PCRE2 has two matchers. Backtracking is the quicker, but nested stars, common in minimal regexes,
 * make it take exponential time; after a few steps the DFA matcher takes over. */
#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    BACKTRACKING_STEPS = 100000,
    FIRST_WORKSPACE_SIZE = 1 << 10,
    LAST_WORKSPACE_SIZE = 1 << 24,
};

struct Pattern {
    pcre2_code *for_backtracking;
    pcre2_code *for_dfa; /* NULL if that matcher would give the regex another meaning, or none */
    pcre2_match_context *few_steps;
    pcre2_match_context *all_steps;
};

/* What the items of a regex ask of a matcher. */
typedef struct {
    const char *regex;
    bool needs_backtracking;
    bool repeats_group;
} Needs;

static void *or_abort(void *allocation)
{
    if (allocation == NULL)
        abort();
    return allocation;
}

static pcre2_code *compile(const char *regex, uint32_t options, SourcePosition position, Diag *diag)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)regex, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_ANCHORED | options, &error, &offset, NULL);
    if (code == NULL) {
        PCRE2_UCHAR cause[256];
        pcre2_get_error_message(error, cause, sizeof cause);
        diag_error(diag, position, "bad regex '%s': %s, at offset %zu", regex, (const char *)cause,
                   offset);
        diag_help(diag, "write it in PCRE2 syntax");
    }
    return code;
}

static bool is_recursion(const char *item)
{
    if (!text_starts_with(item, "(?"))
        return text_starts_with(item, "\\g");
    return strspn(item + 2 + (item[2] == '-'), "0123456789R&+") > 0 ||
           text_starts_with(item, "(?P>");
}

/* An item is a letter, a class or a bracket, with its quantifier. */
static int note_item(pcre2_callout_enumerate_block *block, void *context)
{
    static const char *const backtracking_items[] = {"(?>", "(?(", "(?*", "(?<*", "(*",
                                                     "\\K", "\\C", "\\R", "\\X"};
    Needs *needs = context;
    const char *item = needs->regex + block->pattern_position;
    size_t length = block->next_item_length;
    for (size_t i = 0; i < COUNT_OF(backtracking_items); i++)
        needs->needs_backtracking |= text_starts_with(item, backtracking_items[i]);

    bool is_repeat = item[0] == ')' && strcspn(item, "*+{") < length;
    bool is_possessive = item[0] == ')' && length > 2 && memchr(item + 2, '+', length - 2) != NULL;
    needs->needs_backtracking |= is_possessive || is_recursion(item);
    needs->repeats_group |= is_repeat || is_recursion(item);
    return 0;
}

/* The DFA matcher errs both ways under PCRE2_ENDANCHORED, so it is given \z. What comes before the
 * closing bracket ends any quotation or comment that the regex leaves open. */
static pcre2_code *compile_for_dfa(const char *regex)
{
    Arena arena = {0};
    Diag ignored;
    pcre2_code *code =
        compile(arena_format(&arena, "(?:%s\\E(?x)\n)\\z", regex), 0, NO_POSITION, &ignored);
    arena_free(&arena);
    return code;
}

/* Why no matcher is sure to come to an end, or NULL. */
static const char *prepare_fallback(Pattern *pattern, const char *regex)
{
    uint32_t highest_reference = 0;
    pcre2_pattern_info(pattern->for_backtracking, PCRE2_INFO_BACKREFMAX, &highest_reference);
    if (highest_reference > 0)
        return "a back-reference";
    if (text_starts_with(regex, "(*") && strstr(regex, "(*LIMIT_") != NULL)
        return "a limit of its own";

    Diag ignored;
    Needs needs = {.regex = regex};
    pcre2_code *itemized = compile(regex, PCRE2_AUTO_CALLOUT, NO_POSITION, &ignored);
    if (itemized == NULL)
        return "too many parts";
    pcre2_callout_enumerate(itemized, note_item, &needs);
    pcre2_code_free(itemized);

    if (!needs.needs_backtracking)
        pattern->for_dfa = compile_for_dfa(regex);
    if (pattern->for_dfa == NULL && needs.repeats_group)
        return "both a repeated group and a part that only backtracking can match";
    return NULL;
}

static pcre2_match_context *step_limit(uint32_t steps)
{
    pcre2_match_context *context = or_abort(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(context, steps);
    return context;
}

Pattern *pattern_compile(const char *regex, SourcePosition position, Diag *diag)
{
    pcre2_code *code = compile(regex, PCRE2_ENDANCHORED, position, diag);
    if (code == NULL)
        return NULL;
    Pattern *pattern = MEMORY_NEW(Pattern, 1);
    pattern->for_backtracking = code;
    pattern->few_steps = step_limit(BACKTRACKING_STEPS);
    pattern->all_steps = step_limit(UINT32_MAX);

    const char *fault = prepare_fallback(pattern, regex);
    if (fault == NULL)
        return pattern;
    diag_error(diag, position, "the regex '%.1000s' has %s", regex, fault);
    diag_help(diag, "write it with letters, classes, groups, '|', quantifiers and lookarounds");
    pattern_free(pattern);
    return NULL;
}

static int match_by_dfa(const Pattern *pattern, const char *word, pcre2_match_data *match)
{
    int outcome = PCRE2_ERROR_DFA_WSSIZE;
    for (size_t size = FIRST_WORKSPACE_SIZE;
         outcome == PCRE2_ERROR_DFA_WSSIZE && size <= LAST_WORKSPACE_SIZE; size *= 4) {
        int *workspace = MEMORY_NEW(int, size);
        outcome = pcre2_dfa_match(pattern->for_dfa, (PCRE2_SPTR)word, PCRE2_ZERO_TERMINATED, 0, 0,
                                  match, pattern->all_steps, workspace, size);
        free(workspace);
    }
    return outcome;
}

static int match_by_backtracking(const Pattern *pattern, const char *word, pcre2_match_data *match,
                                 pcre2_match_context *steps)
{
    return pcre2_match(pattern->for_backtracking, (PCRE2_SPTR)word, PCRE2_ZERO_TERMINATED, 0, 0,
                       match, steps);
}

static bool is_error(int outcome)
{
    bool is_not_utf8 = outcome <= PCRE2_ERROR_UTF8_ERR1 && outcome >= PCRE2_ERROR_UTF8_ERR21;
    return outcome < 0 && outcome != PCRE2_ERROR_NOMATCH && !is_not_utf8;
}

bool pattern_matches(const Pattern *pattern, const char *word)
{
    pcre2_match_data *match = or_abort(pcre2_match_data_create(1, NULL));
    int outcome = match_by_backtracking(pattern, word, match, pattern->few_steps);
    if (is_error(outcome) && pattern->for_dfa != NULL)
        outcome = match_by_dfa(pattern, word, match);
    if (is_error(outcome))
        outcome = match_by_backtracking(pattern, word, match, pattern->all_steps);
    pcre2_match_data_free(match);
    if (is_error(outcome))
        abort();
    return outcome >= 0;
}

void pattern_free(Pattern *pattern)
{
    if (pattern == NULL)
        return;
    pcre2_match_context_free(pattern->few_steps);
    pcre2_match_context_free(pattern->all_steps);
    pcre2_code_free(pattern->for_backtracking);
    pcre2_code_free(pattern->for_dfa);
    free(pattern);
}
