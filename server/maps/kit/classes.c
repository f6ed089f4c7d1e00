#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/kit/kit_files.h"
#include "server/maps/map_kit.h"
#include "server/maps/tiled/properties.h"
#include "shared/base/memory.h"
#include "shared/game/entity_state.h"

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys != NULL && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

#define IS_AMONG(key, ...) is_among(key, (const char *const[]){__VA_ARGS__, NULL})

/* The game reads a class's defaults, so each must mean "not set". A number that falls back on the
 * host's tuning is therefore text, which alone can be empty. */
static json_t *member_of(const MapObject *sample, const char *key)
{
    const bool is_lock = strcmp(key, "lock") == 0;
    if (is_lock || strcmp(key, "team") == 0) {
        const Lock lock = map_object_has(sample, TRAIT_OPENS) ? LOCK_NONE : LOCK_RED;
        return json_pack("{ss ss ss ss}", "name", key, "type", "string", "propertyType",
                         is_lock ? "Lock" : "Team", "value", is_lock ? lock_name(lock) : "any");
    }
    if (IS_AMONG(key, "arena_only", "weightless", "frozen", "harmless", "open", "off")) {
        return json_pack("{ss ss sb}", "name", key, "type", "bool", "value", false);
    }
    if (IS_AMONG(key, "min_players", "facing", "look")) {
        return json_pack("{ss ss si}", "name", key, "type",
                         strcmp(key, "min_players") == 0 ? "int" : "float", "value", 0);
    }
    return json_pack("{ss ss ss}", "name", key, "type", "string", "value", "");
}

static bool is_drawn_as_area(const MapObject *sample)
{
    return map_object_has(sample, TRAIT_BOX) ||
           (sample->kind == KIND_NONE && sample->role != MAP_SPAWN && sample->role != MAP_TREASURE);
}

/* Tiled has its own handles for a name and a size, and for turning anything but a point. */
static json_t *members_of(const MapObject *sample)
{
    json_t *members = json_array();
    for (int i = 0; properties_key_of(sample, i) != NULL; i++) {
        const char *key = properties_key_of(sample, i);
        if (!IS_AMONG(key, "name", "width", "height") &&
            !(strcmp(key, "facing") == 0 && is_drawn_as_area(sample))) {
            json_array_append_new(members, member_of(sample, key));
        }
    }
    return members;
}

static const char *colour_of(const MapObject *sample)
{
    static const char *const roles[MAP_ROLE_COUNT] = {[MAP_SPAWN] = "#56b4e9",
                                                      [MAP_TREASURE] = "#ffd23f",
                                                      [MAP_EXIT] = "#3ddc97",
                                                      [MAP_BUSH] = "#3f8f5a"};
    return roles[sample->role] != NULL                          ? roles[sample->role]
           : map_object_creatures(sample) > 0                   ? "#ff6b6b"
           : map_object_has(sample, TRAIT_KEYED | TRAIT_USABLE) ? "#a78bfa"
           : map_object_has(sample, TRAIT_OBSTACLE)             ? "#b0834f"
                                                                : "#e8ecf5";
}

static void write_json(json_t *root, Buffer *out)
{
    char *text = json_dumps(root, JSON_INDENT(4));
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(root);
}

static void add_type(json_t *types, json_t *type)
{
    json_object_set_new(type, "id", json_integer((json_int_t)json_array_size(types) + 1));
    json_array_append_new(types, type);
}

static void add_enum(json_t *types, const char *name, json_t *values)
{
    add_type(types, json_pack("{ss ss ss so sb}", "name", name, "type", "enum", "storageType",
                              "string", "values", values, "valuesAsFlags", false));
}

void kit_project(Buffer *out)
{
    json_t *locks = json_array();
    for (unsigned lock = LOCK_NONE; lock <= LOCK_BLUE; lock++) {
        json_array_append_new(locks, json_string(lock_name(lock)));
    }
    json_t *looks = json_array();
    for (LookId look = 0; look < LOOK_COUNT; look++) {
        json_array_append_new(looks, json_string(look_name(look)));
    }
    json_t *types = json_array();
    add_enum(types, "Lock", locks);
    add_enum(types, "Look", looks);
    add_enum(types, "Light", json_pack("[ss]", "lamps", "dark"));
    add_enum(types, "Team", json_pack("[sss]", "any", "blue", "orange"));
    for (int i = 0; i < MAP_CLASS_COUNT; i++) {
        MapObject sample = {0};
        if (map_class_at(i, &sample)) {
            add_type(types, json_pack("{ss ss ss s[ss] so}", "name", map_object_class(&sample),
                                      "type", "class", "color", colour_of(&sample), "useAs",
                                      "object", "tile", "members", members_of(&sample)));
        }
    }
    json_t *check = json_pack("{ss ss ss sb sb sb}", "name", "Check the map", "command",
                              "sightline-server", "arguments", "--check-map %mapfile", "enabled",
                              true, "saveBeforeExecute", true, "showOutput", true);
    write_json(json_pack("{s[s] ss s[o] so}", "folders", ".", "objectTypesFile", KIT_OBJECT_TYPES,
                         "commands", check, "propertyTypes", types),
               out);
}

