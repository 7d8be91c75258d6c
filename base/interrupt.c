#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>

/* A signal handler can reach nothing but a global. */
static atomic_int caught;

static void note_signal(int signal_number)
{
    caught = signal_number;
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = note_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup it stays ignored. */
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_was_caught(void)
{
    return caught != 0;
}

bool interrupt_check(Diag *diag)
{
    if (caught == 0)
        return true;
    diag_failure(diag, "stopped by SIG%s", sigabbrev_np(caught));
    diag_help(diag, "run the same command to go on from what was stored");
    return false;
}
