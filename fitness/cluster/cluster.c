/* cluster.c: joining, meeting and leaving, and a worker's life in between. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "fitness/cluster/protocol.h"

bool cluster_join(Cluster **cluster, Diag *diag)
{
    Cluster joined = {0};
    *cluster = NULL;
    if (!transport_start(&joined.rank, &joined.size, diag))
        return false;
    if (joined.size > 1) {
        *cluster = MEMORY_NEW(Cluster, 1);
        **cluster = joined;
    }
    return true;
}

size_t cluster_size(const Cluster *cluster)
{
    return cluster != NULL ? cluster->size : 1;
}

bool cluster_is_worker(const Cluster *cluster)
{
    return cluster != NULL && cluster->rank > 0;
}

static void close_shared(Evaluator *evaluator)
{
    const SharedEvaluator *shared = (SharedEvaluator *)evaluator;
    Evaluator *local = shared->cluster->evaluators.items[shared->index];
    local->close(local);
}

Evaluator *cluster_share(Cluster *cluster, Evaluator *local)
{
    if (cluster == NULL || local == NULL)
        return local;
    ARRAY_PUSH(&cluster->arena, &cluster->evaluators, local);
    if (cluster_is_worker(cluster))
        return local;
    SharedEvaluator *shared = ARENA_NEW(&cluster->arena, SharedEvaluator, 1);
    *shared = (SharedEvaluator){*local, cluster, (uint32_t)(cluster->evaluators.count - 1)};
    shared->evaluator.evaluate = cluster_evaluate;
    shared->evaluator.close = close_shared;
    return &shared->evaluator;
}

static Message ready_message(Cluster *cluster)
{
    size_t count = cluster->evaluators.count;
    uint64_t *hashes = ARENA_NEW(&cluster->arena, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        hashes[i] = cluster->evaluators.items[i]->inputs_hash;
    return (Message){0, TAG_READY, hashes, count * sizeof *hashes};
}

static void send_failure(Diag diag)
{
    transport_send(&(Message){0, TAG_FAILED, &diag, sizeof diag});
}

void cluster_take_failure(const Message *message, Diag *diag)
{
    const Diag *theirs = message->bytes;
    *diag = *theirs;
    snprintf(diag->message, sizeof diag->message, "on rank %zu: %.2000s", message->rank,
             theirs->message);
}

static bool check_greeting(const Message *theirs, const Message *ours, Diag *diag)
{
    if (theirs->tag == TAG_FAILED) {
        cluster_take_failure(theirs, diag);
        return false;
    }
    if (theirs->size == ours->size && memcmp(theirs->bytes, ours->bytes, ours->size) == 0)
        return true;
    diag_error(diag, NO_POSITION,
               "rank %zu holds a different corpus, target or program from rank 0", theirs->rank);
    diag_help(diag, "give every node the same files and the same build of lsratune");
    return false;
}

/* Hears every worker, even after one has failed, so that no message is left over. */
static bool hear_workers(Cluster *cluster, const Message *ours, Diag *diag)
{
    cluster->has_met = true;
    bool all_agree = true;
    for (size_t rank = 1; rank < cluster->size; rank++) {
        Message theirs = transport_receive(&cluster->arena, rank);
        all_agree = all_agree && ours != NULL && check_greeting(&theirs, ours, diag);
    }
    return all_agree;
}

bool cluster_verify(Cluster *cluster, Diag *diag)
{
    if (cluster == NULL)
        return true;
    Message ours = ready_message(cluster);
    return hear_workers(cluster, &ours, diag);
}

static void send_result(Arena *arena, const Evaluation *evaluation, size_t method_count)
{
    size_t score_bytes = method_count * sizeof(double);
    size_t text_bytes = evaluation->failure != NULL ? strlen(evaluation->failure) + 1 : 0;
    char *bytes = ARENA_NEW(arena, char, score_bytes + text_bytes);
    memcpy(bytes, evaluation->scores, score_bytes);
    if (evaluation->failure != NULL)
        memcpy(bytes + score_bytes, evaluation->failure, text_bytes);
    transport_send(&(Message){0, TAG_RESULT, bytes, score_bytes + text_bytes});
}

static void do_work(const Cluster *cluster, Arena *arena, const WorkHeading *heading)
{
    const uint32_t *methods = (const uint32_t *)(heading + 1);
    EvaluationRequest request = {
        .candidates = (const Candidate *)(methods + heading->method_count),
        .candidate_count = heading->candidate_count,
        .methods = methods,
        .method_count = heading->method_count,
        .check = heading->check != 0,
    };
    Evaluator *evaluator = cluster->evaluators.items[heading->evaluator];
    Evaluation *evaluations = ARENA_NEW(arena, Evaluation, request.candidate_count);
    Diag diag = {0};
    if (!evaluator->evaluate(evaluator, &request, arena, evaluations, &diag)) {
        send_failure(diag);
        return;
    }
    for (size_t i = 0; i < request.candidate_count; i++)
        send_result(arena, &evaluations[i], request.method_count);
}

void cluster_serve(Cluster *cluster)
{
    if (cluster == NULL)
        return;
    Message ready = ready_message(cluster);
    transport_send(&ready);
    cluster->has_met = true;

    Arena arena = {0};
    for (Message order = transport_receive(&arena, 0); order.tag == TAG_WORK;
         order = transport_receive(&arena, 0)) {
        do_work(cluster, &arena, order.bytes);
        arena_free(&arena);
    }
    arena_free(&arena);
}

void cluster_leave(Cluster *cluster, const Diag *diag)
{
    if (cluster == NULL)
        return;
    if (!cluster_is_worker(cluster)) {
        if (!cluster->has_met)
            hear_workers(cluster, NULL, NULL);
        for (size_t rank = 1; rank < cluster->size; rank++)
            transport_send(&(Message){.rank = rank, .tag = TAG_STOP});
    } else if (!cluster->has_met) {
        send_failure(*diag);
        transport_receive(&cluster->arena, 0);
    }
    transport_stop();
    arena_free(&cluster->arena);
    free(cluster);
}
