#include "shared/game/map/settings.h"

#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/mode.h"

enum { WORD_BYTES = 32, SECONDS_MAX = 86400, WIND_MAX = 20 };

const char *const map_setting_keys[] = {"title", "author", "modes", "wind",
                                        "clock", "light",  "look",  "par"};
const int map_setting_count = COUNT_OF(map_setting_keys);

#define LOOK_WORD(NAME, name) #name,
#define LOOK_LISTED(NAME, name) " " #name

const char *look_name(LookId look)
{
    static const char *const names[] = {MAP_LOOKS(LOOK_WORD)};
    return names[look];
}

/* Words are parted by spaces or commas. False at the end. */
static bool take_word(const char **text, char word[WORD_BYTES])
{
    *text += strspn(*text, " ,");
    const size_t length = strcspn(*text, " ,");
    text_clean(word, WORD_BYTES, *text, length);
    *text += length;
    return length > 0;
}

static bool parse_modes(MapSettings *settings, const char *text, Error *error)
{
    settings->modes = 0;
    for (char word[WORD_BYTES]; take_word(&text, word);) {
        ModeId mode;
        if (!mode_by_name(word, &mode)) {
            return error_set(error, "there is no mode '%s'", word);
        }
        settings->first_mode = settings->modes == 0 ? (int)mode : settings->first_mode;
        settings->modes |= 1U << mode;
    }
    return true;
}

static bool parse_wind(MapSettings *settings, const char *text, Error *error)
{
    char word[WORD_BYTES];
    double x = 0;
    double y = 0;
    settings->has_wind = take_word(&text, word) && text_to_number(word, &x) &&
                         take_word(&text, word) && text_to_number(word, &y) &&
                         !take_word(&text, word) && fabs(x) <= WIND_MAX && fabs(y) <= WIND_MAX;
    settings->wind = vec2((float)x, (float)y);
    return settings->has_wind ||
           error_set(error, "it takes X and Y, each from -%d to %d m/s2", WIND_MAX, WIND_MAX);
}

static bool parse_look(MapSettings *settings, const char *text, Error *error)
{
    for (settings->look = 0; settings->look < LOOK_COUNT; settings->look++) {
        if (text_equal_ignoring_case(text, look_name(settings->look))) {
            return true;
        }
    }
    return error_set(error, "'%s' is not one of:" MAP_LOOKS(LOOK_LISTED), text);
}

static bool parse(MapSettings *settings, const char *key, const char *value, Error *error)
{
    if (strcmp(key, "title") == 0 || strcmp(key, "author") == 0) {
        text_copy(key[0] == 't' ? settings->title : settings->author, MAP_TITLE_BYTES, value);
        return true;
    }
    if (strcmp(key, "clock") == 0 || strcmp(key, "par") == 0) {
        double seconds = 0;
        if (!text_to_number(value, &seconds) || seconds < 0 || seconds > SECONDS_MAX) {
            return error_set(error, "it takes seconds from 0 to %d, not '%s'", SECONDS_MAX, value);
        }
        settings->clock_s = key[0] == 'c' ? (float)seconds : settings->clock_s;
        settings->par_s = key[0] == 'p' ? (int)seconds : settings->par_s;
        return true;
    }
    if (strcmp(key, "light") == 0) {
        settings->is_dark = text_equal_ignoring_case(value, "dark");
        return settings->is_dark || text_equal_ignoring_case(value, "lamps") ||
               error_set(error, "it takes dark or lamps, not '%s'", value);
    }
    return strcmp(key, "modes") == 0  ? parse_modes(settings, value, error)
           : strcmp(key, "wind") == 0 ? parse_wind(settings, value, error)
                                      : parse_look(settings, value, error);
}

bool map_settings_parse(MapSettings *settings, const char *key, const char *value, Error *error)
{
    MapSettings changed = *settings;
    const bool parsed = parse(&changed, key, value, error);
    *settings = parsed ? changed : *settings;
    return parsed;
}
