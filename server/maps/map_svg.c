#include "server/maps/map_svg.h"

#include <libxml/entities.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/map_diagnostics.h"
#include "server/maps/sight_coverage.h"
#include "shared/base/memory.h"
#include "shared/game/entity_state.h"
#include "shared/vision/outline.h"

enum {
    PIXELS_PER_TILE = 20,
    CONES_MOST = 2000, /* More would only hide the map. */
    PROBLEMS_MOST = 2000,
    PIECE_BYTES = 6 * NOTE_BYTES, /* Room for a note in which every byte is escaped. */
};

#define FLOOR_COLOUR "#1b2130"
#define WALL_COLOUR "#8a94ad"
#define LOW_WALL_COLOUR "#485270"
#define CONE_COLOUR "#ffe08a"
#define CREATURE_COLOUR "#ff6b6b"
#define TEXT_COLOUR "#e8ecf5"
#define PROBLEM_COLOUR "#ff3df0"
#define SEEN_COLOUR "#38d6ff"
#define FELL_COLOUR "#ff2d2d"

typedef struct {
    char *text;
    int size, capacity;
} Svg;

__attribute__((format(printf, 2, 3))) static void put(Svg *svg, const char *format, ...)
{
    svg->text = memory_reserve(svg->text, &svg->capacity, svg->size + PIECE_BYTES, 1);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(svg->text + svg->size, PIECE_BYTES, format, arguments);
    va_end(arguments);
    svg->size += min_int(length, PIECE_BYTES - 1);
}

static void put_escaped(Svg *svg, const char *text)
{
    xmlChar *escaped = xmlEncodeSpecialChars(NULL, (const xmlChar *)text);
    put(svg, "%s", (const char *)escaped);
    xmlFree(escaped);
}

/* One path, with a rectangle for each run of such tiles in a row. */
static void draw_tiles(Svg *svg, const TileGrid *tiles, Tile tile, const char *colour)
{
    put(svg, "<path fill='%s' d='", colour);
    for (int y = 0; y < tiles->height; y++) {
        for (int x = 0; x < tiles->width; x++) {
            int first = x;
            while (x < tiles->width && tile_grid_at(tiles, x, y) == tile) {
                x++;
            }
            if (x > first) {
                put(svg, "M%d %dH%dv1H%dz", first, y, x, first);
            }
        }
    }
    put(svg, "'/>\n");
}

static void draw_cone(Svg *svg, const Terrain *terrain, Cone cone, const char *colour)
{
    Outline outline;
    outline_trace(&outline, terrain, cone);
    put(svg, "<polygon fill='%s' fill-opacity='0.13' points='%.2f,%.2f", colour, cone.eye.x,
        cone.eye.y);
    for (int i = 0; i < outline.count; i++) {
        put(svg, " %.2f,%.2f", outline.points[i].x, outline.points[i].y);
    }
    put(svg, "'/>\n");
}

/* A cone at each post, and at the start of each leg of a route. */
static void draw_cones(Svg *svg, const Coverage *coverage)
{
    const Map *map = coverage->map;
    int drawn = 0;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *creature = &map->objects[i];
        int cones = map_object_creatures(creature) > 0 ? max_int(map_route_legs(creature), 1) : 0;
        for (int leg = 0; leg < cones && drawn < CONES_MOST; leg++, drawn++) {
            Vec2 eye = creature->position;
            float facing_deg = creature->facing_deg;
            if (creature->route_count > 0) {
                eye = map_route_point(map, creature, leg);
                facing_deg = vec2_angle(vec2_sub(map_route_point(map, creature, leg + 1), eye));
            }
            draw_cone(svg, coverage->terrain, coverage_cone(coverage, creature, eye, facing_deg),
                      CONE_COLOUR);
        }
    }
}

static void draw_light(Svg *svg, const Coverage *coverage)
{
    const Map *map = coverage->map;
    for (int i = 0, drawn = 0; i < map->object_count && drawn < CONES_MOST; i++) {
        const MapObject *lamp = &map->objects[i];
        if (map_object_has(lamp, TRAIT_SHINES) && spawn_keys_get(&lamp->keys, SPAWN_OFF, 0) == 0) {
            draw_cone(svg, coverage->terrain,
                      coverage_cone(coverage, lamp, lamp->position, lamp->facing_deg), "#ffffff");
            drawn++;
        }
    }
}

static void draw_wires(Svg *svg, const Map *map)
{
    const MapObject *end = map->objects + map->object_count;
    int tried = 0;
    for (const MapObject *thing = map->objects; thing < end && tried < CONES_MOST; thing++) {
        const bool is_wired = thing->keys.wired_to[0] != '\0';
        tried += is_wired;
        for (const MapObject *lever = map->objects; is_wired && lever < end; lever++) {
            if (map_object_is(lever, KIND_SWITCH) &&
                strcmp(lever->keys.name, thing->keys.wired_to) == 0) {
                put(svg,
                    "<path class='wire' stroke='#a78bfa' stroke-width='0.06' "
                    "stroke-dasharray='0.2' "
                    "d='M%.2f %.2fL%.2f %.2f'/>\n",
                    lever->position.x, lever->position.y, thing->position.x, thing->position.y);
                break;
            }
        }
    }
}

