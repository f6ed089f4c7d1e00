#include "server/maps/generator/floor_plan.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    ROOM_PITCH = 12,
    INNER_ROOMS_MOST = 20,
    WIDE_WALL = 9, /* A shorter one has only a narrow doorway. */
    WINDOW_WIDTH = 3,
    UNRANKED = -1,
};

#define LOOP_CHANCE 0.35F
#define ARCH_CHANCE 0.2F
#define WINDOW_CHANCE 0.5F

/* To a tile's centre. It leaves the widest creature room to pass the tile's corner. */
#define LANE_HALF_WIDTH_M 1.42F

bool plan_is_clear(const FloorPlan *plan, TileRect rect, unsigned uses)
{
    const TileGrid *tiles = &plan->map->tiles;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (!tile_grid_contains(tiles, x, y) || (plan->uses[y * tiles->width + x] & uses)) {
                return false;
            }
        }
    }
    return true;
}

void plan_mark(FloorPlan *plan, TileRect rect, unsigned uses)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            plan->uses[y * plan->map->tiles.width + x] |= (uint8_t)uses;
        }
    }
}

void plan_build(FloorPlan *plan, TileRect rect, Tile tile)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            tile_grid_set(&plan->map->tiles, x, y, tile);
            plan->uses[y * plan->map->tiles.width + x] = tile == TILE_FLOOR ? 0 : USE_SOLID;
        }
    }
}

TileRect plan_random_spot(FloorPlan *plan, TileRect within, int width, int height)
{
    int x = within.x + rng_below(&plan->rng, max_int(within.width - width + 1, 1));
    int y = within.y + rng_below(&plan->rng, max_int(within.height - height + 1, 1));
    return (TileRect){x, y, width, height};
}

static int weight_in(EntityKind kind, KindPlacement placement)
{
    return kind_info(kind)->placement == placement ? max_int(kind_info(kind)->weight, 1) : 0;
}

EntityKind plan_random_kind(FloorPlan *plan, KindPlacement placement)
{
    EntityKind chosen = KIND_NONE;
    int total = 0;
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        int weight = weight_in(kind, placement);
        total += weight;
        if (weight > 0 && (chosen == KIND_NONE || rng_below(&plan->rng, total) < weight)) {
            chosen = kind;
        }
    }
    REQUIRE(chosen != KIND_NONE);
    return chosen;
}

PlanRoom *plan_room_by_distance(const FloorPlan *plan, int rank)
{
    return &plan->rooms[plan->ranking[rank]];
}

PlanRoom *plan_room_at(const FloorPlan *plan, Vec2 point)
{
    TileRect tile = tile_rect_under(point);
    PlanRoom *room = plan->rooms;
    for (int row = 1; row < plan->across && room[plan->across].floor.y <= tile.y; row++) {
        room += plan->across;
    }
    for (int column = 1; column < plan->across && room[1].floor.x <= tile.x; column++) {
        room++;
    }
    TileRect floor = room->floor;
    return tile.x < floor.x + floor.width && tile.y < floor.y + floor.height ? room : NULL;
}

int plan_inner_rooms(const FloorPlan *plan)
{
    return min_int(plan->room_count, INNER_ROOMS_MOST);
}

/* Where the walls run along one axis: `across` + 1 lines, unevenly spaced. */
static int *draw_wall_lines(FloorPlan *plan)
{
    int last = plan->map->tiles.width - 1;
    int jitter = last / plan->across > WIDE_WALL + 1;
    int *lines = NEW_ARRAY(int, plan->across + 1);
    for (int i = 1; i < plan->across; i++) {
        lines[i] = i * last / plan->across + rng_below(&plan->rng, 2 * jitter + 1) - jitter;
    }
    lines[plan->across] = last;
    return lines;
}

static void build_rooms(FloorPlan *plan)
{
    int *columns = draw_wall_lines(plan);
    int *rows = draw_wall_lines(plan);
    int side = plan->map->tiles.width;
    plan_build(plan, (TileRect){0, 0, side, side}, TILE_WALL);
    for (int i = 0; i < plan->room_count; i++) {
        const int *x = &columns[i % plan->across];
        const int *y = &rows[i / plan->across];
        TileRect floor = {x[0] + 1, y[0] + 1, x[1] - x[0] - 1, y[1] - y[0] - 1};
        plan->rooms[i] = (PlanRoom){.floor = floor, .rank = UNRANKED};
        plan_build(plan, floor, TILE_FLOOR);
    }
    free(columns);
    free(rows);
}

/* NULL at the map's edge. */
static PlanRoom *neighbour(const FloorPlan *plan, const PlanRoom *room, Side side)
{
    int index = (int)(room - plan->rooms);
    int column = index % plan->across + (side == SIDE_EAST) - (side == SIDE_WEST);
    int row = index / plan->across + (side == SIDE_SOUTH) - (side == SIDE_NORTH);
    bool inside = column >= 0 && row >= 0 && column < plan->across && row < plan->across;
    return inside ? &plan->rooms[row * plan->across + column] : NULL;
}

