/* scanner.h: the tokens of a rule or program. After the first error every token is TOKEN_END, so
 * a parser runs to its end with no checks and then looks at `failed`. */
#ifndef PEC_LANGUAGE_SCANNER_H
#define PEC_LANGUAGE_SCANNER_H
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_MARK,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    int64_t number;
    SourcePosition position;
    const char *line_text;
} Token;

typedef struct {
    Arena *arena;
    Diag *diag;
    const char *outline; /* the help for a slip of syntax: how such a text is written */
    const char *cursor;
    const char *line_text;
    SourcePosition position;
    Token token; /* the next one to be taken */
    bool failed;
} Scanner;

Scanner scanner_start(Arena *arena, const char *path, const char *text, const char *outline,
                      Diag *diag);
Token scanner_take(Scanner *scanner);
bool scanner_at(const Scanner *scanner, const char *text);

/* Takes the next token if it is `text`. */
bool scanner_accept(Scanner *scanner, const char *text);
void scanner_expect(Scanner *scanner, const char *text);

/* These keep the first error only, and return whether this was it, so that better help may
 * follow. */
bool scanner_fail(Scanner *scanner, const Token *token, const char *help, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool scanner_fail_expecting(Scanner *scanner, const char *expected);
#endif
