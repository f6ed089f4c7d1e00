/* The log: one clean line an event, on standard error. Configure it before starting threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LOG_LINE_BYTES = 1280 };

/* Takes one whole line, with its newline. */
typedef void LogSink(void *context, const char *line, size_t length);

/* The name that starts each line. Borrowed. */
void log_set_program(const char *name);

/* Starts each line with the local date and time instead, for a program that runs for long. */
void log_set_timestamps(bool shown);

/* Whether standard error leads to systemd's journal, which adds times of its own. */
bool log_goes_to_journal(void);

/* NULL restores standard error. */
void log_set_sink(LogSink *sink, void *context);

/* The text is cleaned, so it may quote a player or a file. Write no newline. */
__attribute__((format(printf, 1, 2))) void log_info(const char *format, ...);
__attribute__((format(printf, 1, 2))) void log_warning(const char *format, ...);
__attribute__((format(printf, 1, 2))) void log_error(const char *format, ...);
