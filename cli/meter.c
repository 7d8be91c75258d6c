#include "cli/meter.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "cli/terminal.h"

#define TERMINAL_INTERVAL_SECONDS 0.1
#define LOG_INTERVAL_SECONDS 2.0

enum {
    BAR_WIDTH = 16,
    MINUTE = 60,
    HOUR = 60 * MINUTE,
};

/* Overwrites the terminal's last line, and leaves the cursor at its start. */
static void draw(Meter *meter, const char *text)
{
    int width = terminal_columns() - 1;
    fprintf(stderr, "\r%-*.*s\r", width, width, text);
    meter->is_drawn = text[0] != '\0';
}

static void erase(Meter *meter)
{
    if (meter->is_drawn)
        draw(meter, "");
}

static void describe_time_left(double seconds, FILE *line)
{
    if (seconds < 2 * MINUTE)
        fprintf(line, ", %.0f s left", seconds);
    else if (seconds < 2 * HOUR)
        fprintf(line, ", %.0f min left", seconds / MINUTE);
    else
        fprintf(line, ", %.1f h left", seconds / HOUR);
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
        describe_time_left((double)(total - done) / rate, line);
}

static void show(Meter *meter, size_t done, size_t total, const char *detail)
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
        draw(meter, text);
    else
        fprintf(stderr, "%s\n", text);
}

/* A log's lines thin out as a stage goes on, so that a whole night does not fill it. */
static double interval(const Meter *meter, double now)
{
    if (meter->on_terminal)
        return TERMINAL_INTERVAL_SECONDS;
    return fmin(LOG_INTERVAL_SECONDS + (now - meter->stage_started) / 10, MINUTE);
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
    if (meter->on_terminal && done == total) {
        erase(meter);
    } else if (now - meter->last_shown >= interval(meter, now)) {
        meter->last_shown = now;
        show(meter, done, total, detail);
    }
    pthread_mutex_unlock(&meter->lock);
}

static void on_note(void *context, const char *text)
{
    Meter *meter = context;
    pthread_mutex_lock(&meter->lock);
    erase(meter);
    fprintf(stderr, "%s\n", text);
    pthread_mutex_unlock(&meter->lock);
}

void meter_start(Meter *meter)
{
    *meter = (Meter){
        .progress = {.step = on_step, .note = on_note, .context = meter},
        .on_terminal = terminal_is_present(),
        .last_shown = clock_seconds(),
    };
    pthread_mutex_init(&meter->lock, NULL);
}

void meter_finish(Meter *meter)
{
    erase(meter);
    pthread_mutex_destroy(&meter->lock);
}
