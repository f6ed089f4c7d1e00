#include "server/app/server.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/admin/command_queue.h"
#include "server/admin/control_socket.h"
#include "server/admin/stdio_console.h"
#include "server/app/campaign_file.h"
#include "server/app/listener.h"
#include "server/app/map_watch.h"
#include "server/app/match_hooks.h"
#include "server/app/preflight.h"
#include "server/app/signals.h"
#include "server/config/match_config.h"
#include "server/loop/pool_worker.h"
#include "server/status/status_routes.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/log.h"
#include "shared/platform/thread_pool.h"

/* With fewer, waking a thread costs about what it saves. */
enum { CLIENTS_PER_THREAD = 256 };

typedef struct {
    uv_loop_t loop;
    Signals signals;
    LogQueue log;
    MatchConfig *plan;
    Workers *workers;
    Bans bans;
    Listener listener;
    WebHost web;
    MatchObserver observer;
    Match *match;
    Ticker *ticker;
    MapWatch *map_watch;
    StatusSource source;
    LiveSettings settings;
    uv_timer_t drain_check;
    CommandContext target;
    HttpDaemon *http;
    ControlSocket *control;
    StdioConsole *console;
} Server;

static bool open_http(Server *server, const ServerSettings *settings, Error *error)
{
    Address address;
    if (!value_to_address(settings->http, &address, error)) {
        return false;
    }
    const HttpOptions options = {address, &settings->allow_host, .handler = status_routes_serve,
                                 .context = &server->source};
    server->http = http_daemon_create(&server->loop, &options, error);
    return server->http != NULL;
}

static bool open_control(Server *server, const char *path, Error *error)
{
    server->control = control_socket_create(&server->loop, &server->target);
    return control_socket_listen(server->control, path, error);
}

static bool take_command(void *queue, const AdminCaller *caller, const char *line)
{
    return command_queue_add(queue, caller, line);
}

static bool open_match(Server *server, Error *error)
{
    server->observer.bans = &server->bans;
    server->observer.take_command = take_command;
    server->observer.commands = command_queue_create(&server->loop, &server->target);
    server->observer.events.server_name = server->plan->name;
    server->plan->options.hooks = match_hooks_of(&server->observer);
    server->observer.worker = server->plan->options.worker = pool_worker(&server->loop);
    server->match = match_create(&server->plan->options, server->listener.transport, error);
    if (server->match == NULL) {
        return false;
    }
    web_host_serve(&server->web, server->match);
    server->ticker =
        ticker_create(&server->loop, server->match, server->listener.transport,
                      server->web.site != NULL ? site_transport(server->web.site) : NULL);
    server->source = (StatusSource){
        .options = &server->plan->options,
        .match = server->match,
        .transport = server->listener.transport,
        .web = &server->web,
        .times = ticker_times(server->ticker),
        .log = &server->log,
        .events = &server->observer.events.queue,
        .start_ns = uv_hrtime(),
        .http_port = server->http != NULL ? http_daemon_port(server->http) : 0,
    };
    server->settings.options = &server->plan->options;
    server->settings.name = server->plan->name;
    server->settings.match = server->match;
    server->settings.web = &server->web;
    uv_timer_init(&server->loop, &server->drain_check);
    server->target =
        (CommandContext){server->match, server->ticker,    &server->bans,     &server->source,
                         &server->web,  &server->settings, &server->observer, &server->drain_check};
    return true;
}

static bool open_recording(Server *server, const char *pattern, Error *error)
{
    server->observer.recorder = recorder_open_next(pattern, error);
    return server->observer.recorder != NULL;
}

static int choose_threads(const ServerSettings *settings)
{
    const int suited = (settings->max_clients + CLIENTS_PER_THREAD - 1) / CLIENTS_PER_THREAD;
    return settings->threads > 0 ? settings->threads
                                 : min_int(suited, (int)uv_available_parallelism());
}

/* The match comes last, because the recording and the event log follow it from its start. */
static bool open_parts(Server *server, const ServerSettings *settings, Error *error)
{
    EventFile *events = &server->observer.events;
    server->plan = match_config_create(settings);
    server->workers = server->plan->options.workers = thread_pool_create(choose_threads(settings));
    server->observer.campaign_path = settings->campaign;
    server->observer.results = results_make();
    server->settings.first = settings;
    return preflight_hosting(settings, server->plan, error) &&
           (!is_set(settings->campaign) ||
            campaign_file_open(settings->campaign, &server->plan->options.campaign, error)) &&
           bans_open(&server->bans, settings->bans, error) &&
           listener_open(&server->listener, settings, &server->source, server->workers, error) &&
           (!is_set(settings->http) || open_http(server, settings, error)) &&
           web_host_open(&server->web, &server->loop, settings, server->listener.transport,
                         error) &&
           (!is_set(settings->control) || open_control(server, settings->control, error)) &&
           (!is_set(settings->events) || event_file_open(events, settings->events, error)) &&
           (!is_set(settings->record) || open_recording(server, settings->record, error)) &&
           open_match(server, error);
}

