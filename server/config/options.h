/* The server's option table, which drives its flags, help, manual page and config keys. */
#pragma once

#include "shared/platform/file.h"
#include "shared/platform/program.h"
#include <stdint.h>

enum { CONFIG_FILES_MAX = 8 };

/* Text that is NULL or empty is not set. */
typedef struct {
    const char *name;
    const char *motd;
    const char *password;
    const char *bind;
    int port;
    const char *web;
    const char *link;
    bool link_password;
    OptionList trusted_proxy;
    int max_clients;
    int max_per_address;
    int threads; /* Zero suits the match and the machine. */
    bool no_spectators;
    double spectator_delay_s;

    const char *map; /* NULL only if there is a rotation. */
    const char *mode;
    OptionList rotation;
    const char *campaign;
    bool no_votes;
    bool lobby;
    const char *wall_layer;
    uint64_t seed;
    int enemies;
    OptionList tune;
    int bots;
    const char *skill;
    const char *brain;

    const char *config;
    const char *control;
    const char *admin_password;
    const char *bans; /* Never NULL. */
    const char *http;
    OptionList allow_host;
    const char *events;
    const char *record;
    bool paused;
    bool watch;
    bool check_invariants;
    bool quit_on_eof;

    const char *send;
    const char *send_command; /* From a config file. On the command line it is the operands. */
    const char *venue;
    const char *check_config;
    const char *check_map;
    const char *picture;
    int heat;
    bool strict;
    const char *new_map;
    const char *check_recording;
    bool json;
    bool print_tuning;

    bool in_file[PROGRAM_OPTIONS_MAX];
    Arguments arguments;
    int argc; /* To read the file again, under the same flags. */
    char **argv;
    FileData config_texts[CONFIG_FILES_MAX]; /* What the files' values point into. */
    char config_paths[CONFIG_FILES_MAX][FILE_PATH_BYTES];
    int config_count;
    char usual_bans[FILE_PATH_BYTES];
} ServerSettings;

static inline bool is_set(const char *text)
{
    return text != NULL && text[0] != '\0';
}

extern const Program server_program;

/* Whether its value is a config file to read. */
bool option_names_config(const Option *option);

/* How many things are asked for instead of hosting. */
int options_count_actions(const ServerSettings *settings);

/* The rules between options, which no one row can state. */
bool options_agree(const ServerSettings *settings, Error *error);
