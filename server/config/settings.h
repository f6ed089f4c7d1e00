/* Everything that a host can ask of the server, by flag or config file. */
#pragma once

#include <stdint.h>

#include "shared/game/tuning.h"
#include "shared/platform/file.h"
#include "shared/platform/program.h"

enum { CONFIG_FILES_MAX = 8 };

/* Text that is NULL or empty is not set. */
typedef struct {
    const char *name;
    const char *motd;
    const char *password;
    const char *bind;
    int port;
    int max_clients;
    int max_per_address;
    bool no_spectators;
    double spectator_delay_s;

    const char *map; /* NULL only if there is a rotation. */
    const char *mode;
    OptionList rotation;
    bool no_votes;
    const char *wall_layer;
    uint64_t seed;
    int enemies;
    OptionList tune;
    int bots;
    const char *skill;
    const char *brain;

    const char *config;
    const char *control;
    const char *bans; /* Never NULL. */
    const char *http;
    OptionList allow_host;
    const char *events;
    const char *record;
    bool paused;
    bool check_invariants;
    bool quit_on_eof;

    const char *send;
    const char *send_command; /* From a config file. On the command line it is the operands. */
    const char *check_config;
    const char *check_map;
    const char *picture;
    const char *check_recording;
    bool json;
    bool print_tuning;

    bool in_file[PROGRAM_OPTIONS_MAX];
    Arguments arguments;
    FileData config_texts[CONFIG_FILES_MAX]; /* What the files' values point into. */
    char config_paths[CONFIG_FILES_MAX][FILE_PATH_BYTES];
    int config_count;
    char usual_bans[FILE_PATH_BYTES];
} Settings;

/* Reads the command line and any config file that it names; a flag beats the file. Returns
 * PROGRAM_CONTINUE, or the status to exit with, having said why. Release the settings either way.
 */
int settings_read(Settings *settings, int argc, char **argv);
void settings_release(Settings *settings);

/* Whether a flag or the file named this option, even if only to repeat its default. */
bool settings_has(const Settings *settings, const char *name);

Tuning settings_tuning(const Settings *settings);

/* The config file in use, or NULL. */
const char *settings_config_path(const Settings *settings);

static inline bool is_set(const char *text)
{
    return text != NULL && text[0] != '\0';
}
