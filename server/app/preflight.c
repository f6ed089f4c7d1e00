#include "server/app/preflight.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "protocol/transport/enet/udp_transport.h"
#include "server/admin/ban_file.h"
#include "server/admin/control_client.h"
#include "server/maps/mapload.h"
#include "server/record/recording_name.h"
#include "server/status/status_routes.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/file_set.h"
#include "shared/platform/path.h"

/* Only reading a map shows its tilesets and templates. That takes time, so it is done only if
 * `at_risk`, the output that would be written without a look at its contents, exists. */
static void add_map(FileSet *files, const ServerSettings *settings, const char *name,
                    const char *at_risk)
{
    if (map_name_is_generated(name) || catalogue_find(name) != NULL) {
        return;
    }
    file_set_add(files, "the map", name);
    if (is_set(at_risk) && file_exists(at_risk)) {
        const MapOptions options = match_config_map_options(settings);
        map_files_add(files, name, &options);
    }
}

static void add_inputs(FileSet *files, const ServerSettings *settings, const MatchConfig *plan,
                       const char *at_risk)
{
    for (int i = 0; i < settings->config_count; i++) {
        file_set_add(files, "the config file", settings->config_paths[i]);
    }
    for (int i = 0; i < plan->options.rotation_count; i++) {
        if (!match_config_repeats(plan, i)) {
            add_map(files, settings, plan->setups[i].map, at_risk);
        }
    }
}

static bool check_outputs(const ServerSettings *settings, const MatchConfig *plan, Error *error)
{
    char recording[FILE_PATH_BYTES] = "";
    if (is_set(settings->record) && !recording_name_choose(settings->record, recording, error)) {
        return false;
    }
    FileSet files = {0};
    add_inputs(&files, settings, plan, settings->events);
    file_set_add(&files, "the console's input", "/dev/stdin");
    const bool apart = file_set_add_output(&files, "the ban list", settings->bans, error) &&
                       file_set_add_output(&files, "the admin socket", settings->control, error) &&
                       file_set_add_output(&files, "the event log", settings->events, error) &&
                       file_set_add_output(&files, "the recording", recording, error);
    file_set_release(&files);
    return apart;
}

/* Opening the file, unlike refreshing it, would sweep up the drafts that a crash left. */
static bool check_bans(const char *path, Error *error)
{
    BanFile file = {0};
    (void)snprintf(file.path, sizeof file.path, "%s", path);
    const bool sound = ban_file_refresh(&file, error);
    ban_file_close(&file);
    return sound;
}

static bool check_game_port(const ServerSettings *settings, Error *error)
{
    TransportOptions options = {
        .listen = true, .address.port = (uint16_t)settings->port, .peer_limit = 1};
    if (!value_to_host(settings->bind, &options.address.host, error)) {
        return false;
    }
    bool busy = false;
    Transport *transport = udp_transport_create(options, &busy, error);
    if (transport == NULL) {
        return busy;
    }
    transport_destroy(transport);
    return true;
}

static bool check_http(const char *text, Error *error)
{
    Address address;
    return value_to_address(text, &address, error) && http_daemon_probe(address, error);
}

static bool check_socket_path(const char *path, Error *error)
{
    struct stat found;
    if (lstat(path, &found) == 0 && !S_ISSOCK(found.st_mode)) {
        return error_set(error, "a file that is not a socket is in the way");
    }
    return path_probe_create(path) == 0 ||
           error_set(error, "its folder is missing, or this user may not write there");
}

static bool check_control(const char *path, Error *error)
{
    return (control_path_fits(path, error) && check_socket_path(path, error)) ||
           error_set(error, "cannot open the admin socket %s: %s", path, error->text);
}

static bool check_events(const char *path, Error *error)
{
    const int status = path_probe_open(path);
    return status == 0 || error_set(error, "cannot write %s: %s", path, uv_strerror(status));
}

bool preflight_hosting(const ServerSettings *settings, const MatchConfig *plan, Error *error)
{
    return check_outputs(settings, plan, error) && check_bans(settings->bans, error) &&
           check_game_port(settings, error) &&
           (!is_set(settings->web) || value_is_off(settings->web) ||
            check_http(settings->web, error)) &&
           (!is_set(settings->http) || check_http(settings->http, error)) &&
           (!is_set(settings->control) || check_control(settings->control, error)) &&
           (!is_set(settings->events) || check_events(settings->events, error));
}

bool preflight_picture(const ServerSettings *settings, Error *error)
{
    FileSet files = {0};
    add_map(&files, settings, settings->check_map, settings->picture);
    MatchConfig *plan = match_config_create(settings);
    add_inputs(&files, settings, plan, settings->picture);
    free(plan);
    file_set_add(&files, "the ban list", settings->bans);
    file_set_add(&files, "the event log", settings->events);
    file_set_add(&files, "the recording", settings->record);
    const bool apart = file_set_add_output(&files, "the picture", settings->picture, error);
    file_set_release(&files);
    return apart;
}
