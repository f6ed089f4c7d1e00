/* Round bodies against the terrain. */
#include "shared/physics/terrain.h"

#include "shared/physics/simd_lanes.h"
#include "shared/physics/solid.h"
#include "shared/physics/terrain_state.h"

enum { PUSHES_MAX = 8, STEP_HALVINGS_MAX = 3, STEPS_MAX = 8192 };

/* An overlap this shallow counts as clear. It is a few float steps on the largest map. */
static const float TOUCH_M = 0.0005F;
static const float BRUSH_M = 0.005F;
static const float STEP_MIN_M = 0.02F;
static const float WALK_PIECE_M = 3;
static const float ASIDE_MARGIN_M = 0.02F; /* Far beyond any rounding. */

typedef struct {
    Circle circle;
    float height_m;
    Gap deepest;
} DepthQuery;

static inline Gap deeper(Gap a, Gap b)
{
    const bool tied = b.distance == a.distance;
    return b.distance < a.distance || (tied && vec2_precedes(b.normal, a.normal)) ? b : a;
}

static void keep_deepest(void *context, const Solid *solid)
{
    DepthQuery *query = context;
    if (solid->height_m > query->height_m) {
        query->deepest = deeper(query->deepest, solid_gap(solid, query->circle));
    }
}

/* The distance is zero if the circle is clear. */
static Gap deepest_overlap(const Terrain *terrain, Circle circle, float height_m)
{
    DepthQuery query = {.circle = circle, .height_m = height_m};
    solids_visit(terrain, box_around(circle.centre, circle.radius), keep_deepest, &query);
    return query.deepest;
}

/* A body narrower than a tile can touch only the four tiles round the corner nearest to it. */
typedef struct {
    int own;        /* The index of the tile under its centre. */
    int to_x, to_y; /* From that index to the two tiles beside the corner. */
    Vec2 offset;    /* From the centre of its own tile. */
} Corner;

/* False for a large body, and at the map's edge. */
KERNEL_INLINE bool find_corner(const Terrain *terrain, Circle body, Corner *corner)
{
    const Vec2 centre = body.centre;
    const Vec2 size = vec2(terrain->limits[0], terrain->limits[1]);
    if (!(body.radius < 0.5F && centre.x >= 1 && centre.y >= 1 && centre.x < size.x - 1 &&
          centre.y < size.y - 1)) {
        return false;
    }
    const int width = terrain->tiles.width;
    const Vec2 offset = vec2_sub(centre, tile_centre((int)centre.x, (int)centre.y));
    *corner = (Corner){(int)centre.y * width + (int)centre.x, 1 - 2 * (offset.x < 0),
                       (1 - 2 * (offset.y < 0)) * width, offset};
    return true;
}

/* 0 for a wall of either height, and otherwise more than a small body can reach. */
static inline float metre_unless_wall(int cell)
{
    static const float METRES[CELL_TILES + 1] = {1, 0, 0, 0};
    return METRES[cell & CELL_TILES];
}

/* Which of the three other tiles are walls is past any branch predictor, so all are measured. The
 * arithmetic is that of solid_gap to the last bit. False inside a wall, and at a tie. */
KERNEL_INLINE bool walls_overlap(const Terrain *terrain, Corner corner, float radius, Gap *overlap)
{
    const uint8_t *own = &terrain->cells[corner.own];
    if (*own & CELL_TILES) {
        return false;
    }
    const Vec2 room = vec2(0.5F - fabsf(corner.offset.x), 0.5F - fabsf(corner.offset.y));
    const float along_x = room.x + metre_unless_wall(own[corner.to_x]);
    const float along_y = room.y + metre_unless_wall(own[corner.to_y]);
    const float across = vec2_length(room) + metre_unless_wall(own[corner.to_x + corner.to_y]);
    const float nearest = minf(minf(along_x, along_y), across);
    *overlap = (Gap){.distance = nearest - radius};
    if (overlap->distance >= -TOUCH_M) {
        return true;
    }
    const int is_x = along_x - radius <= overlap->distance;
    const int is_y = along_y - radius <= overlap->distance;
    const int is_across = across - radius <= overlap->distance;
    if (is_x + is_y + is_across != 1 || nearest == 0) {
        return false;
    }
    overlap->normal = vec2(copysignf((float)(1 - is_y) * room.x / nearest, -corner.offset.x),
                           copysignf((float)(1 - is_x) * room.y / nearest, -corner.offset.y));
    return true;
}

KERNEL_INLINE Occupant occupant_at(const Terrain *terrain, Corner corner)
{
    const uint8_t *cell = &terrain->cells[corner.own];
    const int across = corner.to_x + corner.to_y;
    if (!((cell[0] | cell[corner.to_x] | cell[corner.to_y] | cell[across]) & CELL_OBSTACLES)) {
        return OCCUPANT_NONE;
    }
    const Occupant *own = &terrain->occupants[corner.own];
    return occupants_merge(occupants_merge(own[0], own[corner.to_x]),
                           occupants_merge(own[corner.to_y], own[across]));
}

