/* stb_sprintf formats numbers and strings. */
#define STB_SPRINTF_STATIC
#define STB_SPRINTF_IMPLEMENTATION
#include <stb_sprintf.h>

#include "workload.h"

static void work(void)
{
    for (int i = 1; i < 6000; i++) {
        char text[200];
        int length =
            stbsp_snprintf(text, sizeof text, "%d %08x %-9s %'lld %.5f %e %g", -i, i * 7919,
                           &"workload"[i % 8], 1000003LL * i * i, 1.0 / i, i * 1e20, i / 8.0);
        add_to_digest(text, (size_t)length);
    }
}
