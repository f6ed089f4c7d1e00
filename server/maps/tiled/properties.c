#include "server/maps/tiled/properties.h"

#include <assert.h>
#include <string.h>

#include "server/maps/map_diagnostics.h"
#include "server/maps/tiled/document.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static const char *const station_names[] = {STATION_LESSON,    STATION_VISION,    STATION_GRAVITY,
                                            STATION_COLLISION, STATION_ARTILLERY, STATION_STEERING};
static const char *const exhibit_names[] = {EXHIBIT_BOX, EXHIBIT_TURNED_BOX, EXHIBIT_CIRCLE,
                                            EXHIBIT_MASK};

/* Every key that some class takes: the map's own, and then those of the console's `spawn`. */
static const char *const all_keys[] = {
    "team",      "arena_only", "min_players", "text",       "name",     "target",
    "facing",    "z",          "vx",          "vy",         "vz",       "speed",
    "elevation", "bounce",     "fuse",        "weightless", "fov",      "range",
    "frozen",    "harmless",   "width",       "height",     "strength", "open",
    "lock",      "off",        "pause",       "look",       "switch"};
static_assert(COUNT_OF(all_keys) == 7 + SPAWN_NUMBER_COUNT, "a key of spawn is missing");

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
    static const char *const teams[] = {"blue", "orange", "any", "1", "2"};
    static const Team meanings[] = {TEAM_BLUE, TEAM_ORANGE, TEAM_NONE, TEAM_BLUE, TEAM_ORANGE};
    int choice = choose(value, teams, COUNT_OF(teams), error);
    if (choice >= 0) {
        object->team = meanings[choice];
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

/* Anything may be turned. */
static bool set_facing(MapObject *object, const char *value, Error *error)
{
    SpawnKeys keys = {0};
    if (!spawn_keys_parse(&keys, object->kind, "facing", value, error)) {
        return false;
    }
    object->facing_deg = angle_wrap((float)spawn_keys_get(&keys, SPAWN_FACING, 0));
    return true;
}

static bool shows_text(const MapObject *object)
{
    return object->role == MAP_SIGN || object->role == MAP_STATION || object->role == MAP_EXHIBIT;
}

/* `key` is in lower case. */
static bool takes(const MapObject *object, const char *key)
{
    if (strcmp(key, "team") == 0 || strcmp(key, "arena_only") == 0) {
        return object->role == MAP_SPAWN;
    }
    if (strcmp(key, "min_players") == 0) {
        return map_object_creatures(object) > 0;
    }
    if (strcmp(key, "text") == 0) {
        return shows_text(object);
    }
    SpawnKeys keys = {0};
    Error error;
    /* Each of these keys takes a 1. */
    return strcmp(key, "facing") == 0 ||
           (object->kind != KIND_NONE && spawn_keys_parse(&keys, object->kind, key, "1", &error));
}

const char *properties_key_of(const MapObject *object, int index)
{
    for (int i = 0; i < COUNT_OF(all_keys); i++) {
        if (takes(object, all_keys[i]) && index-- == 0) {
            return all_keys[i];
        }
    }
    return NULL;
}

static bool refuse_key(const MapObject *object, const char *key, Error *error)
{
    const char *keys[COUNT_OF(all_keys)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(all_keys); i++) {
        if (takes(object, all_keys[i])) {
            keys[count++] = all_keys[i];
        }
    }
    return error_set(error, "%s", spelling_advise(key, keys, count, "this class takes").text);
}

static void set_text(MapObject *object, const char *text, Notes *warnings)
{
    if (text_copy(object->text, sizeof object->text, text) < strlen(text)) {
        notes_add(warnings, "%s: its text is cut to %d bytes", map_label(object).text,
                  MAP_TEXT_BYTES - 1);
    }
}

static bool set_value(MapObject *object, const char *key, const char *value, Error *error)
{
    if (strcmp(key, "facing") == 0) {
        return set_facing(object, value, error);
    }
    if (strcmp(key, "team") == 0) {
        return set_team(object, value, error);
    }
    if (strcmp(key, "arena_only") == 0) {
        return set_arena_only(object, value, error);
    }
    if (strcmp(key, "min_players") == 0) {
        return set_min_players(object, value, error);
    }
    return spawn_keys_parse(&object->keys, object->kind, key, value, error);
}

/* Tiled may save an enum as the place of its value in a list that only the project holds. */
static const char *enum_value(const Project *project, const char *key, Property property,
                              Error *error)
{
    double number = -1;
    text_to_number(property.value, &number);
    if (project_has_enum(project, property.custom_type)) {
        error_set(error, "%s is not one value of the enum %s", property.value,
                  property.custom_type);
        return project_enum_value(project, property.custom_type, number);
    }
    if (strcmp(key, "team") == 0 && (number == 0 || number == 1)) {
        return number == 0 ? "blue" : "orange";
    }
    error_set(error, "it is number %s of the enum %s, which no .tiled-project beside the map lists",
              property.value, property.custom_type);
    return NULL;
}

/* NULL if it has no plain value. */
static const char *value_of(const Project *project, const char *key, Property property,
                            Error *error)
{
    if (strcmp(property.type, "class") == 0 || strcmp(property.type, "list") == 0) {
        error_set(error, "it holds a %s, and needs a plain value", property.type);
        return NULL;
    }
    if (strcmp(property.type, "object") == 0) {
        error_set(error, "it refers to an object, and needs a plain value such as a name");
        return strcmp(property.value, "0") == 0 ? "" : NULL;
    }
    bool is_enum_number = *property.custom_type && strcmp(property.type, "int") == 0;
    return is_enum_number ? enum_value(project, key, property, error) : property.value;
}

static void apply(MapObject *object, const Project *project, const char *key, Property property,
                  Notes *warnings)
{
    Error error = {""};
    if (takes(object, key)) {
        const char *value = value_of(project, key, property, &error);
        if (value && *value && strcmp(key, "text") == 0) {
            set_text(object, value, warnings);
            return;
        }
        if (value && (!*value || set_value(object, key, value, &error))) {
            return;
        }
    } else if (!notes_are_full(warnings)) {
        refuse_key(object, key, &error);
    }
    notes_add(warnings, "%s: the property \"%.64s\" is ignored: %s", map_label(object).text,
              property.name, error.text);
}

/* Its index in all_keys, or -1. */
static int find_key(const char *key)
{
    for (int i = 0; i < COUNT_OF(all_keys); i++) {
        if (strcmp(key, all_keys[i]) == 0) {
            return i;
        }
    }
    return -1;
}

/* `settled` has a bit for each key that a list before this one gave. */
static void apply_list(MapObject *object, const Project *project, json_t *list, uint32_t *settled,
                       Notes *warnings)
{
    const char *key;
    json_t *entry;
    void *next;
    json_object_foreach_safe(list, next, key, entry)
    {
        int index = find_key(key);
        if (index < 0) {
            apply(object, project, key, property_of(entry), warnings);
            json_object_del(list, key);
        } else if (!(*settled >> index & 1)) {
            *settled |= 1U << index;
            apply(object, project, key, property_of(entry), warnings);
        }
    }
}

/* A tile's or a class's facing is that of a picture as it was painted, so it is flipped with the
 * picture. A class's is only a default, and gives way to a rotation too. */
static void apply_lists(MapObject *object, PropertySource source, Notes *warnings)
{
    const TiledObject *drawn = source.object;
    const uint32_t facing = 1U << find_key("facing");
    uint32_t settled = 0;
    for (int i = 0; i < drawn->list_count; i++) {
        apply_list(object, source.project, drawn->properties[i], &settled, warnings);
    }
    float own_deg = object->facing_deg;
    object->facing_deg = NAN;
    apply_list(object, source.project, drawn->tile_properties, &settled, warnings);
    settled |= drawn->rotation_deg != 0 ? facing : 0;
    apply_list(object, source.project, drawn->class_properties, &settled, warnings);
    object->facing_deg = isnan(object->facing_deg)
                             ? own_deg
                             : object_shape_flip_deg(source.shape, object->facing_deg);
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

void properties_apply(MapObject *object, PropertySource source, Notes *warnings)
{
    if (shows_text(object)) {
        set_text(object, source.object->text, warnings);
    }
    apply_lists(object, source, warnings);
    object->size.x = (float)spawn_keys_get(&object->keys, SPAWN_WIDTH, object->size.x);
    object->size.y = (float)spawn_keys_get(&object->keys, SPAWN_HEIGHT, object->size.y);
    if (object->role == MAP_STATION) {
        settle_text(object, station_names, COUNT_OF(station_names), warnings);
    } else if (object->role == MAP_EXHIBIT) {
        settle_text(object, exhibit_names, COUNT_OF(exhibit_names), warnings);
    }
}
