/* stb_image_resize enlarges a picture, and shrinks it again. */
#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>

#include "workload.h"

static void work(void)
{
    static uint8_t small[120 * 90 * 4];
    static uint8_t large[250 * 170 * 4];
    draw_picture(small, 120, 90, 4);
    stbir_resize_uint8(small, 120, 90, 0, large, 250, 170, 0, 4);
    stbir_resize_uint8_srgb(large, 250, 170, 0, small, 120, 90, 0, 4, 3, 0);
    add_to_digest(small, sizeof small);
}
