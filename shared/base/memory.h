/* Allocation that cannot return NULL. Callers cap sizes first, so running out is fatal. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed. Release with free(). */
#define NEW(Type) ((Type *)memory_alloc(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_alloc((size_t)(count), sizeof(Type)))

__attribute__((returns_nonnull)) void *memory_alloc(size_t count, size_t size);

/* Takes the page faults of new memory now, rather than when it is first used. */
void memory_touch(void *memory, size_t size);

enum { CACHE_LINE_BYTES = 64 };

/* Starts bringing it into the cache. Any address will do, even NULL. */
static inline void memory_prefetch(const void *memory, size_t size)
{
    const uintptr_t start = (uintptr_t)memory;
    for (uintptr_t line = start - start % CACHE_LINE_BYTES; line < start + size;
         line += CACHE_LINE_BYTES) {
        __builtin_prefetch((const void *)line); /* NOLINT(performance-no-int-to-ptr) */
    }
}

__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

__attribute__((returns_nonnull)) void *memory_grow(void *items, int *capacity, int needed,
                                                   size_t size);

/* Makes room for `needed` items, doubling `*capacity` as it must. New items are zeroed. */
__attribute__((returns_nonnull)) static inline void *memory_reserve(void *items, int *capacity,
                                                                    int needed, size_t size)
{
    return items != NULL && needed <= *capacity ? items
                                                : memory_grow(items, capacity, needed, size);
}
