#include "shared/bot/combat.h"

#include <stddef.h>

#include "shared/base/memory.h"
#include "shared/bot/navigation.h"
#include "shared/game/weapon_geometry.h"
#include "shared/physics/ballistics.h"

enum { FLIGHT_STEPS_MAX = 40, ESCAPE_DIRECTIONS = 8 };

static const float ELEVATIONS_DEG[] = {15, 30, 45, 62, 75};
static const double FLIGHT_STEP_S = 0.1;
static const float LANDING_TOLERANCE_M = 0.8F;
static const float BLAST_MARGIN_M = 0.8F;
static const float TRAIL_FRESH_S = 4;
static const float TRAIL_END_M = 1.5F;
static const float BEAT_NEAR_M = 3;
static const float BEAT_S = 10;
static const float ENGAGE_M = 15;
static const float CIRCLING_M = 7;
static const float STAY_ALERT_S = 1.5F;
static const float CHARGE_M = 4.6F;
static const float CORNERED_HEALTH_SHARE = 0.45F;
static const float HEAT_LIMIT = 0.7F;
static const float LOB_LEAD_S = 0.5F;
static const float OWN_BLAST_MARGIN_M = 1.2F;

static bool lands_on(const Agent *agent, WeaponId weapon, Input input, Vec2 target)
{
    const View *view = agent->view;
    Flight flight = throw_flight(weapon, agent->position, input, view->tuning);
    FlightForces forces = {.gravity = view->tuning->world_gravity, .wind = view->round.wind};
    for (int step = 0; step < FLIGHT_STEPS_MAX; step++) {
        FlightContact contact = flight_step(&flight, view->terrain, forces, FLIGHT_STEP_S);
        if (contact.hit) {
            return contact.position.z == 0 &&
                   vec2_within(vec3_flat(contact.position), target, LANDING_TOLERANCE_M);
        }
    }
    return false;
}

bool combat_lob(Agent *agent, WeaponId weapon, Vec2 target)
{
    if (!weapon_is_thrown(weapon) || !agent_weapon_is_ready(agent, weapon)) {
        return false;
    }
    const Tuning *tuning = agent->view->tuning;
    Input input = agent->input;
    Vec3 hand = throw_flight(weapon, agent->position, input, tuning).position;
    for (int i = 0; i < COUNT_OF(ELEVATIONS_DEG); i++) {
        Lob lob = {vec3_lift(agent->position, hand.z), target, ELEVATIONS_DEG[i],
                   tuning->world_gravity, agent->view->round.wind};
        LobSolution solution;
        if (!ballistics_solve_lob(lob, &solution) || solution.speed > tuning->throw_speed) {
            continue;
        }
        input_set_aim(&input, solution.facing_deg);
        input_set_throw(&input, 100 * solution.speed / tuning->throw_speed, lob.elevation_deg);
        if (lands_on(agent, weapon, input, target)) {
            agent->input = input;
            agent_press(agent, BUTTON_WEAPON(weapon));
            return true;
        }
    }
    return false;
}

/* A hazard's mark does not say what made it, so it is taken to be the widest explosive. */
static float blast_radius_m(const Agent *agent)
{
    float widest_m = 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (weapon_info(weapon)->bot_use == BOT_USE_EXPLOSIVE) {
            widest_m = maxf(widest_m, agent_tuned(agent, weapon_info(weapon)->effect_m));
        }
    }
    return widest_m;
}

static bool threatens(const Agent *agent, const EntityView *entity)
{
    if (!kind_has(entity->kind, TRAIT_HAZARD)) {
        return false;
    }
    bool harmless = entity->seat != agent->view->seat && view_is_friendly(agent->view, entity);
    return !harmless &&
           vec2_within(agent->position, entity->position, blast_radius_m(agent) + BLAST_MARGIN_M);
}

static Vec2 best_escape(const Agent *agent, Vec2 blast)
{
    Vec2 best = vec2(0, 0);
    float furthest = 0;
    float away_deg = vec2_angle(vec2_sub(agent->position, blast));
    for (int i = 0; i < ESCAPE_DIRECTIONS; i++) {
        Vec2 way = vec2_from_angle(3, away_deg + (float)i * 360 / ESCAPE_DIRECTIONS);
        TerrainHit hit = terrain_ray(agent->view->terrain, agent->position,
                                     vec2_add(agent->position, way), RAY_WALK);
        float distance = vec2_distance(vec2_add_scaled(agent->position, way, hit.fraction), blast);
        if (distance > furthest) {
            furthest = distance;
            best = way;
        }
    }
    return vec2_normalize(best);
}

