#include "protocol/messages/recycling_queue.h"

#include <string.h>

#include "shared/base/require.h"

enum { ITEM_BYTES_MAX = 256 };

void recycle_first(void *items, int *count, size_t size)
{
    REQUIRE(*count > 0 && size <= ITEM_BYTES_MAX);
    char first[ITEM_BYTES_MAX];
    size_t others = (size_t)-- * count * size;
    memcpy(first, items, size);
    memmove(items, (char *)items + size, others);
    memcpy((char *)items + others, first, size);
}
