/* A log's lines on their way out. When the reader falls too far behind, lines are dropped and
 * counted, because the match matters more than its log. */
#pragma once

#include <stdint.h>

#include "server/io/async_writer.h"

enum { LOG_QUEUE_BACKLOG_BYTES_MAX = 1024 * 1024 };

typedef struct {
    AsyncWriter *writer;
    uint64_t dropped_lines;
} LogQueue;

static inline void log_queue_add(LogQueue *queue, const char *line, size_t length)
{
    if (async_writer_backlog(queue->writer) + length <= LOG_QUEUE_BACKLOG_BYTES_MAX) {
        async_writer_write(queue->writer, line, length);
    } else {
        queue->dropped_lines++;
    }
}

/* As a LogSink. */
static inline void log_queue_take_line(void *queue, const char *line, size_t length)
{
    log_queue_add(queue, line, length);
}
