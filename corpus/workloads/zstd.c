/* Zstandard compresses prose with several of its match finders, and expands it again. */
#include <zstd.h>

#include "workload.h"

enum {
    LENGTH = 200000
};

static void work(void)
{
    static const int levels[] = {1, 3, 5, 8, 14};
    static char text[LENGTH];
    static char packed[2 * LENGTH];
    static char unpacked[LENGTH];
    write_prose(text, LENGTH);
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        size_t packed_length = ZSTD_compress(packed, sizeof packed, text, LENGTH, levels[i]);
        require(!ZSTD_isError(packed_length), "compress");
        require(ZSTD_decompress(unpacked, LENGTH, packed, packed_length) == LENGTH, "expand");
        require(memcmp(text, unpacked, LENGTH) == 0, "round trip");
        add_to_digest(packed, packed_length);
    }
}
