/* stb_dxt compresses a texture. */
#include <string.h>
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

#include "workload.h"

enum {
    SIDE = 256
};

static void work(void)
{
    static uint8_t pixels[SIDE * SIDE * 4];
    draw_picture(pixels, SIDE, SIDE, 4);
    for (int y = 0; y < SIDE; y += 4) {
        for (int x = 0; x < SIDE; x += 4) {
            uint8_t block[64];
            uint8_t compressed[16];
            for (int row = 0; row < 4; row++)
                memcpy(block + 16 * row, pixels + 4 * ((y + row) * SIDE + x), 16);
            stb_compress_dxt_block(compressed, block, 1, STB_DXT_HIGHQUAL);
            add_to_digest(compressed, sizeof compressed);
        }
    }
}