static void draw_route(Svg *svg, const Map *map, const MapObject *creature)
{
    put(svg, "<%s fill='none' stroke='" CREATURE_COLOUR "' stroke-width='0.08' points='",
        creature->route_loops ? "polygon" : "polyline");
    for (int i = 0; i < creature->route_count; i++) {
        Vec2 point = map_route_point(map, creature, i);
        put(svg, "%.2f,%.2f ", point.x, point.y);
    }
    put(svg, "'/>");
}

static void draw_disc(Svg *svg, Vec2 centre, float radius, const char *colour, float opacity)
{
    put(svg, "<circle cx='%.2f' cy='%.2f' r='%.2f' fill='%s' fill-opacity='%.2f'/>", centre.x,
        centre.y, radius, colour, opacity);
}

static void draw_polygon(Svg *svg, Polygon polygon, const char *colour, float opacity)
{
    put(svg, "<polygon fill='%s' fill-opacity='%.2f' fill-rule='evenodd' points='", colour,
        opacity);
    for (int i = 0; i < polygon.count; i++) {
        put(svg, "%.2f,%.2f ", polygon.corners[i].x, polygon.corners[i].y);
    }
    put(svg, "'/>");
}

static void draw_box(Svg *svg, TurnedBox box, const char *colour, float opacity)
{
    Vec2 corners[4];
    turned_box_corners(box, corners);
    draw_polygon(svg, (Polygon){corners, COUNT_OF(corners)}, colour, opacity);
}

static void draw_area(Svg *svg, const Map *map, const MapObject *area, const char *colour,
                      float opacity)
{
    if (area->corner_count > 0) {
        draw_polygon(svg, map_outline(map, area), colour, opacity);
    } else {
        draw_box(svg, turned_box_from_box(map_object_box(area)), colour, opacity);
    }
}

/* Some viewers round a font's size, so the text is laid out large and scaled down. */
static void draw_text(Svg *svg, Vec2 centre, float height_m, const char *colour, const char *text)
{
    put(svg, "<text transform='translate(%.2f %.2f) scale(%.4f)' y='7' fill='%s'>", centre.x,
        centre.y, height_m / 20, colour);
    put_escaped(svg, text);
    put(svg, "</text>");
}

static const char *colour_of(const MapObject *object)
{
    static const char *const locks[LOCK_COUNT] = {"#e0c9a0", "#e5484d", "#46c46e", "#4c8dff",
                                                  "#a78bfa"};
    if (map_object_has(object, TRAIT_KEYED)) {
        return locks[map_object_lock(object)];
    }
    if (map_object_creatures(object) > 0) {
        return CREATURE_COLOUR;
    }
    if (map_object_has(object, TRAIT_BOX)) {
        return !map_object_has(object, TRAIT_CHANGES) ? "#b0834f"
               : map_object_has(object, TRAIT_USABLE) ? "#ffd23f"
                                                      : "#a9a29a";
    }
    return map_object_has(object, TRAIT_SHINES)     ? CONE_COLOUR
           : map_object_has(object, TRAIT_OBSTACLE) ? "#c2542d"
                                                    : TEXT_COLOUR;
}

static void draw_entity(Svg *svg, const MapObject *object)
{
    const bool is_box = map_object_has(object, TRAIT_BOX);
    const float radius = is_box ? 0.4F : maxf(kind_radius_m(object->kind), 0.3F);
    if (is_box) {
        const bool is_open = spawn_keys_get(&object->keys, SPAWN_OPEN, 0) != 0;
        draw_box(svg, map_object_turned_box(object), colour_of(object), is_open ? 0.4F : 1);
    } else {
        draw_disc(svg, object->position, radius, colour_of(object), 1);
    }
    if (!is_box || map_object_has(object, TRAIT_CHANGES)) {
        char initials[3];
        snprintf(initials, sizeof initials, "%s", map_object_class(object));
        draw_text(svg, object->position, 1.3F * radius, FLOOR_COLOUR, initials);
    }
}

static void draw_spawn(Svg *svg, const MapObject *spawn)
{
    static const char *const colours[TEAM_COUNT] = {TEXT_COLOUR, "#56b4e9", "#f5a142"};
    draw_disc(svg, spawn->position, 0.45F, colours[spawn->team], 1);
    if (spawn->arena_only) {
        draw_disc(svg, spawn->position, 0.28F, FLOOR_COLOUR, 1);
    }
}

