#include "cli/meter.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

#define ERASE_LINE "\r\033[K"
#define TERMINAL_INTERVAL_SECONDS 0.1
#define LOG_INTERVAL_SECONDS 2.0

enum {
    BAR_WIDTH = 16,
    DEFAULT_COLUMNS = 80,
};

static int terminal_columns(void)
{
    struct winsize size = {0};
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_COLUMNS;
}

static void describe(const Meter *meter, size_t done, size_t total, FILE *line)
{
    fprintf(line, "%s ", meter->stage);
    if (meter->on_terminal && total > 0) {
        fputc('[', line);
        for (size_t i = 0; i < BAR_WIDTH; i++)
            fputc(i * total < done * BAR_WIDTH ? '#' : '-', line);
        fputs("] ", line);
    }
    fprintf(line, "%zu", done);
    if (total > 0)
        fprintf(line, "/%zu", total);
    if (done <= meter->done_at_start)
        return;

    double rate = (double)(done - meter->done_at_start) / (clock_seconds() - meter->stage_started);
    fprintf(line, ", %.*f/s", rate < 10 ? 2 : 0, rate);
    if (total > done)
        fprintf(line, ", %.0f s left", (double)(total - done) / rate);
}

static void show(const Meter *meter, size_t done, size_t total, const char *detail)
{
    char text[512] = "";
    FILE *line = fmemopen(text, sizeof text - 1, "w");
    if (line == NULL)
        return;
    describe(meter, done, total, line);
    if (detail != NULL)
        fprintf(line, "; %s", detail);
    fclose(line);

    if (meter->on_terminal)
        fprintf(stderr, ERASE_LINE "%.*s\r", terminal_columns() - 1, text);
    else
        fprintf(stderr, "%s\n", text);
}

static void on_step(void *context, const char *stage, size_t done, size_t total, const char *detail)
{
    Meter *meter = context;
    pthread_mutex_lock(&meter->lock);
    double now = clock_seconds();
    if (strncmp(meter->stage, stage, sizeof meter->stage - 1) != 0 || done < meter->done_at_start) {
        snprintf(meter->stage, sizeof meter->stage, "%s", stage);
        meter->stage_started = now;
        meter->done_at_start = done;
    }
    double interval = meter->on_terminal ? TERMINAL_INTERVAL_SECONDS : LOG_INTERVAL_SECONDS;
    if (meter->on_terminal && done == total) {
        fputs(ERASE_LINE, stderr);
    } else if (now - meter->last_shown >= interval) {
        meter->last_shown = now;
        show(meter, done, total, detail);
    }
    pthread_mutex_unlock(&meter->lock);
}

static void on_note(void *context, const char *text)
{
    const Meter *meter = context;
    fprintf(stderr, "%s%s\n", meter->on_terminal ? ERASE_LINE : "", text);
}

void meter_start(Meter *meter)
{
    *meter = (Meter){
        .progress = {.step = on_step, .note = on_note, .context = meter},
        .on_terminal = isatty(STDERR_FILENO),
        .last_shown = clock_seconds(),
    };
    pthread_mutex_init(&meter->lock, NULL);
}

void meter_finish(Meter *meter)
{
    if (meter->on_terminal)
        fputs(ERASE_LINE, stderr);
    pthread_mutex_destroy(&meter->lock);
}
