/* recording.c: a program's run. Its processes all get one path to list to, and would mix their
 * texts there. So the file is moved away as soon as one has made it, and the next makes another. */
#include "interop/dotnet/recording.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"

enum {
    SIGNAL_STATUS_BASE = 128,
    EVENT_BUFFER_BYTES = 4096,
};

typedef struct {
    Arena *arena;
    const char *path; /* that every process is told */
    Recording *recording;
    pid_t child;
    int signals;
    int creations;
} Recorder;

const char *recording_filter(Arena *arena)
{
    const char *filter = getenv("DOTNET_JitDisasm");
    return arena_format(arena, "DOTNET_JitDisasm=%s", filter && filter[0] != '\0' ? filter : "*");
}

/* Unoptimised code is of no use, and its text would only get mixed into other threads'. */
static char **environment_for(const Recorder *recorder)
{
    Arena *arena = recorder->arena;
    const char *ours[] = {recording_filter(arena), "DOTNET_JitDisasmOnlyOptimized=1",
                          arena_format(arena, "DOTNET_JitStdOutFile=%s", recorder->path), NULL};
    return process_environment(arena, ours);
}

static bool start(Recorder *recorder, TextList command, const sigset_t *mask, Diag *diag)
{
    ARRAY(char *) words = {0};
    for (size_t i = 0; i < command.count; i++)
        ARRAY_PUSH(recorder->arena, &words, arena_string(recorder->arena, command.items[i]));
    ARRAY_PUSH(recorder->arena, &words, NULL);

    sigset_t ignored_by_us;
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int error = posix_spawnp(&recorder->child, command.items[0], NULL, &attributes, words.items,
                             environment_for(recorder));
    posix_spawnattr_destroy(&attributes);
    if (error != 0) {
        diag_error(diag, NO_POSITION, "cannot run %s: %s", command.items[0], strerror(error));
        diag_help(diag, "after --, give the command that runs the program, as in: dotnet app.dll");
    }
    return error == 0;
}

static void collect_listing(const Recorder *recorder)
{
    TextList *listings = &recorder->recording->listings;
    if (!path_exists(recorder->path))
        return;
    const char *path = arena_format(recorder->arena, "%s.%zu", recorder->path, listings->count + 1);
    if (rename(recorder->path, path) == 0)
        ARRAY_PUSH(recorder->arena, listings, path);
}

/* The terminal sends its own signals to the child as well. */
static void pass_signals_on(const Recorder *recorder)
{
    struct signalfd_siginfo signal;
    while (read(recorder->signals, &signal, sizeof signal) == sizeof signal) {
        if (signal.ssi_signo != SIGCHLD && signal.ssi_code != SI_KERNEL)
            kill(recorder->child, (int)signal.ssi_signo);
    }
}

static void watch(const Recorder *recorder)
{
    int status = 0;
    while (waitpid(recorder->child, &status, WNOHANG) == 0) {
        struct pollfd events[] = {{recorder->signals, POLLIN, 0}, {recorder->creations, POLLIN, 0}};
        poll(events, COUNT_OF(events), -1);
        char ignored[EVENT_BUFFER_BYTES];
        while (read(recorder->creations, ignored, sizeof ignored) > 0)
            continue;
        collect_listing(recorder);
        pass_signals_on(recorder);
    }
    collect_listing(recorder);
    recorder->recording->status =
        WIFSIGNALED(status) ? SIGNAL_STATUS_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

bool recording_of_command(Arena *arena, TextList command, const char *folder, Recording *out,
                          Diag *diag)
{
    static const int watched[] = {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigset_t old_mask;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        sigaddset(&signals, watched[i]);
    signal(SIGCHLD, SIG_DFL); /* ignored, it would never come */
    sigprocmask(SIG_BLOCK, &signals, &old_mask);

    *out = (Recording){0};
    Recorder recorder = {
        .arena = arena,
        .path = path_within(arena, path_absolute(arena, folder), "listing"),
        .recording = out,
        .signals = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK),
        .creations = inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
    };
    bool is_ready =
        recorder.signals >= 0 && inotify_add_watch(recorder.creations, folder, IN_CREATE) >= 0;
    if (!is_ready)
        diag_failure(diag, "cannot watch the folder %s: %s", folder, strerror(errno));
    bool is_started = is_ready && start(&recorder, command, &old_mask, diag);
    if (is_started)
        watch(&recorder);
    close(recorder.signals);
    close(recorder.creations);
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    return is_started;
}