static TileRect wall_of(const PlanRoom *room, Side side)
{
    TileRect floor = room->floor;
    if (side == SIDE_EAST || side == SIDE_WEST) {
        int x = side == SIDE_EAST ? floor.x + floor.width : floor.x - 1;
        return (TileRect){x, floor.y, 1, floor.height};
    }
    int y = side == SIDE_SOUTH ? floor.y + floor.height : floor.y - 1;
    return (TileRect){floor.x, y, floor.width, 1};
}

/* A stretch of the wall that keeps `margin` tiles from its ends. */
static TileRect random_stretch(FloorPlan *plan, TileRect wall, int length, int margin)
{
    if (wall.width == 1) {
        TileRect within = {wall.x, wall.y + margin, 1, wall.height - 2 * margin};
        return plan_random_spot(plan, within, 1, length);
    }
    TileRect within = {wall.x + margin, wall.y, wall.width - 2 * margin, 1};
    return plan_random_spot(plan, within, length, 1);
}

static void cut_doorway(FloorPlan *plan, PlanRoom *room, Side side)
{
    PlanRoom *other = neighbour(plan, room, side);
    TileRect wall = wall_of(room, side);
    int length = max_int(wall.width, wall.height);
    bool at_start = room->rank == 0 || other->rank == 0;
    int width = length < WIDE_WALL ? 2 : 3;
    if (length >= WIDE_WALL && !at_start && rng_chance(&plan->rng, ARCH_CHANCE)) {
        width = length - 4;
    }
    TileRect doorway = random_stretch(plan, wall, width, 2);
    plan_build(plan, doorway, TILE_FLOOR);
    Side back = (side + SIDE_COUNT / 2) % SIDE_COUNT;
    room->through[side] = other;
    other->through[back] = room;
    room->doorways[side] = other->doorways[back] = tile_rect_centre(doorway);
}

static int doorway_count(const PlanRoom *room)
{
    int count = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        count += room->through[side] != NULL;
    }
    return count;
}

/* A random side whose neighbour has no doorway to this room, or if `unvisited` no doorway at all.
 * SIDE_COUNT if there is none. */
static Side random_closed_side(FloorPlan *plan, const PlanRoom *room, bool unvisited)
{
    int first = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        Side side = (Side)((first + i) % SIDE_COUNT);
        const PlanRoom *other = neighbour(plan, room, side);
        if (other && !room->through[side] && (!unvisited || doorway_count(other) == 0)) {
            return side;
        }
    }
    return SIDE_COUNT;
}

/* A room's place in the maze, and the ways back out of the branch that starts with it. */
typedef struct {
    int visit; /* The maze met this many rooms first. */
    int parent;
    int doorway_visit; /* The earliest room that the branch opens into, but for its own entrance. */
    int wall_visit;    /* The earliest that it only shares a wall with, which is this one: */
    PlanRoom *wall_room;
    Side wall_side;
} Branch;

/* A depth-first maze joins every room. `order` lists them as it meets them. */
static void cut_maze(FloorPlan *plan, PlanRoom *start, Branch *branches, int *order)
{
    int *trail = NEW_ARRAY(int, plan->room_count);
    int depth = 0;
    int visits = 0;
    order[visits++] = trail[depth++] = (int)(start - plan->rooms);
    while (depth > 0) {
        PlanRoom *room = &plan->rooms[trail[depth - 1]];
        Side side = random_closed_side(plan, room, true);
        if (side == SIDE_COUNT) {
            depth--;
        } else {
            cut_doorway(plan, room, side);
            const int next = (int)(room->through[side] - plan->rooms);
            branches[next] = (Branch){visits, trail[depth - 1], visits, visits, NULL, SIDE_COUNT};
            order[visits++] = trail[depth++] = next;
        }
    }
    free(trail);
}

/* Dead ends always get another doorway, and other rooms sometimes. */
static void cut_loops(FloorPlan *plan)
{
    for (int i = 0; i < plan->room_count; i++) {
        PlanRoom *room = &plan->rooms[i];
        Side side = random_closed_side(plan, room, false);
        if (side != SIDE_COUNT &&
            (doorway_count(room) < 2 || rng_chance(&plan->rng, LOOP_CHANCE))) {
            cut_doorway(plan, room, side);
        }
    }
}

static void note_wall(Branch *branch, int visit, PlanRoom *room, Side side)
{
    if (visit < branch->wall_visit) {
        branch->wall_visit = visit;
        branch->wall_room = room;
        branch->wall_side = side;
    }
}

/* So that no one doorway is the only way between two rooms. In a depth-first maze a branch touches
 * only rooms on the way to it, so a doorway to any earlier room is a second way out. */
