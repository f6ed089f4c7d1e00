/* Practice, with no rounds. On a map with stations, each changes a rule or two. */
#include <string.h>

#include "shared/game/weapon_geometry.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/projectile.h"
#include "shared/sim/core/round.h"
#include "shared/sim/modes/challenge_run.h"
#include "shared/sim/modes/lesson.h"
#include "shared/sim/objects/treasure.h"

enum { DROP_INTERVAL_TICKS = 30, DROPPED_LIFE_TICKS = 8 * TICK_HZ };

#define DROP_HEIGHT_M 5.0
#define OWN_CONE_FOV_DEG 90.0F
#define OWN_CONE_RANGE_M 10.0F

static bool is_in_station(const World *world, Vec2 place, const char *name)
{
    const MapObject *station = map_area_at(world->map, MAP_STATION, place);
    return station != NULL && strcmp(station->text, name) == 0;
}

/* The cursor is where a throw would land, and the wheel's elevation stands for the bounce. */
static void drop_ball(World *world, const Entity *body, Input input)
{
    const Vec2 reach =
        vec2_from_angle(throw_distance_m(input, &world->tuning), input_aim_deg(input));
    const Flight flight = {
        .position =
            vec3_lift(terrain_slide(world->terrain, entity_circle(body), reach), DROP_HEIGHT_M),
        .radius = kind_radius_m(KIND_BALL),
        .bounce = input_elevation_deg(input) / INPUT_ELEVATION_MAX,
    };
    Entity *ball = projectile_launch(world, KIND_BALL, body, WEAPON_DECOY, flight);
    if (ball != NULL) {
        ball->timer_ticks = DROPPED_LIFE_TICKS;
    }
}

static Input intercept(World *world, Entity *body, Input input)
{
    const bool shows_cone = is_in_station(world, body->position, STATION_VISION);
    body->fov_deg = shows_cone ? OWN_CONE_FOV_DEG : 0;
    body->range_m = shows_cone ? OWN_CONE_RANGE_M : 0;

    /* Unarmed, so that the client does not predict a shot for the click. */
    Pawn *pawn = &world->players[body->maker.seat].pawn;
    const bool drops_balls = is_in_station(world, body->position, STATION_GRAVITY);
    pawn->flags = (pawn->flags & ~PAWN_UNARMED) | (drops_balls ? PAWN_UNARMED : 0);
    int32_t *cooldown = &pawn->weapons[WEAPON_BLASTER].cooldown_ticks;
    if (drops_balls && (input.buttons & BUTTON_WEAPON(WEAPON_BLASTER)) && *cooldown == 0) {
        *cooldown = DROP_INTERVAL_TICKS;
        drop_ball(world, body, input);
    }
    return input;
}

static bool artillery_target_was_hit(const World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->kind == EVENT_HIT && event->subject.kind == KIND_DUMMY &&
            event->weapon == WEAPON_GRENADE) {
            return true;
        }
    }
    return false;
}

/* It blows only while someone is in the artillery station, and changes at each hit. */
static void run_artillery_wind(World *world)
{
    bool manned = false;
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Entity *body = entity_find(world, world->players[seat].body);
        manned =
            manned || (body != NULL && is_in_station(world, body->position, STATION_ARTILLERY));
    }
    const bool was_manned = world->mode_value != 0;
    if (manned && (!was_manned || artillery_target_was_hit(world))) {
        round_draw_wind(world);
    } else if (!manned && was_manned) {
        projectiles_set_wind(world, vec2(0, 0));
    }
    world->mode_value = manned;
}

static void step(World *world)
{
    treasures_deliver(world);
    treasures_lay_out(world, world->seats_used > 0);
    if (map_count(world->map, MAP_STATION) > 0) {
        lesson_step(world);
        challenges_step(world);
    }
    run_artillery_wind(world);
}

const ModeRules mode_range = {
    .replace_s = 8,
    .step = step,
    .intercept = intercept,
};
