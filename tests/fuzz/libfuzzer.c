/* libfuzzer.c: hands libFuzzer's inputs to a reader. */
#include <stdint.h>
#include <stdlib.h>

#include "tests/fuzz/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *folder = getenv("FUZZ_SCRATCH");
    reader_try(folder != NULL ? folder : ".", bytes, size);
    return 0;
}
