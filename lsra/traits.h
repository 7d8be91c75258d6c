/* traits.h: a policy taken apart, to measure what each of its mechanisms and features is worth. */
#ifndef LSRA_TRAITS_H
#define LSRA_TRAITS_H
#include "base/arena.h"
#include "base/ordering.h"

typedef struct {
    const char *name;
    const char *summary; /* a sentence */
    bool is_mechanism;   /* or else a feature */
    Candidate alone;     /* the base with this trait only */
    Candidate without;   /* the policy less this trait */
} PolicyTrait;

typedef ARRAY(PolicyTrait) Traits;

/* One for each mechanism that is not as in RyuJIT, and each feature that has a weight. A feature
 * stands alone as a new letter after A, or before N if it concerns evictions. */
Traits traits_of(Arena *arena, const Candidate *policy, const Candidate *base);
#endif
