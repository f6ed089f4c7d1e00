#include "shared/base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/require.h"

enum { FIRST_CAPACITY = 8, PAGE_BYTES_MIN = 4096 };

void *memory_alloc(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    REQUIRE(memory != NULL);
    return memory;
}

void memory_touch(void *memory, size_t size)
{
    for (size_t at = 0; at < size; at += PAGE_BYTES_MIN) {
        ((volatile char *)memory)[at] = 0;
    }
}

char *memory_copy_text(const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(memory_alloc(size, 1), text, size);
}

void *memory_grow(void *items, int *capacity, int needed, size_t size)
{
    REQUIRE(needed <= INT_MAX / 2);
    int grown = *capacity > 0 ? *capacity : FIRST_CAPACITY;
    while (grown < needed) {
        grown *= 2;
    }
    char *memory = memory_alloc((size_t)grown, size);
    if (items != NULL) {
        memcpy(memory, items, (size_t)*capacity * size);
        free(items);
    }
    *capacity = grown;
    return memory;
}
