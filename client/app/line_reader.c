#include "client/app/line_reader.h"

#include <stdlib.h>

#include "shared/base/memory.h"

void line_reader_feed(LineReader *reader, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        reader->line = memory_reserve(reader->line, &reader->capacity, reader->length + 1, 1);
        if (bytes[i] == '\n') {
            reader->line[reader->length] = '\0';
            reader->length = 0;
            reader->handler(reader->context, reader->line);
        } else if (reader->length < LINE_READER_BYTES_MAX) {
            reader->line[reader->length++] = bytes[i];
        }
    }
}

void line_reader_release(LineReader *reader)
{
    free(reader->line);
}
