#include "server/app/cli_actions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/admin/control_client.h"
#include "server/admin/remote_client.h"
#include "server/app/playtest.h"
#include "server/app/preflight.h"
#include "server/app/recording_report.h"
#include "server/config/match_config.h"
#include "server/config/options.h"
#include "server/config/settings_json.h"
#include "server/config/tuning_list.h"
#include "server/io/json_line.h"
#include "server/io/words.h"
#include "server/maps/map_check.h"
#include "server/maps/map_kit.h"
#include "server/maps/map_report.h"
#include "shared/platform/log.h"

static int fail(const Error *error)
{
    log_error("%s", error->text);
    return EXIT_FAILURE;
}

static bool deliver(const ServerSettings *settings, Buffer *command, Buffer *out, Error *error)
{
    if (!remote_call_is_meant(settings->send)) {
        return control_call(settings->send, command, out, error);
    }
    if (command->length > 0) {
        command->bytes[command->length - 1] = '\0';
    }
    const RemoteCall call = {settings->send, settings->password, settings->admin_password,
                             command->length > 0 ? words_trim(command->bytes) : ""};
    return remote_call(&call, out, error);
}

static int send_command(const ServerSettings *settings, Buffer *out)
{
    const Arguments *arguments = &settings->arguments;
    Buffer command = {0};
    if (settings->send_command != NULL) {
        buffer_printf(&command, "%s\n", settings->send_command);
    }
    for (int i = 0; i < arguments->operand_count; i++) {
        buffer_printf(&command, "%s%c", arguments->operands[i],
                      i + 1 < arguments->operand_count ? ' ' : '\n');
    }
    /* A script may pass on a player's text, which must not become a second command. */
    for (int i = 0; i < command.length - 1; i++) {
        command.bytes[i] = command.bytes[i] == '\n' ? ' ' : command.bytes[i];
    }
    Error error;
    const bool answered = deliver(settings, &command, out, &error);
    buffer_release(&command);
    if (!answered) {
        return fail(&error);
    }
    const bool refused = out->length > 0 && (strncmp(out->bytes, "error:", strlen("error:")) == 0 ||
                                             strstr(out->bytes, "\nerror:") != NULL);
    return refused ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int print_tuning(const ServerSettings *settings, Buffer *out)
{
    const Tuning tuning = settings_tuning(settings);
    if (settings->json) {
        json_line_write(tuning_list_json(&tuning), out);
    } else {
        tuning_list_write(&tuning, "", out);
    }
    return EXIT_SUCCESS;
}

static bool check_hosting(const ServerSettings *settings, Error *error)
{
    MatchConfig *plan = match_config_create(settings);
    const bool starts =
        preflight_hosting(settings, plan, error) && match_config_try(plan, settings, 0, error);
    if (starts) {
        match_config_review(plan, settings, true);
    }
    free(plan);
    return starts;
}

static int check_config(const ServerSettings *settings, Buffer *out)
{
    const bool would_host = options_count_actions(settings) == 1; /* This check is the one. */
    Error error;
    if (would_host && !check_hosting(settings, &error)) {
        return fail(&error);
    }
    json_line_write(settings_json(settings), out);
    return EXIT_SUCCESS;
}

static int check_map(const ServerSettings *settings)
{
    const MapOptions options = match_config_map_options(settings);
    Error error;
    if (settings->picture != NULL && !preflight_picture(settings, &error)) {
        return fail(&error);
    }
    MapReport *report = map_report_create(settings->check_map, &options, &error);
    if (report == NULL) {
        return fail(&error);
    }
    ModeId mode;
    if (settings->mode != NULL && mode_by_name(settings->mode, &mode) &&
        !map_plays_mode(report->map, mode, &error)) {
        notes_add(&report->errors, "%s", error.text);
    }
    if (settings->heat > 0 && report->errors.count == 0 &&
        !playtest_run(settings, report, &error)) {
        map_report_destroy(report);
        return fail(&error);
    }
    if (settings->json) {
        map_report_print_json(report, stdout);
    } else {
        map_report_print_text(report, stdout);
    }
    int status = report->errors.count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    if (settings->strict && json_array_size(report->warnings) > 0) {
        error_set(&error, "%s has warnings, and --strict allows none", settings->check_map);
        status = fail(&error);
    }
    if (settings->picture != NULL && !map_report_save_picture(report, settings->picture, &error)) {
        status = fail(&error);
    }
    map_report_destroy(report);
    return status;
}

static int new_map(const char *folder, Buffer *out)
{
    Error error;
    if (!map_kit_write(folder, &error)) {
        return fail(&error);
    }
    buffer_printf(out,
                  "Edit it:  tiled %s/" MAP_KIT_PROJECT "\n"
                  "Play it:  sightline --host -- --map %s/" MAP_KIT_MAP " --watch\n",
                  folder, folder);
    return EXIT_SUCCESS;
}

static int check_recording(const ServerSettings *settings, Buffer *out)
{
    Error error;
    return recording_report_write(settings->check_recording, settings->json, out, &error)
               ? EXIT_SUCCESS
               : fail(&error);
}

static int run_chosen(const ServerSettings *settings, Buffer *out)
{
    /* First, so that checking a file never carries out an action that it names. */
    if (settings->check_config != NULL) {
        return check_config(settings, out);
    }
    if (settings->send != NULL) {
        return send_command(settings, out);
    }
    if (settings->print_tuning) {
        return print_tuning(settings, out);
    }
    if (settings->check_map != NULL) {
        return check_map(settings);
    }
    if (settings->new_map != NULL) {
        return new_map(settings->new_map, out);
    }
    if (settings->check_recording != NULL) {
        return check_recording(settings, out);
    }
    return PROGRAM_CONTINUE;
}

int actions_run(const ServerSettings *settings)
{
    Buffer out = {0};
    int status = run_chosen(settings, &out);
    if ((out.length > 0 && fputs(out.bytes, stdout) < 0) || fflush(stdout) != 0) {
        log_error("cannot write to standard output");
        status = EXIT_FAILURE;
    }
    buffer_release(&out);
    return status;
}
