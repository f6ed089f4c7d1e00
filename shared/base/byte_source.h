/* Bytes that can be read at any offset, so that a decoder need not know where they are kept. An
 * implementation makes this the first member of its own struct. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct ByteSource ByteSource;

struct ByteSource {
    const char *name; /* For errors. */
    int64_t size;
    /* Returns how many it read, which is fewer at the end or after a failure. */
    size_t (*read_at)(const ByteSource *source, int64_t offset, void *bytes, size_t size);
    void (*close)(ByteSource *source);
};
