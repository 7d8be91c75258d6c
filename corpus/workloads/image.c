/* stb_image_write and stb_image take a picture through PNG and JPEG and back. */
#include "../wrappers/stb_image.c"
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "workload.h"

enum {
    WIDTH = 150,
    HEIGHT = 100,
    CHANNELS = 3,
    SIZE = WIDTH * HEIGHT * CHANNELS
};

typedef struct {
    uint8_t bytes[4 * SIZE];
    int size;
} File;

static void append(void *context, void *bytes, int size)
{
    File *file = context;
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void read_back(const char *format, File *file, const uint8_t *original)
{
    int width = 0;
    int height = 0;
    uint8_t *pixels =
        stbi_load_from_memory(file->bytes, file->size, &width, &height, NULL, CHANNELS);
    if (pixels == NULL)
        exit(1);
    long error = 0;
    for (int i = 0; i < SIZE; i++)
        error += abs(pixels[i] - original[i]);
    printf("%s: %d bytes, %d by %d, error %ld\n", format, file->size, width, height, error);
    add_to_digest(pixels, SIZE);
    stbi_image_free(pixels);
    file->size = 0;
}

static void work(void)
{
    static uint8_t pixels[SIZE];
    static File file;
    draw_picture(pixels, WIDTH, HEIGHT, CHANNELS);
    stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, CHANNELS, pixels, 0);
    read_back("PNG", &file, pixels);
    stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, CHANNELS, pixels, 80);
    read_back("JPEG", &file, pixels);
    if (stbi_load_from_memory(pixels, SIZE, &(int){0}, &(int){0}, NULL, 0) == NULL)
        puts(stbi_failure_reason());
}
