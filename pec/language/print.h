/* print.h: syntax trees as text that parses back to the same trees. */
#ifndef PEC_LANGUAGE_PRINT_H
#define PEC_LANGUAGE_PRINT_H
#include "pec/language/program.h"
#include "pec/language/rule.h"

/* On one line. */
const char *expr_text(Arena *arena, const Expr *expr);
const char *code_text(Arena *arena, Statements code);
const char *condition_text(Arena *arena, const Condition *condition);

void program_write(const Program *program, FILE *stream);
#endif
