#include "base/progress.h"

#include <stdarg.h>
#include <stdio.h>

void progress_step(const Progress *progress, const char *stage, size_t done, size_t total,
                   const char *detail)
{
    if (progress != NULL)
        progress->step(progress->context, stage, done, total, detail);
}

void progress_note(const Progress *progress, const char *format, ...)
{
    if (progress == NULL)
        return;
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    progress->note(progress->context, text);
}
