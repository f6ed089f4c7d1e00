#include "client/settings/settings.h"

#include <limits.h>
#include <string.h>

#include "client/render/palette.h"
#include "client/render/world_renderer.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/bot/bot.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/scalar.h"

static bool is_a_mode(const char *text)
{
    ModeId mode;
    return mode_by_name(text, &mode);
}

static bool is_a_skill(const char *text)
{
    SkillId skill;
    return skill_by_name(text, &skill);
}

static const char *const qualities[] = {
    [QUALITY_AUTO] = "auto", [QUALITY_LOW] = "low", [QUALITY_HIGH] = "high"};
static const char *const palettes[PALETTE_COUNT] = {"standard", "red-green", "blue-yellow"};
const char *const settings_window_sizes[SETTINGS_WINDOW_SIZES] = {
    "1280x720", "1600x900", "1920x1080", "2560x1440", "960x540"};
static const char *const keyboards[] = {[SCHEME_MOUSE] = "mouse", [SCHEME_CLASSIC] = "classic"};

#define AT(member) .offset = offsetof(Settings, member)

const SettingField setting_fields[] = {
    {"name", SETTING_TEXT, AT(name), .limit = NAME_BYTES},
    {"volume_percent", SETTING_COUNT, AT(volume_percent), .limit = 100},
    {"fullscreen", SETTING_SWITCH, AT(fullscreen)},
    {"quality", SETTING_WORD, AT(quality), .limit = COUNT_OF(qualities), .words = qualities},
    {"shake", SETTING_SWITCH, AT(shake)},
    {"hints", SETTING_SWITCH, AT(hints)},
    {"music_percent", SETTING_COUNT, AT(music_percent), .limit = 100},
    {"palette", SETTING_WORD, AT(palette), .limit = PALETTE_COUNT, .words = palettes},
    {"scale_percent", SETTING_COUNT, AT(scale_percent), .limit = SETTINGS_SCALE_MOST},
    {"window_size", SETTING_WORD, AT(window_size), .limit = SETTINGS_WINDOW_SIZES,
     .words = settings_window_sizes},
    {"reduced_motion", SETTING_SWITCH, AT(reduced_motion)},
    {"sneak_toggles", SETTING_SWITCH, AT(sneak_toggles)},
    {"sound_markers", SETTING_SWITCH, AT(sound_markers)},
    {"colour", SETTING_COUNT, AT(colour), .limit = PLAYER_COLOURS},
    {"has_played", SETTING_SWITCH, AT(has_played)},
    {"tips_seen", SETTING_COUNT, AT(achievements.tips_seen), .limit = INT_MAX},
    {"best_vision_ms", SETTING_COUNT, AT(achievements.best_ms[0]), .limit = INT_MAX},
    {"best_gravity_ms", SETTING_COUNT, AT(achievements.best_ms[1]), .limit = INT_MAX},
    {"best_collision_ms", SETTING_COUNT, AT(achievements.best_ms[2]), .limit = INT_MAX},
    {"best_artillery_ms", SETTING_COUNT, AT(achievements.best_ms[3]), .limit = INT_MAX},
    {"best_steering_ms", SETTING_COUNT, AT(achievements.best_ms[4]), .limit = INT_MAX},
    {"keyboard", SETTING_WORD, AT(keyboard_scheme), .limit = COUNT_OF(keyboards),
     .words = keyboards},
    {"aim_assist", SETTING_SWITCH, AT(aim_assist)},
    {"last_address", SETTING_TEXT, AT(last_address), .limit = SETTINGS_ADDRESS_BYTES},
    {"host_mode", SETTING_TEXT, AT(host_mode), .limit = SETTINGS_WORD_BYTES, .accepts = is_a_mode},
    {"host_map", SETTING_TEXT, AT(host_map), .limit = MAP_NAME_BYTES},
    {"host_bots", SETTING_COUNT, AT(host_bots), .limit = SETTINGS_PLAYERS_MAX},
    {"host_skill", SETTING_TEXT, AT(host_skill), .limit = SETTINGS_WORD_BYTES,
     .accepts = is_a_skill},
    {"host_records", SETTING_SWITCH, AT(host_records)},
};

const int setting_field_count = COUNT_OF(setting_fields);

ModeId settings_default_mode(void)
{
    return catalogue_find(CATALOGUE_DEFAULT_MAP)->best_mode;
}

Settings settings_defaults(void)
{
    Settings settings = {

        .volume_percent = 70,
        .music_percent = 50,
        .scale_percent = 100,
        .quality = QUALITY_AUTO,
        .shake = true,
        .hints = true,
        .keyboard_scheme = SCHEME_MOUSE,
        .aim_assist = true,
        .bindings = bindings_defaults(),
        .host_map = CATALOGUE_DEFAULT_MAP,
        .host_bots = 4,
    };
    text_copy(settings.host_mode, sizeof settings.host_mode, mode_name(settings_default_mode()));
    text_copy(settings.host_skill, sizeof settings.host_skill, skill_name(SKILL_NORMAL));
    return settings;
}

bool settings_equal(const Settings *a, const Settings *b)
{
    for (int i = 0; i < setting_field_count; i++) {
        const SettingField *field = &setting_fields[i];
        const char *first = (const char *)a + field->offset;
        const char *second = (const char *)b + field->offset;
        size_t size = field->type == SETTING_SWITCH ? sizeof(bool) : sizeof(int);
        if ((field->type == SETTING_TEXT ? strcmp(first, second) : memcmp(first, second, size)) !=
            0) {
            return false;
        }
    }
    return memcmp(&a->bindings, &b->bindings, sizeof a->bindings) == 0;
}

void error_list_add(ErrorList *list, const char *text)
{
    if (list->count++ < ERROR_LIST_KEPT) {
        error_set(&list->kept[list->count - 1], "%s", text);
    }
}

int error_list_kept(const ErrorList *list)
{
    return min_int(list->count, ERROR_LIST_KEPT);
}

bool client_config_has_name(const ClientConfig *config)
{
    return config->launch.name != NULL || config->settings.name[0] != '\0';
}

const char *client_config_player_name(const ClientConfig *config)
{
    return config->launch.name != NULL      ? config->launch.name
           : client_config_has_name(config) ? config->settings.name
                                            : "Player";
}
