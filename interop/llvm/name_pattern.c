#include "interop/llvm/name_pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    LONGEST_TEXT = 256,
    MOST_GROUPS = 10,
};

struct NamePattern {
    const pcre2_code *code;
};

static void *take_from_arena(size_t size, void *arena)
{
    return arena_allocate(arena, size, 1);
}

static void leave_in_arena(void *memory, void *arena)
{
    (void)memory;
    (void)arena;
}

bool name_pattern_read(Arena *arena, const Setting *node, const NamePattern **out, Diag *diag)
{
    const char *text = NULL;
    if (!settings_text(node, &text, diag))
        return false;
    if (text == NULL)
        return true;

    pcre2_compile_context *context = pcre2_compile_context_create(
        pcre2_general_context_create(take_from_arena, leave_in_arena, arena));
    int error = 0;
    size_t offset = 0;
    NamePattern *pattern = ARENA_NEW(arena, NamePattern, 1);
    pattern->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                  PCRE2_ANCHORED | PCRE2_ENDANCHORED, &error, &offset, context);
    if (pattern->code == NULL) {
        PCRE2_UCHAR message[LONGEST_TEXT];
        pcre2_get_error_message(error, message, sizeof message);
        diag_error(diag, node->position, "bad pattern '%s': %s", text, (const char *)message);
        diag_help(diag, "write a PCRE2 regular expression, in single quotes");
        return false;
    }
    *out = pattern;
    return true;
}

/* Without a context of its own, a match would allocate in the pattern's arena, which is shared. */
bool name_pattern_matches(const NamePattern *pattern, const char *name)
{
    if (pattern == NULL)
        return false;
    pcre2_match_data *match = pcre2_match_data_create(MOST_GROUPS, NULL);
    int result =
        pcre2_match(pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, match, NULL);
    pcre2_match_data_free(match);
    return result >= 0;
}

const char *name_pattern_expand(Arena *arena, const NamePattern *pattern, const char *name,
                                const char *replacement)
{
    PCRE2_UCHAR expanded[LONGEST_TEXT];
    size_t length = sizeof expanded;
    pcre2_match_data *match = pcre2_match_data_create(MOST_GROUPS, NULL);
    int result = pcre2_substitute(
        pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, PCRE2_SUBSTITUTE_UNSET_EMPTY,
        match, NULL, (PCRE2_SPTR)replacement, PCRE2_ZERO_TERMINATED, expanded, &length);
    pcre2_match_data_free(match);
    return result == 1 ? arena_string(arena, (const char *)expanded) : NULL;
}
