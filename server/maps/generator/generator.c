#include "server/maps/generator/generator.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/maps/generator/enemy_placement.h"
#include "server/maps/generator/fittings.h"
#include "server/maps/generator/floor_plan.h"
#include "server/maps/spawn_placement.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    TREASURE_PLACES = 10,
    TREASURE_TRIES = 200,
    ROOMY_START_SIDE = 9,
    NOOK_WIDTH = 2,
    NOOK_DEPTH = 3,
    NOOK_ROOM_SIDE_LEAST = 9,
    NOOK_LAYOUTS = 8, /* Four corners, and two ways to open. */
    PIECE_TRIES = 14,
    THEME_PIECES = 7,
    /* Objects cost memory and download time, so the far rooms of a huge map get only tiles. */
    PROPS_MOST = 12000,
    FLOOR_OBJECTS_MOST = 1000, /* Beyond those. */
};

#define TREASURE_GAP_M 3.0F

typedef enum { PILLAR, SCREEN, LOW_WALL, BOX, BIG_BOX, ROUND, BUSH } CoverPiece;

/* Larger pieces come first, while there is still room for them. */
static const CoverPiece themes[][THEME_PIECES] = {
    {BUSH, BUSH, LOW_WALL, BUSH, LOW_WALL, BOX, BUSH},       /* A garden. */
    {BIG_BOX, BIG_BOX, BOX, BOX, ROUND, ROUND, BUSH},        /* A store. */
    {PILLAR, SCREEN, PILLAR, SCREEN, BUSH, BOX, BUSH},       /* A hall. */
    {SCREEN, BIG_BOX, LOW_WALL, LOW_WALL, BUSH, ROUND, BOX}, /* A yard. */
};

/* A rectangle given as seen from one of a room's corners: bit 0 of the layout mirrors x, bit 1
 * mirrors y, and bit 2 swaps the axes. */
static TileRect from_corner(TileRect floor, int layout, TileRect local)
{
    TileRect rect = layout & 4 ? (TileRect){local.y, local.x, local.height, local.width} : local;
    rect.x = floor.x + (layout & 1 ? floor.width - rect.x - rect.width : rect.x);
    rect.y = floor.y + (layout & 2 ? floor.height - rect.y - rect.height : rect.y);
    return rect;
}

static bool is_all_wall(const FloorPlan *plan, TileRect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (tile_grid_at(&plan->map->tiles, x, y) != TILE_WALL) {
                return false;
            }
        }
    }
    return true;
}

static bool try_nook(FloorPlan *plan, TileRect floor, int layout, Nook *nook)
{
    int length = layout & 4 ? floor.width : floor.height;
    TileRect back = from_corner(floor, layout, (TileRect){0, -1, NOOK_WIDTH + 2, 1});
    TileRect flank = from_corner(floor, layout, (TileRect){-1, 0, 1, length});
    TileRect screen = from_corner(floor, layout, (TileRect){NOOK_WIDTH, 0, 1, NOOK_DEPTH});
    if (!is_all_wall(plan, back) || !is_all_wall(plan, flank) ||
        !plan_is_clear(plan, screen, USE_LANE | USE_TAKEN)) {
        return false;
    }
    plan_build(plan, screen, TILE_WALL);
    TileRect way_in = from_corner(floor, layout, (TileRect){0, 0, NOOK_WIDTH, NOOK_DEPTH + 1});
    plan_mark(plan, way_in, USE_TAKEN);
    nook->floor = from_corner(floor, layout, (TileRect){0, 0, NOOK_WIDTH, NOOK_DEPTH});
    nook->mouth = from_corner(floor, layout, (TileRect){0, NOOK_DEPTH - 1, NOOK_WIDTH, 1});
    return true;
}

/* Screens off a corner of each room that has the space, where a player can wait unseen. */
static int build_nooks(FloorPlan *plan, Nook *nooks)
{
    int count = 0;
    for (int i = 0; i < plan->room_count; i++) {
        TileRect floor = plan->rooms[i].floor;
        int first = rng_below(&plan->rng, NOOK_LAYOUTS);
        bool done = min_int(floor.width, floor.height) < NOOK_ROOM_SIDE_LEAST;
        for (int k = 0; k < NOOK_LAYOUTS && !done; k++) {
            done = try_nook(plan, floor, (first + k) % NOOK_LAYOUTS, &nooks[count]);
            count += done;
        }
    }
    return count;
}

