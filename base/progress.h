/* progress.h: how long work tells its caller how far it is. A NULL Progress hears nothing. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H
#include <stddef.h>

typedef struct {
    void (*step)(void *context, const char *stage, size_t done, size_t total, const char *detail);
    void (*note)(void *context, const char *text);
    void *context;
} Progress;

/* Any thread may call these, as often as it likes. `total` is 0 if unknown, and `detail` may be
 * NULL. End a stage with `done` equal to `total`, which clears its bar. */
void progress_step(const Progress *progress, const char *stage, size_t done, size_t total,
                   const char *detail);

/* A line that stays: a warning, or a fact the user should know. */
void progress_note(const Progress *progress, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#endif
