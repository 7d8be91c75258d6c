/* confirm.h: the verdict on one candidate, from the methods that nothing else scores. */
#ifndef TUNE_JUDGE_CONFIRM_H
#define TUNE_JUDGE_CONFIRM_H
#include "tune/judge/verdict.h"

typedef struct {
    Verdict verdict;
    RunResults results;   /* its corpora and gates, which are in `arena` and the workload's */
    size_t consultations; /* of the most used of these sealed parts, this one included */
} Confirmation;

/* Records the look in the database before it tells the result. */
bool confirm_candidate(Arena *arena, Workload *workload, Database *db, Candidate candidate,
                       Confirmation *confirmation, Diag *diag);
#endif
