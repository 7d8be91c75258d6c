/* evaluator.h: whatever gives candidates a score for each method: our allocator, a real JIT through
 * SuperPMI, any command, or other ranks running one of those. Lower scores are better. */
#ifndef FITNESS_EVALUATOR_H
#define FITNESS_EVALUATOR_H
#include "base/arena.h"
#include "base/ordering.h"
#include "base/progress.h"

typedef struct {
    const char *name;
    const char *source_name; /* related methods share it; it decides the method's part */
    double weight;
    size_t size; /* in instructions; 0 if unknown */
} ScoredMethod;

typedef struct {
    double *scores; /* one for each method asked for; NAN where the method failed */
    /* NULL, or why methods failed: the checker's finding, or a program's standard error. */
    const char *failure;
} Evaluation;

typedef struct {
    const Candidate *candidates;
    size_t candidate_count;
    const uint32_t *methods; /* ascending indices into the evaluator's methods */
    size_t method_count;
    bool check; /* verify every allocation, where the evaluator can */
    const Progress *progress;

    /* Unless NULL, called as soon as a candidate's evaluation is whole, in any order but never two
     * at once, so that dear results can be stored before the batch ends. Returning false, with the
     * Diag set, ends the batch. */
    bool (*on_result)(void *context, size_t index, const Evaluation *evaluation, Diag *diag);
    void *context;
} EvaluationRequest;

/* For evaluators: tells the request's listeners of the `done`th whole evaluation of its batch. */
bool evaluation_announce(const EvaluationRequest *request, size_t index,
                         const Evaluation *evaluation, size_t done, Diag *diag);

typedef struct Evaluator Evaluator;
struct Evaluator {
    size_t letter_count;
    const ScoredMethod *methods;
    size_t method_count;
    uint64_t inputs_hash; /* of its files and settings, which all ranks must share */
    uint64_t identity; /* of those and whatever else scores depend on: the key of stored scores */
    bool is_noisy;     /* scoring the default twice gave two results */
    bool is_dear;      /* an evaluation runs a program, and scores all methods whatever is asked */

    /* Fills one Evaluation for each candidate, in `arena`. A candidate that fails is a result, not
     * an error: false means that the evaluator itself cannot go on. */
    bool (*evaluate)(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                     Evaluation *evaluations, Diag *diag);

    /* One candidate for all those known to score the same. NULL if none are known to. */
    Candidate (*canonical)(const Candidate *candidate);

    void (*close)(Evaluator *evaluator);
};
#endif
