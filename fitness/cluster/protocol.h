/* protocol.h: what ranks say to each other. Ranks run one build on one kind of machine, so
 * structures travel as their bytes.
 *
 * A worker sends READY, or FAILED, once. Then it answers each WORK with one RESULT for each
 * candidate, in order, or with FAILED, until STOP. */
#ifndef FITNESS_CLUSTER_PROTOCOL_H
#define FITNESS_CLUSTER_PROTOCOL_H
#include "fitness/cluster.h"
#include "fitness/cluster/transport.h"

enum {
    TAG_READY,  /* the inputs_hash of each evaluator */
    TAG_FAILED, /* a Diag */
    TAG_WORK,   /* a WorkHeading, the methods, the candidates */
    TAG_RESULT, /* the scores, and then the failure's text and its NUL, if there is one */
    TAG_STOP,
};

typedef struct {
    uint32_t evaluator;
    uint32_t check;
    uint32_t method_count;
    uint32_t candidate_count;
} WorkHeading;

struct Cluster {
    Arena arena;
    size_t rank;
    size_t size;
    ARRAY(Evaluator *) evaluators; /* this rank's own */
    bool has_met;                  /* the first message has been sent, or all have been received */
};

/* Rank 0's evaluator. */
typedef struct {
    Evaluator evaluator;
    Cluster *cluster;
    uint32_t index;
} SharedEvaluator;

bool cluster_evaluate(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                      Evaluation *evaluations, Diag *diag);

/* The Diag of a FAILED message, with the rank named in it. */
void cluster_take_failure(const Message *message, Diag *diag);
#endif
