/* meter.h: shows progress on standard error: a bar on a terminal, a line now and then in a log. */
#ifndef CLI_METER_H
#define CLI_METER_H
#include <pthread.h>
#include <stdbool.h>

#include "base/progress.h"

typedef struct {
    Progress progress;
    pthread_mutex_t lock;
    bool on_terminal;
    bool is_drawn; /* a bar is on the screen */
    char stage[128];
    double stage_started;
    size_t done_at_start; /* a resumed stage does not begin at zero */
    double last_shown;
} Meter;

void meter_start(Meter *meter);
void meter_finish(Meter *meter);
#endif
