#include "client/platform/sdl/server_output.h"

#include <string.h>

#include "shared/base/text.h"

/* Returns whether the host was among them. */
static bool add_people(GuestList *list, const json_t *people, bool spectate)
{
    bool has_host = false;
    for (size_t i = 0; i < json_array_size(people); i++) {
        const json_t *person = json_array_get(people, i);
        const char *name = json_string_value(json_object_get(person, "name"));
        if (name == NULL || json_is_true(json_object_get(person, "bot"))) {
            continue;
        }
        if (strcmp(name, list->host_name) == 0) {
            has_host = true;
            continue;
        }
        list->connected += !json_is_true(json_object_get(person, "away"));
        if (list->count++ < GUESTS_LISTED_MAX) {
            Guest *guest = &list->guests[list->count - 1];
            text_copy(guest->name, sizeof guest->name, name);
            guest->spectates = spectate;
        }
    }
    return has_host;
}

static bool list_everyone(GuestList *list, const json_t *status)
{
    list->count = 0;
    list->connected = 0;
    bool host_plays = add_people(list, json_object_get(status, "players"), false);
    bool host_watches = add_people(list, json_object_get(status, "spectators"), true);
    return host_plays || host_watches;
}

void guest_list_read(GuestList *list, const json_t *status)
{
    /* If a bot had the name already, the host was given another, as the first to join. */
    if (!list_everyone(list, status) && !list->host_found && list->count > 0) {
        memcpy(list->host_name, list->guests[0].name, NAME_BYTES);
        list_everyone(list, status);
    }
    list->host_found = true;
}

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
