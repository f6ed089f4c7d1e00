#include "shared/sim/fog/eye.h"

#include "shared/vision/sight.h"

/* So that rounding cannot let a ray touch what a circle does not. */
#define ROOM_TO_SPARE_M 0.01F

Eye eye_of(const World *world, int seat, float margin_m)
{
    const Player *player = &world->players[seat];
    return (Eye){.centre = pawn_position(&player->pawn),
                 .margin_m = clampf(margin_m, 0, FOG_MARGIN_MAX_M),
                 .open = player->body != ENTITY_NONE};
}

static bool is_in_bush(const Terrain *terrain, Presence *presence, Vec2 position)
{
    if (presence->cover == COVER_UNKNOWN) {
        presence->cover = terrain_point_in_bush(terrain, position) ? COVER_BUSH : COVER_NONE;
    }
    return presence->cover == COVER_BUSH;
}

/* As far along `offset` as a body could get. */
static Vec2 step_aside(const Terrain *terrain, Eye *eye, Vec2 offset)
{
    if (eye->room == ROOM_UNKNOWN) {
        const Circle reach = {eye->centre, eye->margin_m + ROOM_TO_SPARE_M};
        eye->room = terrain_depth(terrain, reach, 0) > 0 ? ROOM_TIGHT : ROOM_FREE;
    }
    const Vec2 end = vec2_add(eye->centre, offset);
    if (eye->room == ROOM_FREE) {
        return end;
    }
    const TerrainHit blocked = terrain_ray(terrain, eye->centre, end, RAY_WALK);
    return blocked.hit ? vec2_add_scaled(eye->centre, offset, blocked.fraction * 0.9F) : end;
}

/* A sideways step opens the most. */
static bool shows_from_aside(const Terrain *terrain, Eye *eye, Vec2 target)
{
    const Vec2 aside = vec2_scale(vec2_perp(vec2_direction(eye->centre, target)), eye->margin_m);
    return sight_is_clear(terrain, step_aside(terrain, eye, aside), target) ||
           sight_is_clear(terrain, step_aside(terrain, eye, vec2_scale(aside, -1)), target);
}

bool eye_sees(const World *world, Eye *eye, Presence *presence, Vec2 target)
{
    const Terrain *terrain = world->terrain;
    if (!vec2_within(eye->centre, target, world->tuning.player_sight)) {
        /* Past its range, only a step straight toward the target can help. */
        return !is_in_bush(terrain, presence, target) &&
               sight_is_clear(terrain, eye->centre, target);
    }
    if (presence->walks && is_in_bush(terrain, presence, target)) {
        return vec2_within(eye->centre, target, world->tuning.world_bush_reveal + eye->margin_m) &&
               sight_is_clear(terrain, eye->centre, target);
    }
    /* Only a body's late appearance would be noticed. */
    return sight_is_clear(terrain, eye->centre, target) ||
           (eye->margin_m > 0 && presence->walks && shows_from_aside(terrain, eye, target));
}
