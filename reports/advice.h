/* advice.h: what to try when a run's verdict is not `candidate`, from its stored results alone. */
#ifndef REPORTS_ADVICE_H
#define REPORTS_ADVICE_H
#include "db/results.h"
#include "db/runs.h"

/* One line of plain text, or NULL for a candidate or if there is nothing to suggest. The run must
 * have a verdict. `regression_penalty` is its config's, or NAN if that is not at hand. */
const char *advice_on_verdict(Arena *arena, const RunRow *run, const RunResults *results,
                              double regression_penalty);
#endif
