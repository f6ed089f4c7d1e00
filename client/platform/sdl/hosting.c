/* Hosts by running the sightline-server that stands beside this program. Its standard input is the
 * only admin channel, and it quits when that closes, even if the window is killed. The password
 * goes by the environment, where other users cannot read it. Its log is copied to ours. */
#include "client/platform/hosting.h"
#include "shared/platform/child.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "client/platform/sdl/server_output.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/file.h"
#include "shared/platform/process.h"
#include "shared/platform/program.h"

#define PASSWORD_VARIABLE "SIGHTLINE_PASSWORD"
#define ERROR_MARK "error: "

enum { COMMAND_BYTES = FILE_PATH_BYTES + 64, STATUS_INTERVAL_NS = 500 * 1000 * 1000 };

struct Hosting {
    Child *server;
    HostingStatus status;
    Error logged_error;
    Error unread_error;
    bool watches_guests;
    bool awaits_status;
    uint64_t status_due_ns;
};

static void read_addresses(HostingStatus *status, const json_t *object)
{
    const json_t *port = json_object_get(object, "port");
    const char *bind = json_string_value(json_object_get(object, "bind"));
    Host host = HOST_ANY;
    if (bind == NULL || !host_parse(bind, &host) || host_is_any(host)) {
        host = HOST_LOOPBACK;
    }
    status->listening = true;
    status->address = address_text((Address){host, (uint16_t)json_integer_value(port)});
    status->shared_count = 0;
    const json_t *addresses = json_object_get(object, "addresses");
    for (size_t i = 0; i < json_array_size(addresses); i++) {
        const char *text = json_string_value(json_array_get(addresses, i));
        bool reachable = text != NULL && strncmp(text, "127.", 4) != 0;
        if (reachable && status->shared_count < HOSTING_ADDRESSES_MAX) {
            text_copy(status->shared[status->shared_count++].text, sizeof(AddressText), text);
        }
    }
}

static void read_password(HostingStatus *status, const json_t *object)
{
    const char *password = json_string_value(json_object_get(object, "password"));
    if (password != NULL) {
        snprintf(status->password, sizeof status->password, "%s", password);
    }
}

static void read_status(Hosting *hosting, const json_t *object)
{
    if (!json_is_integer(json_object_get(object, "port"))) {
        return;
    }
    hosting->awaits_status = false;
    read_addresses(&hosting->status, object);
    if (hosting->watches_guests) {
        guest_list_read(&hosting->status.guests, object);
    }
}

static void on_reply(void *context, const char *line)
{
    Hosting *hosting = context;
    if (strncmp(line, ERROR_MARK, strlen(ERROR_MARK)) == 0) {
        error_set(&hosting->unread_error, "%s", line + strlen(ERROR_MARK));
    } else if (line[0] == '{') {
        json_t *object = json_loads(line, 0, NULL);
        read_password(&hosting->status, object);
        read_status(hosting, object);
        json_decref(object);
    }
}

static void note_loss(Hosting *hosting, const char *text)
{
    ErrorList *losses = &hosting->status.losses;
    error_set(&hosting->unread_error, "%s", text);
    for (int i = 0; i < error_list_kept(losses); i++) {
        if (strcmp(losses->kept[i].text, hosting->unread_error.text) == 0) {
            return;
        }
    }
    error_list_add(losses, text);
}

/* An error at the start is held back, to be reported once, as the reason that hosting failed. */
static void on_log(void *context, const char *line)
{
    Hosting *hosting = context;
    hosting->status_due_ns = 0; /* Someone may have come or gone. */
    ServerLogLine entry = server_log_read(line);
    if (entry.kind == SERVER_LOG_ERROR && !hosting->status.listening) {
        error_set(&hosting->logged_error, "%s", entry.message);
        return;
    }
    if (entry.kind != SERVER_LOG_OTHER) {
        note_loss(hosting, entry.message);
    }
    fprintf(stderr, "%s\n", line);
}

static Child *start_server(Hosting *hosting, const char *const *flags, int flag_count,
                           const char *variable, Error *error)
{
    char path[FILE_PATH_BYTES];
    if (!process_find_sibling("sightline-server", path, sizeof path, error)) {
        return NULL;
    }
    const char **arguments = NEW_ARRAY(const char *, flag_count + 3);
    arguments[0] = path;
    arguments[1] = "--quit-on-eof";
    for (int i = 0; i < flag_count; i++) {
        arguments[i + 2] = flags[i];
    }
    Child *server = child_start(
        &(ChildOptions){arguments, on_reply, on_log, hosting, .variable = variable}, error);
    free(arguments);
    return server;
}

Hosting *hosting_start(const char *const *flags, int flag_count, const char *password, Error *error)
{
    Hosting *hosting = NEW(Hosting);
    char *variable = NULL;
    if (password != NULL && password[0] != '\0') {
        size_t size = sizeof PASSWORD_VARIABLE + 1 + strlen(password);
        variable = memory_alloc(size, 1);
        snprintf(variable, size, "%s=%s", PASSWORD_VARIABLE, password);
    }
    hosting->server = start_server(hosting, flags, flag_count, variable, error);
    free(variable);
    if (hosting->server == NULL) {
        free(hosting);
        return NULL;
    }
    hosting_command(hosting, "password");
    hosting_command(hosting, "status json");
    return hosting;
}

void hosting_stop(Hosting *hosting)
{
    child_stop(hosting->server);
    if (!hosting->status.ended && child_exit(hosting->server).signal == SIGKILL) {
        note_loss(hosting, "the server did not stop in time, so its files may lack their end");
    }
}

void hosting_destroy(Hosting *hosting)
{
    if (hosting != NULL) {
        child_destroy(hosting->server);
        free(hosting);
    }
}

static void note_end(Hosting *hosting)
{
    HostingStatus *status = &hosting->status;
    ChildExit exit = child_exit(hosting->server);
    status->ended = true;
    status->refused_flags = exit.status == EXIT_USAGE;
    if (exit.signal != 0) {
        error_set(&status->end_reason, "the server was ended by signal %d", exit.signal);
    } else if (hosting->logged_error.text[0] != '\0') {
        error_set(&status->end_reason, "the server could not start: %s",
                  hosting->logged_error.text);
    } else {
        error_set(&status->end_reason, "the server has stopped");
    }
}

void hosting_poll(Hosting *hosting, uint64_t now_ns)
{
    child_poll(hosting->server);
    if (child_has_ended(hosting->server)) {
        note_end(hosting);
    } else if (hosting->watches_guests && !hosting->awaits_status &&
               now_ns >= hosting->status_due_ns) {
        hosting->status_due_ns = now_ns + STATUS_INTERVAL_NS;
        hosting->awaits_status = child_write(hosting->server, "status json\n");
    }
}

void hosting_watch_guests(Hosting *hosting, const char *host_name)
{
    hosting->watches_guests = true;
    text_copy(hosting->status.guests.host_name, NAME_BYTES, host_name);
}

const HostingStatus *hosting_status(const Hosting *hosting)
{
    return &hosting->status;
}

void hosting_command(Hosting *hosting, const char *format, ...)
{
    char line[COMMAND_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    size_t length = text_copy(line, sizeof line - 1, line);
    memcpy(line + length, "\n", 2);
    if (!child_write(hosting->server, line) && hosting->status.listening) {
        error_set(&hosting->unread_error, "the server is not taking commands");
    }
}

bool hosting_take_error(Hosting *hosting, Error *error)
{
    *error = hosting->unread_error;
    hosting->unread_error.text[0] = '\0';
    return error->text[0] != '\0';
}
