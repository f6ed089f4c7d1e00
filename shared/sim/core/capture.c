/* The world at wire precision. */
#include "shared/game/units.h"
#include "shared/sim/core/world_state.h"

/* A creature may be going to look at a hidden rival, so among rivals its mark is coarse. */
enum { RIVAL_FOCUS_STEP_DM = 20 };

static int32_t rounded(float value, float steps_per_unit)
{
    return floor_to_int(value * steps_per_unit + 0.5F);
}

static void capture_launch(const Missile *missile, EntityState *state)
{
    state->x_mm = mm_from_m(missile->launch_position.x);
    state->y_mm = mm_from_m(missile->launch_position.y);
    state->z_mm = mm_from_m(missile->launch_position.z);
    state->launch_vx_mm_s = mm_from_m(missile->launch_velocity.x);
    state->launch_vy_mm_s = mm_from_m(missile->launch_velocity.y);
    state->launch_vz_mm_s = mm_from_m(missile->launch_velocity.z);
    state->launch_tick = (int32_t)(missile->launch_tick & 0xFFFF);
}

static void capture_mind(const World *world, const Mind *mind, EntityState *state)
{
    const Awareness *awareness = &mind->awareness;
    state->state = awareness->state;
    state->suspicion_percent = rounded(awareness->suspicion, 100);
    const Entity *quarry = entity_find(world, mind->quarry);
    if (quarry != NULL) {
        state->subject = entity_party(quarry).seat + 1;
    } else if (awareness->state == AWARENESS_SUSPICIOUS || awareness->state == AWARENESS_SEARCH) {
        /* Never while it sees someone, which would show a rival's place to everyone near. */
        const int32_t step_dm = world->mode->sides == SIDES_ALL_TOGETHER ? 1 : RIVAL_FOCUS_STEP_DM;
        state->flags |= ENTITY_HAS_FOCUS;
        state->focus_x_dm = step_dm * rounded(awareness->focus.x, 10.0F / (float)step_dm);
        state->focus_y_dm = step_dm * rounded(awareness->focus.y, 10.0F / (float)step_dm);
    }
}

static int32_t revival_percent(const World *world, const Entity *body)
{
    const int needed_ticks = max_int(ticks_from_seconds(world->tuning.heist_revive), 1);
    return 100 * world->players[body->maker.seat].revival_ticks / needed_ticks;
}

bool world_capture(const World *world, int slot, EntityState *state)
{
    const Entity *entity = &world->entities.slots[slot];
    if (!(world->entities.traits[slot] & TRAIT_SENT)) {
        return false;
    }
    *state = (EntityState){.id = entity->id};
    state->kind = entity->kind;
    state->flags = (int32_t)entity->flags;
    state->owner = entity->maker.seat + 1;
    state->team = entity->team;
    if (kind_has(entity->kind, TRAIT_FLIES)) {
        capture_launch(&entity->missile, state);
        return true;
    }
    state->x_mm = mm_from_m(entity->position.x);
    state->y_mm = mm_from_m(entity->position.y);
    state->step_x_mm = mm_from_m(entity->velocity.x * TICK_S);
    state->step_y_mm = mm_from_m(entity->velocity.y * TICK_S);
    state->facing_decideg = aim_steps(entity->facing_deg);
    state->health = entity->health;
    state->action_ticks = entity->action_ticks;
    state->fov_decideg = rounded(entity->fov_deg, 10);
    state->range_cm = rounded(entity->range_m, 100);
    state->width_mm = mm_from_m(entity->size.x);
    state->height_mm = mm_from_m(entity->size.y);
    if (kind_has(entity->kind, TRAIT_CREATURE)) {
        capture_mind(world, &entity->mind, state);
    } else if (entity->flags & ENTITY_DOWNED) {
        state->progress_percent = revival_percent(world, entity);
    }
    return true;
}

OwnState world_own_state(const World *world, int seat)
{
    if (seat < 0 || seat >= world->seat_count) {
        return (OwnState){0};
    }
    const Player *player = &world->players[seat];
    return (OwnState){player->body, max_int(player->respawn_ticks, 0), player->objective_step,
                      player->pawn};
}
