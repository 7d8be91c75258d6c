/* handles.h: the handles that more than one file of the library looks into. */
#ifndef LIBRARY_HANDLES_H
#define LIBRARY_HANDLES_H
#include <pthread.h>

#include "library/lsratune.h"
#include "lsra/allocator.h"

struct LsratuneTarget {
    Arena arena; /* empty if a corpus owns the target */
    const Target *target;
};

/* Made when a method is first allocated, by whichever thread comes first. */
typedef struct {
    pthread_mutex_t lock;
    Arena arena;
    const Plan *plan;
} LazyPlan;

struct LsratuneMethod {
    Arena arena; /* empty if a corpus owns the method */
    const LsratuneTarget *target;
    Method method;
    LazyPlan *lazy;
};

struct LsratunePolicy {
    Candidate candidate;
};

/* Returns the handle of a finished method. It uses `arena`, and does not own it. */
LsratuneMethod method_handle_open(Arena *arena, const LsratuneTarget *target, const Method *method);
const Plan *method_handle_plan(const LsratuneMethod *handle, Diag *diag);
#endif
