/* builtin.c: a task is one method under a run of candidates, so that the method's plan stays in
 * the cache and the allocator can share work between candidates. */
#include "fitness/builtin.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <xxhash.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "fitness/batch.h"
#include "fitness/perfscore.h"
#include "lsra/checker.h"
#include "lsra/orderings.h"

enum {
    /* A method is cut into runs of candidates only if it is more than this share of one thread's
     * work, since longer runs score faster. */
    TASKS_FOR_EACH_JOB = 2,

    /* Policies' tables take about 250 bytes an instruction. They are kept for this many, and for
     * the rest are made again in each batch. */
    MOST_TABLED_INSTRUCTIONS = 500000,
};

typedef struct {
    Evaluator evaluator;
    const Corpus *corpus;
    size_t jobs;
    const Plan **plans;
    Arena *plan_arenas; /* by worker */
    bool has_tables;
} Builtin;

typedef struct {
    size_t position; /* in the request's methods */
    size_t first_candidate;
    size_t candidate_count;
    size_t work; /* instructions times candidates */
} Task;

typedef ARRAY(Task) Tasks;

typedef struct {
    const Builtin *builtin;
    const EvaluationRequest *request;
    Evaluation *evaluations;
    Tasks tasks;
    Arena *scratch; /* by worker */
    size_t work;
    atomic_size_t work_done;

    pthread_mutex_t lock; /* for what follows */
    Arena *arena;
    size_t *failed_at; /* by candidate: the position of the method that its failure names */
} Batch;

/* The first method's failure is kept, whichever thread finds it first. */
static void record_failure(Batch *batch, size_t candidate, size_t position, const Diag *diag)
{
    pthread_mutex_lock(&batch->lock);
    Evaluation *evaluation = &batch->evaluations[candidate];
    if (evaluation->failure == NULL || position < batch->failed_at[candidate]) {
        evaluation->failure = arena_string(batch->arena, diag->message);
        batch->failed_at[candidate] = position;
    }
    pthread_mutex_unlock(&batch->lock);
}

