#include "client/app/server_log.h"

#include <stdbool.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool skip(const char **text, const char *start)
{
    bool found = starts_with(*text, start);
    *text += found ? strlen(start) : 0;
    return found;
}

ServerLogLine server_log_read(const char *line)
{
    if (!skip(&line, "sightline-server: ")) {
        line += strspn(line, "0123456789-: "); /* The date and time. */
    }
    bool is_error = skip(&line, "error: ");
    if (!is_error) {
        skip(&line, "warning: ");
    }
    if (starts_with(line, "Recording stopped") || starts_with(line, "Events lost")) {
        return (ServerLogLine){SERVER_LOG_LOSS, line};
    }
    return (ServerLogLine){is_error ? SERVER_LOG_ERROR : SERVER_LOG_OTHER, line};
}
