#include "pec/isolation.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

typedef struct {
    pid_t id; /* 0 if this place is vacant */
    size_t index;
    FILE *result; /* an unnamed file that both processes share */
} Child;

typedef struct {
    const Isolation *isolation;
    Child *children; /* a place for each job */
    size_t started;
    size_t ended;
    json_t *results;
} Pool;

static _Noreturn void run_as_child(const Isolation *isolation, const Child *child)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGALRM, SIG_DFL);
    long microseconds = 1 + (long)(isolation->seconds * 1e6);
    struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);

    json_t *result = isolation->task(isolation->context, child->index);
    bool sent = json_dumpf(result, child->result, 0) == 0 && fflush(child->result) == 0;
    _exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* The place of the child with this id; with 0, a vacant place. NULL if there is none. */
static Child *find_child(const Pool *pool, pid_t id)
{
    for (size_t i = 0; i < pool->isolation->jobs; i++) {
        if (pool->children[i].id == id)
            return &pool->children[i];
    }
    return NULL;
}

static bool start_child(Pool *pool, Child *place, Diag *diag)
{
    int file = memfd_create("result", MFD_CLOEXEC);
    Child child = {.index = pool->started, .result = file >= 0 ? fdopen(file, "w+") : NULL};
    child.id = child.result != NULL ? fork() : -1;
    if (child.id == 0)
        run_as_child(pool->isolation, &child);
    if (child.id < 0) {
        diag_failure(diag, "cannot start a process: %s", strerror(errno));
        diag_help(diag, "try fewer --jobs");
        if (child.result != NULL)
            fclose(child.result);
        return false;
    }
    *place = child;
    pool->started++;
    json_array_append_new(pool->results, json_null());
    return true;
}

static json_t *read_result(const Child *child, int status)
{
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGALRM ? json_null() : NULL;
    return fseek(child->result, 0, SEEK_SET) == 0 ? json_loadf(child->result, 0, NULL) : NULL;
}

static bool await_child(Pool *pool, Diag *diag)
{
    int status = 0;
    pid_t id = wait(&status);
    if (id < 0 && errno != EINTR) {
        diag_failure(diag, "cannot wait for a process: %s", strerror(errno));
        return false;
    }
    Child *child = find_child(pool, id);
    if (child == NULL)
        return true;

    json_t *result = read_result(child, status);
    fclose(child->result);
    child->id = 0;
    if (result == NULL) {
        diag_failure(diag, "%s input %zu ended without a result", pool->isolation->stage,
                     child->index + 1);
        diag_help(diag, "it may have run out of memory; try fewer --jobs, or a smaller input");
        return false;
    }
    json_array_set_new(pool->results, child->index, result);
    pool->ended++;
    return true;
}

static void end_children(const Pool *pool)
{
    for (size_t i = 0; i < pool->isolation->jobs; i++) {
        const Child *child = &pool->children[i];
        if (child->id == 0)
            continue;
        kill(child->id, SIGKILL);
        waitpid(child->id, NULL, 0);
        fclose(child->result);
    }
}

json_t *isolation_run(const Isolation *isolation, Diag *diag)
{
    Pool pool = {
        .isolation = isolation,
        .children = MEMORY_NEW(Child, isolation->jobs),
        .results = json_array(),
    };
    bool fine = true;
    while (fine && pool.ended < isolation->count) {
        Child *vacancy = pool.started < isolation->count ? find_child(&pool, 0) : NULL;
        fine = vacancy != NULL ? start_child(&pool, vacancy, diag) : await_child(&pool, diag);
        progress_step(isolation->progress, isolation->stage, pool.ended, isolation->count, NULL);
    }
    end_children(&pool);
    free(pool.children);
    if (fine)
        return pool.results;
    json_decref(pool.results);
    return NULL;
}
