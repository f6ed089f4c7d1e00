/* Round bodies against the terrain. */
#include "shared/physics/terrain.h"

#include "shared/physics/solid.h"
#include "shared/physics/terrain_state.h"

enum { PUSHES_MAX = 8, STEP_HALVINGS_MAX = 3, STEPS_MAX = 8192 };

/* An overlap this shallow counts as clear. It is a few float steps on the largest map. */
static const float TOUCH_M = 0.0005F;
static const float BRUSH_M = 0.005F;
static const float STEP_MIN_M = 0.02F;
static const float WALK_PIECE_M = 3;

typedef struct {
    Circle circle;
    float height_m;
    Gap deepest;
} DepthQuery;

static void keep_deepest(void *context, const Solid *solid)
{
    DepthQuery *query = context;
    if (solid->height_m <= query->height_m) {
        return;
    }
    Gap gap = solid_gap(solid, query->circle);
    Gap *deepest = &query->deepest;
    if (gap.distance < deepest->distance ||
        (gap.distance == deepest->distance && vec2_precedes(gap.normal, deepest->normal))) {
        *deepest = gap;
    }
}

/* The distance is zero if the circle is clear. */
static Gap deepest_overlap(const Terrain *terrain, Circle circle, float height_m)
{
    DepthQuery query = {.circle = circle, .height_m = height_m};
    solids_visit(terrain, box_around(circle.centre, circle.radius), keep_deepest, &query);
    return query.deepest;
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
bool terrain_push_out(const Terrain *terrain, Circle *body)
{
    if (!vec2_equal(clamp_to_map(terrain, body->centre), body->centre)) {
        return false;
    }
    Circle moved = *body;
    for (int push = 0; push < PUSHES_MAX; push++) {
        Gap overlap = deepest_overlap(terrain, moved, 0);
        if (overlap.distance >= -TOUCH_M) {
            *body = moved;
            return true;
        }
        moved.centre = vec2_add_scaled(moved.centre, overlap.normal, -overlap.distance);
        /* Any further could be through a wall. */
        if (!vec2_within(moved.centre, body->centre, body->radius + 0.5F)) {
            return false;
        }
    }
    return false;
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
static bool take_step(const Terrain *terrain, Circle *body, Vec2 step)
{
    for (int halving = 0; halving <= STEP_HALVINGS_MAX; halving++) {
        Circle trial = {vec2_add(body->centre, step), body->radius};
        if (terrain_push_out(terrain, &trial)) {
            *body = trial;
            return true;
        }
        step = vec2_scale(step, 0.5F);
    }
    return false;
}

/* The usual case, settled by four bytes: a small body in the open takes a short step. */
static bool ends_in_the_open(const Terrain *terrain, Circle body, Vec2 delta)
{
    Box area = box_around(vec2_add(body.centre, delta), body.radius);
    const TileGrid *tiles = &terrain->tiles;
    if (!(body.radius < 0.5F && vec2_length_squared(delta) < body.radius * body.radius &&
          area.min.x >= 0 && area.min.y >= 0 && area.max.x < (float)tiles->width &&
          area.max.y < (float)tiles->height)) {
        return false;
    }
    const uint8_t *top = &terrain->cells[(int)area.min.y * tiles->width];
    const uint8_t *bottom = &terrain->cells[(int)area.max.y * tiles->width];
    int left = (int)area.min.x;
    int right = (int)area.max.x;
    return !((top[left] | top[right] | bottom[left] | bottom[right]) &
             (CELL_TILES | CELL_OBSTACLES));
}

Vec2 terrain_slide(const Terrain *terrain, Circle body, Vec2 delta)
{
    if (ends_in_the_open(terrain, body, delta)) {
        return vec2_add(body.centre, delta);
    }
    if (!terrain_nearest_free(terrain, body, &body.centre)) {
        return body.centre;
    }
    /* Steps of half a radius keep the centre outside everything, so each push leads back out on
     * the side that the body came from. */
    float step_m = maxf(body.radius / 2, STEP_MIN_M);
    delta = vec2_limit(delta, step_m * STEPS_MAX);
    int step_count = (int)clampf(ceilf(vec2_length(delta) / step_m), 0, STEPS_MAX);
    for (int i = 0; i < step_count; i++) {
        if (!take_step(terrain, &body, vec2_scale(delta, 1 / (float)step_count))) {
            break;
        }
    }
    return body.centre;
}

typedef struct {
    Circle body;
    Vec2 to;
    bool blocked;
} WalkQuery;

static void note_blocker(void *context, const Solid *solid)
{
    WalkQuery *query = context;
    query->blocked = query->blocked || solid_sweep_approaching(solid, query->body, query->to).hit;
}

bool terrain_can_walk(const Terrain *terrain, Circle body, Vec2 to)
{
    if (tile_grid_under(&terrain->tiles, body.centre) != TILE_FLOOR ||
        tile_grid_under(&terrain->tiles, to) != TILE_FLOOR) {
        return false;
    }
    WalkQuery query = {{body.centre, maxf(body.radius - BRUSH_M, 0)}, to, false};
    /* In pieces, so that a long diagonal costs its length and not its square. */
    int piece_count = (int)(vec2_distance(body.centre, to) / WALK_PIECE_M) + 1;
    Circle piece = query.body;
    for (int i = 1; i <= piece_count && !query.blocked; i++) {
        Vec2 end = vec2_lerp(body.centre, to, (float)i / (float)piece_count);
        solids_visit(terrain, box_of_sweep(piece, end), note_blocker, &query);
        piece.centre = end;
    }
    return !query.blocked;
}
