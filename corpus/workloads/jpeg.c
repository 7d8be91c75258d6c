/* stb_image_write encodes a picture as JPEG. */
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "workload.h"

enum {
    WIDTH = 320,
    HEIGHT = 240,
    CHANNELS = 3
};

static void consume(void *context, void *bytes, int size)
{
    add_to_digest(bytes, (size_t)size);
}

static void work(void)
{
    static uint8_t pixels[WIDTH * HEIGHT * CHANNELS];
    draw_picture(pixels, WIDTH, HEIGHT, CHANNELS);
    stbi_write_jpg_to_func(consume, NULL, WIDTH, HEIGHT, CHANNELS, pixels, 85);
}
