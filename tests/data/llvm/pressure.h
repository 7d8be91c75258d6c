/* Lets a test program keep more values alive than any 32-bit target, or x64, has registers. */
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline))

static volatile unsigned source[16] = {3,  14, 15, 92, 65, 35, 89, 79,
                                       32, 38, 46, 26, 43, 38, 32, 7};

#define FOR_MANY(DO) \
    DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11) DO(12) DO(13)
#define START(n) unsigned v##n = source[n];
#define STIR(n) v##n = v##n * 3 + total;
#define FINISH(n) total = total * 31 + v##n;

/* The compiler must assume that a call of this clobbers all that it may. */
static unsigned echo(unsigned value)
{
    char text[40];
    return value + (unsigned)snprintf(text, sizeof text, "%u %f", value, value * 0.5);
}
static unsigned (*volatile call)(unsigned) = echo;