static void cut_second_ways(FloorPlan *plan, Branch *branches, const int *order)
{
    for (int visit = plan->room_count - 1; visit > 0; visit--) {
        PlanRoom *room = &plan->rooms[order[visit]];
        Branch *branch = &branches[order[visit]];
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const PlanRoom *other = neighbour(plan, room, side);
            if (other == NULL || other == &plan->rooms[branch->parent]) {
                continue;
            }
            const int other_visit = branches[other - plan->rooms].visit;
            if (room->through[side] != NULL) {
                branch->doorway_visit = min_int(branch->doorway_visit, other_visit);
            } else {
                note_wall(branch, other_visit, room, side);
            }
        }
        if (branch->doorway_visit == visit) {
            cut_doorway(plan, branch->wall_room, branch->wall_side);
            branch->doorway_visit = branch->wall_visit;
        }
        Branch *parent = &branches[branch->parent];
        parent->doorway_visit = min_int(parent->doorway_visit, branch->doorway_visit);
        note_wall(parent, branch->wall_visit, branch->wall_room, branch->wall_side);
    }
}

static void cut_doorways(FloorPlan *plan, PlanRoom *start_room)
{
    Branch *branches = NEW_ARRAY(Branch, plan->room_count);
    int *order = NEW_ARRAY(int, plan->room_count);
    cut_maze(plan, start_room, branches, order);
    cut_loops(plan);
    cut_second_ways(plan, branches, order);
    free(branches);
    free(order);
}

/* A low stretch in a wall with no doorway lets players scout the next room, and be seen from it. */
static void cut_windows(FloorPlan *plan)
{
    for (int i = 0; i < plan->room_count; i++) {
        const PlanRoom *room = &plan->rooms[i];
        for (Side side = SIDE_EAST; side <= SIDE_SOUTH; side++) {
            TileRect wall = wall_of(room, side);
            if (neighbour(plan, room, side) && !room->through[side] &&
                max_int(wall.width, wall.height) >= WIDE_WALL &&
                rng_chance(&plan->rng, WINDOW_CHANCE)) {
                plan_build(plan, random_stretch(plan, wall, WINDOW_WIDTH, 3), TILE_LOW_WALL);
            }
        }
    }
}

static void rank_rooms(FloorPlan *plan, PlanRoom *start_room)
{
    int ranked = 0;
    plan->ranking[ranked++] = (int)(start_room - plan->rooms);
    for (int rank = 0; rank < ranked; rank++) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            PlanRoom *next = plan_room_by_distance(plan, rank)->through[side];
            if (next && next->rank == UNRANKED) {
                next->rank = ranked;
                plan->ranking[ranked++] = (int)(next - plan->rooms);
            }
        }
    }
}

static void mark_lane(FloorPlan *plan, TileRect floor, Vec2 doorway)
{
    Vec2 middle = tile_rect_centre(floor);
    Vec2 heading = vec2_direction(middle, doorway);
    for (int y = floor.y; y < floor.y + floor.height; y++) {
        for (int x = floor.x; x < floor.x + floor.width; x++) {
            Vec2 local = vec2_to_frame(vec2_sub(tile_centre(x, y), middle), heading);
            if (vec2_within(vec2(maxf(local.x, 0), 0), local, LANE_HALF_WIDTH_M)) {
                plan_mark(plan, (TileRect){x, y, 1, 1}, USE_LANE);
            }
        }
    }
}

FloorPlan plan_create(Map *map, uint64_t seed)
{
    int side = map->tiles.width;
    FloorPlan plan = {.map = map, .rng = rng_make(seed)};
    plan.across = max_int((side + ROOM_PITCH / 3) / ROOM_PITCH, 2);
    plan.room_count = plan.across * plan.across;
    plan.rooms = NEW_ARRAY(PlanRoom, plan.room_count);
    plan.ranking = NEW_ARRAY(int, plan.room_count);
    plan.uses = NEW_ARRAY(uint8_t, side * side);
    build_rooms(&plan);

    const int corners[] = {0, plan.across - 1, plan.room_count - plan.across, plan.room_count - 1};
    PlanRoom *start_room = &plan.rooms[corners[rng_below(&plan.rng, COUNT_OF(corners))]];
    start_room->rank = 0;
    cut_doorways(&plan, start_room);
    cut_windows(&plan);
    rank_rooms(&plan, start_room);
    for (int i = 0; i < plan.room_count; i++) {
        for (Side doorway = 0; doorway < SIDE_COUNT; doorway++) {
            if (plan.rooms[i].through[doorway]) {
                mark_lane(&plan, plan.rooms[i].floor, plan.rooms[i].doorways[doorway]);
            }
        }
    }
    return plan;
}

void plan_destroy(FloorPlan *plan)
{
    free(plan->rooms);
    free(plan->ranking);
    free(plan->uses);
    *plan = (FloorPlan){0};
}
