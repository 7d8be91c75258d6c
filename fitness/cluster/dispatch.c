/* dispatch.c: rank 0 hands runs of candidates to ranks as they come free. It takes its own share
 * on a second thread, so that the first is always there to answer. */
#include <pthread.h>
#include <string.h>

#include "fitness/cluster/protocol.h"

enum {
    /* Cheap evaluations go in runs: long enough to be worth a message, short enough that a slow
     * rank holds up little. */
    RUNS_FOR_EACH_RANK = 2,
};

/* The candidates that a rank has yet to answer for. */
typedef struct {
    size_t next;
    size_t end;
} Run;

typedef struct {
    const SharedEvaluator *shared;
    const EvaluationRequest *request;
    Evaluation *evaluations;
    size_t run_length;
    Run *runs; /* by rank */
    size_t busy_workers;

    pthread_mutex_t lock; /* for what follows */
    Arena *arena;
    Diag *diag;
    size_t handed_out;
    size_t done;
    bool has_stopped;
} Dispatch;

/* An empty run once there is nothing more to do. */
static Run take_run(Dispatch *dispatch)
{
    pthread_mutex_lock(&dispatch->lock);
    size_t left = dispatch->request->candidate_count - dispatch->handed_out;
    Run run = {dispatch->handed_out, dispatch->handed_out};
    if (!dispatch->has_stopped)
        run.end += left < dispatch->run_length ? left : dispatch->run_length;
    dispatch->handed_out = run.end;
    pthread_mutex_unlock(&dispatch->lock);
    return run;
}

static void stop(Dispatch *dispatch, const Diag *diag)
{
    pthread_mutex_lock(&dispatch->lock);
    if (!dispatch->has_stopped)
        *dispatch->diag = *diag;
    dispatch->has_stopped = true;
    pthread_mutex_unlock(&dispatch->lock);
}

static void deliver(Dispatch *dispatch, size_t index, const double *scores, const char *failure)
{
    const EvaluationRequest *request = dispatch->request;
    Evaluation *evaluation = &dispatch->evaluations[index];
    pthread_mutex_lock(&dispatch->lock);
    evaluation->scores = arena_copy(dispatch->arena, scores, request->method_count, sizeof *scores);
    evaluation->failure = failure != NULL ? arena_string(dispatch->arena, failure) : NULL;
    if (!dispatch->has_stopped)
        dispatch->has_stopped =
            !evaluation_announce(request, index, evaluation, ++dispatch->done, dispatch->diag);
    pthread_mutex_unlock(&dispatch->lock);
}

static void *work_locally(void *context)
{
    Dispatch *dispatch = context;
    Evaluator *local = dispatch->shared->cluster->evaluators.items[dispatch->shared->index];
    for (Run run = take_run(dispatch); run.next < run.end; run = take_run(dispatch)) {
        EvaluationRequest request = *dispatch->request;
        request.candidates += run.next;
        request.candidate_count = run.end - run.next;
        request.progress = NULL;
        request.on_result = NULL;

        Arena arena = {0};
        Diag diag = {0};
        Evaluation *results = ARENA_NEW(&arena, Evaluation, request.candidate_count);
        if (local->evaluate(local, &request, &arena, results, &diag)) {
            for (size_t i = 0; i < request.candidate_count; i++)
                deliver(dispatch, run.next + i, results[i].scores, results[i].failure);
        } else {
            stop(dispatch, &diag);
        }
        arena_free(&arena);
    }
    return NULL;
}

static void give_work(Dispatch *dispatch, Arena *scratch, size_t rank)
{
    Run run = take_run(dispatch);
    if (run.next == run.end)
        return;
    dispatch->runs[rank] = run;
    dispatch->busy_workers++;

    const EvaluationRequest *request = dispatch->request;
    WorkHeading heading = {dispatch->shared->index, request->check, (uint32_t)request->method_count,
                           (uint32_t)(run.end - run.next)};
    size_t method_bytes = heading.method_count * sizeof(uint32_t);
    size_t candidate_bytes = heading.candidate_count * sizeof(Candidate);
    size_t size = sizeof heading + method_bytes + candidate_bytes;
    char *bytes = ARENA_NEW(scratch, char, size);
    memcpy(bytes, &heading, sizeof heading);
    memcpy(bytes + sizeof heading, request->methods, method_bytes);
    memcpy(bytes + sizeof heading + method_bytes, request->candidates + run.next, candidate_bytes);
    transport_send(&(Message){rank, TAG_WORK, bytes, size});
}

static void take_answer(Dispatch *dispatch, Arena *scratch, const Message *answer)
{
    Run *run = &dispatch->runs[answer->rank];
    if (answer->tag == TAG_FAILED) {
        Diag diag;
        cluster_take_failure(answer, &diag);
        stop(dispatch, &diag);
        run->next = run->end;
    } else {
        size_t score_bytes = dispatch->request->method_count * sizeof(double);
        const char *failure =
            answer->size > score_bytes ? (char *)answer->bytes + score_bytes : NULL;
        deliver(dispatch, run->next++, answer->bytes, failure);
    }
    if (run->next == run->end) {
        dispatch->busy_workers--;
        give_work(dispatch, scratch, answer->rank);
    }
}

bool cluster_evaluate(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                      Evaluation *evaluations, Diag *diag)
{
    const SharedEvaluator *shared = (SharedEvaluator *)evaluator;
    size_t size = shared->cluster->size;
    Dispatch dispatch = {
        .shared = shared,
        .request = request,
        .evaluations = evaluations,
        .run_length =
            evaluator->is_dear ? 1 : request->candidate_count / (size * RUNS_FOR_EACH_RANK) + 1,
        .runs = ARENA_NEW(arena, Run, size),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .arena = arena,
        .diag = diag,
    };
    Arena scratch = {0};
    for (size_t rank = 1; rank < size; rank++)
        give_work(&dispatch, &scratch, rank);

    /* Should the thread not start, the workers do everything. */
    pthread_t thread;
    bool has_thread = pthread_create(&thread, NULL, work_locally, &dispatch) == 0;
    while (dispatch.busy_workers > 0) {
        arena_reset(&scratch);
        Message answer = transport_receive(&scratch, ANY_RANK);
        take_answer(&dispatch, &scratch, &answer);
    }
    if (has_thread)
        pthread_join(thread, NULL);
    arena_free(&scratch);
    return !dispatch.has_stopped;
}
