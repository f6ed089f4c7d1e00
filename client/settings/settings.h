/* What the player has chosen: the settings that are stored, and the options of this one run. */
#pragma once

#include <stddef.h>

#include "client/hud/achievements.h"
#include "client/input/bindings.h"
#include "protocol/transport/address.h"
#include "shared/base/error.h"
#include "shared/game/map/map.h"
#include "shared/game/view.h"

enum {
    SETTINGS_WORD_BYTES = 16,
    SETTINGS_ADDRESS_BYTES = 128,
    SETTINGS_PLAYERS_MAX = 16,
    PASSWORD_TEXT_BYTES = 256,
};

typedef struct {
    char name[NAME_BYTES];
    int volume_percent;
    int music_percent;
    bool fullscreen;
    int quality; /* A Quality. */
    bool shake;
    bool hints;
    int palette; /* A PaletteId. */
    int scale_percent;
    int window_size; /* Into settings_window_sizes. */
    bool reduced_motion;
    bool sneak_toggles;
    bool sound_markers;
    int colour; /* As in PlayerInfo. */
    bool has_played;
    Achievements achievements;
    int keyboard_scheme; /* SCHEME_MOUSE or SCHEME_CLASSIC. */
    bool aim_assist;
    Bindings bindings;

    char last_address[SETTINGS_ADDRESS_BYTES];
    char host_mode[SETTINGS_WORD_BYTES];
    char host_map[MAP_NAME_BYTES];
    int host_bots; /* Bots top the match up to this many players. */
    char host_skill[SETTINGS_WORD_BYTES];
    bool host_records;
} Settings;

Settings settings_defaults(void);

enum { SETTINGS_WINDOW_SIZES = 5, SETTINGS_SCALE_LEAST = 80, SETTINGS_SCALE_MOST = 200 };
extern const char *const settings_window_sizes[SETTINGS_WINDOW_SIZES];

/* The mode to offer first: the one that the default map was made for. */
ModeId settings_default_mode(void);

/* Whether they would be stored alike. */
bool settings_equal(const Settings *a, const Settings *b);

typedef enum {
    SETTING_SWITCH,
    SETTING_COUNT, /* An int from 0 to `limit`. */
    SETTING_TEXT,  /* Of `limit` bytes. */
    SETTING_WORD,  /* An int that picks one of `limit` words. */
} SettingType;

/* Describes a member of Settings, so that a platform's storage names none of them. */
typedef struct {
    const char *key;
    SettingType type;
    size_t offset;
    int limit;
    const char *const *words;
    bool (*accepts)(const char *text); /* NULL for any text. */
} SettingField;

/* Every member but the bindings, which go by scheme_key, action_key and control_name. */
extern const SettingField setting_fields[];
extern const int setting_field_count;

enum { ERROR_LIST_KEPT = 4 };

/* Errors that the player has yet to be shown, in the order that they came. */
typedef struct {
    int count; /* Of all, kept or not. */
    Error kept[ERROR_LIST_KEPT];
} ErrorList;

void error_list_add(ErrorList *list, const char *text);
int error_list_kept(const ErrorList *list);

typedef struct {
    ErrorList damage; /* A syntax error, and the values that cannot be used. */
    ErrorList unknown_keys;
} SettingsFaults;

/* From a command line or a link. All zero opens the main menu. Text is borrowed. */
typedef struct {
    /* At most one of these four. */
    const char *address;
    bool host;
    bool browse;
    const char *replay;

    const char *name;
    const char *password;
    bool spectate;
    const char *const *server_flags;
    int server_flag_count;
    Host discover_host; /* HOST_ANY asks every network. */

    bool autopilot;
    int frames;            /* Of play, before it quits. Zero is no limit. */
    bool unattended;       /* A script runs it, so a message on screen would wait for ever. */
    bool keeps_last_frame; /* For a screenshot: quitting leaves the match on screen. */
    bool size_is_given;    /* It beats the setting. */
    bool verbose;
} LaunchOptions;

/* Screens edit the settings in place, and the client applies and stores them. */
typedef struct {
    Settings settings;
    LaunchOptions launch;
} ClientConfig;

/* False until the player has been asked for one. */
bool client_config_has_name(const ClientConfig *config);

const char *client_config_player_name(const ClientConfig *config);
