#include "tests/fuzz/reader.h"

#include <stdlib.h>

static void write_input(const char *path, const void *bytes, size_t size)
{
    /* Some file systems flush a file that is overwritten, which would slow fuzzing tenfold. */
    remove(path);
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

bool reader_try(const char *folder, const void *bytes, size_t size)
{
    Arena arena = {0};
    Diag diag = {0};
    const char *path = arena_format(&arena, "%s/%s", folder, reader.file_name);
    write_input(path, bytes, size);
    bool taken = reader.read(&arena, path, &diag);
    arena_free(&arena);

    bool explained = diag.kind == DIAG_BAD_INPUT && diag.message[0] != '\0' && diag.help[0] != '\0';
    if (!taken && !explained) {
        fputs("a refusal must blame the input, and give a cause and a remedy:\n", stderr);
        diag_write(&diag, stderr);
        abort();
    }
    return taken;
}
