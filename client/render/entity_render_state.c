#include "client/render/entity_render_state.h"
#include "shared/game/visibility.h"

#include <stdlib.h>

#include "client/render/ease.h"
#include "client/render/viewer.h"
#include "shared/base/memory.h"
#include "shared/vision/sight.h"

#define FADE_IN_S 0.06F
#define FADE_OUT_S 0.12F
#define FLASH_S 0.16F
#define TRAIL_HALF_LIFE_S 0.08F

void render_states_release(EntityRenderStates *states)
{
    free(states->by_slot);
    *states = (EntityRenderStates){0};
}

/* The dead go on looking from where they fell. */
static void place_eye(EntityRenderStates *states, const View *view)
{
    const EntityView *body = viewer_body(view);
    states->eye = body != NULL ? body->position : states->eye;
    states->has_eye = view->seat != SEAT_NONE && !mode_info(view->round.mode)->in_volleys &&
                      (states->has_eye || body != NULL);
}

static bool is_in_sight(const EntityRenderStates *states, const View *view,
                        const EntityView *entity)
{
    return entity->kind != KIND_PLAYER || !states->has_eye || view_shows(view, entity) ||
           (viewer_body(view) == NULL &&
            eye_sees(&(Eye){view->terrain, view->tuning, .centre = states->eye}, entity->position,
                     true, NULL));
}

static void actor_update(EntityRenderState *actor, const EntityView *entity, bool in_sight,
                         float elapsed_s)
{
    if (actor->id != entity->id) {
        *actor =
            (EntityRenderState){.id = entity->id, .presence = in_sight, .state = entity->state};
    }
    float fade = in_sight ? elapsed_s / FADE_IN_S : -elapsed_s / FADE_OUT_S;
    actor->presence = clampf(actor->presence + fade, 0, 1);
    actor->flash = maxf(actor->flash - elapsed_s / FLASH_S, 0);
    actor->stride_m = ease_clock(actor->stride_m, vec2_length(entity->velocity) * elapsed_s);
    actor->state_s = actor->state == entity->state ? actor->state_s + elapsed_s : 0;
    actor->state = entity->state;
    actor->trail =
        vec2_lerp(actor->trail, entity->velocity, ease_share(elapsed_s, TRAIL_HALF_LIFE_S));
    actor->most_health = max_int(actor->most_health, entity->health);
}

void render_states_update(EntityRenderStates *states, const View *view, float elapsed_s)
{
    place_eye(states, view);
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *entity = &view->entities[i];
        int slot = entity_id_slot(entity->id);
        states->by_slot =
            memory_reserve(states->by_slot, &states->capacity, slot + 1, sizeof(EntityRenderState));
        actor_update(&states->by_slot[slot], entity, is_in_sight(states, view, entity), elapsed_s);
    }
    for (int i = 0; i < view->event_count; i++) {
        EntityId subject = view->events[i].subject.id;
        if (view->events[i].kind == EVENT_HIT &&
            render_state_of(states, subject).id != ENTITY_NONE) {
            states->by_slot[entity_id_slot(subject)].flash = 1;
        }
    }
}

EntityRenderState render_state_of(const EntityRenderStates *states, EntityId id)
{
    int slot = entity_id_slot(id);
    return slot < states->capacity && states->by_slot[slot].id == id ? states->by_slot[slot]
                                                                     : (EntityRenderState){0};
}
