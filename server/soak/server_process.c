#include "server/soak/server_process.h"
#include "shared/platform/child.h"
#include <stdio.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/soak/report.h"
#include "server/soak/server_status.h"
#include "shared/base/memory.h"
#include "shared/platform/process.h"

enum {
    START_WAIT_S = 60, /* The largest map, under a sanitizer, on a busy machine. */
    ANSWER_WAIT_S = 10,
    LOG_TAIL_BYTES = 800,
    ARGUMENTS_MAX = 28 + 2 * OPTION_LIST_MAX,
};

struct ServerProcess {
    uv_loop_t *loop;
    Results *results;
    Child *child;
    FILE *log_file;
    int log_errno; /* Of the last write that failed. */
    char log_tail[LOG_TAIL_BYTES];
    ServerStatus status;
    uint64_t asked_ns;
    bool awaits_answer;
    bool has_ramped_up; /* When it was last asked. */

    bool has_failed;
};

typedef struct {
    const char *items[ARGUMENTS_MAX];
    int count;
    char numbers[4][24];
    int number_count;
} ServerArguments;

static void add_flag(ServerArguments *line, const char *flag, const char *value)
{
    line->items[line->count++] = flag;
    if (value) {
        line->items[line->count++] = value;
    }
}

static void add_number(ServerArguments *line, const char *flag, uint64_t number)
{
    char *text = line->numbers[line->number_count++];
    snprintf(text, sizeof line->numbers[0], "%" PRIu64, number);
    add_flag(line, flag, text);
}

static void add_flags(ServerArguments *line, const Scenario *scenario, const char *recording)
{
    const SoakSettings *settings = scenario->settings;
    add_flag(line, "--bind", "127.0.0.1");
    add_flag(line, "--port", "0");
    add_flag(line, "--quit-on-eof", NULL);
    add_flag(line, "--bans", "");
    add_flag(line, "--password", ""); /* Or it would take one from the environment. */
    add_flag(line, "--check-invariants", NULL);
    add_number(line, "--max-clients", (uint64_t)scenario_max_clients(scenario));
    add_number(line, "--seed", scenario->seed);
    add_flag(line, "--map", scenario->map);
    if (scenario->has_mode) {
        add_flag(line, "--mode", mode_name(scenario->mode));
    }
    if (settings->enemies != UNSET) {
        add_number(line, "--enemies", (uint64_t)settings->enemies);
    }
    if (settings->threads > 0) {
        add_number(line, "--threads", (uint64_t)settings->threads);
    }
    for (int i = 0; i < settings->tune.count; i++) {
        add_flag(line, "--tune", settings->tune.items[i]);
    }
    if (command_line_uses_web(settings)) {
        add_flag(line, "--web", "127.0.0.1:0"); /* The TCP port beside the game's may be taken. */
    }
    if (recording[0]) {
        add_flag(line, "--record", recording);
    }
}

static void on_output(void *context, const char *line)
{
    ServerProcess *server = context;
    if (server_status_take(&server->status, line, server->has_ramped_up, server->results)) {
        server->awaits_answer = false;
    }
}

/* Keeps as many of the latest lines as fit. */
static void on_log(void *context, const char *line)
{
    static const char separator[] = " | ";
    ServerProcess *server = context;
    if (server->log_file &&
        (fprintf(server->log_file, "%s\n", line) < 0 || fflush(server->log_file) != 0)) {
        server->log_errno = errno;
    }
    char *tail = server->log_tail;
    while (tail[0] && strlen(tail) + sizeof separator + strlen(line) > LOG_TAIL_BYTES) {
        const char *next = strstr(tail, separator);
        next = next ? next + strlen(separator) : "";
        memmove(tail, next, strlen(next) + 1);
    }
    size_t length = strlen(tail);
    snprintf(tail + length, LOG_TAIL_BYTES - length, "%s%s", length ? separator : "", line);
}

static void send_command(ServerProcess *server, const char *command)
{
    child_write(server->child, command);
    server->asked_ns = uv_hrtime();
    server->awaits_answer = true;
}

