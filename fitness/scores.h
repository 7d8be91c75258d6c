/* scores.h: the one table that every judgement is made from: candidates by repeats by methods.
 * It carries all that is known of its methods, so that whatever reads it needs nothing else. */
#ifndef FITNESS_SCORES_H
#define FITNESS_SCORES_H
#include "fitness/split.h"

typedef struct {
    ScoredMethod about;
    SplitPart part;
    bool is_hot;      /* the config's gate names it */
    bool is_in_heat;  /* a race scores it first */
    bool is_repeat;   /* its body is that of a method seen sooner, so its gain proves nothing */
    double jit_score; /* of the allocation by the JIT that it came from, or NAN */
} StagedMethod;

/* One corpus's stretch of a set of methods. */
typedef struct {
    const char *name;
    double weight;
    size_t first;
    size_t count;
    size_t held_out_count; /* in the whole corpus */
} CorpusSlice;

/* Some of a stage's methods. Scores go by position in it. */
typedef struct {
    const StagedMethod *all;
    const uint32_t *indices; /* into `all`, ascending */
    size_t count;
    const CorpusSlice *corpora; /* every one of the stage's, even if it has no method here */
    size_t corpus_count;
} MethodSet;

static inline const StagedMethod *method_set_at(const MethodSet *set, size_t position)
{
    return &set->all[set->indices[position]];
}

typedef bool MethodTest(const StagedMethod *method);

MethodSet method_set_where(Arena *arena, const MethodSet *set, MethodTest *test);

bool method_is_training(const StagedMethod *method);
bool method_is_held_out(const StagedMethod *method);

/* Every run looks at the hot methods, so they do not count as sealed. */
bool method_is_sealed(const StagedMethod *method);
bool method_is_unsealed(const StagedMethod *method);

enum {
    ROW_DEFAULT,
    ROW_INCUMBENT,
    ROW_FIRST, /* of the candidates that were asked for */
};

/* A score is NAN where the method failed. */
typedef struct {
    Candidate candidate;
    const double *scores; /* as they count: less any gain that the method's own JIT already has */
    const double *raw;    /* as the evaluator gave them, in the mean of the repeats */
    const double *const *repeats; /* NULL unless the evaluator is noisy */
    const char *failure;          /* NULL, or why some method failed */
} CandidateScores;

typedef struct {
    MethodSet methods;
    const CandidateScores *rows;
    size_t row_count;
    size_t repeat_count; /* 1 unless the evaluator is noisy */
} Scores;

/* The same rows, for only some of the methods. */
const Scores *scores_where(Arena *arena, const Scores *scores, MethodTest *test);
#endif
