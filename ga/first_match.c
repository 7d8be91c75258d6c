#include "ga/first_match.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "ga/operators.h"

enum {
    MAX_CLIMBS = 20,
    MOVES_IN_A_CLIMB = 10000,
    MAX_MATCHER_STEPS = 50000000,
};

typedef struct {
    const Constraints *constraints;
    pcre2_code *pattern; /* it reports each step of a match */
    pcre2_match_data *match;
    pcre2_match_context *context;
    size_t furthest; /* offset in the pattern that the last match reached */
    size_t steps;    /* of all matches */
} Climber;

static int note_step(pcre2_callout_block *step, void *context)
{
    Climber *climber = context;
    if (step->pattern_position > climber->furthest)
        climber->furthest = step->pattern_position;
    return ++climber->steps < MAX_MATCHER_STEPS ? 0 : PCRE2_ERROR_CALLOUT;
}

static bool matches(Climber *climber, const Ordering *ordering)
{
    OrderingText text = ordering_text(ordering);
    climber->furthest = 0;
    return pcre2_match(climber->pattern, (PCRE2_SPTR)text.letters, ordering->length, 0, 0,
                       climber->match, climber->context) >= 0;
}

static bool climb(Climber *climber, Random *random, Ordering *ordering)
{
    size_t height = 0;
    for (size_t i = 0; i < MOVES_IN_A_CLIMB && climber->steps < MAX_MATCHER_STEPS; i++) {
        Candidate next = {.ordering = *ordering};
        while (random_chance(random, 0.6))
            mutate_once(&next, 0, random);
        next.ordering = constraints_repair(climber->constraints, &next.ordering);
        bool is_match = matches(climber, &next.ordering);
        if (is_match || climber->furthest >= height) {
            *ordering = next.ordering;
            height = climber->furthest;
        }
        if (is_match)
            return true;
    }
    return false;
}

bool first_match_find(const Constraints *constraints, Random *random, Ordering *ordering)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_AUTO_CALLOUT |
                       PCRE2_NO_START_OPTIMIZE;
    Climber climber = {
        .constraints = constraints,
        .pattern = pcre2_compile((PCRE2_SPTR)constraints->pattern, PCRE2_ZERO_TERMINATED, options,
                                 &error, &offset, NULL),
        .match = pcre2_match_data_create(1, NULL),
        .context = pcre2_match_context_create(NULL),
    };
    pcre2_set_callout(climber.context, note_step, &climber);

    bool found = false;
    for (size_t i = 0; i < MAX_CLIMBS && !found; i++) {
        *ordering = ordering_random(ordering->length, random);
        found = climb(&climber, random, ordering);
    }
    pcre2_match_context_free(climber.context);
    pcre2_match_data_free(climber.match);
    pcre2_code_free(climber.pattern);
    return found;
}
