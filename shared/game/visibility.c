#include "shared/game/visibility.h"

#include "shared/game/light.h"
#include "shared/vision/sight.h"

/* So that rounding cannot let a ray touch what a circle does not. */
#define ROOM_TO_SPARE_M 0.01F

static bool is_in_bush(const Terrain *terrain, Vec2 target, uint8_t *cached)
{
    if (cached == NULL) {
        return terrain_point_in_bush(terrain, target);
    }
    if (*cached == CACHED_NOTHING) {
        *cached = terrain_point_in_bush(terrain, target) ? CACHED_YES : CACHED_NO;
    }
    return *cached == CACHED_YES;
}

/* As far along `offset` as a body could get. */
static Vec2 step_aside(Eye *eye, Vec2 offset)
{
    if (eye->is_cramped == CACHED_NOTHING) {
        const Circle reach = {eye->centre, eye->margin_m + ROOM_TO_SPARE_M};
        eye->is_cramped = terrain_depth(eye->terrain, reach, 0) > 0 ? CACHED_YES : CACHED_NO;
    }
    const Vec2 end = vec2_add(eye->centre, offset);
    if (eye->is_cramped == CACHED_NO) {
        return end;
    }
    const TerrainHit blocked = terrain_ray(eye->terrain, eye->centre, end, RAY_WALK);
    return blocked.hit ? vec2_add_scaled(eye->centre, offset, blocked.fraction * 0.9F) : end;
}

/* A sideways step opens the most. */
static bool shows_from_aside(Eye *eye, Vec2 target)
{
    const Vec2 aside = vec2_scale(vec2_perp(vec2_direction(eye->centre, target)), eye->margin_m);
    return sight_is_clear(eye->terrain, step_aside(eye, aside), target) ||
           sight_is_clear(eye->terrain, step_aside(eye, vec2_scale(aside, -1)), target);
}

bool eye_sees(Eye *eye, Vec2 target, bool is_body, uint8_t *in_bush)
{
    const Terrain *terrain = eye->terrain;
    const Tuning *tuning = eye->tuning;
    if (eye->is_torch) {
        const Cone torch =
            cone_make(eye->centre, eye->facing_deg, tuning->warden_fov, tuning->warden_range);
        return vec2_within(eye->centre, target, tuning->warden_near)
                   ? sight_is_clear(terrain, eye->centre, target)
                   : sight_sees(terrain, torch, target, tuning->world_bush_reveal);
    }
    if (!vec2_within(eye->centre, target, tuning->player_sight)) {
        /* Past its range, only a step straight toward the target can help. */
        return vec2_within(eye->centre, target, tuning->player_sight + eye->margin_m) &&
               !is_in_bush(terrain, target, in_bush) &&
               sight_is_clear(terrain, eye->centre, target);
    }
    if (is_body && is_in_bush(terrain, target, in_bush)) {
        return vec2_within(eye->centre, target, tuning->world_bush_reveal + eye->margin_m) &&
               sight_is_clear(terrain, eye->centre, target);
    }
    /* Only a body's late appearance would be noticed. */
    return sight_is_clear(terrain, eye->centre, target) ||
           (eye->margin_m > 0 && is_body && shows_from_aside(eye, target));
}

bool camera_shows(const Terrain *terrain, const Tuning *tuning, Cone camera, Vec2 target)
{
    return sight_sees(terrain, camera, target, tuning->world_bush_reveal);
}

static bool warden_sees(const View *view, const EntityView *warden, Vec2 target)
{
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *camera = &view->entities[i];
        if (camera->kind == KIND_CAMERA &&
            camera_shows(view->terrain, view->tuning, entity_view_cone(camera), target)) {
            return true;
        }
    }
    Eye eye = {view->terrain, view->tuning, warden->position, .is_torch = true,
               .facing_deg = warden->facing_deg};
    return eye_sees(&eye, target, true, NULL);
}

bool view_team_sees(const View *view, Vec2 target, bool is_body)
{
    const EntityView *own = view_find(view, view->own.body);
    if (own != NULL && (own->flags & ENTITY_WARDEN)) {
        return warden_sees(view, own, target);
    }
    uint8_t in_bush = CACHED_NOTHING;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *ally = &view->entities[i];
        if (ally->kind == KIND_PLAYER && view_is_friendly(view, ally) &&
            eye_sees(&(Eye){view->terrain, view->tuning, .centre = ally->position}, target, is_body,
                     &in_bush)) {
            return true;
        }
    }
    return false;
}

bool view_shows(const View *view, const EntityView *entity)
{
    if (view->seat == SEAT_NONE || view_is_friendly(view, entity) ||
        (entity->flags & ENTITY_WARDEN) || mode_info(view->round.mode)->in_volleys) {
        return true;
    }
    const Relevance relevance = kind_info(entity->kind)->relevance;
    if (relevance == RELEVANT_IN_SIGHT) {
        return view_team_sees(view, entity->position, kind_has(entity->kind, TRAIT_WALKS));
    }
    return relevance != RELEVANT_TO_TEAM;
}

EntityField fog_naming_field(EntityKind kind)
{
    if (kind_is_creature(kind)) {
        return FIELD_SUBJECT;
    }
    return kind_has(kind, TRAIT_SHOWS_MAKER) ? FIELD_COUNT : FIELD_OWNER;
}
