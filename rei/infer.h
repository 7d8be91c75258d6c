/* infer.h: a least-cost regex that accepts the positive examples and rejects the negative ones. */
#ifndef REI_INFER_H
#define REI_INFER_H
#include <stdint.h>

#include "base/progress.h"
#include "rei/examples.h"

enum {
    INFER_MAX_CLOSURE = 4096, /* distinct substrings of the examples, the empty word included */
    INFER_MAX_COST = 1000000, /* of one letter or operator */
};

/* A regex costs the sum over its syntax tree. An optional part costs the lesser of `question` and
 * `letter + alternation`. */
typedef struct {
    uint32_t letter; /* also the wildcard, a class, the empty word and the empty language */
    uint32_t question;
    uint32_t star;
    uint32_t concatenation;
    uint32_t alternation;
} RegexCosts;

#define UNIT_COSTS ((RegexCosts){1, 1, 1, 1, 1})

typedef enum {
    INFER_AUTO, /* the CPU, and then CUDA if there is a device and the work is worth it */
    INFER_CPU,
    INFER_CUDA,
    INFER_CUDA_EMULATED, /* the CUDA kernels, run on the CPU: slow, and meant for tests */
    INFER_AUTO_EMULATED, /* moves to those, and much sooner */
} InferBackend;

/* Only the costs must be set: zero is the default of every other field. */
typedef struct {
    RegexCosts costs;
    bool wildcard;              /* allows "." */
    const char *const *classes; /* further atoms, such as "[a-f]" or "\\d" */
    size_t class_count;
    size_t allowed_errors; /* distinct examples that may be misclassified */
    InferBackend backend;
    size_t jobs;        /* 0 for all cores */
    size_t max_bytes;   /* for the cache; 0 for half of the memory that the backend has */
    double max_seconds; /* 0 for no limit */
    uint64_t max_cost;  /* 0 for no limit */
    const Progress *progress;
} InferOptions;

typedef enum {
    INFER_FOUND,
    INFER_COST_LIMIT,
    INFER_TIME_LIMIT,
    INFER_MEMORY_LIMIT,
} InferStatus;

typedef struct {
    InferStatus status;
    const char *regex;    /* PCRE2 syntax, for the whole word; NULL unless found */
    uint64_t cost;        /* of the regex */
    uint64_t lower_bound; /* it is proved that no answer costs less */
    size_t errors;        /* examples that the regex misclassifies, as PCRE2 counts them */
    InferBackend backend; /* the one that ran */
    const char *device;   /* the GPU's name, or the CPU's vector instructions */
    size_t closure_size;
    size_t languages; /* in the cache at the end */
    bool cache_filled;
    double seconds;
} InferResult;

/* Reaching a limit is a result, not a failure. The result's strings are in the arena. */
bool infer_regex(Arena *arena, const Examples *examples, const InferOptions *options,
                 InferResult *result, Diag *diag);

/* Reads "LETTER,QUESTION,STAR,CONCAT,UNION". */
bool infer_parse_costs(const char *text, RegexCosts *costs, Diag *diag);

/* Fails if the backend needs a GPU and there is none. */
bool infer_check_backend(InferBackend backend, Diag *diag);

/* Of those that a user may choose. */
extern const char *const infer_backend_names[INFER_CUDA + 1];

const char *infer_status_name(InferStatus status);
const char *infer_backend_name(InferBackend backend);
#endif
