#include "shared/platform/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "shared/base/text.h"

static struct {
    const char *program;
    bool timestamps;
    LogSink *sink;
    void *context;
} logger = {.program = "sightline"};

void log_set_program(const char *name)
{
    logger.program = name;
}

void log_set_timestamps(bool shown)
{
    logger.timestamps = shown;
}

bool log_goes_to_journal(void)
{
    /* A child inherits the variable even if its output goes elsewhere. */
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat stream;
    if (journal == NULL || fstat(STDERR_FILENO, &stream) != 0) {
        return false;
    }
    char identity[48];
    (void)snprintf(identity, sizeof identity, "%llu:%llu", (unsigned long long)stream.st_dev,
                   (unsigned long long)stream.st_ino);
    return strcmp(journal, identity) == 0;
}

void log_set_sink(LogSink *sink, void *context)
{
    logger.sink = sink;
    logger.context = context;
}

static size_t write_prefix(char *line, size_t capacity)
{
    const time_t now = time(NULL);
    struct tm local;
    if (logger.timestamps && localtime_r(&now, &local) != NULL) {
        return strftime(line, capacity, "%Y-%m-%d %H:%M:%S ", &local);
    }
    return (size_t)snprintf(line, capacity, "%.64s: ", logger.program);
}

__attribute__((format(printf, 2, 0))) static void write_line(const char *label, const char *format,
                                                             va_list values)
{
    char message[LOG_LINE_BYTES];
    (void)vsnprintf(message, sizeof message, format, values);

    char line[LOG_LINE_BYTES];
    size_t length = write_prefix(line, sizeof line);
    length += (size_t)snprintf(line + length, sizeof line - length, "%s", label);
    length += text_copy(line + length, sizeof line - length, message);
    line[length++] = '\n';
    if (logger.sink != NULL) {
        logger.sink(logger.context, line, length);
    } else {
        (void)fwrite(line, 1, length, stderr);
    }
}

void log_info(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line("", format, values);
    va_end(values);
}

void log_warning(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line("warning: ", format, values);
    va_end(values);
}

void log_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line("error: ", format, values);
    va_end(values);
}