static void score_checked(Batch *batch, const Task *task, Arena *scratch, double *scores)
{
    uint32_t index = batch->request->methods[task->position];
    const Method *method = &batch->builtin->corpus->methods.items[index];
    Checker *checker = checker_create(scratch, method);
    Arena arena = {0};
    for (size_t i = 0; i < task->candidate_count; i++) {
        size_t candidate = task->first_candidate + i;
        Allocation allocation = allocate(&arena, batch->builtin->plans[index],
                                         &batch->request->candidates[candidate], NULL);
        Diag diag;
        if (checker_accepts(checker, &allocation, &diag)) {
            scores[i] = perfscore_of(method, &allocation).total;
        } else {
            scores[i] = NAN;
            record_failure(batch, candidate, task->position, &diag);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static void run_task(void *context, size_t index, size_t worker)
{
    if (interrupt_was_caught())
        return;
    Batch *batch = context;
    const EvaluationRequest *request = batch->request;
    const Task *task = &batch->tasks.items[index];
    Arena *scratch = &batch->scratch[worker];
    double *scores = MEMORY_NEW(double, task->candidate_count);
    if (request->check)
        score_checked(batch, task, scratch, scores);
    else
        batch_score(batch->builtin->plans[request->methods[task->position]],
                    request->candidates + task->first_candidate, task->candidate_count, scratch,
                    scores);
    for (size_t i = 0; i < task->candidate_count; i++)
        batch->evaluations[task->first_candidate + i].scores[task->position] = scores[i];
    free(scores);
    arena_reset(scratch);

    /* Progress is told in candidates' worth of work. */
    double share = (double)(batch->work_done += task->work) / (double)batch->work;
    progress_step(request->progress, request->check ? "checking" : "scoring",
                  (size_t)(share * (double)request->candidate_count), request->candidate_count,
                  NULL);
}

static int compare_largest_first(const void *left, const void *right)
{
    size_t left_work = ((const Task *)left)->work;
    size_t right_work = ((const Task *)right)->work;
    return (left_work < right_work) - (left_work > right_work);
}

static size_t size_at(const Batch *batch, size_t position)
{
    return batch->builtin->evaluator.methods[batch->request->methods[position]].size + 1;
}

static void plan_tasks(Batch *batch, Arena *arena)
{
    const EvaluationRequest *request = batch->request;
    for (size_t position = 0; position < request->method_count; position++)
        batch->work += size_at(batch, position) * request->candidate_count;
    size_t jobs = batch->builtin->jobs;
    size_t most_work = jobs > 1 ? batch->work / (jobs * TASKS_FOR_EACH_JOB) : batch->work;

    for (size_t position = 0; position < request->method_count; position++) {
        size_t size = size_at(batch, position);
        size_t run = most_work / size + 1;
        for (size_t first = 0; first < request->candidate_count; first += run) {
            size_t left = request->candidate_count - first;
            size_t count = left < run ? left : run;
            ARRAY_PUSH(arena, &batch->tasks, (Task){position, first, count, size * count});
        }
    }
    if (batch->tasks.count > 0)
        qsort(batch->tasks.items, batch->tasks.count, sizeof(Task), compare_largest_first);
}

static void free_arenas(Arena *arenas, size_t count)
{
    for (size_t i = 0; i < count; i++)
        arena_free(&arenas[i]);
}

static void add_tables(void *context, size_t index, size_t worker)
{
    Builtin *builtin = context;
    builtin->plans[index] = plan_for_policies(&builtin->plan_arenas[worker], builtin->plans[index]);
}

static void prepare_for_policies(Builtin *builtin, const EvaluationRequest *request)
{
    for (size_t i = 0; i < request->candidate_count && !builtin->has_tables; i++) {
        if (!candidate_needs_tables(&request->candidates[i]))
            continue;
        size_t count = 0;
        size_t instructions = 0;
        for (; count < builtin->evaluator.method_count; count++) {
            instructions += builtin->evaluator.methods[count].size;
            if (instructions > MOST_TABLED_INSTRUCTIONS)
                break;
        }
        parallel_for(count, builtin->jobs, add_tables, builtin);
        builtin->has_tables = true;
    }
}

static bool evaluate(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                     Evaluation *evaluations, Diag *diag)
{
    Builtin *builtin = (Builtin *)evaluator;
    prepare_for_policies(builtin, request);
    for (size_t i = 0; i < request->candidate_count; i++)
        evaluations[i] = (Evaluation){.scores = ARENA_NEW(arena, double, request->method_count)};

    Arena own = {0};
    Batch batch = {
        .builtin = builtin,
        .request = request,
        .evaluations = evaluations,
        .scratch = ARENA_NEW(&own, Arena, builtin->jobs),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .arena = arena,
        .failed_at = ARENA_NEW(&own, size_t, request->candidate_count),
    };
    plan_tasks(&batch, &own);
    parallel_for(batch.tasks.count, builtin->jobs, run_task, &batch);
    free_arenas(batch.scratch, builtin->jobs);
    arena_free(&own);
    if (!interrupt_check(diag))
        return false;

    for (size_t i = 0; request->on_result != NULL && i < request->candidate_count; i++) {
        if (!request->on_result(request->context, i, &evaluations[i], diag))
            return false;
    }
    return true;
}

static void close_builtin(Evaluator *evaluator)
{
    const Builtin *builtin = (Builtin *)evaluator;
    free_arenas(builtin->plan_arenas, builtin->jobs);
}

static void build_plan(void *context, size_t index, size_t worker)
{
    Builtin *builtin = context;
    Diag ignored;
    builtin->plans[index] =
        plan_build(&builtin->plan_arenas[worker], &builtin->corpus->methods.items[index], &ignored);
}

static bool build_plans(Builtin *builtin, Diag *diag)
{
    size_t count = builtin->corpus->methods.count;
    parallel_for(count, builtin->jobs, build_plan, builtin);
    for (size_t i = 0; i < count; i++) {
        /* Again, for its Diag: the first bad method is reported, whatever the threads did. */
        if (builtin->plans[i] == NULL) {
            plan_build(&builtin->plan_arenas[0], &builtin->corpus->methods.items[i], diag);
            return false;
        }
    }
    return true;
}

static const ScoredMethod *describe_methods(Arena *arena, const Corpus *corpus)
{
    ScoredMethod *described = ARENA_NEW(arena, ScoredMethod, corpus->methods.count);
    for (size_t i = 0; i < corpus->methods.count; i++) {
        const Method *method = &corpus->methods.items[i];
        described[i] = (ScoredMethod){method->name, method->source_name, method->weight,
                                      method->instructions.count};
    }
    return described;
}

Evaluator *builtin_evaluator_open(Arena *arena, const Corpus *corpus, size_t jobs, Diag *diag)
{
    if (corpus->methods.count == 0) {
        diag_error(diag, NO_POSITION, "the corpus has no methods");
        diag_help(diag, "'lsratune import' makes one from C, LLVM IR or a .NET listing");
        return NULL;
    }
    uint64_t inputs[] = {corpus_hash(corpus), corpus->target->hash, ALLOCATOR_VERSION};
    uint64_t hash = XXH3_64bits(inputs, sizeof inputs);
    Builtin *builtin = ARENA_NEW(arena, Builtin, 1);
    builtin->evaluator = (Evaluator){
        .letter_count = HEURISTIC_COUNT,
        .methods = describe_methods(arena, corpus),
        .method_count = corpus->methods.count,
        .inputs_hash = hash,
        .identity = hash,
        .evaluate = evaluate,
        .canonical = candidate_canonical,
        .close = close_builtin,
    };
    builtin->corpus = corpus;
    builtin->jobs = jobs;
    builtin->plans = ARENA_NEW(arena, const Plan *, corpus->methods.count);
    builtin->plan_arenas = ARENA_NEW(arena, Arena, jobs);
    if (!build_plans(builtin, diag)) {
        close_builtin(&builtin->evaluator);
        return NULL;
    }
    return &builtin->evaluator;
}