static TileRect draw_footprint(FloorPlan *plan, TileRect floor, CoverPiece piece)
{
    if (piece == SCREEN || piece == LOW_WALL) {
        int length = 2 + rng_below(&plan->rng, 2);
        bool upright = rng_chance(&plan->rng, 0.5F);
        return plan_random_spot(plan, floor, upright ? 1 : length, upright ? length : 1);
    }
    int side = piece == ROUND || piece == BOX ? 1 : 2;
    return plan_random_spot(plan, floor, side, side);
}

static bool has_room_for(const FloorPlan *plan, CoverPiece piece, TileRect footprint)
{
    if (!plan_is_clear(plan, footprint, USE_SOLID | USE_LANE | USE_TAKEN | USE_BUSH)) {
        return false;
    }
    return piece == BUSH || plan_is_clear(plan, tile_rect_grown(footprint, 1), USE_SOLID);
}

static void place_piece(FloorPlan *plan, CoverPiece piece, TileRect footprint)
{
    Vec2 centre = tile_rect_centre(footprint);
    if (piece <= LOW_WALL) {
        plan_build(plan, footprint, piece == LOW_WALL ? TILE_LOW_WALL : TILE_WALL);
        return;
    }
    plan_mark(plan, footprint, piece == BUSH ? USE_BUSH : USE_SOLID);
    if (piece == BUSH) {
        float side = rng_range(&plan->rng, 2.4F, 3);
        map_add_object(plan->map, MAP_BUSH, centre)->size = vec2(side, side);
    } else if (piece == ROUND) {
        map_add_entity(plan->map, plan_random_kind(plan, PLACEMENT_ROUND_COVER), centre);
    } else {
        /* However it is turned, a big box's diagonal fits its footprint. */
        MapObject *box =
            map_add_entity(plan->map, plan_random_kind(plan, PLACEMENT_BOX_COVER), centre);
        box->size = piece == BIG_BOX ? vec2(1.6F, 1.2F) : vec2(1, 1);
        box->facing_deg = piece == BIG_BOX ? (float)(15 * rng_below(&plan->rng, 12)) : 0;
    }
}

static void try_piece(FloorPlan *plan, TileRect floor, CoverPiece piece)
{
    if (piece > LOW_WALL && plan->map->object_count >= PROPS_MOST) {
        piece = piece == BUSH ? LOW_WALL : SCREEN;
    }
    for (int attempt = 0; attempt < PIECE_TRIES; attempt++) {
        TileRect footprint = draw_footprint(plan, floor, piece);
        if (has_room_for(plan, piece, footprint)) {
            place_piece(plan, piece, footprint);
            return;
        }
    }
}

/* Gives each room a theme, and its cover. None can cut the floor in two: each piece has open floor
 * all the way round it, or all the way round but for the one wall that it leans on. */
static void place_cover(FloorPlan *plan)
{
    for (int rank = 1; rank < plan->room_count; rank++) {
        const CoverPiece *theme = themes[rng_below(&plan->rng, COUNT_OF(themes))];
        for (int i = 0; i < THEME_PIECES; i++) {
            try_piece(plan, plan_room_by_distance(plan, rank)->floor, theme[i]);
        }
    }
}

/* Off the lanes, and with open floor all round in case it is solid. */
static void try_floor_object(FloorPlan *plan, EntityKind kind)
{
    const PlanRoom *room =
        plan_room_by_distance(plan, 1 + rng_below(&plan->rng, plan->room_count - 1));
    bool is_box = kind_has(kind, TRAIT_BOX);
    int side = is_box ? 1 : max_int((int)ceilf(2 * kind_radius_m(kind)), 1);
    for (int attempt = 0; attempt < PIECE_TRIES; attempt++) {
        TileRect footprint = plan_random_spot(plan, room->floor, side, side);
        if (has_room_for(plan, BOX, footprint)) {
            plan_mark(plan, footprint, kind_is_obstacle(kind) ? USE_SOLID : USE_TAKEN);
            map_add_entity(plan->map, kind, tile_rect_centre(footprint))->size =
                vec2((float)side, (float)side);
            return;
        }
    }
}

static void place_floor_objects(FloorPlan *plan)
{
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        const KindInfo *info = kind_info(kind);
        int count =
            info->placement == PLACEMENT_FLOOR ? (plan->room_count * info->weight + 9) / 10 : 0;
        for (int i = 0; i < count && plan->map->object_count < PROPS_MOST + FLOOR_OBJECTS_MOST;
             i++) {
            try_floor_object(plan, kind);
        }
    }
}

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
    spawns_assign_teams(map, vec2(1, 0));
    return map;
}

