/* Cuts a stream of bytes into lines. */
#pragma once

#include <stddef.h>

enum {
    LINE_READER_BYTES_MAX = 1 << 20 /* What a line holds past this is dropped. */
};

typedef void LineHandler(void *context, const char *line);

/* All zero but the handler and its context is empty. */
typedef struct {
    LineHandler *handler;
    void *context;
    char *line;
    int length;
    int capacity;
} LineReader;

/* Calls the handler with each line that these bytes complete, without its newline. */
void line_reader_feed(LineReader *reader, const char *bytes, size_t size);
void line_reader_release(LineReader *reader);
