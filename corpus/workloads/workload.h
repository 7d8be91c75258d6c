/* What the workloads share. Each is a whole program around one of Debian's libraries, which repeats
 * its work as often as its argument says, prints a digest, and on standard error the processor time
 * in microseconds. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint32_t digest = 2166136261U;

static void work(void);

static void add_to_digest(const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 16777619U;
}

/* Gradients, edges and a little noise. */
static inline void draw_picture(uint8_t *pixels, int width, int height, int channels)
{
    uint32_t noise = 1;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width * channels; x++) {
            noise = noise * 1664525U + 1013904223U;
            int edge = (x / 40 + y / 12) % 3 == 0 ? 90 : 0;
            *pixels++ = (uint8_t)(x / 4 * (x % channels + 1) + y + edge + (noise >> 30));
        }
    }
}

int main(int argc, char **argv)
{
    clock_t started = clock();
    for (int rounds = argc > 1 ? atoi(argv[1]) : 1; rounds > 0; rounds--)
        work();
    fprintf(stderr, "%ld\n", (long)(clock() - started));
    printf("digest %08x\n", (unsigned)digest);
    return 0;
}
