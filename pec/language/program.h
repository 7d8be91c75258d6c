/* program.h: concrete code, as read from a .prog file. */
#ifndef PEC_LANGUAGE_PROGRAM_H
#define PEC_LANGUAGE_PROGRAM_H
#include "base/diag.h"
#include "pec/language/syntax.h"

typedef struct {
    Symbols *symbols;
    SymbolList outputs;
    bool lists_outputs; /* if not, `outputs` holds every variable and array */
    Statements code;
} Program;

/* These return NULL on failure. */
const Program *program_read(Arena *arena, const char *path, Diag *diag);
const Program *program_parse(Arena *arena, const char *path, const char *text, Diag *diag);

/* A table for concrete code. Its first ARGUMENT_LIMIT symbols are the holes, in order. */
Symbols *program_symbols_create(Arena *arena);
#endif
