/* stb_truetype draws the printable ASCII characters of a font from Debian's fonts-dejavu-core. */
#define STBTT_STATIC
#include "../wrappers/stb_truetype.c"

#include "workload.h"

static void work(void)
{
    static uint8_t bytes[1 << 20];
    static stbtt_fontinfo font;
    if (font.data == NULL) {
        FILE *file = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", "rb");
        if (file == NULL || fread(bytes, 1, sizeof bytes, file) == 0 ||
            !stbtt_InitFont(&font, bytes, 0))
            exit(1);
        fclose(file);
    }
    for (int size = 12; size <= 48; size += 9) {
        float scale = stbtt_ScaleForPixelHeight(&font, (float)size);
        for (int character = '!'; character <= '~'; character++) {
            int width = 0;
            int height = 0;
            uint8_t *bitmap =
                stbtt_GetCodepointBitmap(&font, 0, scale, character, &width, &height, NULL, NULL);
            add_to_digest(bitmap, (size_t)(width * height));
            stbtt_FreeBitmap(bitmap, NULL);
        }
    }
}
