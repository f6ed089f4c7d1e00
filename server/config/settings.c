#include "server/config/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "protocol/transport/address.h"
#include "server/config/config_file.h"
#include "server/config/options.h"
#include "server/maps/mapload.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/log.h"

static ServerSettings defaults(void)
{
    return (ServerSettings){
        .password = getenv("SIGHTLINE_PASSWORD"),
        .admin_password = getenv("SIGHTLINE_ADMIN_PASSWORD"),
        .bind = "0.0.0.0",
        .port = DEFAULT_PORT,
        .max_clients = 32,
        .max_per_address = 8,
        .spectator_delay_s = 15,
        .enemies = MAP_ENEMIES_TO_SUIT,
        .skill = "normal",
        .brain = "default",
    };
}

static bool has_flag(const ServerSettings *settings, const char *name)
{
    return program_was_given(&server_program, &settings->arguments, name);
}

bool settings_has(const ServerSettings *settings, const char *name)
{
    return has_flag(settings, name) ||
           settings->in_file[program_find_option(&server_program, name) - server_program.options];
}

const char *settings_config_path(const ServerSettings *settings)
{
    return has_flag(settings, "check-config") ? settings->check_config : settings->config;
}

static void forget_actions(ServerSettings *settings)
{
    settings->send = settings->send_command = NULL;
    settings->check_config = settings->check_map = settings->check_recording = NULL;
    settings->venue = NULL;
    settings->print_tuning = false;
}

/* Starts again from the defaults, with the file first and the flags over it. */
static int read_under_flags(ServerSettings *settings, const char *path, int argc, char **argv,
                            Error *error)
{
    const bool flags_choose_maps = has_flag(settings, "map") || has_flag(settings, "rotation") ||
                                   has_flag(settings, "campaign");
    /* --check-config prints the file's action instead of replacing it. */
    const bool flags_choose_action =
        options_count_actions(settings) > 0 && settings->check_config == NULL;
    *settings = defaults();
    if (!config_file_read(path, settings, error)) {
        return EXIT_FAILURE;
    }
    if (flags_choose_action) {
        forget_actions(settings);
    }
    if (flags_choose_maps) {
        settings->map = settings->campaign = NULL;
        settings->rotation.count = 0;
    }
    return program_parse(&server_program, argc, argv, settings, &settings->arguments, error)
               ? PROGRAM_CONTINUE
               : EXIT_USAGE;
}

static bool check_flags_agree(const ServerSettings *settings, Error *error)
{
    if (!options_agree(settings, error)) {
        return false;
    }
    if (settings->send == NULL && settings->arguments.operand_count > 0) {
        return error_set(error, "unexpected argument '%s'", settings->arguments.operands[0]);
    }
    if (settings->send != NULL && settings->arguments.operand_count == 0) {
        return error_set(error, "--send needs a command after the socket's path");
    }
    return true;
}

/* Empty for a user who has no home. */
static const char *find_usual_bans(char path[FILE_PATH_BYTES])
{
    const char *state = getenv("XDG_STATE_HOME");
    char home[FILE_PATH_BYTES / 2];
    size_t length = sizeof home;
    if (state != NULL && state[0] == '/') {
        (void)snprintf(path, FILE_PATH_BYTES, "%s/sightline/bans.txt", state);
    } else if (uv_os_homedir(home, &length) == 0) {
        (void)snprintf(path, FILE_PATH_BYTES, "%s/.local/state/sightline/bans.txt", home);
    }
    return path;
}

static void fill_in(ServerSettings *settings, int argc, char **argv)
{
    settings->argc = argc;
    settings->argv = argv;
    if (settings->map == NULL && settings->rotation.count == 0) {
        settings->map = catalogue_default_map(settings->mode);
    }
    if (settings->bans == NULL) {
        settings->bans = find_usual_bans(settings->usual_bans);
    }
}

int settings_read(ServerSettings *settings, int argc, char **argv)
{
    *settings = defaults();
    int status = program_start(&server_program, argc, argv, settings, &settings->arguments);
    if (status != PROGRAM_CONTINUE) {
        return status;
    }
    Error error;
    if (!check_flags_agree(settings, &error)) {
        return program_refuse(&server_program, "%s", error.text);
    }
    const char *path = settings_config_path(settings);
    if (path != NULL) {
        status = read_under_flags(settings, path, argc, argv, &error);
    }
    if (status == EXIT_USAGE) {
        return program_refuse(&server_program, "%s", error.text);
    }
    if (status == EXIT_FAILURE) {
        log_error("%s", error.text);
    }
    static const char *const of_map_check[] = {"picture", "heat", "strict"};
    for (int i = 0; i < COUNT_OF(of_map_check) && status == PROGRAM_CONTINUE; i++) {
        if (has_flag(settings, of_map_check[i]) && settings->check_map == NULL) {
            return program_refuse(&server_program, "--%s goes with --check-map", of_map_check[i]);
        }
    }
    fill_in(settings, argc, argv);
    return status;
}

bool settings_read_again(ServerSettings *settings, const ServerSettings *first, Error *error)
{
    *settings = (ServerSettings){.arguments = first->arguments};
    if (read_under_flags(settings, first->config, first->argc, first->argv, error) !=
        PROGRAM_CONTINUE) {
        return false;
    }
    fill_in(settings, first->argc, first->argv);
    return true;
}

void settings_release(ServerSettings *settings)
{
    for (int i = 0; i < settings->config_count; i++) {
        free(settings->config_texts[i].bytes);
    }
}

Tuning settings_tuning(const ServerSettings *settings)
{
    Tuning tuning = tuning_defaults();
    for (int i = 0; i < settings->tune.count; i++) {
        Error error;
        REQUIRE(tuning_assign(&tuning, settings->tune.items[i], &error)); /* Checked when read. */
    }
    return tuning;
}
