/* blob.h: bytes in a row. */
#ifndef DB_BLOB_H
#define DB_BLOB_H
#include <stddef.h>

typedef struct {
    const void *bytes;
    size_t size;
} Blob;
#endif
