#include "shared/bot/throwing.h"

#include <stddef.h>

#include "shared/base/memory.h"
#include "shared/game/weapon_geometry.h"
#include "shared/physics/ballistics.h"

enum { FLIGHT_STEPS_MAX = 40, ESCAPE_DIRECTIONS = 8 };

static const float ELEVATIONS_DEG[] = {15, 30, 45, 62, 75};
static const double FLIGHT_STEP_S = 0.1;
static const float LANDING_TOLERANCE_M = 0.8F;
static const float BLAST_MARGIN_M = 0.8F;

static bool is_ready(const Pilot *pilot, WeaponId weapon)
{
    WeaponState state = pilot->view->own.pawn.weapons[weapon];
    return state.cooldown_ticks == 0 && throw_stock(state, pilot->view->tuning) >= 1;
}

static bool lands_on(const Pilot *pilot, WeaponId weapon, Input input, Vec2 target)
{
    const View *view = pilot->view;
    Flight flight = throw_flight(weapon, pilot->position, input, view->tuning);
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

bool throwing_lob(Pilot *pilot, WeaponId weapon, Vec2 target)
{
    if (!is_ready(pilot, weapon)) {
        return false;
    }
    const Tuning *tuning = pilot->view->tuning;
    Input input = pilot->input;
    Vec3 hand = throw_flight(weapon, pilot->position, input, tuning).position;
    for (int i = 0; i < COUNT_OF(ELEVATIONS_DEG); i++) {
        Lob lob = {vec3_lift(pilot->position, hand.z), target, ELEVATIONS_DEG[i],
                   tuning->world_gravity, pilot->view->round.wind};
        LobSolution solution;
        if (!ballistics_solve_lob(lob, &solution) || solution.speed > tuning->throw_speed) {
            continue;
        }
        input_set_aim(&input, solution.facing_deg);
        input_set_throw(&input, 100 * solution.speed / tuning->throw_speed, lob.elevation_deg);
        if (lands_on(pilot, weapon, input, target)) {
            pilot->input = input;
            pilot_press(pilot, BUTTON_WEAPON(weapon));
            return true;
        }
    }
    return false;
}

static bool threatens(const Pilot *pilot, const EntityView *sighting)
{
    bool harmless = sighting->seat != pilot->view->seat && view_is_friendly(pilot->view, sighting);
    return sighting->kind == KIND_LANDING && !harmless &&
           vec2_within(pilot->position, sighting->position,
                       pilot->view->tuning->grenade_radius + BLAST_MARGIN_M);
}

static Vec2 best_escape(const Pilot *pilot, Vec2 blast)
{
    Vec2 best = vec2(0, 0);
    float furthest = 0;
    float away_deg = vec2_angle(vec2_sub(pilot->position, blast));
    for (int i = 0; i < ESCAPE_DIRECTIONS; i++) {
        Vec2 way = vec2_from_angle(3, away_deg + (float)i * 360 / ESCAPE_DIRECTIONS);
        TerrainHit hit = terrain_ray(pilot->view->terrain, pilot->position,
                                     vec2_add(pilot->position, way), RAY_WALK);
        float distance = vec2_distance(vec2_add_scaled(pilot->position, way, hit.fraction), blast);
        if (distance > furthest) {
            furthest = distance;
            best = way;
        }
    }
    return vec2_normalize(best);
}

bool throwing_dodge(Pilot *pilot)
{
    Memory *memory = &pilot->memory;
    const EntityView *landing = pilot_nearest(pilot, threatens);
    if (landing == NULL) {
        return false;
    }
    if (landing->id != memory->grenade) {
        memory->grenade = landing->id;
        /* A ring at its feet takes longer to notice than a foe ahead. */
        memory->dodge_tick = pilot_tick_after(pilot, 2 * pilot->skill.reaction_s);
    }
    if (!pilot_is_due(pilot, memory->dodge_tick)) {
        return false;
    }
    input_set_move(&pilot->input, best_escape(pilot, landing->position));
    pilot->input.buttons &= (uint16_t)~BUTTON_SNEAK;
    return true;
}
