/* loops.h: whether concrete loops end. Each answer is true only if proved. */
#ifndef PEC_SMT_LOOPS_H
#define PEC_SMT_LOOPS_H
#include "pec/language/interpreter.h"
#include "pec/smt/solver.h"

/* From every state. */
bool code_terminates(Smt *smt, const Symbols *symbols, Statements code);

/* For an execution that stopped with EXECUTION_STILL_LOOPING. */
bool execution_never_ends(Smt *smt, const Execution *execution);
#endif
