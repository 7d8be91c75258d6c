/* answers.h: a finished run's two answers, the best ordering and the best policy, for a terminal.
 */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H
#include "cli/command.h"
#include "db/explanations.h"
#include "db/results.h"
#include "fitness/measure.h"

#define FLAG_VERBOSE {"--verbose", NULL, "also print each search, corpus and gate", false}

/* What a finished run stored of its two searches. */
typedef struct {
    const char *database; /* its path */
    const RunRow *run;
    RunResults results;
    const RunRow *extended_run; /* or NULL */
    RunResults extended;
    Explanation explanation;
    MeasuredBuilds builds; /* none unless it was measured */
} Answers;

/* For id 0, those of the newest run that has a winner. */
bool read_answers(Arena *arena, Database *db, RunId id, Answers *answers, Diag *diag);

/* A few lines, or with `is_verbose` the evidence too. */
void print_answers(const Invocation *invocation, const Answers *answers, bool is_verbose);
#endif
