#include "client/render/cast.h"

#include <stdlib.h>

#include "client/render/ease.h"
#include "client/render/viewer.h"
#include "shared/base/memory.h"
#include "shared/vision/sight.h"

#define FADE_IN_S 0.06F
#define FADE_OUT_S 0.12F
#define FLASH_S 0.16F
#define TRAIL_HALF_LIFE_S 0.08F

void cast_release(Cast *cast)
{
    free(cast->actors);
    *cast = (Cast){0};
}

/* The dead go on looking from where they fell. */
static void gather_eyes(Cast *cast, const View *view)
{
    const EntityView *body = viewer_body(view);
    if (body != NULL) {
        cast->eyes[0] = body->position;
    }
    cast->has_had_body = view->seat != SEAT_NONE && (cast->has_had_body || body != NULL);
    cast->eye_count = cast->has_had_body;
    for (int i = 0; i < view->entity_count && cast->has_had_body; i++) {
        const EntityView *other = &view->entities[i];
        if (other != body && other->kind == KIND_PLAYER && view_is_friendly(view, other) &&
            cast->eye_count < CAST_EYES_MAX) {
            cast->eyes[cast->eye_count++] = other->position;
        }
    }
}

static bool is_in_sight(const Cast *cast, const View *view, const EntityView *sighting)
{
    if (sighting->kind != KIND_PLAYER || cast->eye_count == 0 || view_is_friendly(view, sighting)) {
        return true;
    }
    for (int i = 0; i < cast->eye_count; i++) {
        Cone all_round = cone_make(cast->eyes[i], 0, 360, view->tuning->player_sight);
        if (sight_sees(view->terrain, all_round, sighting->position,
                       view->tuning->world_bush_reveal)) {
            return true;
        }
    }
    return false;
}

static void actor_update(Actor *actor, const EntityView *sighting, bool in_sight, float elapsed_s)
{
    if (actor->id != sighting->id) {
        *actor = (Actor){.id = sighting->id, .presence = in_sight, .state = sighting->state};
    }
    float fade = in_sight ? elapsed_s / FADE_IN_S : -elapsed_s / FADE_OUT_S;
    actor->presence = clampf(actor->presence + fade, 0, 1);
    actor->flash = maxf(actor->flash - elapsed_s / FLASH_S, 0);
    actor->stride_m = ease_clock(actor->stride_m, vec2_length(sighting->velocity) * elapsed_s);
    actor->state_s = actor->state == sighting->state ? actor->state_s + elapsed_s : 0;
    actor->state = sighting->state;
    actor->trail =
        vec2_lerp(actor->trail, sighting->velocity, ease_share(elapsed_s, TRAIL_HALF_LIFE_S));
    actor->most_health = max_int(actor->most_health, sighting->health);
}

void cast_update(Cast *cast, const View *view, float elapsed_s)
{
    gather_eyes(cast, view);
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *sighting = &view->entities[i];
        int slot = entity_id_slot(sighting->id);
        cast->actors = memory_reserve(cast->actors, &cast->capacity, slot + 1, sizeof(Actor));
        actor_update(&cast->actors[slot], sighting, is_in_sight(cast, view, sighting), elapsed_s);
    }
    for (int i = 0; i < view->event_count; i++) {
        EntityId subject = view->events[i].subject.id;
        if (view->events[i].kind == EVENT_HIT && cast_actor(cast, subject).id != ENTITY_NONE) {
            cast->actors[entity_id_slot(subject)].flash = 1;
        }
    }
}

Actor cast_actor(const Cast *cast, EntityId id)
{
    int slot = entity_id_slot(id);
    return slot < cast->capacity && cast->actors[slot].id == id ? cast->actors[slot] : (Actor){0};
}
