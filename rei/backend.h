/* backend.h: the cache of languages and the two heavy jobs on it, done by cpu/ or by cuda/.
 *
 * Work is counted in estimated nanoseconds, from what was done and never from a clock, so that a
 * search takes the same course on every run. */
#ifndef REI_BACKEND_H
#define REI_BACKEND_H
#include "rei/goal.h"

enum {
    MAX_STEPS = 32,
};

/* A regex with a hole, which the steps wrap from the last to the first. */
typedef struct {
    uint32_t step_count;
    RegexStep steps[MAX_STEPS];
} Context;

/* Asks for the first of some languages that makes an answer when put in a context. */
typedef struct {
    const Context *context;
    const uint64_t *operand_rows; /* by language, for all the context's operands */
    const Goal *goal;
    LanguageRange languages;
    size_t task; /* the caller's, handed back with an answer */

    /* Only for a backend that takes inner steps: a concatenation that goes between the context and
     * the languages, and through which the goal has yet to be carried. An atom is no step. */
    RegexStep inner;
    bool repeats_context; /* and goal, from the worker's last probe */
} Probe;

typedef struct {
    Context context;
    uint32_t language;
} Answer;

/* What one worker's probes came to. Only the first that succeeds is kept. */
typedef struct {
    bool found;
    Answer answer;
    size_t task;
    uint64_t work;
    bool failed;
    Diag diag;
} Findings;

typedef enum {
    GROWTH_DONE,
    GROWTH_FULL,
    GROWTH_TIMED_OUT,
    GROWTH_FAILED,
} Growth;

typedef struct Backend Backend;
struct Backend {
    const char *device;
    uint32_t language_count;
    double work_per_candidate; /* of add_level */
    bool takes_inner_steps;

    /* Adds the products' languages that are neither empty nor cached, each with its first origin.
     * Unless that is done, the cache stays as it was, and must not be grown again. */
    Growth (*add_level)(Backend *backend, const LevelProduct *products, size_t count,
                        double deadline, Diag *diag);

    bool (*read_rows)(Backend *backend, LanguageRange languages, uint64_t *rows, Diag *diag);
    bool (*read_origin)(Backend *backend, uint32_t language, Origin *origin, Diag *diag);

    /* Workers may call these two at once. A probe may wait until its worker's next flush. */
    void (*probe)(Backend *backend, size_t worker, const Probe *probe, Findings *findings);
    void (*flush)(Backend *backend, size_t worker, Findings *findings);

    void (*close)(Backend *backend);
};

typedef struct {
    const Problem *problem;
    size_t jobs;
    size_t max_bytes; /* 0 for half of what there is */
} BackendSettings;
#endif
