#include "shared/platform/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

/* Returns where the new bytes go. */
static char *extend(Buffer *buffer, int length)
{
    const int start = buffer->length;
    buffer->length += length;
    buffer->bytes = memory_reserve(buffer->bytes, &buffer->capacity, buffer->length + 1, 1);
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes + start;
}

void buffer_add(Buffer *buffer, const char *bytes, size_t length)
{
    if (length > 0) {
        memcpy(extend(buffer, (int)length), bytes, length);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    REQUIRE(length >= 0);

    va_start(values, format);
    (void)vsnprintf(extend(buffer, length), (size_t)length + 1, format, values);
    va_end(values);
}

void buffer_move(Buffer *buffer, Buffer *from)
{
    if (buffer->length == 0) {
        const Buffer empty = *buffer;
        *buffer = *from;
        *from = empty;
    }
    buffer_add(buffer, from->bytes, (size_t)from->length);
    buffer_release(from);
}

void buffer_drop(Buffer *buffer, int length)
{
    REQUIRE(length <= buffer->length);
    if (length > 0) {
        buffer->length -= length;
        memmove(buffer->bytes, buffer->bytes + length, (size_t)buffer->length + 1);
    }
}

void buffer_release(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
