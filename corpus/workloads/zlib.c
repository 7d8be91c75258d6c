/* zlib compresses prose at three levels, and expands it again. */
#include <zlib.h>

#include "workload.h"

enum {
    LENGTH = 500000
};

static void work(void)
{
    static char text[LENGTH];
    static Bytef packed[2 * LENGTH];
    static Bytef unpacked[LENGTH];
    write_prose(text, LENGTH);
    for (int level = 1; level <= 9; level += 4) {
        uLongf packed_length = sizeof packed;
        uLongf length = LENGTH;
        require(compress2(packed, &packed_length, (Bytef *)text, LENGTH, level) == Z_OK, "deflate");
        require(uncompress(unpacked, &length, packed, packed_length) == Z_OK, "inflate");
        require(memcmp(text, unpacked, LENGTH) == 0, "round trip");
        uLong sum = crc32(0, packed, (uInt)packed_length);
        add_to_digest(&sum, 4);
    }
}
