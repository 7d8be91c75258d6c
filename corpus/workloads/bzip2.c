/* bzip2 compresses prose, and expands it again. */
#include <bzlib.h>

#include "workload.h"

enum {
    LENGTH = 400000
};

static void work(void)
{
    static char text[LENGTH];
    static char packed[2 * LENGTH];
    static char unpacked[LENGTH];
    write_prose(text, LENGTH);
    unsigned packed_length = sizeof packed;
    unsigned length = LENGTH;
    require(BZ2_bzBuffToBuffCompress(packed, &packed_length, text, LENGTH, 2, 0, 0) == BZ_OK,
            "pack");
    require(BZ2_bzBuffToBuffDecompress(unpacked, &length, packed, packed_length, 0, 0) == BZ_OK,
            "unpack");
    require(memcmp(text, unpacked, LENGTH) == 0, "round trip");
    add_to_digest(packed, packed_length);
}
