#include "rei/clauses/formula.h"

#include <string.h>

bool clause_holds(const Clause *clause, const char *word)
{
    const char *first = strchr(word, clause->first);
    if (first == NULL)
        return clause->is_negated;

    const char pair[] = {clause->first, clause->second, '\0'};
    switch (clause->kind) {
    case CLAUSE_BEFORE:
        return (strchr(first + 1, clause->second) != NULL) != clause->is_negated;
    case CLAUSE_DIRECTLY_BEFORE:
        return (strstr(first, pair) != NULL) != clause->is_negated;
    case CLAUSE_WITHIN_FIRST:
        break;
    }
    return (first - word < clause->places) != clause->is_negated;
}

size_t formula_clause_count(const Formula *formula)
{
    return (formula->term_count + 1) / 2;
}

/* Where the operands of a run of one operator end, from left to right. */
typedef struct {
    size_t ends[FORMULA_MAX_CLAUSES];
    size_t count;
} Operands;

static size_t start_of(const Formula *formula, size_t end)
{
    return formula->terms[end] >= 0 ? end : start_of(formula, start_of(formula, end - 1) - 1);
}

static void gather_operands(const Formula *formula, size_t end, int operation, Operands *operands)
{
    if (formula->terms[end] != operation) {
        operands->ends[operands->count++] = end;
        return;
    }
    gather_operands(formula, start_of(formula, end - 1) - 1, operation, operands);
    gather_operands(formula, end - 1, operation, operands);
}

/* Lone clauses come first and by number, so that one rule always reads the same. */
static bool is_listed_before(const Formula *formula, size_t end, size_t other_end)
{
    int term = formula->terms[end];
    int other = formula->terms[other_end];
    return term >= 0 && (other < 0 || term < other);
}

static Operands operands_of(const Formula *formula, size_t end)
{
    Operands operands = {0};
    gather_operands(formula, end, formula->terms[end], &operands);
    for (size_t i = 1; i < operands.count; i++) {
        size_t moved = operands.ends[i];
        size_t place = i;
        for (; place > 0 && is_listed_before(formula, moved, operands.ends[place - 1]); place--)
            operands.ends[place] = operands.ends[place - 1];
        operands.ends[place] = moved;
    }
    return operands;
}

static char *clause_pattern(Arena *arena, const Clause *clause)
{
    if (clause->kind == CLAUSE_BEFORE)
        return arena_format(arena, ".*%c.*%c", clause->first, clause->second);
    if (clause->kind == CLAUSE_DIRECTLY_BEFORE)
        return arena_format(arena, ".*%c%c", clause->first, clause->second);
    if (clause->places <= 2)
        return arena_format(arena, "%s%c", clause->places == 2 ? ".?" : "", clause->first);
    return arena_format(arena, ".{0,%d}%c", clause->places - 1, clause->first);
}

/* Matches at the start of a word if the terms that end at `end` hold. It consumes letters and has
 * bare alternatives only if `may_consume`. */
static char *regex_of(Arena *arena, const Formula *formula, size_t end, bool may_consume)
{
    int term = formula->terms[end];
    char *text = NULL;
    if (term >= 0) {
        text = clause_pattern(arena, &formula->clauses[term]);
        if (formula->clauses[term].is_negated)
            return arena_format(arena, "(?!%s)", text);
    } else {
        Operands operands = operands_of(formula, end);
        text = regex_of(arena, formula, operands.ends[0], term == TERM_OR);
        for (size_t i = 1; i < operands.count; i++) {
            text = arena_format(arena, "%s%s%s", text, term == TERM_OR ? "|" : "",
                                regex_of(arena, formula, operands.ends[i], term == TERM_OR));
        }
    }
    return may_consume || term == TERM_AND ? text : arena_format(arena, "(?=%s)", text);
}

char *formula_regex(Arena *arena, const Formula *formula)
{
    size_t root = formula->term_count - 1;
    return arena_format(arena, "%s.*", regex_of(arena, formula, root, root == 0));
}

static char *letter_words(Arena *arena, char letter, const char *const *names)
{
    const char *name = names != NULL ? names[(unsigned char)letter] : NULL;
    return name != NULL ? arena_format(arena, "%s (%c)", name, letter)
                        : arena_format(arena, "%c", letter);
}

static char *clause_words(Arena *arena, const Clause *clause, const char *const *names)
{
    const char *first = letter_words(arena, clause->first, names);
    const char *verb = clause->is_negated ? "does not come" : "comes";
    if (clause->kind != CLAUSE_WITHIN_FIRST) {
        return arena_format(arena, "%s %s %s %s", first, verb,
                            clause->kind == CLAUSE_BEFORE ? "before" : "directly before",
                            letter_words(arena, clause->second, names));
    }
    if (clause->places == 1)
        return arena_format(arena, "%s %s first", first, verb);
    return arena_format(arena, "%s %s within the first %d places", first, verb, clause->places);
}

/* Whether both terms say that one and the same letter comes before another. */
static bool share_subject(const Formula *formula, size_t end, size_t other_end)
{
    if (formula->terms[end] < 0 || formula->terms[other_end] < 0)
        return false;
    const Clause *clause = &formula->clauses[formula->terms[end]];
    const Clause *other = &formula->clauses[formula->terms[other_end]];
    return clause->kind == CLAUSE_BEFORE && other->kind == CLAUSE_BEFORE && !clause->is_negated &&
           !other->is_negated && clause->first == other->first;
}

static char *words_of(Arena *arena, const Formula *formula, size_t end, const char *const *names)
{
    int term = formula->terms[end];
    if (term >= 0)
        return clause_words(arena, &formula->clauses[term], names);

    const char *joint = term == TERM_AND ? "and" : "or";
    Operands operands = operands_of(formula, end);
    char *text = words_of(arena, formula, operands.ends[0], names);
    for (size_t i = 1; i < operands.count; i++) {
        size_t operand = operands.ends[i];
        if (share_subject(formula, operands.ends[i - 1], operand)) {
            char object = formula->clauses[formula->terms[operand]].second;
            text = arena_format(arena, "%s %s %s", text, joint, letter_words(arena, object, names));
        } else {
            text = arena_format(arena, "%s, %s %s", text, joint,
                                words_of(arena, formula, operand, names));
        }
    }
    return end + 1 == formula->term_count ? text : arena_format(arena, "[%s]", text);
}

char *formula_sentence(Arena *arena, const Formula *formula, const char *const *names)
{
    return words_of(arena, formula, formula->term_count - 1, names);
}
