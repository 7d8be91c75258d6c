/* builtin.c: a task is one method under a run of candidates, so that the method's plan stays in
 * the cache and the allocator can share work between candidates. */
#include "fitness/builtin.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>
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
    size_t size; /* instructions times candidates */
} Task;

typedef ARRAY(Task) Tasks;

typedef struct {
    const Builtin *builtin;
    const EvaluationRequest *request;
    Evaluation *evaluations;
    Tasks tasks;
    Arena *scratch;         /* by worker */
    const Roster **rosters; /* for each ROSTER_LIMIT of the candidates, unless checking */
    size_t total;           /* of the tasks' sizes */
    atomic_size_t done;

    pthread_mutex_t lock; /* for what follows */
    Arena *arena;
    size_t *failed_at; /* by candidate: the position of the method that its failure names */
} Work;

/* The first method's failure is kept, whichever thread finds it first. */
static void record_failure(Work *work, size_t candidate, size_t position, const Diag *diag)
{
    pthread_mutex_lock(&work->lock);
    Evaluation *evaluation = &work->evaluations[candidate];
    if (evaluation->failure == NULL || position < work->failed_at[candidate]) {
        evaluation->failure = arena_string(work->arena, diag->message);
        work->failed_at[candidate] = position;
    }
    pthread_mutex_unlock(&work->lock);
}

static void score_checked(Work *work, const Task *task, Arena *scratch, double *scores)
{
    uint32_t index = work->request->methods[task->position];
    const Method *method = &work->builtin->corpus->methods.items[index];
    Checker *checker = checker_create(scratch, method);
    Arena arena = {0};
    for (size_t i = 0; i < task->candidate_count; i++) {
        size_t candidate = task->first_candidate + i;
        Allocation allocation = allocate(&arena, work->builtin->plans[index],
                                         &work->request->candidates[candidate], NULL);
        Diag diag;
        if (checker_accepts(checker, &allocation, &diag)) {
            scores[i] = perfscore_of(method, &allocation).total;
        } else {
            scores[i] = NAN;
            record_failure(work, candidate, task->position, &diag);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static void score_unchecked(const Work *work, const Task *task, Arena *scratch, double *scores)
{
    Batch batch = {work->rosters[task->first_candidate / ROSTER_LIMIT],
                   task->first_candidate % ROSTER_LIMIT, task->candidate_count, USUAL_STRETCH_REFS,
                   USUAL_RECORD_BYTES};
    batch_score(work->builtin->plans[work->request->methods[task->position]], &batch, scratch,
                scores);
}

static void run_task(void *context, size_t index, size_t worker)
{
    if (interrupt_was_caught())
        return;
    Work *work = context;
    const EvaluationRequest *request = work->request;
    const Task *task = &work->tasks.items[index];
    Arena *scratch = &work->scratch[worker];
    double *scores = MEMORY_NEW(double, task->candidate_count);
    if (request->check)
        score_checked(work, task, scratch, scores);
    else
        score_unchecked(work, task, scratch, scores);
    for (size_t i = 0; i < task->candidate_count; i++)
        work->evaluations[task->first_candidate + i].scores[task->position] = scores[i];
    free(scores);
    arena_reset(scratch);

    /* Progress is told in candidates' worth of work. */
    double share = (double)(work->done += task->size) / (double)work->total;
    progress_step(request->progress, request->check ? "checking" : "scoring",
                  (size_t)(share * (double)request->candidate_count), request->candidate_count,
                  NULL);
}

static int compare_largest_first(const void *left, const void *right)
{
    size_t left_size = ((const Task *)left)->size;
    size_t right_size = ((const Task *)right)->size;
    return (left_size < right_size) - (left_size > right_size);
}

static size_t size_at(const Work *work, size_t position)
{
    return work->builtin->evaluator.methods[work->request->methods[position]].size + 1;
}

static const Roster **enrol_candidates(Arena *arena, const EvaluationRequest *request)
{
    const Roster **rosters =
        ARENA_NEW(arena, const Roster *, request->candidate_count / ROSTER_LIMIT + 1);
    for (size_t first = 0; first < request->candidate_count; first += ROSTER_LIMIT)
        rosters[first / ROSTER_LIMIT] =
            roster_new(arena, request->candidates + first,
                       MIN(ROSTER_LIMIT, request->candidate_count - first));
    return rosters;
}

static void plan_tasks(Work *work, Arena *arena)
{
    const EvaluationRequest *request = work->request;
    for (size_t position = 0; position < request->method_count; position++)
        work->total += size_at(work, position) * request->candidate_count;
    size_t jobs = work->builtin->jobs;
    size_t most_work = jobs > 1 ? work->total / (jobs * TASKS_FOR_EACH_JOB) : work->total;

    for (size_t position = 0; position < request->method_count; position++) {
        size_t size = size_at(work, position);
        size_t run = most_work / size + 1;
        for (size_t first = 0, count; first < request->candidate_count; first += count) {
            size_t left_in_roster =
                MIN(request->candidate_count - first, ROSTER_LIMIT - first % ROSTER_LIMIT);
            count = MIN(run, left_in_roster);
            ARRAY_PUSH(arena, &work->tasks, (Task){position, first, count, size * count});
        }
    }
    if (work->tasks.count > 0)
        qsort(work->tasks.items, work->tasks.count, sizeof(Task), compare_largest_first);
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
    Work work = {
        .builtin = builtin,
        .request = request,
        .evaluations = evaluations,
        .scratch = ARENA_NEW(&own, Arena, builtin->jobs),
        .rosters = request->check ? NULL : enrol_candidates(&own, request),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .arena = arena,
        .failed_at = ARENA_NEW(&own, size_t, request->candidate_count),
    };
    plan_tasks(&work, &own);
    parallel_for(work.tasks.count, builtin->jobs, run_task, &work);
    free_arenas(work.scratch, builtin->jobs);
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