/* deepest_overlap at ground level, for the usual case. False if this is not one. An overlap that
 * counts as clear may differ from the true one. */
KERNEL_INLINE bool overlap_at_corner(const Terrain *terrain, Circle body, Gap *overlap)
{
    Corner corner;
    if (!find_corner(terrain, body, &corner) ||
        !walls_overlap(terrain, corner, body.radius, overlap)) {
        return false;
    }
    const Occupant occupant = occupant_at(terrain, corner);
    if (occupant != OCCUPANT_NONE && occupant != OCCUPANT_SEVERAL) {
        const Solid solid = solid_of_obstacle(&terrain->obstacles[occupant - 1]);
        *overlap = deeper(*overlap, solid_gap(&solid, body));
    }
    return occupant != OCCUPANT_SEVERAL;
}

static Vec2 clamp_to_map(const Terrain *terrain, Vec2 point)
{
    return vec2(clampf(point.x, 0, (float)terrain->tiles.width),
                clampf(point.y, 0, (float)terrain->tiles.height));
}

float terrain_depth(const Terrain *terrain, Circle circle, float height_m)
{
    Vec2 inside = clamp_to_map(terrain, circle.centre);
    if (!vec2_equal(inside, circle.centre)) {
        return circle.radius + vec2_distance(inside, circle.centre);
    }
    return 0 - deepest_overlap(terrain, circle, height_m).distance;
}

/* Leaving the deepest overlap first is what keeps a body from catching on the seams of a wall:
 * the face beside it is always deeper than the next tile's corner. */
KERNEL_INLINE bool push_out(const Terrain *terrain, Circle body, Vec2 *place)
{
    Circle moved = body;
    for (int push = 0; push < PUSHES_MAX; push++) {
        Gap overlap;
        if (!overlap_at_corner(terrain, moved, &overlap)) {
            if (push == 0 && !vec2_equal(clamp_to_map(terrain, body.centre), body.centre)) {
                return false;
            }
            overlap = deepest_overlap(terrain, moved, 0);
        }
        if (overlap.distance >= -TOUCH_M) {
            *place = moved.centre;
            return true;
        }
        moved.centre = vec2_add_scaled(moved.centre, overlap.normal, -overlap.distance);
        /* Any further could be through a wall. */
        if (!vec2_within(moved.centre, body.centre, body.radius + 0.5F)) {
            return false;
        }
    }
    return false;
}

bool terrain_push_out(const Terrain *terrain, Circle *body)
{
    return push_out(terrain, *body, &body->centre);
}

/* Tries the tiles that are `ring` tiles away from the body's, along either axis. */
static bool nearest_free_in_ring(const Terrain *terrain, Circle body, int ring, Vec2 *place)
{
    int centre_x = floor_to_int(body.centre.x);
    int centre_y = floor_to_int(body.centre.y);
    float nearest = INFINITY;
    for (int y = centre_y - ring; y <= centre_y + ring; y++) {
        bool whole_row = y == centre_y - ring || y == centre_y + ring;
        for (int x = centre_x - ring; x <= centre_x + ring; x += whole_row ? 1 : 2 * ring) {
            Circle trial = {tile_centre(x, y), body.radius};
            if (terrain_cell(terrain, x, y) & CELL_TILES || !terrain_push_out(terrain, &trial)) {
                continue;
            }
            float distance = vec2_distance(trial.centre, body.centre);
            if (distance < nearest) {
                nearest = distance;
                *place = trial.centre;
            }
        }
    }
    return nearest < INFINITY;
}

bool terrain_nearest_free(const Terrain *terrain, Circle body, Vec2 *place)
{
    body.centre = clamp_to_map(terrain, body.centre);
    if (terrain_push_out(terrain, &body)) {
        *place = body.centre;
        return true;
    }
    int ring_count = max_int(terrain->tiles.width, terrain->tiles.height) + 1;
    for (int ring = 0; ring < ring_count; ring++) {
        if (nearest_free_in_ring(terrain, body, ring, place)) {
            return true;
        }
    }
    return false;
}

/* A step that cannot be made clear, as into a narrowing gap, is shortened and then refused. */
static inline bool take_step(const Terrain *terrain, Circle *body, Vec2 step)
{
    for (int halving = 0; halving <= STEP_HALVINGS_MAX; halving++) {
        Circle trial = {vec2_add(body->centre, step), body->radius};
        if (push_out(terrain, trial, &body->centre)) {
            return true;
        }
        step = vec2_scale(step, 0.5F);
    }
    return false;
}

