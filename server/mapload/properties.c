#include "server/mapload/properties.h"

#include <stdio.h>
#include <string.h>

#include "server/mapload/document.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/check.h"

static const char *const station_names[] = {STATION_LESSON,    STATION_VISION,    STATION_GRAVITY,
                                            STATION_COLLISION, STATION_ARTILLERY, STATION_STEERING};
static const char *const exhibit_names[] = {EXHIBIT_BOX, EXHIBIT_TURNED_BOX, EXHIBIT_CIRCLE,
                                            EXHIBIT_MASK};

/* The index of the word, in any letter case. If it is none of them, -1 and an error. */
static int choose(const char *word, const char *const *choices, int count, Error *error)
{
    error_set(error, "\"%s\" is not one of: %s", word, choices[0]);
    for (int i = 0; i < count; i++) {
        if (text_equal_ignoring_case(word, choices[i])) {
            return i;
        }
        if (i > 0) {
            error_set(error, "%s, %s", error->text, choices[i]);
        }
    }
    return -1;
}

static bool set_team(MapObject *object, const char *value, Error *error)
{
    static const char *const teams[] = {"blue", "orange", "1", "2"};
    int choice = choose(value, teams, COUNT_OF(teams), error);
    if (choice >= 0) {
        object->team = choice % 2 == 0 ? TEAM_BLUE : TEAM_ORANGE;
    }
    return choice >= 0;
}

static bool set_arena_only(MapObject *object, const char *value, Error *error)
{
    static const char *const answers[] = {"true", "false", "1", "0", "yes", "no"};
    int choice = choose(value, answers, COUNT_OF(answers), error);
    object->arena_only = choice >= 0 && choice % 2 == 0;
    return choice >= 0;
}

static bool set_min_players(MapObject *object, const char *value, Error *error)
{
    double players;
    if (!text_to_number(value, &players) || players < 0 || players > SEATS_MAX ||
        players != floor(players)) {
        return error_set(error, "\"%s\" is not a whole number from 0 to %d", value, SEATS_MAX);
    }
    object->min_players = (int)players;
    return true;
}

/* Anything may be turned, and takes the same values for it as a guard. */
static bool set_facing(MapObject *object, const char *value, Error *error)
{
    SpawnKeys keys = {0};
    if (!spawn_keys_parse(&keys, KIND_GUARD, "facing", value, error)) {
        return false;
    }
    object->facing_deg = angle_wrap((float)spawn_keys_get(&keys, SPAWN_FACING, 0));
    return true;
}

static bool set_property(MapObject *object, const char *key, const char *value, Error *error)
{
    bool is_entity = object->kind != KIND_NONE;
    if (text_equal_ignoring_case(key, "facing")) {
        return set_facing(object, value, error);
    }
    if (text_equal_ignoring_case(key, "text") && !is_entity) {
        text_copy(object->text, sizeof object->text, value);
        return true;
    }
    if (text_equal_ignoring_case(key, "team") && object->role == MAP_SPAWN) {
        return set_team(object, value, error);
    }
    if (text_equal_ignoring_case(key, "arena_only") && object->role == MAP_SPAWN) {
        return set_arena_only(object, value, error);
    }
    if (text_equal_ignoring_case(key, "min_players") && map_object_creatures(object) > 0) {
        return set_min_players(object, value, error);
    }
    if (is_entity) {
        return spawn_keys_parse(&object->keys, object->kind, key, value, error);
    }
    return error_set(error, "%s",
                     object->role == MAP_SPAWN ? "a spawn takes facing, team and arena_only"
                                               : "this class has no such property");
}

static void format_value(const json_t *value, char *text, size_t capacity)
{
    if (json_is_number(value)) {
        snprintf(text, capacity, "%.17g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        text_copy(text, capacity, json_is_true(value) ? "true" : "false");
    } else {
        text_copy(text, capacity, json_is_string(value) ? json_string_value(value) : "");
    }
}

/* The game compares these texts exactly. */
static void settle_text(MapObject *object, const char *const *names, int count, Notes *warnings)
{
    Error error;
    int choice = choose(*object->text ? object->text : object->keys.name, names, count, &error);
    if (choice >= 0) {
        text_copy(object->text, sizeof object->text, names[choice]);
    } else {
        notes_add(warnings, "%s: %s", map_label(object).text, error.text);
    }
}

void properties_apply(MapObject *object, const json_t *node, Notes *warnings)
{
    text_copy(object->text, sizeof object->text,
              document_text(json_object_get(node, "text"), "text"));
    const char *raw_key;
    json_t *raw_value;
    json_object_foreach(json_object_get(node, "properties"), raw_key, raw_value)
    {
        char key[NAME_BYTES];
        char value[MAP_TEXT_BYTES];
        text_copy(key, sizeof key, raw_key);
        format_value(raw_value, value, sizeof value);
        Error error;
        if (!set_property(object, key, value, &error)) {
            notes_add(warnings, "%s: the property \"%s\" is ignored: %s", map_label(object).text,
                      key, error.text);
        }
    }
    object->size.x = (float)spawn_keys_get(&object->keys, SPAWN_WIDTH, object->size.x);
    object->size.y = (float)spawn_keys_get(&object->keys, SPAWN_HEIGHT, object->size.y);
    if (object->role == MAP_STATION) {
        settle_text(object, station_names, COUNT_OF(station_names), warnings);
    } else if (object->role == MAP_EXHIBIT) {
        settle_text(object, exhibit_names, COUNT_OF(exhibit_names), warnings);
    }
}
