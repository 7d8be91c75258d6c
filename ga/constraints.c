#include "ga/constraints.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/pattern.h"

struct ConstraintFilter {
    Constraints constraints;
    Pattern *pattern; /* or NULL */
};

bool constraints_require(Constraints *constraints, uint8_t first, uint8_t second)
{
    uint32_t before = constraints->earlier[first] | 1U << first;
    if (before >> second & 1)
        return false;
    /* Keeping the sets transitive is what makes the test above find every cycle. */
    for (size_t letter = 0; letter < ORDERING_MAX_LENGTH; letter++) {
        if (letter == second || constraints->earlier[letter] >> second & 1)
            constraints->earlier[letter] |= before;
    }
    return true;
}

static bool read_precedence(const Setting *item, size_t letter_count, Constraints *constraints,
                            Diag *diag)
{
    const char *text = NULL;
    if (!settings_text(item, &text, diag))
        return false;
    char first = 0;
    char second = 0;
    char extra = 0;
    if (sscanf(text, " %c before %c %c", &first, &second, &extra) != 2) {
        diag_error(diag, item->position, "'%s' is not a precedence", text);
        diag_help(diag, "write two letters as in 'B before A'");
        return false;
    }
    uint8_t earlier = (uint8_t)(toupper((unsigned char)first) - 'A');
    uint8_t later = (uint8_t)(toupper((unsigned char)second) - 'A');
    if (earlier >= letter_count || later >= letter_count) {
        diag_error(diag, item->position, "'%s' names a letter that orderings lack", text);
        diag_help(diag, "use the letters A to %c", (int)('A' + letter_count - 1));
        return false;
    }
    if (!constraints_require(constraints, earlier, later)) {
        diag_error(diag, item->position, "'%s' contradicts %s", text,
                   earlier == later ? "itself" : "the other precedences");
        diag_help(diag, "remove one precedence of the cycle");
        return false;
    }
    return true;
}

bool constraints_read(const Setting *precedences, const Setting *pattern, size_t letter_count,
                      Constraints *constraints, Diag *diag)
{
    if (!settings_expect(precedences, SETTING_LIST, diag))
        return false;
    for (size_t i = 0; precedences != NULL && i < precedences->children.count; i++) {
        if (!read_precedence(&precedences->children.items[i], letter_count, constraints, diag))
            return false;
    }
    if (pattern == NULL)
        return true;
    if (!settings_text(pattern, &constraints->pattern, diag))
        return false;
    constraints->pattern_position = pattern->position;
    ConstraintFilter *filter = constraint_filter_new(constraints, diag);
    bool compiles = filter != NULL;
    constraint_filter_free(filter);
    return compiles;
}

ConstraintFilter *constraint_filter_new(const Constraints *constraints, Diag *diag)
{
    Pattern *pattern = NULL;
    if (constraints->pattern != NULL) {
        pattern = pattern_compile(constraints->pattern, constraints->pattern_position, diag);
        if (pattern == NULL)
            return NULL;
    }
    ConstraintFilter *filter = MEMORY_NEW(ConstraintFilter, 1);
    *filter = (ConstraintFilter){*constraints, pattern};
    return filter;
}

void constraint_filter_free(ConstraintFilter *filter)
{
    if (filter != NULL)
        pattern_free(filter->pattern);
    free(filter);
}

static bool keeps_precedences(const Constraints *constraints, const Ordering *ordering)
{
    uint32_t placed = 0;
    for (size_t i = 0; i < ordering->length; i++) {
        if ((constraints->earlier[ordering->step[i]] & ~placed) != 0)
            return false;
        placed |= 1U << ordering->step[i];
    }
    return true;
}

bool constraint_filter_allows(ConstraintFilter *filter, const Ordering *ordering)
{
    return keeps_precedences(&filter->constraints, ordering) &&
           (filter->pattern == NULL ||
            pattern_matches(filter->pattern, ordering_text(ordering).letters));
}

Ordering constraints_repair(const Constraints *constraints, const Ordering *ordering)
{
    Ordering repaired = *ordering;
    uint32_t placed = 0;
    for (size_t position = 0; position < repaired.length; position++) {
        size_t ready = position;
        while (ready + 1 < repaired.length &&
               (constraints->earlier[repaired.step[ready]] & ~placed) != 0)
            ready++;
        ordering_move(&repaired, ready, position);
        placed |= 1U << repaired.step[position];
    }
    return repaired;
}
