#include "bench/rei/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

double usage_printed(const Usage *usage, const char *label)
{
    const char *found = strstr(usage->output, label);
    return found != NULL ? strtod(found + strlen(label), NULL) : 0;
}

static void keep_output(FILE *output, Usage *usage)
{
    off_t excess = lseek(fileno(output), 0, SEEK_END) - (off_t)(sizeof usage->output - 1);
    ssize_t length =
        pread(fileno(output), usage->output, sizeof usage->output - 1, excess > 0 ? excess : 0);
    usage->output[length > 0 ? length : 0] = '\0';
}

/* Returns 0 or an errno. */
static int run(const char *const *arguments, FILE *output, Usage *usage)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    double started = clock_seconds();
    int error =
        posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        return error;

    struct rusage used;
    if (wait4(child, NULL, 0, &used) != child)
        return errno;
    usage->wall_seconds = clock_seconds() - started;
    usage->cpu_seconds = seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
    usage->peak_bytes = (double)used.ru_maxrss * 1024;
    return 0;
}

bool usage_of(const char *const *arguments, Usage *usage, Diag *diag)
{
    FILE *output = tmpfile();
    if (output == NULL) {
        diag_failure(diag, "cannot make a temporary file: %s", strerror(errno));
        return false;
    }
    int error = run(arguments, output, usage);
    keep_output(output, usage);
    fclose(output);
    if (error != 0)
        diag_failure(diag, "cannot run %s: %s", arguments[0], strerror(error));
    return error == 0;
}
