/* evaluator.h: an open program. opening.c learns its methods, and evaluator.c scores with it. */
#ifndef FITNESS_PROGRAM_EVALUATOR_H
#define FITNESS_PROGRAM_EVALUATOR_H
#include "base/key_table.h"
#include "fitness/program/driver.h"
#include "fitness/program/fingerprint.h"

typedef struct {
    Evaluator evaluator;
    ProgramCall call;
    Fingerprint fingerprint;
    KeyTable keys;          /* numbers the methods */
    const double *baseline; /* the default's scores */
} OutsideProgram;

/* Tries again after a failure, or rows that are missing, as often as the settings allow. */
bool program_run_patiently(Arena *arena, const OutsideProgram *program, const Ordering *ordering,
                           ProgramRun *run, Diag *diag);

/* By method: NAN for one that failed or has no row. */
double *program_scores(Arena *arena, const OutsideProgram *program, const ProgramRun *run);

/* "PROGRAM, given ORDERING, `what`", and then its standard error. */
const char *program_describe(Arena *arena, const OutsideProgram *program, const Ordering *ordering,
                             const char *what, const ProgramRun *run);

bool program_evaluate(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                      Evaluation *evaluations, Diag *diag);
#endif