void kit_session(Buffer *out)
{
    write_json(json_pack("{ss ss s[s] s[ss]}", "project", MAP_KIT_PROJECT, "activeFile",
                         MAP_KIT_MAP, "openFiles", MAP_KIT_MAP, "expandedProjectPaths", ".",
                         "templates"),
               out);
}

static void write_member(const json_t *member, Buffer *out)
{
    const char *enum_name = json_string_value(json_object_get(member, "propertyType"));
    const json_t *value = json_object_get(member, "value");
    char *plain = json_dumps(value, JSON_ENCODE_ANY);
    buffer_printf(out, "  <property name=\"%s\" type=\"%s\"",
                  json_string_value(json_object_get(member, "name")),
                  json_string_value(json_object_get(member, "type")));
    if (enum_name != NULL) {
        buffer_printf(out, " propertytype=\"%s\"", enum_name);
    }
    buffer_printf(out, " default=\"%s\"/>\n",
                  json_is_string(value) ? json_string_value(value) : plain);
    free(plain);
}

/* As XML, because the Host menu would take a JSON file for a map. */
void kit_object_types(Buffer *out)
{
    buffer_printf(out, KIT_XML_HEADER "<objecttypes>\n");
    for (int i = 0; i < MAP_CLASS_COUNT; i++) {
        MapObject sample = {0};
        if (!map_class_at(i, &sample)) {
            continue;
        }
        buffer_printf(out, " <objecttype name=\"%s\" color=\"%s\">\n", map_object_class(&sample),
                      colour_of(&sample));
        json_t *members = members_of(&sample);
        for (size_t k = 0; k < json_array_size(members); k++) {
            write_member(json_array_get(members, k), out);
        }
        json_decref(members);
        buffer_printf(out, " </objecttype>\n");
    }
    buffer_printf(out, "</objecttypes>\n");
}

void kit_template(const MapObject *sample, bool as_route, Buffer *out)
{
    static const struct {
        int width, height; /* In tiles, if not one. */
        const char *name, *shape;
    } roles[MAP_ROLE_COUNT] = {
        [MAP_EXIT] = {.width = 2, .height = 2},
        [MAP_BUSH] = {.width = 3, .height = 3, .shape = "<ellipse/>"},
        [MAP_SIGN] =
            {6, 1,
             .shape =
                 "<text wrap=\"1\" color=\"#e8ecf5\" halign=\"center\">Words on the floor</text>"},
        [MAP_STATION] = {.width = 8, .height = 8, .name = STATION_VISION},
        [MAP_EXHIBIT] = {.width = 2, .height = 2, .name = EXHIBIT_BOX},
        [MAP_CHECKPOINT] = {.width = 3, .height = 3},
    };
    const char *shape = roles[sample->role].shape;
    buffer_printf(out, KIT_XML_HEADER "<template>\n <object type=\"%s\"", map_object_class(sample));
    if (roles[sample->role].name != NULL) {
        buffer_printf(out, " name=\"%s\"", roles[sample->role].name);
    }
    if (as_route) {
        const int side = 3 * KIT_TILE_PIXELS;
        buffer_printf(out, "><polygon points=\"0,0 %d,0 %d,%d 0,%d\"/>", side, side, side, side);
    } else if (is_drawn_as_area(sample)) {
        buffer_printf(out, " width=\"%d\" height=\"%d\">%s",
                      max_int(roles[sample->role].width, 1) * KIT_TILE_PIXELS,
                      max_int(roles[sample->role].height, 1) * KIT_TILE_PIXELS,
                      shape != NULL ? shape : "");
    } else {
        buffer_printf(out, "><point/>");
    }
    buffer_printf(out, "</object>\n</template>\n");
}
