/* advice.h: what to do about a finished run's verdict. */
#ifndef TUNE_JUDGE_ADVICE_H
#define TUNE_JUDGE_ADVICE_H
#include "db/results.h"
#include "db/runs.h"
#include "tune/config/config.h"

/* One line, or NULL if there is nothing to suggest. */
const char *advice_for(Arena *arena, const Config *config, const RunRow *run,
                       const RunResults *results);
#endif