/* The usual case, settled by four bytes: a small body in the open takes a short step. */
static inline bool ends_in_the_open(const Terrain *terrain, Circle body, Vec2 delta)
{
    const Vec2 end = vec2_add(body.centre, delta);
    const FloatLanes sides =
        (FloatLanes){end.x, end.y, end.x, end.y} + (FloatLanes){-1, -1, 1, 1} * body.radius;
    if (!(body.radius < 0.5F && vec2_length_squared(delta) < body.radius * body.radius &&
          terrain_holds(terrain, sides))) {
        return false;
    }
    const IntLanes tiles = lanes_truncate(sides);
    const size_t left = (unsigned)tiles[0];
    const size_t right = (unsigned)tiles[2];
    const uint8_t *top = &terrain->cells[(unsigned)(tiles[1] * terrain->tiles.width)];
    const uint8_t *bottom = &terrain->cells[(unsigned)(tiles[3] * terrain->tiles.width)];
    return !((top[left] | top[right] | bottom[left] | bottom[right]) &
             (CELL_TILES | CELL_OBSTACLES));
}

/* Not inlined, so that the usual case saves no registers. */
__attribute__((noinline)) static Vec2 slide_by_steps(const Terrain *terrain, Circle body,
                                                     Vec2 delta)
{
    if (!push_out(terrain, body, &body.centre)) {
        Vec2 place;
        if (!terrain_nearest_free(terrain, body, &place)) {
            return body.centre;
        }
        body.centre = place;
    }
    /* Steps of half a radius keep the centre outside everything, so each push leads back out on
     * the side that the body came from. */
    float step_m = maxf(body.radius / 2, STEP_MIN_M);
    float length_m = vec2_length(delta);
    int step_count = 1;
    if (!(length_m > 0 && length_m <= step_m)) {
        delta = vec2_limit(delta, step_m * STEPS_MAX);
        step_count = (int)clampf(ceilf(vec2_length(delta) / step_m), 0, STEPS_MAX);
        delta = vec2_scale(delta, 1 / (float)max_int(step_count, 1));
    }
    while (step_count > 0 && take_step(terrain, &body, delta)) {
        step_count--;
    }
    return body.centre;
}

Vec2 terrain_slide(const Terrain *terrain, Circle body, Vec2 delta)
{
    return ends_in_the_open(terrain, body, delta) ? vec2_add(body.centre, delta)
                                                  : slide_by_steps(terrain, body, delta);
}

typedef struct {
    Circle body;
    Vec2 to;
    bool blocked;
} WalkQuery;

/* Whether the solid is wholly to one side of the body's line, as most near a diagonal are. */
static bool is_aside(const Solid *solid, Circle body, Vec2 to)
{
    const Vec2 way = vec2_sub(to, body.centre);
    const Vec2 local = vec2_to_frame(way, solid->core.axis);
    /* A distance, times the length of the way. */
    const float off_line = fabsf(vec2_cross(way, vec2_sub(solid->core.centre, body.centre))) -
                           solid->core.half_size.x * fabsf(local.y) -
                           solid->core.half_size.y * fabsf(local.x);
    const float reach = body.radius + solid->rounding_m + ASIDE_MARGIN_M;
    return off_line > 0 && off_line * off_line > reach * reach * vec2_length_squared(way);
}

static void note_blocker(void *context, const Solid *solid)
{
    WalkQuery *query = context;
    query->blocked = query->blocked || (!is_aside(solid, query->body, query->to) &&
                                        solid_sweep_approaching(solid, query->body, query->to).hit);
}

static bool is_over_floor(const Terrain *terrain, Vec2 point)
{
    return terrain_holds(terrain, lanes_of_pair(&point, &point)) &&
           !(terrain->cells[(int)point.y * terrain->tiles.width + (int)point.x] & CELL_TILES);
}

bool terrain_can_walk(const Terrain *terrain, Circle body, Vec2 to)
{
    if (!is_over_floor(terrain, body.centre) || !is_over_floor(terrain, to)) {
        return false;
    }
    WalkQuery query = {{body.centre, maxf(body.radius - BRUSH_M, 0)}, to, false};
    /* In pieces, so that a long diagonal costs its length and not its square. */
    bool is_short = vec2_within(body.centre, to, WALK_PIECE_M - 1);
    int piece_count = is_short ? 1 : (int)(vec2_distance(body.centre, to) / WALK_PIECE_M) + 1;
    Circle piece = query.body;
    for (int i = 1; i <= piece_count && !query.blocked; i++) {
        Vec2 end = vec2_lerp(body.centre, to, i == piece_count ? 1 : (float)i / (float)piece_count);
        solids_visit(terrain, box_of_sweep(piece, end), note_blocker, &query);
        piece.centre = end;
    }
    return !query.blocked;
}