static bool has_waited(const ServerProcess *server, int wait_s)
{
    return uv_hrtime() > server->asked_ns + (uint64_t)wait_s * NS_PER_S;
}

/* The caller's loop has a timer running, so each turn is short. */
static void await_answer(ServerProcess *server, int wait_s)
{
    while (server->awaits_answer && !child_ending(server->child) && !has_waited(server, wait_s)) {
        uv_run(server->loop, UV_RUN_ONCE);
    }
}

static bool check_health(ServerProcess *server)
{
    if (server->awaits_answer) { /* It may have answered while we were the slow one. */
        uv_run(server->loop, UV_RUN_NOWAIT);
    }
    const char *ending = child_ending(server->child);
    bool hung = server->awaits_answer && has_waited(server, ANSWER_WAIT_S);
    if (!server->has_failed && (ending || hung)) {
        server->has_failed = true;
        violations_add(&server->results->violations, ending ? "server_crashed" : "server_hung",
                       (Tick)report_number(server->status.latest, "tick"),
                       "the server %s. Its log ends: %s", ending ? ending : "has stopped answering",
                       server->log_tail);
    }
    return !server->has_failed;
}

static void destroy(ServerProcess *server)
{
    if (server->child) {
        child_kill(server->child);
        child_destroy(server->child);
    }
    if (server->log_file) {
        fclose(server->log_file);
    }
    server_status_finish(&server->status, server->results);
    free(server);
}

ServerProcess *server_process_start(uv_loop_t *loop, const Scenario *scenario,
                                    const RunFiles *files, Results *results, Error *error)
{
    char program[FILE_PATH_BYTES];
    if (!process_find_sibling("sightline-server", program, sizeof program, error)) {
        return NULL;
    }
    const char *log_path = files->server_log.text;
    FILE *log_file = log_path[0] ? fopen(log_path, "we") : NULL;
    if (log_path[0] && !log_file) {
        error_set(error, "cannot write %s: %s", log_path, strerror(errno));
        return NULL;
    }
    ServerProcess *server = NEW(ServerProcess);
    *server = (ServerProcess){.loop = loop, .results = results, .log_file = log_file};
    ServerArguments line = {.items = {program}, .count = 1};
    add_flags(&line, scenario, files->recording.text);
    server->child = child_start(
        &(ChildOptions){line.items, on_output, on_log, server, .loop = loop, .detached = true},
        error);
    if (server->child) {
        send_command(server, "status json\n");
        await_answer(server, START_WAIT_S);
        error_set(error, "the server did not start: %s", server->log_tail);
    }
    if (!server->status.latest) {
        destroy(server);
        return NULL;
    }
    return server;
}

void server_process_stop(ServerProcess *server)
{
    await_answer(server, ANSWER_WAIT_S);
    if (check_health(server)) {
        send_command(server, "status json\n");
        await_answer(server, ANSWER_WAIT_S);
    }
    if (check_health(server)) {
        send_command(server, "quit\n");
        await_answer(server, ANSWER_WAIT_S);
    }
    if (!child_has_ended(server->child) || child_exit(server->child).status != 0 ||
        child_exit(server->child).signal != 0) {
        check_health(server);
    }

    if (server->log_errno != 0) {
        violations_add(&server->results->violations, "output_lost", 0, "cannot write %s: %s",
                       OUT_SERVER_LOG, strerror(server->log_errno));
    }
    destroy(server);
}

Address server_process_address(const ServerProcess *server)
{
    return (Address){HOST_LOOPBACK, (uint16_t)report_number(server->status.latest, "port")};
}

Address server_process_web_address(const ServerProcess *server)
{
    const char *url =
        json_string_value(json_array_get(report_find(server->status.latest, "urls"), 0));
    const char *colon = url ? strrchr(url, ':') : NULL;
    return (Address){HOST_LOOPBACK, colon ? (uint16_t)strtol(colon + 1, NULL, 10) : 0};
}

bool server_process_poll(ServerProcess *server, bool has_ramped_up)
{
    if (!server->awaits_answer && has_waited(server, 1)) {
        server->has_ramped_up = has_ramped_up;
        send_command(server, "status json\n");
    }
    return check_health(server);
}
