/* clock.h: elapsed time. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

/* Seconds since some fixed moment; it never goes back. */
double clock_seconds(void);
#endif
