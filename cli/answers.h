/* answers.h: shows a finished run's two answers: the best ordering and the best policy. */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H
#include "cli/command.h"
#include "db/explanations.h"
#include "db/results.h"
#include "fitness/measure.h"

#define FLAG_VERBOSE \
    {"--verbose", NULL, "also print each search, corpus and gate, and the whole rule", false}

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

/* A few lines on each corpus, against the incumbent. `part` names the methods judged. */
void print_corpora(Arena *arena, const RunResults *results, const char *part);

/* answers_json.c */

/* The keys ordering, options and genes. */
json_t *candidate_json(const Candidate *candidate, bool has_options);
json_t *pick_json(const PickRow *pick, bool has_options);
json_t *corpora_json(const RunResults *results);
json_t *answers_json(const Answers *answers);
#endif