static void draw_object(Svg *svg, const Map *map, const MapObject *object)
{
    switch (object->role) {
    case MAP_SPAWN:
        draw_spawn(svg, object);
        break;
    case MAP_TREASURE:
        draw_box(svg, turned_box_make(object->position, vec2(0.7F, 0.7F), 45), "#ffd23f", 1);
        break;
    case MAP_EXIT:
        draw_area(svg, map, object, "#3ddc97", 0.45F);
        draw_text(svg, object->position, 0.7F, TEXT_COLOUR, "exit");
        break;
    case MAP_BUSH:
        draw_disc(svg, object->position, maxf(object->size.x, object->size.y) / 2, "#3f8f5a", 0.6F);
        break;
    case MAP_SIGN:
        draw_text(svg, object->position, 0.35F, TEXT_COLOUR, object->text);
        break;
    case MAP_STATION:
    case MAP_CHECKPOINT:
        draw_area(svg, map, object, TEXT_COLOUR, 0.04F);
        break;
    case MAP_EXHIBIT:
        draw_box(svg, map_object_turned_box(object), "#a78bfa", 0.7F);
        draw_text(svg, object->position, 0.5F, TEXT_COLOUR, object->text);
        break;
    default:
        draw_entity(svg, object);
    }
}

/* Sightings fill their tiles and falls are discs, so that both show where they meet. */
static void draw_heat(Svg *svg, const Heat *heat, HeatKind kind)
{
    const int *counts = heat->counts[kind];
    int most = 1;
    for (int i = 0; i < heat->width * heat->height; i++) {
        most = max_int(most, counts[i]);
    }
    for (int i = 0; i < heat->width * heat->height; i++) {
        if (counts[i] == 0) {
            continue;
        }
        const Vec2 centre = tile_centre(i % heat->width, i / heat->width);
        const float share = (float)counts[i] / (float)most;
        put(svg, "<g><title>%s: %d</title>", kind == HEAT_SEEN ? "seen" : "fell", counts[i]);
        if (kind == HEAT_SEEN) {
            draw_box(svg, turned_box_make(centre, vec2(1, 1), 0), SEEN_COLOUR, 0.2F + 0.6F * share);
        } else {
            draw_disc(svg, centre, 0.15F + 0.3F * share, FELL_COLOUR, 0.9F);
        }
        put(svg, "</g>\n");
    }
}

/* A warning about no one place goes in a row along the top. */
static void draw_problems(Svg *svg, const Map *map, const json_t *warnings)
{
    const Vec2 most = vec2((float)map->tiles.width - 0.5F, (float)map->tiles.height - 0.5F);
    int placeless = 0;
    for (int i = 0; i < min_int((int)json_array_size(warnings), PROBLEMS_MOST); i++) {
        const char *text = json_string_value(json_array_get(warnings, i));
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        put(svg, "<g class='problem'><title>");
        put_escaped(svg, text);
        put(svg, "</title>");
        Vec2 place;
        if (!note_next_place(&text, &place)) {
            place = vec2(1 + 2 * (float)placeless++, 1);
        }
        do {
            place = vec2(clampf(place.x, 0.5F, most.x), clampf(place.y, 0.5F, most.y));
            put(svg,
                "<circle cx='%.2f' cy='%.2f' r='0.9' fill='" PROBLEM_COLOUR "' fill-opacity='0.15' "
                "stroke='" PROBLEM_COLOUR "' stroke-width='0.12'/>",
                place.x, place.y);
            const Vec2 badge = vec2(minf(place.x + 0.7F, most.x), maxf(place.y - 0.7F, 0.5F));
            draw_disc(svg, badge, 0.42F, PROBLEM_COLOUR, 1);
            draw_text(svg, badge, 0.6F, FLOOR_COLOUR, number);
        } while (note_next_place(&text, &place));
        put(svg, "</g>\n");
    }
}

FileData map_svg_draw(const Map *map, const Tuning *tuning, const json_t *warnings,
                      const Heat *heat)
{
    int width = map->tiles.width;
    int height = map->tiles.height;
    Svg svg = {0};
    put(&svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='20' text-anchor='middle'>\n"
        "<rect width='%d' height='%d' fill='" FLOOR_COLOUR "'/>\n",
        width * PIXELS_PER_TILE, height * PIXELS_PER_TILE, width, height, width, height);
    draw_tiles(&svg, &map->tiles, TILE_LOW_WALL, LOW_WALL_COLOUR);
    draw_tiles(&svg, &map->tiles, TILE_WALL, WALL_COLOUR);
    Terrain *terrain = map_build_obstacles_and_doors(map);
    draw_light(&svg, &(Coverage){map, terrain, tuning});
    draw_cones(&svg, &(Coverage){map, terrain, tuning});
    terrain_destroy(terrain);
    draw_heat(&svg, heat, HEAT_SEEN);
    draw_heat(&svg, heat, HEAT_FELL);
    draw_wires(&svg, map);
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        put(&svg, "<g><title>");
        put_escaped(&svg, map_label(object).text);
        put(&svg, "</title>");
        if (object->route_count > 0) {
            draw_route(&svg, map, object);
        }
        draw_object(&svg, map, object);
        put(&svg, "</g>\n");
    }
    draw_problems(&svg, map, warnings);
    put(&svg, "</svg>\n");
    return (FileData){svg.text, (size_t)svg.size};
}