static void announce(const Server *server)
{
    const MatchOptions *options = &server->plan->options;
    log_info("hosting '%s': %s on %s, seed %" PRIu64 "%s", options->name,
             mode_name(world_round(match_world(server->match))->mode),
             match_map_name(server->match), options->seed,
             options->password != NULL ? ", with a password" : "");
    listener_announce(&server->listener);
    if (server->http != NULL) {
        log_info("serving /status, /metrics and /healthz on TCP port %d",
                 http_daemon_port(server->http));
    }
    if (server->observer.recorder != NULL) {
        log_info("recording to %s", recorder_path(server->observer.recorder));
    }
}

/* The code comes last, so that it is whole on a small terminal. */
static void invite(Server *server)
{
    const Invitation invitation = web_host_invite(&server->web, server->plan->options.password);
    const LinkList list = web_host_links(&server->web);
    if (list.count > 0) {
        log_info("play in a browser at %s",
                 invitation.side > 0 ? invitation.link : list.links[0].text);
    }
    if (invitation.side > 0 && !log_goes_to_journal()) {
        Buffer code = {0};
        invitation_write_code(&invitation, isatty(STDERR_FILENO), &code);
        log_queue_add(&server->log, code.bytes, (size_t)code.length);
        buffer_release(&code);
    }
}

static void on_hang_up(uv_signal_t *handle, int number)
{
    (void)number;
    (void)command_queue_add(handle->data, NULL, "reload");
}

static void serve(Server *server, const ServerSettings *settings)
{
    server->log.writer = async_writer_create(STDERR_FILENO);
    log_set_sink(log_queue_take_line, &server->log);
    log_set_timestamps(!log_goes_to_journal());
    announce(server);
    match_config_review(server->plan, settings, false);
    invite(server);
    command_context_enforce_bans(&server->target, &server->loop);
    if (settings->watch) {
        server->map_watch = map_watch_create(&server->loop, server->match, settings->wall_layer);
    }

    server->console =
        stdio_console_create(&server->loop, &server->target, &server->log, settings->quit_on_eof);
    /* With nothing to read again, it still means that the terminal has gone. */
    if (is_set(settings->config) || !isatty(STDIN_FILENO)) {
        signals_on_hang_up(&server->signals, on_hang_up, server->observer.commands);
    }
    event_file_add(&server->observer.events, "start",
                   json_pack("{ss si}", "version", SIGHTLINE_VERSION, "port",
                             transport_address(server->listener.transport).port));

    uv_run(&server->loop, UV_RUN_DEFAULT);

    match_close(server->match, uv_hrtime());
    event_file_add(&server->observer.events, "stop", json_object());
    log_info("stopped at tick %" PRIu64, world_tick(match_world(server->match)));
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

static void close_parts(Server *server)
{
    signals_ignore_terminate(&server->signals);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&server->loop) == 0);

    stdio_console_destroy(server->console);
    control_socket_destroy(server->control);
    command_queue_destroy(server->observer.commands);
    http_daemon_destroy(server->http);
    ticker_destroy(server->ticker);
    if (server->match != NULL) {
        match_destroy(server->match);
    }
    map_watch_destroy(server->map_watch);
    recorder_close(server->observer.recorder);
    event_file_close(&server->observer.events);
    web_host_close(&server->web);
    listener_close(&server->listener);
    thread_pool_destroy(server->workers);
    bans_close(&server->bans);
    results_release(&server->observer.results);
    live_settings_release(&server->settings);
    free(server->plan);
    if (server->log.writer != NULL) {
        log_set_sink(NULL, NULL);
        async_writer_destroy(server->log.writer);
    }
}

int server_run(const ServerSettings *settings)
{
    Server *server = NEW(Server);
    REQUIRE(uv_loop_init(&server->loop) == 0);
    signals_watch(&server->signals, &server->loop);
    Error error;
    const bool opened = open_parts(server, settings, &error);
    if (opened) {
        serve(server, settings);
    } else {
        log_error("%s", error.text);
    }
    close_parts(server);
    free(server);
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}
