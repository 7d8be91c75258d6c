/* interpreter.h: runs concrete code. The language's integers are unbounded, so a run that leaves
 * 64 bits is abandoned and shows nothing. */
#ifndef PEC_LANGUAGE_INTERPRETER_H
#define PEC_LANGUAGE_INTERPRETER_H
#include "pec/language/syntax.h"

/* A variable or one element of an array, with its value. */
typedef struct {
    const Symbol *symbol;
    int64_t index;
    int64_t value;
} Cell;

/* A state: whatever is not listed is 0. */
typedef ARRAY(Cell) Cells;

typedef enum {
    EXECUTION_FINE,
    EXECUTION_STILL_LOOPING, /* stopped at the test of `loop`, which had gone round too often */
    EXECUTION_ABANDONED,     /* an overflow, or too many steps in all */
} ExecutionStatus;

typedef struct {
    Arena *arena;
    const Symbols *symbols;
    int64_t *scalars; /* by symbol number */
    KeyTable places;  /* numbers the elements */
    Cells elements;
    size_t round_limit; /* of one loop, each time it is entered */
    size_t steps;
    ExecutionStatus status;
    const Stmt *loop;
} Execution;

Execution execution_start(Arena *arena, const Symbols *symbols, const Cells *start,
                          size_t round_limit);
void execution_run(Execution *execution, Statements code);
int64_t execution_evaluate(Execution *execution, const Expr *expr);

typedef struct {
    const Symbol *symbol;
    int64_t index;
    int64_t values[2];
} Difference;

/* Looks for a cell of one of `compared` that the two hold different values in. */
bool executions_differ(const Execution *first, const Execution *second, const SymbolList *compared,
                       Difference *difference);
#endif
