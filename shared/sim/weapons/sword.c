/* A silent swing. The blade is a hitbox of its own, which hurts but is never a target. */
#include <string.h>

#include "shared/game/arms.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/weapon_rules.h"
#include "shared/vision/sight.h"

#define BLADE_WIDTH_M 0.25F

static int swing_ticks(const Tuning *tuning)
{
    return max_int(ticks_from_seconds(tuning->sword_swing), 2);
}

float sword_blade_deg(float facing_deg, float ticks_left, const Tuning *tuning)
{
    const float to_go = clampf((ticks_left - 1) / (float)(swing_ticks(tuning) - 1), 0, 1);
    return angle_wrap(facing_deg + (0.5F - to_go) * tuning->sword_arc);
}

TurnedBox sword_blade(Vec2 position, float facing_deg, float ticks_left, const Tuning *tuning)
{
    const float blade_deg = sword_blade_deg(facing_deg, ticks_left, tuning);
    const float length_m = tuning->sword_reach - PLAYER_RADIUS_M;
    const Vec2 middle = vec2_mount(position, blade_deg, vec2(PLAYER_RADIUS_M + length_m / 2, 0));
    return turned_box_make(middle, vec2(length_m, BLADE_WIDTH_M), blade_deg);
}

static bool spend(WeaponState *state, const Tuning *tuning)
{
    state->cooldown_ticks =
        max_int(ticks_from_seconds(tuning->sword_interval), swing_ticks(tuning));
    return true;
}

static void use(World *world, Entity *user, Input input)
{
    Player *player = &world->players[user->maker.seat];
    player->swing_rewind_ticks = bodies_rewind_ticks(world, input);
    memset(swing_victims_of(world, user->maker.seat), 0,
           (size_t)swing_victim_words(world) * sizeof(uint64_t));
    /* This same tick's step takes the extra one off. */
    user->action_ticks = swing_ticks(&world->tuning) + 1;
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

static bool is_backstab(const World *world, const Entity *user, const Entity *victim, Stance stance)
{
    const bool vulnerable =
        kind_has(victim->kind, TRAIT_QUARRY) || (kind_has(victim->kind, TRAIT_STABBED_IF_CALM) &&
                                                 !awareness_is_alert(victim->mind.awareness.state));
    const float thrust_deg = vec2_angle(vec2_sub(stance.position, user->position));
    return vulnerable && fabsf(angle_difference(stance.facing_deg, thrust_deg)) <
                             world->tuning.sword_back_arc / 2;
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
        const Stance stance = bodies_stance_then(world, victim, rewind_ticks);
        const Circle body = {stance.position, kind_radius_m(victim->kind)};
        DamageInfo blow = combat_blow(user, WEAPON_SWORD, tuning->sword_damage);
        if (victim != user && combat_can_hurt(world, &blow, victim) &&
            shape_overlaps(blade, shape_circle(body)) &&
            sight_is_clear(world->terrain, user->position, stance.position) &&
            claim_victim(world, user, victim)) {
            blow.backstab = is_backstab(world, user, victim, stance);
            combat_strike(world, &blow, victim);
        }
    }
}

const WeaponRules weapon_sword = {.spend = spend, .use = use, .step = step};
