/* reader.h: what each folder here defines, in its reader.c, to have a kind of file fuzzed.
 * The folder's inputs/ holds seeds and past faults, and its words.dict the format's tokens. */
#ifndef TESTS_FUZZ_READER_H
#define TESTS_FUZZ_READER_H
#include "base/arena.h"
#include "base/diag.h"

typedef struct {
    const char *name;      /* of the folder */
    const char *file_name; /* under which it is given each input */
    /* Reads the file as the program would, and uses the result. Aborts if a property fails. */
    bool (*read)(Arena *arena, const char *path, Diag *diag);
} Reader;

extern const Reader reader;

/* Returns whether the reader took the bytes. Aborts if it refused them without a cause and a
 * remedy, or blamed anything but the input. `folder` is for scratch. */
bool reader_try(const char *folder, const void *bytes, size_t size);
#endif
