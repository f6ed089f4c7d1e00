/* Big and deadly, but slow to turn. It smells whoever is upwind. */
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/creature.h"
#include "shared/sim/core/senses.h"
#include "shared/vision/sight.h"

#define SCENT_FOV_DEG 70.0F
#define CALM_AIR_M_S2 0.1F
#define CLUB_ARC_DEG 100.0F
#define CLUB_REST_S 0.9F

/* Whether the body is in the cone, with no wall between. Bushes stop neither scent nor club. */
static bool reaches(const World *world, Cone cone, const Entity *body)
{
    return cone_contains(cone, body->position) &&
           sight_is_clear(world->terrain, cone.eye, body->position);
}

static void sniff(const World *world, Entity *troll)
{
    const Vec2 wind = world->round.wind;
    if (vec2_length(wind) < CALM_AIR_M_S2) {
        return;
    }
    const Cone upwind = cone_make(troll->position, vec2_angle(vec2_scale(wind, -1)), SCENT_FOV_DEG,
                                  world->tuning.troll_smell);
    Nearby nearby;
    bodies_near(world, troll->position, upwind.range_m, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        const Entity *body = nearby.bodies[i];
        if (senses_can_notice(world, body) && reaches(world, upwind, body)) {
            troll->mind.stimuli.heard = true;
            troll->mind.stimuli.heard_at = body->position;
        }
    }
}

static void bring_club_down(World *world, const Entity *troll)
{
    const Tuning *tuning = &world->tuning;
    const Cone arc = cone_make(troll->position, troll->facing_deg, CLUB_ARC_DEG,
                               tuning->troll_reach + PLAYER_RADIUS_M);
    const DamageInfo blow = combat_damage_from(troll, WEAPON_NONE, tuning->troll_damage);
    world_emit_by(world, EVENT_SWING, troll, WEAPON_NONE, troll->facing_deg);
    Nearby nearby;
    bodies_near(world, troll->position, arc.range_m, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        if (reaches(world, arc, nearby.bodies[i])) {
            combat_strike(world, &blow, nearby.bodies[i]);
        }
    }
}

static void step(World *world, Entity *troll)
{
    const Tuning *tuning = &world->tuning;
    const CreatureStats stats = kind_stats(troll->kind, tuning);
    sniff(world, troll);
    Decision decision;
    if (!creature_think(world, troll, stats, &decision)) {
        return;
    }
    const Vec2 focus = troll->mind.awareness.focus;
    const bool ready = decision.may_attack && vec2_within(troll->position, focus, stats.reach_m) &&
                       creature_bearing_deg(troll, focus) < CLUB_ARC_DEG / 2;
    if (creature_wind_up(troll, ready, tuning->troll_wind_up, CLUB_REST_S)) {
        bring_club_down(world, troll);
    }
    if (troll->flags & ENTITY_AIMING) {
        creature_face(troll, stats, focus);
    } else {
        creature_follow_intent(world, troll, stats, decision.intent);
    }
}

const KindRules kind_troll = {
    .start = creature_start,
    .step = step,
};
