/* formula.h: clauses about where letters stand in a word, joined by "and" and "or". */
#ifndef REI_CLAUSES_FORMULA_H
#define REI_CLAUSES_FORMULA_H
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

enum {
    FORMULA_MAX_CLAUSES = 6,
};

typedef enum {
    CLAUSE_BEFORE,          /* .*X.*Y */
    CLAUSE_DIRECTLY_BEFORE, /* .*XY */
    CLAUSE_WITHIN_FIRST,    /* .{0,places-1}X */
} ClauseKind;

/* Letters are ASCII letters or digits. */
typedef struct {
    ClauseKind kind;
    bool is_negated;
    char first;
    char second;
    uint8_t places;
} Clause;

/* A term is one of these, or else the number of a clause. */
enum {
    TERM_AND = -1,
    TERM_OR = -2,
};

typedef struct {
    const Clause *clauses;
    int terms[2 * FORMULA_MAX_CLAUSES - 1]; /* in postfix order */
    size_t term_count;
} Formula;

/* A clause holds if its regex matches from the start of the word. */
bool clause_holds(const Clause *clause, const char *word);

size_t formula_clause_count(const Formula *formula);

/* PCRE2 syntax, for the whole word: "(?=.*H.*A)(?=.*E.*K).*". */
char *formula_regex(Arena *arena, const Formula *formula);

/* In English. `names` is NULL, or has for each ASCII character its name or NULL. */
char *formula_sentence(Arena *arena, const Formula *formula, const char *const *names);
#endif
