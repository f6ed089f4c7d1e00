#include "shared/game/map/generator.h"

#include <stdio.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/map/cover.h"
#include "shared/game/map/garrison.h"
#include "shared/game/map/plan.h"
#include "shared/game/map/scatter.h"

enum {
    TREASURE_PLACES = 10,
    TREASURE_TRIES = 200,
    ROOMY_DEN_SIDE = 9,
};

#define TREASURE_GAP_M 3.0F

static Map *create_walled(const char *family, int side)
{
    REQUIRE(side >= MAP_GENERATED_SIDE_MIN);
    char name[MAP_NAME_BYTES];
    snprintf(name, sizeof name, "%s:%d", family, side);
    Map *map = map_create(name, side, side);
    for (int i = 0; i < side; i++) {
        tile_grid_set(&map->tiles, i, 0, TILE_WALL);
        tile_grid_set(&map->tiles, i, side - 1, TILE_WALL);
        tile_grid_set(&map->tiles, 0, i, TILE_WALL);
        tile_grid_set(&map->tiles, side - 1, i, TILE_WALL);
    }
    return map;
}

Map *map_generate_empty(int side)
{
    Map *map = create_walled("empty", side);
    int across = clamp_int(side / 10, 4, 32);
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            int x = (2 * column + 1) * side / (2 * across);
            int y = (2 * row + 1) * side / (2 * across);
            map_add_object(map, MAP_SPAWN, tile_centre(x, y));
        }
    }
    scatter_sides(map, vec2(1, 0));
    return map;
}

/* From the den's corner of the map toward the opposite one. Each part is 1 or -1. */
static Vec2 inward(const Plan *plan)
{
    const Room *den = plan_room_by_distance(plan, 0);
    return vec2(den->floor.x == 1 ? 1.0F : -1.0F, den->floor.y == 1 ? 1.0F : -1.0F);
}

/* The exit fills the den's outer corner, and the crew starts round it. */
static void furnish_den(Plan *plan)
{
    TileRect floor = plan_room_by_distance(plan, 0)->floor;
    Vec2 sign = inward(plan);
    Vec2 corner = vec2((float)(sign.x > 0 ? floor.x : floor.x + floor.width),
                       (float)(sign.y > 0 ? floor.y : floor.y + floor.height));
    float side = min_int(floor.width, floor.height) >= ROOMY_DEN_SIDE ? 3 : 2;
    Vec2 exit = vec2_add_scaled(corner, sign, side / 2);
    map_add_object(plan->map, MAP_EXIT, exit)->size = vec2(side, side);

    const Vec2 starts[] = {
        {side + 1.5F, 0.5F}, {0.5F, side + 1.5F}, {side + 1.5F, 2.5F}, {2.5F, side + 1.5F}};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        Vec2 position = vec2_add(corner, vec2(starts[i].x * sign.x, starts[i].y * sign.y));
        map_add_object(plan->map, MAP_SPAWN, position)->facing_deg = vec2_angle(sign);
    }
    plan_mark(plan, floor, PLOT_TAKEN);
}

static bool is_near_treasure(const Map *map, Vec2 point)
{
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_TREASURE &&
            vec2_within(map->objects[i].position, point, TREASURE_GAP_M)) {
            return true;
        }
    }
    return false;
}

/* In the half of the heist's rooms that is furthest from the den, off the lanes if it can be. */
static void place_treasures(Plan *plan)
{
    int rooms = plan_heist_rooms(plan);
    int far_rooms = max_int(rooms / 2, 3);
    int placed = 0;
    for (int attempt = 0; attempt < TREASURE_TRIES && placed < TREASURE_PLACES; attempt++) {
        bool fussy = attempt < TREASURE_TRIES / 2;
        Room *room =
            plan_room_by_distance(plan, rooms - 1 - (fussy ? placed : attempt) % far_rooms);
        TileRect spot = plan_random_spot(plan, tile_rect_grown(room->floor, fussy ? -1 : 0), 1, 1);
        unsigned refused = PLOT_SOLID | PLOT_TAKEN | (fussy ? PLOT_LANE : 0);
        if (plan_is_clear(plan, spot, refused) &&
            !is_near_treasure(plan->map, tile_rect_centre(spot))) {
            map_add_object(plan->map, MAP_TREASURE, tile_rect_centre(spot));
            plan_mark(plan, spot, PLOT_TAKEN);
            placed++;
        }
    }
}

static void place_arena_spawns(Plan *plan, const Tuning *tuning)
{
    Map *map = plan->map;
    for (int i = scatter_spawns(map, tuning); i > 0; i--) {
        MapObject *spawn = &map->objects[map->object_count - i];
        spawn->arena_only = true;
        plan_mark(plan, tile_rect_under(spawn->position), PLOT_TAKEN);
    }
    /* Not quite the diagonal, along which spawns would tie. */
    scatter_sides(map, vec2(inward(plan).x, 0.9F * inward(plan).y));
}

Map *map_generate_random(int side, uint64_t seed, int enemies, const Tuning *tuning, Error *error)
{
    if (enemies > MAP_ENEMIES_MAX) {
        error_set(error, "too many enemies: the limit is %d", MAP_ENEMIES_MAX);
        return NULL;
    }
    Map *map = create_walled("random", side);
    Plan plan = plan_create(map, seed);
    furnish_den(&plan);
    cover_build_nooks(&plan);
    place_treasures(&plan);
    cover_furnish_rooms(&plan);

    /* Patrols choose their ways first, arena spawns hide from them, and any crowd beyond the
     * patrols must then keep its eyes off those spawns. */
    int placed = garrison_post_patrols(&plan, tuning, enemies);
    place_arena_spawns(&plan, tuning);
    if (placed < enemies) {
        placed += garrison_post_crowd(&plan, tuning, enemies - placed);
    }
    plan_destroy(&plan);
    if (placed < enemies) {
        error_set(error, "%s has room for only %d of the %d enemies: choose a larger map",
                  map->name, placed, enemies);
        map_destroy(map);
        return NULL;
    }
    return map;
}
