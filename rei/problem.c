#include "rei/problem.h"

#include <string.h>

#include "base/memory.h"
#include "base/pattern.h"
#include "base/text.h"
#include "rei/closure.h"

#define POSIX_CLASS "\\[:\\^?[a-z]+:\\]"
/* One bracketed class, or one escape that stands for a class. */
#define CLASS_SYNTAX                                                           \
    "\\[\\^?+\\]?+(" POSIX_CLASS "|\\\\[^QE]|(?!" POSIX_CLASS ")[^]\\\\])*\\]" \
    "|\\\\[dDhHsSwW]|\\\\[pP]\\{[^}]+\\}"
#define COSTS_HELP \
    "give five whole numbers from 1 to %d for letter, question, star, concat and union: 1,1,1,1,1"

_Static_assert(INFER_MAX_CLOSURE == MAX_WIDTH * LIMB_BITS, "a row holds the largest closure");

static bool is_valid_cost(uint64_t cost)
{
    return cost >= 1 && cost <= INFER_MAX_COST;
}

bool infer_parse_costs(const char *text, RegexCosts *costs, Diag *diag)
{
    Arena arena = {0};
    uint32_t values[5] = {0};
    size_t count = 0;
    bool valid = true;
    for (char *rest = arena_string(&arena, text); valid && rest != NULL; count++) {
        const char *field = text_trim(strsep(&rest, ","));
        uint64_t value = 0;
        valid = text_to_unsigned(field, &value) && is_valid_cost(value);
        if (!valid)
            diag_error(diag, NO_POSITION, "bad cost '%s' in '%s'", field, text);
        else if (count < COUNT_OF(values))
            values[count] = (uint32_t)value;
    }
    arena_free(&arena);

    if (valid && count == COUNT_OF(values)) {
        *costs = (RegexCosts){values[0], values[1], values[2], values[3], values[4]};
        return true;
    }
    if (valid)
        diag_error(diag, NO_POSITION, "expected 5 costs, but '%s' has %zu", text, count);
    diag_help(diag, COSTS_HELP, INFER_MAX_COST);
    return false;
}

static uint32_t common_factor(uint32_t left, uint32_t right)
{
    return right == 0 ? left : common_factor(right, left % right);
}

static bool set_costs(RegexCosts costs, Problem *problem, Diag *diag)
{
    uint32_t *const fields[] = {&costs.letter, &costs.question, &costs.star, &costs.concatenation,
                                &costs.alternation};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!is_valid_cost(*fields[i])) {
            diag_error(diag, NO_POSITION, "bad cost %u", *fields[i]);
            diag_help(diag, COSTS_HELP, INFER_MAX_COST);
            return false;
        }
    }
    if (costs.question > costs.letter + costs.alternation)
        costs.question = costs.letter + costs.alternation;

    uint32_t unit = costs.letter;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        unit = common_factor(unit, *fields[i]);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] /= unit;
    problem->costs = costs;
    problem->cost_unit = unit;
    return true;
}

static const char *letter_as_regex(Arena *arena, const char *letter)
{
    unsigned char first = (unsigned char)letter[0];
    if (first < ' ' || first == 0x7F)
        return arena_format(arena, "\\x{%X}", first);
    return strchr("\\^$.|?*+()[]{}", first) != NULL ? arena_format(arena, "\\%s", letter) : letter;
}

/* A class may come without its brackets. Returns NULL on failure. */
static const char *class_as_regex(Arena *arena, const char *text, Diag *diag)
{
    Pattern *syntax = pattern_compile(CLASS_SYNTAX, NO_POSITION, diag);
    if (syntax == NULL)
        return NULL;
    const char *regex = text;
    if (text[0] != '[' && !pattern_matches(syntax, text))
        regex = arena_format(arena, "[%s]", text);
    bool is_class = pattern_matches(syntax, regex);
    pattern_free(syntax);
    if (is_class)
        return regex;
    diag_error(diag, NO_POSITION, "'%s' is not one character class", text);
    diag_help(diag, "write it like [a-f], [^0] or \\d");
    return NULL;
}

static bool add_class(Problem *problem, const char *regex, uint64_t *rows, Diag *diag)
{
    Pattern *pattern = regex != NULL ? pattern_compile(regex, NO_POSITION, diag) : NULL;
    if (pattern == NULL)
        return false;
    uint64_t *row = rows + (size_t)problem->atom_count * problem->guide.width;
    for (uint32_t letter = 0; letter < problem->letter_count; letter++) {
        if (pattern_matches(pattern, problem->letters[letter]))
            row_add(row, letter + 1);
    }
    pattern_free(pattern);
    problem->atom_texts[problem->atom_count++] = regex;
    return true;
}

/* Of atoms that match the same letters the cache keeps the first, so the narrowest come first. */
static bool build_atoms(Arena *arena, const InferOptions *options, Problem *problem, Diag *diag)
{
    size_t most = problem->letter_count + options->class_count + 1;
    size_t width = problem->guide.width;
    uint64_t *rows = arena_allocate(arena, most, width * sizeof *rows);
    problem->atom_rows = rows;
    problem->atom_texts = ARENA_NEW(arena, const char *, most);

    for (uint32_t letter = 0; letter < problem->letter_count; letter++) {
        row_add(rows + letter * width, letter + 1);
        problem->atom_texts[letter] = letter_as_regex(arena, problem->letters[letter]);
    }
    problem->atom_count = problem->letter_count;
    for (size_t i = 0; i < options->class_count; i++) {
        if (!add_class(problem, class_as_regex(arena, options->classes[i], diag), rows, diag))
            return false;
    }
    return !options->wildcard || add_class(problem, ".", rows, diag);
}

bool problem_build(Arena *arena, const Examples *examples, const InferOptions *options,
                   Problem *problem, Diag *diag)
{
    *problem = (Problem){0};
    if (!set_costs(options->costs, problem, diag) ||
        !closure_build(arena, examples, problem, diag) ||
        !build_atoms(arena, options, problem, diag))
        return false;

    Guide *guide = &problem->guide;
    bool allows_all = options->allowed_errors > guide->example_count;
    guide->allowed_errors = allows_all ? guide->example_count : (uint32_t)options->allowed_errors;
    return true;
}
