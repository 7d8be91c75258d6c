/* gates.h: the conditions that a challenger must meet on one corpus. */
#ifndef TUNE_JUDGE_GATES_H
#define TUNE_JUDGE_GATES_H
#include "tune/judge/verdict.h"
#include "tune/measure/bootstrap.h"

#define GATE_PASSED "passed"
#define GATE_FAILED "failed"
#define GATE_UNSURE "unsure"

/* Those that the config turns on and that have something to judge, without their keys. */
GateRows gates_apply(Arena *arena, const Hearing *hearing, const Suite *suite,
                     const PairedEstimates *estimates);
#endif
