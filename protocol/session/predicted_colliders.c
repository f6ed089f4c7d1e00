#include "protocol/session/predicted_colliders.h"

#include "shared/game/units.h"

/* Further than two runners close in the time that is usually predicted. */
#define NEAR_M 4.0F
#define TOUCHING_M 0.005F

static Vec2 position_of(const int32_t *row)
{
    return vec2_from_mm(row[FIELD_X], row[FIELD_Y]);
}

static bool is_in_the_way(const EntityState *other, const EntityState *own)
{
    return other->id != own->id && kind_jostles((EntityKind)other->kind) &&
           (other->flags & ENTITY_DOWNED) == 0 &&
           !team_is_shared((Team)own->team, (Team)other->team);
}

static Vec2 step_of(const EntityState *state)
{
    return vec2_limit(vec2_from_mm(state->step_x_mm, state->step_y_mm), NEAR_M);
}

/* `shove` is how far our own last step fell from the one that we asked for. */
static PredictedCollider collider_of(const EntityState *other, Vec2 own_position, Vec2 shove)
{
    float own_give = kind_give(KIND_PLAYER);
    float give = kind_give((EntityKind)other->kind);
    PredictedCollider collider = {
        .position = position_of(other->fields),
        .step = step_of(other),
        .contact_m = PLAYER_RADIUS_M + kind_radius_m((EntityKind)other->kind),
        .parting_max_m = other->kind == KIND_PLAYER ? 2 * PLAYER_PARTING_M : NEAR_M,
        .our_share = own_give / (own_give + give)};
    if (vec2_within(collider.position, own_position, collider.contact_m + TOUCHING_M)) {
        /* Whoever shoved us was held back in turn, and means to move faster than they did. */
        Vec2 toward_us = vec2_direction(collider.position, own_position);
        float held_back_m = maxf(vec2_dot(shove, toward_us), 0) * give / own_give;
        collider.step = vec2_add_scaled(collider.step, toward_us, held_back_m);
    }
    return collider;
}

PredictedColliders predicted_colliders_of(const Frame *frame, EntityId own_body, Vec2 own_gait)
{
    PredictedColliders colliders = {0};
    int own_index = frame_find(frame, own_body);
    if (own_index < 0) {
        return colliders;
    }
    EntityState own = frame_state(frame, own_index);
    Vec2 shove = vec2_add_scaled(step_of(&own), own_gait, -TICK_S);
    for (int i = 0; i < frame->count && colliders.count < PREDICTED_COLLIDERS_MAX; i++) {
        if (!vec2_within(position_of(own.fields), position_of(frame_row(frame, i)), NEAR_M)) {
            continue;
        }
        EntityState other = frame_state(frame, i);
        if (is_in_the_way(&other, &own)) {
            colliders.bodies[colliders.count++] =
                collider_of(&other, position_of(own.fields), shove);
        }
    }
    return colliders;
}

void predicted_colliders_jostle(PredictedColliders *colliders, Pawn *pawn, const Terrain *terrain)
{
    Circle body = {pawn_position(pawn), PLAYER_RADIUS_M};
    Vec2 push = vec2(0, 0);
    for (int i = 0; i < colliders->count; i++) {
        PredictedCollider *other = &colliders->bodies[i];
        other->position = vec2_add(other->position, other->step);
        float overlap_m = other->contact_m - vec2_distance(other->position, body.centre);
        if (overlap_m > 0) {
            overlap_m = minf(overlap_m, other->parting_max_m);
            Vec2 parting = vec2_scale(vec2_direction(other->position, body.centre), overlap_m);
            push = vec2_add_scaled(push, parting, other->our_share);
            other->position = vec2_add_scaled(other->position, parting, other->our_share - 1);
        }
    }
    if (!vec2_equal(push, vec2(0, 0)) && (pawn->flags & PAWN_DOWNED) == 0) {
        pawn_place(pawn, terrain_slide(terrain, body, vec2_limit(push, body.radius)));
    }
}
