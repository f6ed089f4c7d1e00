/* Picks out of a hosted server's log the lines that its host must see. */
#pragma once

typedef enum {
    SERVER_LOG_OTHER,
    SERVER_LOG_LOSS, /* Of the recording or of events, whether as a warning or as an error. */
    SERVER_LOG_ERROR,
} ServerLogKind;

typedef struct {
    ServerLogKind kind;
    const char *message; /* Points into the line. */
} ServerLogLine;

/* Only the start of a line counts, because the rest may quote a player. */
ServerLogLine server_log_read(const char *line);
