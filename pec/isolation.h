/* isolation.h: runs each task in a process of its own, which is ended if it takes too long.
 * Parts of Z3 heed neither its time-out nor an interrupt, and a thread cannot be ended. */
#ifndef PEC_ISOLATION_H
#define PEC_ISOLATION_H
#include <jansson.h>

#include "base/diag.h"
#include "base/progress.h"

/* Runs in the child, so only the object or list that it returns has any effect. */
typedef json_t *IsolatedTask(void *context, size_t index);

typedef struct {
    IsolatedTask *task;
    void *context;
    size_t count;
    size_t jobs;
    double seconds; /* for each task */
    const Progress *progress;
    const char *stage;
} Isolation;

/* Returns a list, for the caller to release, of each task's result, or null if it was ended.
 * Fails if a process cannot start, or crashes. The caller must have no other threads. */
json_t *isolation_run(const Isolation *isolation, Diag *diag);
#endif
