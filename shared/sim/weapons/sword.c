/* A silent swing. The blade is a hitbox of its own, which hurts but is never a target. */
#include <string.h>

#include "shared/game/weapon_geometry.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/vision/sight.h"

static void use(World *world, Entity *user, Input input)
{
    Player *player = &world->players[user->maker.seat];
    player->swing_rewind_ticks = bodies_rewind_ticks(world, input);
    memset(swing_victims_of(world, user->maker.seat), 0,
           (size_t)swing_victim_words(world) * sizeof(uint64_t));
    /* This same tick's step takes the extra one off. */
    user->action_ticks = weapon_swing_ticks(WEAPON_SWORD, &world->tuning) + 1;
    world_emit_by(world, EVENT_SWING, user, WEAPON_SWORD, user->facing_deg);
}

/* False if this swing has hurt it already. */
static bool claim_victim(World *world, const Entity *user, const Entity *victim)
{
    const int slot = entity_id_slot(victim->id);
    uint64_t *word = &swing_victims_of(world, user->maker.seat)[slot / 64];
    const uint64_t before = *word;
    *word |= UINT64_C(1) << slot % 64;
    return *word != before;
}

static bool is_backstab(const World *world, const Entity *user, const Entity *victim, BodyPose pose)
{
    const bool vulnerable =
        kind_has(victim->kind, TRAIT_QUARRY) || (kind_has(victim->kind, TRAIT_STABBED_IF_CALM) &&
                                                 !awareness_is_alert(victim->mind.awareness.state));
    const float thrust_deg = vec2_angle(vec2_sub(pose.position, user->position));
    return vulnerable &&
           fabsf(angle_difference(pose.facing_deg, thrust_deg)) < world->tuning.sword_back_arc / 2;
}

static void step(World *world, Entity *user)
{
    user->action_ticks -= user->action_ticks > 0;
    if (user->action_ticks == 0) {
        return;
    }
    const Tuning *tuning = &world->tuning;
    const Shape blade = shape_turned_box(
        sword_blade(user->position, user->facing_deg, (float)user->action_ticks, tuning));
    const float rewind_ticks = world->players[user->maker.seat].swing_rewind_ticks;
    Nearby nearby;
    bodies_near_then(world, (Circle){user->position, tuning->sword_reach}, rewind_ticks, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        Entity *victim = nearby.bodies[i];
        const BodyPose pose = bodies_pose_then(world, victim, rewind_ticks);
        const Circle body = {pose.position, kind_radius_m(victim->kind)};
        DamageInfo blow = combat_damage_from(user, WEAPON_SWORD, tuning->sword_damage);
        if (victim != user && combat_can_hurt(world, &blow, victim) &&
            shape_overlaps(blade, shape_circle(body)) &&
            sight_is_clear(world->terrain, user->position, pose.position) &&
            claim_victim(world, user, victim)) {
            blow.backstab = is_backstab(world, user, victim, pose);
            combat_strike(world, &blow, victim);
        }
    }
}

const WeaponRules weapon_sword = {.use = use, .step = step};
