#define PCRE2_CODE_UNIT_WIDTH 8
#include "ga/constraints.h"

#include <ctype.h>
#include <pcre2.h>
#include <stdlib.h>

#include "base/memory.h"
#include "ga/operators.h"

enum {
    /* Steps of backtracking after which an ordering counts as not matching. */
    MATCH_LIMIT = 1000000,

    MAX_CLIMBS = 20,
    MOVES_IN_A_CLIMB = 10000,
    MAX_TRACED_STEPS = 50000000,
};

struct ConstraintFilter {
    Constraints constraints;
    pcre2_code *pattern;
    pcre2_code *traced; /* the same, reporting each step of a match */
    pcre2_match_data *match;
    pcre2_match_context *limits;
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

static pcre2_code *compile_pattern(const Constraints *constraints, uint32_t options, Diag *diag)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)constraints->pattern, PCRE2_ZERO_TERMINATED,
                      PCRE2_ANCHORED | PCRE2_ENDANCHORED | options, &error, &offset, NULL);
    if (code == NULL) {
        PCRE2_UCHAR cause[256];
        pcre2_get_error_message(error, cause, sizeof cause);
        diag_error(diag, constraints->pattern_position, "bad pattern: %s, at offset %zu",
                   (const char *)cause, offset);
        diag_help(diag, "write PCRE2 syntax in single quotes, such as '(?=.*H.*A).*'");
    }
    return code;
}

ConstraintFilter *constraint_filter_new(const Constraints *constraints, Diag *diag)
{
    ConstraintFilter *filter = MEMORY_NEW(ConstraintFilter, 1);
    filter->constraints = *constraints;
    if (constraints->pattern == NULL)
        return filter;

    filter->pattern = compile_pattern(constraints, 0, diag);
    filter->traced =
        compile_pattern(constraints, PCRE2_AUTO_CALLOUT | PCRE2_NO_START_OPTIMIZE, diag);
    if (filter->pattern == NULL || filter->traced == NULL) {
        constraint_filter_free(filter);
        return NULL;
    }
    filter->match = pcre2_match_data_create(1, NULL);
    filter->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(filter->limits, MATCH_LIMIT);
    return filter;
}

void constraint_filter_free(ConstraintFilter *filter)
{
    if (filter == NULL)
        return;
    pcre2_match_context_free(filter->limits);
    pcre2_match_data_free(filter->match);
    pcre2_code_free(filter->traced);
    pcre2_code_free(filter->pattern);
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

static bool matches(ConstraintFilter *filter, const pcre2_code *pattern, const Ordering *ordering)
{
    OrderingText text = ordering_text(ordering);
    return pattern == NULL || pcre2_match(pattern, (PCRE2_SPTR)text.letters, ordering->length, 0, 0,
                                          filter->match, filter->limits) >= 0;
}

bool constraint_filter_allows(ConstraintFilter *filter, const Ordering *ordering)
{
    return keeps_precedences(&filter->constraints, ordering) &&
           matches(filter, filter->pattern, ordering);
}

typedef struct {
    size_t furthest; /* offset in the pattern that the last match reached */
    size_t steps;    /* of all matches */
} Trace;

static int trace_step(pcre2_callout_block *step, void *context)
{
    Trace *trace = context;
    trace->steps++;
    if (step->pattern_position > trace->furthest)
        trace->furthest = step->pattern_position;
    return 0;
}

/* Random draws would never meet a pattern that fixes many letters. So this climbs, on how far into
 * the pattern the matcher gets before it fails. */
static bool climb(ConstraintFilter *filter, Random *random, Trace *trace, Ordering *ordering)
{
    size_t height = 0;
    for (size_t i = 0; i < MOVES_IN_A_CLIMB && trace->steps < MAX_TRACED_STEPS; i++) {
        Candidate next = {.ordering = *ordering};
        while (random_chance(random, 0.6))
            mutate_once(&next, 0, random);
        next.ordering = constraints_repair(&filter->constraints, &next.ordering);
        trace->furthest = 0;
        bool is_match = matches(filter, filter->traced, &next.ordering);
        if (is_match || trace->furthest >= height) {
            *ordering = next.ordering;
            height = trace->furthest;
        }
        if (is_match)
            return true;
    }
    return false;
}

bool constraint_filter_satisfy(ConstraintFilter *filter, Random *random, Ordering *ordering)
{
    *ordering = constraints_repair(&filter->constraints, ordering);
    if (constraint_filter_allows(filter, ordering))
        return true;

    Trace trace = {0};
    bool found = false;
    pcre2_set_callout(filter->limits, trace_step, &trace);
    for (size_t i = 0; i < MAX_CLIMBS && !found; i++) {
        *ordering = ordering_random(ordering->length, random);
        found = climb(filter, random, &trace, ordering);
    }
    pcre2_set_callout(filter->limits, NULL, NULL);
    return found;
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