/* From the start room's corner of the map toward the opposite one. Each part is 1 or -1. */
static Vec2 inward(const FloorPlan *plan)
{
    const PlanRoom *start_room = plan_room_by_distance(plan, 0);
    return vec2(start_room->floor.x == 1 ? 1.0F : -1.0F, start_room->floor.y == 1 ? 1.0F : -1.0F);
}

/* The exit fills the start room's outer corner, and the players start round it. */
static void fill_start_room(FloorPlan *plan)
{
    TileRect floor = plan_room_by_distance(plan, 0)->floor;
    Vec2 sign = inward(plan);
    Vec2 corner = vec2((float)(sign.x > 0 ? floor.x : floor.x + floor.width),
                       (float)(sign.y > 0 ? floor.y : floor.y + floor.height));
    float side = min_int(floor.width, floor.height) >= ROOMY_START_SIDE ? 3 : 2;
    Vec2 exit = vec2_add_scaled(corner, sign, side / 2);
    map_add_object(plan->map, MAP_EXIT, exit)->size = vec2(side, side);

    const Vec2 starts[] = {
        {side + 1.5F, 0.5F}, {0.5F, side + 1.5F}, {side + 1.5F, 2.5F}, {2.5F, side + 1.5F}};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        Vec2 position = vec2_add(corner, vec2(starts[i].x * sign.x, starts[i].y * sign.y));
        map_add_object(plan->map, MAP_SPAWN, position)->facing_deg = vec2_angle(sign);
    }
    plan_mark(plan, floor, USE_TAKEN);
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

/* In the half of the inner rooms that is furthest from the start room, off the lanes if it can be.
 */
static void place_treasures(FloorPlan *plan)
{
    int rooms = plan_inner_rooms(plan);
    int far_rooms = max_int(rooms / 2, 3);
    int placed = 0;
    for (int attempt = 0; attempt < TREASURE_TRIES && placed < TREASURE_PLACES; attempt++) {
        bool is_strict = attempt < TREASURE_TRIES / 2;
        PlanRoom *room =
            plan_room_by_distance(plan, rooms - 1 - (is_strict ? placed : attempt) % far_rooms);
        TileRect spot =
            plan_random_spot(plan, tile_rect_grown(room->floor, is_strict ? -1 : 0), 1, 1);
        unsigned refused = USE_SOLID | USE_TAKEN | (is_strict ? USE_LANE : 0);
        if (plan_is_clear(plan, spot, refused) &&
            !is_near_treasure(plan->map, tile_rect_centre(spot))) {
            map_add_object(plan->map, MAP_TREASURE, tile_rect_centre(spot));
            plan_mark(plan, spot, USE_TAKEN);
            placed++;
        }
    }
}

static void place_arena_spawns(FloorPlan *plan, const Tuning *tuning)
{
    Map *map = plan->map;
    for (int i = spawns_place(map, tuning); i > 0; i--) {
        MapObject *spawn = &map->objects[map->object_count - i];
        spawn->arena_only = true;
        plan_mark(plan, tile_rect_under(spawn->position), USE_TAKEN);
    }
    /* Not quite the diagonal, along which spawns would tie. */
    spawns_assign_teams(map, vec2(inward(plan).x, 0.9F * inward(plan).y));
}

Map *map_generate_random(int side, uint64_t seed, int enemies, const Tuning *tuning, Error *error)
{
    if (enemies > MAP_ENEMIES_MAX) {
        error_set(error, "too many enemies: the limit is %d", MAP_ENEMIES_MAX);
        return NULL;
    }
    Map *map = create_walled("random", side);
    FloorPlan plan = plan_create(map, seed);
    fill_start_room(&plan);
    Nook *nooks = NEW_ARRAY(Nook, plan.room_count);
    const int nook_count = build_nooks(&plan, nooks);
    place_treasures(&plan);
    place_cover(&plan);
    place_floor_objects(&plan);

    /* Patrols choose their ways first, arena spawns hide from them, and any crowd beyond the
     * patrols must then keep its eyes off those spawns. */
    bool to_suit = enemies == MAP_ENEMIES_TO_SUIT;
    int placed = enemies_place_patrols(&plan, tuning, to_suit ? MAP_ENEMIES_MAX : enemies, to_suit);
    place_arena_spawns(&plan, tuning);
    if (placed < enemies) {
        placed += enemies_place_crowd(&plan, tuning, enemies - placed);
    }
    fittings_place(&plan, nooks, nook_count, tuning, to_suit);
    free(nooks);
    plan_destroy(&plan);
    if (placed < enemies) {
        error_set(error, "%s has room for only %d of the %d enemies: choose a larger map",
                  map->name, placed, enemies);
        map_destroy(map);
        return NULL;
    }
    return map;
}
