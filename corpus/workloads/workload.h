/* What the workloads share. Each is a whole program around one of Debian's libraries, which repeats
 * its work as often as its argument says, prints a digest, and on standard error the processor time
 * in microseconds. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

/* Words of a small, skewed vocabulary, in lines. It compresses about as well as prose. */
static inline void write_prose(char *text, size_t length)
{
    uint32_t noise = 1;
    for (size_t i = 0; i < length;) {
        noise = noise * 1664525U + 1013904223U;
        uint32_t word = ((noise >> 20) % (1 + (noise >> 8) % 4096) / 3 + 1) * 2654435761U;
        for (uint32_t letters = 2 + word % 7; letters > 0 && i < length; letters--, word /= 13)
            text[i++] = "etaoinshrdlcumwf"[word % 16];
        if (i < length)
            text[i++] = (noise >> 12) % 11 == 0 ? '\n' : ' ';
    }
}

static inline void add_text_to_digest(const char *text)
{
    add_to_digest(text, strlen(text));
}

/* A workload that went wrong must not pass for a fast one. */
static inline void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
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