bool combat_dodge(Agent *agent)
{
    AgentMemory *memory = &agent->memory;
    const EntityView *landing = agent_nearest(agent, threatens);
    if (landing == NULL) {
        return false;
    }
    if (landing->id != memory->hazard) {
        memory->hazard = landing->id;
        /* A ring at its feet takes longer to notice than a foe ahead. */
        memory->dodge_tick = agent_tick_after(agent, 2 * agent->skill.reaction_s);
    }
    if (!agent_is_due(agent, memory->dodge_tick)) {
        return false;
    }
    input_set_move(&agent->input, best_escape(agent, landing->position));
    agent->input.buttons &= (uint16_t)~BUTTON_SNEAK;
    return true;
}

static bool is_in_line_of_fire(const Agent *agent, const EntityView *entity)
{
    return !(entity->flags & (ENTITY_DOWNED | ENTITY_PROTECTED)) &&
           vec2_within(agent->position, entity->position, ENGAGE_M) &&
           !terrain_ray(agent->view->terrain, agent->position, entity->position, RAY_BOLT).hit;
}

bool combat_is_rival(const Agent *agent, const EntityView *entity)
{
    return entity->kind == KIND_PLAYER && !view_is_friendly(agent->view, entity) &&
           is_in_line_of_fire(agent, entity);
}

bool combat_is_creature(const Agent *agent, const EntityView *entity)
{
    return kind_is_hostile(entity->kind) && is_in_line_of_fire(agent, entity);
}

bool combat_is_hunter(const Agent *agent, const EntityView *entity)
{
    if (entity->state != AWARENESS_CHASE) {
        return false;
    }
    const View *view = agent->view;
    const PlayerInfo *own = view_player_info(view, view->seat);
    const PlayerInfo *target = view_player_info(view, entity->subject_seat);
    return own != NULL && target != NULL &&
           (target == own || team_is_shared(own->team, target->team)) &&
           combat_is_creature(agent, entity);
}

/* Whether a hit or two would down the player in that seat. */
static bool is_cornered(const View *view, int seat)
{
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        if (body->kind == KIND_PLAYER && body->seat == seat) {
            return !(body->flags & ENTITY_DOWNED) &&
                   (float)body->health < CORNERED_HEALTH_SHARE * view->tuning->player_health;
        }
    }
    return false;
}

/* What strikes at arm's length is outrun, and what never comes after anyone stays behind. */
static bool shoots_in_pursuit(const View *view, const EntityView *hunter)
{
    return kind_investigates(hunter->kind) && kind_reach_m(hunter->kind, view->tuning) == 0;
}

bool combat_threatens_life(const View *view, const EntityView *hunter, int seat)
{
    return shoots_in_pursuit(view, hunter) && is_cornered(view, seat);
}

static void update_combat_memory(Agent *agent)
{
    CombatMemory *combat = &agent->memory.combat;
    if (agent_is_due(agent, combat->alert_until_tick)) {
        combat->ready_tick = agent_tick_after(agent, agent->skill.reaction_s);
    }
    combat->alert_until_tick = agent_tick_after(agent, STAY_ALERT_S);
    if (agent_is_due(agent, combat->strafe_tick)) {
        combat->strafe_tick = agent_tick_after(agent, rng_range(&agent->rng, 0.3F, 0.9F));
        combat->strafe = rng_chance(&agent->rng, 0.5F) ? 1 : -1;
        combat->aim_error_deg = agent->skill.aim_error_deg * rng_range(&agent->rng, -1, 1);
    }
}

/* Lobs an explosive there, if it has one and is clear of the blast. It looks for a chance only a
 * few times a second. */
static bool lob_explosive(Agent *agent, Vec2 target)
{
    CombatMemory *combat = &agent->memory.combat;
    if (!agent_is_due(agent, combat->throw_tick)) {
        return false;
    }
    combat->throw_tick = agent_tick_after(agent, rng_range(&agent->rng, 0.2F, 0.7F));
    WeaponId weapon = agent_weapon_for(agent, BOT_USE_EXPLOSIVE, 0);
    float blast_m = agent_tuned(agent, weapon_info(weapon)->effect_m);
    return agent_distance_to(agent, target) > blast_m + OWN_BLAST_MARGIN_M &&
           combat_lob(agent, weapon, target);
}

static bool strike(Agent *agent, const EntityView *foe)
{
    float distance_m = agent_distance_to(agent, foe->position);
    float radius_m = kind_radius_m(foe->kind);
    WeaponId weapon = agent_weapon_for(agent, BOT_USE_MELEE, distance_m - radius_m);
    bool reaches = weapon != WEAPON_NONE &&
                   distance_m < agent_tuned(agent, weapon_info(weapon)->reach_m) + radius_m;
    if (reaches) {
        agent_press(agent, BUTTON_WEAPON(weapon));
    }
    return reaches;
}

static void shoot(Agent *agent, WeaponId gun)
{
    const View *view = agent->view;
    if (gun != WEAPON_NONE &&
        weapon_heat(gun, view->own.pawn.weapons[gun], view->tuning) < HEAT_LIMIT) {
        agent_press(agent, BUTTON_WEAPON(gun));
    }
}

