#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/interrupt.h"

enum {
    POLL_NANOSECONDS = 1000000,
    SIGNAL_STATUS_BASE = 128,
};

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

static char **environment_of(Arena *arena, const ProcessRequest *request)
{
    WritableTexts settings = {0};
    append_all(arena, &settings, request->environment);
    for (char **setting = environ; *setting != NULL; setting++) {
        if (!is_overridden(*setting, request->environment))
            ARRAY_PUSH(arena, &settings, *setting);
    }
    ARRAY_PUSH(arena, &settings, NULL);
    return settings.items;
}

/* Returns 0 or an error number. */
static int start(Arena *arena, const ProcessRequest *request, int output, int errors, pid_t *child)
{
    WritableTexts arguments = {0};
    append_all(arena, &arguments, request->arguments);
    ARRAY_PUSH(arena, &arguments, NULL);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    if (request->folder != NULL)
        posix_spawn_file_actions_addchdir_np(&actions, request->folder);

    /* Without a time-out the child stays in our group, where Ctrl-C reaches it. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (request->timeout_seconds > 0)
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    int error = posix_spawnp(child, request->arguments[0], &actions, &attributes, arguments.items,
                             environment_of(arena, request));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void wait_for(pid_t child, double timeout_seconds, ProcessResult *result)
{
    double deadline = clock_seconds() + timeout_seconds;
    int status = 0;
    bool is_killed = false;
    for (;;) {
        pid_t ended = waitpid(child, &status, is_killed ? 0 : WNOHANG);
        if (ended == child || (ended < 0 && errno != EINTR))
            break;
        result->timed_out = timeout_seconds > 0 && clock_seconds() >= deadline;
        is_killed = result->timed_out || interrupt_was_caught();
        if (is_killed)
            kill(timeout_seconds > 0 ? -child : child, SIGKILL);
        else
            nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    result->status =
        WIFSIGNALED(status) ? SIGNAL_STATUS_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

static size_t length_kept(int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    return size < 0 || size > PROCESS_OUTPUT_LIMIT ? PROCESS_OUTPUT_LIMIT : (size_t)size;
}

static char *read_back(Arena *arena, int file, size_t length)
{
    char *text = ARENA_NEW(arena, char, length + 1);
    if (pread(file, text, length, 0) < 0)
        text[0] = '\0';
    return text;
}

bool process_run(Arena *arena, const ProcessRequest *request, ProcessResult *result, Diag *diag)
{
    /* Files, unlike pipes, need no reader while the child runs. */
    int output = memfd_create("output", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    pid_t child = 0;
    int error = output < 0 || errors < 0 ? EMFILE : start(arena, request, output, errors, &child);

    *result = (ProcessResult){0};
    if (error == 0) {
        wait_for(child, request->timeout_seconds, result);
        result->output_length = length_kept(output);
        result->output = read_back(arena, output, result->output_length);
        result->errors = read_back(arena, errors, length_kept(errors));
    } else {
        diag_failure(diag, "cannot run %s: %s", request->arguments[0], strerror(error));
    }
    if (output >= 0)
        close(output);
    if (errors >= 0)
        close(errors);
    return error == 0 && interrupt_check(diag);
}
