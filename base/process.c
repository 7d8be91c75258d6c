#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"

enum {
    OPEN_POLL_MILLISECONDS = 20,
    CLOSED_POLL_MILLISECONDS = 1,
    SIGNAL_STATUS_BASE = 128,
    PIECE_BYTES = 64 << 10,
    LOG_START_BYTES = 1 << 20,
    LARGEST_PIPE_BYTES = 1 << 20,
};

/* One of the child's streams. Past `start_limit` only the last piece or two are kept. */
typedef struct {
    int pipe[2];
    size_t start_limit;
    char *bytes;
    size_t length;
    size_t capacity;
} Capture;

/* Nothing of ours runs after SIGKILL. So a shell leads the child's process group, and ends the
 * group when a pipe that only this process holds is closed. */
typedef struct {
    pid_t group;
    int lifeline;
} Guard;

typedef struct {
    pid_t id;
    Guard guard; /* zero without a time-out */
    Capture output;
    Capture errors;
} Child;

typedef ARRAY(char *) WritableTexts;

static void append_all(Arena *arena, WritableTexts *strings, const char *const *texts)
{
    for (; texts != NULL && *texts != NULL; texts++)
        ARRAY_PUSH(arena, strings, arena_string(arena, *texts));
}

static bool is_overridden(const char *setting, const char *const *overrides)
{
    size_t name_length = strcspn(setting, "=") + 1;
    for (; overrides != NULL && *overrides != NULL; overrides++) {
        if (strncmp(setting, *overrides, name_length) == 0)
            return true;
    }
    return false;
}