void combat_attack(Agent *agent, const EntityView *foe)
{
    const CombatMemory *combat = &agent->memory.combat;
    update_combat_memory(agent);
    WeaponId gun = agent_weapon_for(agent, BOT_USE_RANGED, agent_distance_to(agent, foe->position));
    float shot_speed = agent_tuned(agent, weapon_info(gun)->speed);
    Vec2 velocity = vec2_scale(foe->velocity, agent->skill.lead);
    Vec2 aim = shot_speed > 0
                   ? ballistics_lead(agent->position, shot_speed, foe->position, velocity)
                   : foe->position;
    input_set_aim(&agent->input,
                  vec2_angle(vec2_sub(aim, agent->position)) + combat->aim_error_deg);
    if (agent_is_due(agent, combat->ready_tick) && !strike(agent, foe) &&
        !lob_explosive(agent, vec2_add_scaled(foe->position, velocity, LOB_LEAD_S))) {
        shoot(agent, gun);
    }
}

void combat_fight(Agent *agent, const EntityView *foe)
{
    const CombatMemory *combat = &agent->memory.combat;
    float distance = agent_distance_to(agent, foe->position);
    bool charges = kind_reach_m(foe->kind, agent->view->tuning) == 0 && distance < CHARGE_M;
    if (charges || distance > 1.5F * CIRCLING_M) {
        navigation_run_to(agent, foe->position);
    } else {
        Vec2 step = vec2(clampf((distance - CIRCLING_M) / 2, -1, 1), combat->strafe);
        navigation_walk(agent,
                        vec2_from_frame(step, vec2_direction(agent->position, foe->position)));
    }
    combat_attack(agent, foe);
}

static bool is_foe(const Agent *agent, const EntityView *entity)
{
    return combat_is_rival(agent, entity) || combat_is_hunter(agent, entity);
}

static bool is_rival_in_view(const Agent *agent, const EntityView *entity)
{
    return entity->kind == KIND_PLAYER && !(entity->flags & ENTITY_DOWNED) &&
           !view_is_friendly(agent->view, entity);
}

/* Remembers where a rival was last seen, or else where someone out of sight was heard. */
static void follow_trail(Agent *agent)
{
    const View *view = agent->view;
    TimedPlace *trail = &agent->memory.trail;
    const EntityView *rival = agent_nearest(agent, is_rival_in_view);
    if (rival != NULL) {
        *trail = (TimedPlace){rival->position, agent_tick_after(agent, TRAIL_FRESH_S)};
        return;
    }
    if (agent_distance_to(agent, trail->place) < TRAIL_END_M) {
        trail->until_tick = 0;
    }
    for (int i = 0; i < view->event_count && agent_is_due(agent, trail->until_tick); i++) {
        const Event *event = &view->events[i];
        if (event->kind == EVENT_NOISE && event->placed && event->actor.kind == KIND_NONE) {
            *trail = (TimedPlace){event->position, agent_tick_after(agent, TRAIL_FRESH_S)};
        }
    }
}

/* A warden walks from one treasure or exit to another. */
static Vec2 beat_goal(Agent *agent)
{
    TimedPlace *beat = &agent->memory.roam;
    const Map *map = agent->view->map;
    if (agent_is_due(agent, beat->until_tick) ||
        agent_distance_to(agent, beat->place) < BEAT_NEAR_M) {
        for (int i = 0, met = 0; i < map->object_count; i++) {
            const MapRole role = map->objects[i].role;
            if ((role == MAP_TREASURE || role == MAP_EXIT) && rng_below(&agent->rng, ++met) == 0) {
                *beat = (TimedPlace){map->objects[i].position, agent_tick_after(agent, BEAT_S)};
            }
        }
    }
    return beat->place;
}

static void hunt(Agent *agent)
{
    const TimedPlace *trail = &agent->memory.trail;
    /* Just after a respawn, the view still shows what happened where it died. */
    const bool is_out_of_reach =
        agent_distance_to(agent, trail->place) > 2 * agent->view->tuning->player_sight;
    if (agent_is_due(agent, trail->until_tick) || is_out_of_reach) {
        navigation_run_to(agent,
                          agent_is_warden(agent) ? beat_goal(agent) : navigation_roam_goal(agent));
    } else {
        navigation_run_to(agent, trail->place);
        lob_explosive(agent, trail->place);
    }
}

void combat_seek_and_fight(Agent *agent)
{
    if (agent->view->own.pawn.flags & PAWN_UNARMED) {
        navigation_run_to(agent, navigation_roam_goal(agent));
        return;
    }
    follow_trail(agent);
    const EntityView *foe = agent_nearest(agent, is_foe);
    if (foe != NULL) {
        combat_fight(agent, foe);
    } else {
        hunt(agent);
    }
    combat_dodge(agent);
}
