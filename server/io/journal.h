/* A log's lines on their way out. When the reader falls too far behind, lines are dropped and
 * counted, because the match matters more than its log. */
#pragma once

#include <stdint.h>

#include "server/io/outlet.h"

enum { JOURNAL_BACKLOG_BYTES_MAX = 1024 * 1024 };

typedef struct {
    Outlet *outlet;
    uint64_t dropped_lines;
} Journal;

static inline void journal_add(Journal *journal, const char *line, size_t length)
{
    if (outlet_backlog(journal->outlet) + length <= JOURNAL_BACKLOG_BYTES_MAX) {
        outlet_write(journal->outlet, line, length);
    } else {
        journal->dropped_lines++;
    }
}