char **process_environment(Arena *arena, const char *const *added)
{
    WritableTexts settings = {0};
    append_all(arena, &settings, added);
    for (char **setting = environ; *setting != NULL; setting++) {
        if (!is_overridden(*setting, added))
            ARRAY_PUSH(arena, &settings, *setting);
    }
    ARRAY_PUSH(arena, &settings, NULL);
    return settings.items;
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

/* This and the next two return 0 or an error number. A `group` of 0 is a new one, and -1 is ours.
 */
static int spawn(Arena *arena, const ProcessRequest *request, const int streams[3], pid_t group,
                 pid_t *id)
{
    WritableTexts arguments = {0};
    append_all(arena, &arguments, request->arguments);
    ARRAY_PUSH(arena, &arguments, NULL);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i] >= 0)
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
        else
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
    }
    if (request->folder != NULL)
        posix_spawn_file_actions_addchdir_np(&actions, request->folder);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (group >= 0) {
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        posix_spawnattr_setpgroup(&attributes, group);
    }
    int error = posix_spawnp(id, request->arguments[0], &actions, &attributes, arguments.items,
                             process_environment(arena, request->environment));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int guard_start(Arena *arena, Guard *guard)
{
    static const char *const shell[] = {"/bin/sh", "-c",
                                        "trap '' HUP INT TERM; read -r _; kill -s KILL 0", NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    pid_t group = 0;
    int error =
        spawn(arena, &(ProcessRequest){.arguments = shell}, (int[]){ends[0], -1, -1}, 0, &group);
    close(ends[0]);
    if (error == 0)
        *guard = (Guard){group, ends[1]};
    else
        close(ends[1]);
    return error;
}

static int start(Arena *arena, const ProcessRequest *request, Child *child)
{
    if (pipe2(child->output.pipe, O_CLOEXEC) != 0 || pipe2(child->errors.pipe, O_CLOEXEC) != 0)
        return errno;
    /* Without a time-out the child stays in our group, where Ctrl-C reaches it. */
    bool is_guarded = request->timeout_seconds > 0;
    int error = is_guarded ? guard_start(arena, &child->guard) : 0;
    int streams[] = {-1, child->output.pipe[1], child->errors.pipe[1]};
    if (error == 0)
        error = spawn(arena, request, streams, is_guarded ? child->guard.group : -1, &child->id);
    close_end(&child->output.pipe[1]);
    close_end(&child->errors.pipe[1]);
    return error;
}

static void guard_finish(const Guard *guard)
{
    if (guard->group == 0)
        return;
    kill(-guard->group, SIGKILL);
    close(guard->lifeline);
    waitpid(guard->group, NULL, 0);
}

static size_t capture_piece(Capture *capture)
{
    if (capture->length > capture->start_limit + PIECE_BYTES) {
        memmove(capture->bytes + capture->start_limit,
                capture->bytes + capture->length - PIECE_BYTES, PIECE_BYTES);
        capture->length = capture->start_limit + PIECE_BYTES;
    }
    if (capture->length + PIECE_BYTES > capture->capacity) {
        capture->capacity = 2 * capture->capacity + PIECE_BYTES;
        char *larger = realloc(capture->bytes, capture->capacity);
        if (larger == NULL)
            abort(); /* as memory.h does */
        capture->bytes = larger;
    }
    ssize_t count = read(capture->pipe[0], capture->bytes + capture->length, PIECE_BYTES);
    if (count <= 0) {
        close_end(&capture->pipe[0]);
        return 0;
    }
    capture->length += (size_t)count;
    return (size_t)count;
}

/* Waits for either stream, and returns how many bytes came. */
static size_t capture_both(Child *child, int milliseconds)
{
    struct pollfd ends[] = {
        {.fd = child->output.pipe[0], .events = POLLIN},
        {.fd = child->errors.pipe[0], .events = POLLIN},
    };
    if (poll(ends, COUNT_OF(ends), milliseconds) <= 0)
        return 0;
    return (ends[0].revents != 0 ? capture_piece(&child->output) : 0) +
           (ends[1].revents != 0 ? capture_piece(&child->errors) : 0);
}

/* Takes what the pipes hold, without waiting for a process that the child left behind. */
static void capture_rest(Child *child)
{
    for (size_t total = 0; total < 2 * (size_t)LARGEST_PIPE_BYTES;) {
        size_t count = capture_both(child, 0);
        if (count == 0)
            break;
        total += count;
    }
}

static char *capture_finish(Capture *capture, Arena *arena)
{
    char *text = ARENA_NEW(arena, char, capture->length + 1);
    if (capture->length > 0)
        memcpy(text, capture->bytes, capture->length);
    free(capture->bytes);
    close_end(&capture->pipe[0]);
    close_end(&capture->pipe[1]);
    return text;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void wait_for(Child *child, double timeout_seconds, ProcessResult *result)
{
    double deadline = clock_seconds() + timeout_seconds;
    int status = 0;
    struct rusage usage = {0};
    bool is_killed = false;
    for (;;) {
        pid_t ended = wait4(child->id, &status, is_killed ? 0 : WNOHANG, &usage);
        if (ended == child->id || (ended < 0 && errno != EINTR))
            break;
        result->timed_out = timeout_seconds > 0 && clock_seconds() >= deadline;
        is_killed = result->timed_out || interrupt_was_caught() ||
                    child->output.length >= PROCESS_OUTPUT_LIMIT;
        bool is_open = child->output.pipe[0] >= 0 || child->errors.pipe[0] >= 0;
        if (is_killed)
            kill(child->id, SIGKILL);
        else
            capture_both(child, is_open ? OPEN_POLL_MILLISECONDS : CLOSED_POLL_MILLISECONDS);
    }
    capture_rest(child);
    result->status =
        WIFSIGNALED(status) ? SIGNAL_STATUS_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    if (child->output.length >= PROCESS_OUTPUT_LIMIT) {
        result->flooded = true;
        result->status = SIGNAL_STATUS_BASE + SIGKILL;
        child->output.length = 0;
    }
    result->processor_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

bool process_run(Arena *arena, const ProcessRequest *request, ProcessResult *result, Diag *diag)
{
    Child child = {
        .output = {{-1, -1},
                   .start_limit = request->output_is_log ? LOG_START_BYTES : PROCESS_OUTPUT_LIMIT},
        .errors = {{-1, -1}, .start_limit = LOG_START_BYTES},
    };
    *result = (ProcessResult){0};
    int error = start(arena, request, &child);
    if (error == 0)
        wait_for(&child, request->timeout_seconds, result);
    else
        diag_failure(diag, "cannot run %s: %s", request->arguments[0], strerror(error));
    guard_finish(&child.guard);
    result->output_length = child.output.length;
    result->output = capture_finish(&child.output, arena);
    result->errors = capture_finish(&child.errors, arena);
    return error == 0 && interrupt_check(diag);
}

const char *process_ending(Arena *arena, const ProcessResult *result, double timeout_seconds)
{
    if (result->timed_out)
        return arena_format(arena, "timed out after %g s", timeout_seconds);
    if (result->flooded)
        return arena_format(arena, "printed more than the limit of %d bytes", PROCESS_OUTPUT_LIMIT);
    const char *signal_name = sigabbrev_np(result->status - SIGNAL_STATUS_BASE);
    if (signal_name != NULL && result->status > SIGNAL_STATUS_BASE)
        return arena_format(arena, "was ended by SIG%s", signal_name);
    return arena_format(arena, "exited with status %d", result->status);
}
