#include "server/maps/generator/fittings.h"

#include "server/maps/sight_coverage.h"
#include "shared/base/text.h"
#include "shared/game/entity_state.h"

enum { NIGHT_ROOMS_MAX = 100, SPOT_TRIES = 40, CAMERAS_MAX = 3 };

#define DOOR_CHANCE 0.35F
#define NIGHT_CHANCE 0.35F
#define CAMERA_CIRCUIT "cameras"

/* Whether an object stands or a patrol turns within that far of the tiles. */
static bool is_in_use(const Map *map, TileRect rect, float margin_m)
{
    const Box box = box_grow((Box){{(float)rect.x, (float)rect.y},
                                   {(float)(rect.x + rect.width), (float)(rect.y + rect.height)}},
                             margin_m);
    for (int i = 0; i < map->object_count + map->point_count; i++) {
        const Vec2 at =
            i < map->object_count ? map->objects[i].position : map->points[i - map->object_count];
        if (box_overlaps(box, (Box){at, at})) {
            return true;
        }
    }
    return false;
}

static MapObject *add_box(FloorPlan *plan, EntityKind kind, TileRect rect)
{
    MapObject *object = map_add_entity(plan->map, kind, tile_rect_centre(rect));
    object->size = vec2((float)rect.width, (float)rect.height);
    return object;
}

/* Only a narrow doorway takes a door. One of three tiles gives up a tile to its frame. */
static void try_door(FloorPlan *plan, Vec2 centre, bool is_upright)
{
    const TileGrid *tiles = &plan->map->tiles;
    const int dx = !is_upright;
    const int dy = is_upright;
    TileRect way = tile_rect_under(centre);
    while (tile_grid_at(tiles, way.x - dx, way.y - dy) == TILE_FLOOR) {
        way = (TileRect){way.x - dx, way.y - dy, 1, 1};
    }
    int width = 1;
    while (tile_grid_at(tiles, way.x + dx * width, way.y + dy * width) == TILE_FLOOR) {
        width++;
    }
    if (width > 3 ||
        is_in_use(plan->map, (TileRect){way.x, way.y, 1 + dx * (width - 1), 1 + dy * (width - 1)},
                  1)) {
        return;
    }
    if (width == 3) {
        plan_build(plan, (TileRect){way.x + 2 * dx, way.y + 2 * dy, 1, 1}, TILE_WALL);
    }
    add_box(plan, KIND_DOOR, (TileRect){way.x, way.y, 1 + dx, 1 + dy});
}

/* On open floor of that room, which is never in a nook. NULL if it has none to spare. */
static MapObject *add_on_floor(FloorPlan *plan, const PlanRoom *room, EntityKind kind)
{
    for (int attempt = 0; attempt < SPOT_TRIES; attempt++) {
        const TileRect spot = plan_random_spot(plan, room->floor, 1, 1);
        if (plan_is_clear(plan, spot, USE_SOLID | USE_TAKEN | USE_BUSH) &&
            plan_is_clear(plan, tile_rect_grown(spot, 1), USE_SOLID)) {
            plan_mark(plan, spot, USE_TAKEN);
            return map_add_entity(plan->map, kind, tile_rect_centre(spot));
        }
    }
    return NULL;
}

static const PlanRoom *random_inner_room(FloorPlan *plan)
{
    return plan_room_by_distance(plan, 1 + rng_below(&plan->rng, plan_inner_rooms(plan) - 1));
}

/* A nook is the only place with a lock, and a key never lies in one. */
static void build_vault(FloorPlan *plan, const Nook *nooks, int nook_count)
{
    for (int i = 0; i < nook_count; i++) {
        const Nook *nook = &nooks[i];
        const PlanRoom *room = plan_room_at(plan, tile_rect_centre(nook->floor));
        if (room->rank < 2 || room->rank >= plan_inner_rooms(plan) ||
            is_in_use(plan->map, nook->floor, 0.5F) ||
            add_on_floor(plan, random_inner_room(plan), KIND_KEY) == NULL) {
            continue;
        }
        spawn_keys_put(&add_box(plan, KIND_DOOR, nook->mouth)->keys, SPAWN_LOCK, LOCK_RED);
        const TileRect floor = nook->floor;
        const int x = nook->mouth.width == 1 && nook->mouth.x == floor.x ? floor.x + floor.width - 1
                                                                         : floor.x;
        const int y = nook->mouth.height == 1 && nook->mouth.y == floor.y
                          ? floor.y + floor.height - 1
                          : floor.y;
        add_box(plan, KIND_SAFE, (TileRect){x, y, 1, 1});
        return;
    }
}

static bool sees_a_spawn(const Coverage *coverage, const MapObject *camera)
{
    for (int i = 0; i < coverage->map->object_count; i++) {
        const MapObject *spawn = &coverage->map->objects[i];
        if (spawn->role == MAP_SPAWN && coverage_sees(coverage, camera, spawn->position)) {
            return true;
        }
    }
    return false;
}

static void hang_cameras(FloorPlan *plan, const Tuning *tuning)
{
    Map *map = plan->map;
    Terrain *terrain = map_build_obstacles(map);
    int hung = 0;
    for (int i = 0; i < min_int(plan->room_count / 6, CAMERAS_MAX); i++) {
        const PlanRoom *room = random_inner_room(plan);
        MapObject *camera = add_on_floor(plan, room, KIND_CAMERA);
        if (camera == NULL) {
            continue;
        }
        camera->facing_deg = vec2_angle(vec2_sub(tile_rect_centre(room->floor), camera->position));
        text_copy(camera->keys.wired_to, NAME_BYTES, CAMERA_CIRCUIT);
        if (sees_a_spawn(&(Coverage){map, terrain, tuning}, camera)) {
            map_truncate(map, map->object_count - 1);
        } else {
            hung++;
        }
    }
    terrain_destroy(terrain);
    MapObject *lever = hung > 0 ? add_on_floor(plan, random_inner_room(plan), KIND_SWITCH) : NULL;
    if (lever != NULL) {
        text_copy(lever->keys.name, NAME_BYTES, CAMERA_CIRCUIT);
    } else {
        map_truncate(map, map->object_count - hung);
    }
}

void fittings_place(FloorPlan *plan, const Nook *nooks, int nook_count, const Tuning *tuning,
                    bool with_cameras)
{
    plan->map->settings.look = (LookId)rng_below(&plan->rng, LOOK_COUNT);
    for (int rank = 1; rank < plan_inner_rooms(plan); rank++) {
        const PlanRoom *room = plan_room_by_distance(plan, rank);
        for (Side side = SIDE_EAST; side <= SIDE_SOUTH; side++) {
            if (room->through[side] != NULL && rng_chance(&plan->rng, DOOR_CHANCE)) {
                try_door(plan, room->doorways[side], side == SIDE_EAST);
            }
        }
    }
    build_vault(plan, nooks, nook_count);
    if (with_cameras) {
        hang_cameras(plan, tuning);
    }
    const bool is_night =
        plan->room_count <= NIGHT_ROOMS_MAX && rng_chance(&plan->rng, NIGHT_CHANCE);
    for (int i = 0; is_night && i < plan->room_count; i++) {
        add_on_floor(plan, &plan->rooms[i], KIND_LAMP);
    }
}
