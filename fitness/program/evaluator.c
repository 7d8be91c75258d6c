#include "fitness/program/evaluator.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/parallel.h"

typedef struct {
    const OutsideProgram *program;
    const EvaluationRequest *request;
    Evaluation *evaluations;
    atomic_bool has_stopped;

    pthread_mutex_t lock; /* for what follows */
    Arena *arena;
    Diag *diag;
    size_t done;
} Work;

static size_t count_missing(const OutsideProgram *program, const ProgramRun *run)
{
    size_t missing = program->keys.keys.count;
    for (size_t i = 0; i < run->rows.count; i++)
        missing -= key_table_find_string(&program->keys, run->rows.items[i].key) != KEY_ABSENT;
    return missing;
}

static bool is_whole(const OutsideProgram *program, const ProgramRun *run)
{
    return run->failure == NULL && count_missing(program, run) == 0;
}

bool program_run_patiently(Arena *arena, const OutsideProgram *program, const Ordering *ordering,
                           ProgramRun *run, Diag *diag)
{
    for (uint64_t attempt = 0;; attempt++) {
        if (!program_run(arena, &program->call, ordering, run, diag) ||
            !fingerprint_is_current(&program->fingerprint, diag))
            return false;
        if (attempt == program->call.settings->retries || is_whole(program, run))
            return true;
    }
}

double *program_scores(Arena *arena, const OutsideProgram *program, const ProgramRun *run)
{
    double *scores = ARENA_NEW(arena, double, program->evaluator.method_count);
    for (size_t i = 0; i < program->evaluator.method_count; i++)
        scores[i] = NAN;
    for (size_t i = 0; i < run->rows.count; i++) {
        size_t method = key_table_find_string(&program->keys, run->rows.items[i].key);
        if (method != KEY_ABSENT)
            scores[method] = run->rows.items[i].score;
    }
    return scores;
}

const char *program_describe(Arena *arena, const OutsideProgram *program, const Ordering *ordering,
                             const char *what, const ProgramRun *run)
{
    const char *name = strrchr(program->call.settings->arguments.items[0], '/');
    return arena_format(arena, "%s, given %s, %s%s%s", name != NULL ? name + 1 : "the program",
                        ordering_text(ordering).letters, what, run->errors[0] != '\0' ? ":\n" : "",
                        run->errors);
}

/* NULL if every method has a score. */
static const char *what_went_wrong(Arena *arena, const OutsideProgram *program,
                                   const ProgramRun *run, const double *scores)
{
    if (run->failure != NULL)
        return run->failure;
    size_t count = program->evaluator.method_count;
    size_t failed = 0;
    const char *example = NULL;
    for (size_t i = 0; i < count; i++) {
        if (isnan(scores[i]) && failed++ == 0)
            example = program->evaluator.methods[i].name;
    }
    if (failed == 0)
        return NULL;
    return arena_format(arena, "failed on %zu of %zu methods (%zu had no row), the first being %s",
                        failed, count, count_missing(program, run), example);
}

/* A full disk or a lost licence server is no candidate's fault, and fails the default too. */
static bool check_still_working(Arena *arena, const OutsideProgram *program, Diag *diag)
{
    Ordering ordering = ordering_default(program->evaluator.letter_count);
    ProgramRun run;
    if (!program_run_patiently(arena, program, &ordering, &run, diag))
        return false;
    if (is_whole(program, &run))
        return true;
    const char *fault = run.failure != NULL ? run.failure : "left out rows";
    diag_failure(diag, "the program has stopped working even for the default ordering: %s",
                 program_describe(arena, program, &ordering, fault, &run));
    diag_help(diag, "mend the cause and run the same command, which goes on from what was stored");
    return false;
}

/* The scores are of all the methods. */
static bool measure(const OutsideProgram *program, Arena *arena, const Ordering *ordering,
                    Evaluation *evaluation, Diag *diag)
{
    Ordering baseline = ordering_default(program->evaluator.letter_count);
    if (!program->evaluator.is_noisy && ordering_equals(ordering, &baseline)) {
        evaluation->scores =
            arena_copy(arena, program->baseline, program->evaluator.method_count, sizeof(double));
        return true;
    }

    ProgramRun run;
    if (!program_run_patiently(arena, program, ordering, &run, diag))
        return false;
    evaluation->scores = program_scores(arena, program, &run);
    const char *fault = what_went_wrong(arena, program, &run, evaluation->scores);
    if (fault != NULL)
        evaluation->failure = program_describe(arena, program, ordering, fault, &run);
    return is_whole(program, &run) || check_still_working(arena, program, diag);
}

/* Called with the lock held. */
static bool deliver(Work *work, size_t index, const Evaluation *whole, Diag *diag)
{
    const EvaluationRequest *request = work->request;
    Evaluation *evaluation = &work->evaluations[index];
    *evaluation = (Evaluation){
        .scores = ARENA_NEW(work->arena, double, request->method_count),
        .failure = whole->failure != NULL ? arena_string(work->arena, whole->failure) : NULL,
    };
    for (size_t i = 0; i < request->method_count; i++)
        evaluation->scores[i] = whole->scores[request->methods[i]];
    return evaluation_announce(request, index, evaluation, ++work->done, diag);
}

static void evaluate_one(void *context, size_t index, size_t worker)
{
    (void)worker;
    Work *work = context;
    if (work->has_stopped)
        return;
    Arena arena = {0};
    Diag diag = {0};
    Evaluation whole = {0};
    bool can_go_on =
        measure(work->program, &arena, &work->request->candidates[index].ordering, &whole, &diag);

    pthread_mutex_lock(&work->lock);
    if (!work->has_stopped && !(can_go_on && deliver(work, index, &whole, &diag))) {
        work->has_stopped = true;
        *work->diag = diag;
    }
    pthread_mutex_unlock(&work->lock);
    arena_free(&arena);
}

bool program_evaluate(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                      Evaluation *evaluations, Diag *diag)
{
    const OutsideProgram *program = (OutsideProgram *)evaluator;
    Work work = {
        .program = program,
        .request = request,
        .evaluations = evaluations,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .arena = arena,
        .diag = diag,
    };
    uint64_t most = program->call.settings->most_at_once;
    size_t jobs = program->call.jobs < most ? program->call.jobs : most;
    parallel_for(request->candidate_count, jobs, evaluate_one, &work);
    return !work.has_stopped;
}
