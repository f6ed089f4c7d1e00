/* Reads what a hosted server prints: the guests in its status, and the log lines that matter. */
#pragma once

#include <jansson.h>

#include "client/platform/hosting.h"

/* `status` is the object of `status json`, from after the host has joined. */
void guest_list_read(GuestList *list, const json_t *status);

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
