#include "shared/game/creatures/patrol.h"

#include "shared/game/creatures/journey.h"

/* It stands for a moment at each point, which is what gives a patrol its gaps. */
enum { POINT_WAIT_TICKS = 45 };

#define AT_POINT_M 0.25F

static const MapObject *route_of(const World *world, const Entity *creature)
{
    const MapObject *object =
        creature->origin != ORIGIN_NONE ? &world->map->objects[creature->origin] : NULL;
    return object != NULL && object->route_count >= 2 ? object : NULL;
}

static int leg_count(const MapObject *route)
{
    return route->route_loops ? route->route_count : 2 * (route->route_count - 1);
}

/* Where a leg starts. Past the last point, an open route counts back down. */
static Vec2 leg_start(const World *world, const MapObject *route, int leg)
{
    leg %= leg_count(route);
    const int point = leg < route->route_count ? leg : leg_count(route) - leg;
    return world->map->points[route->route_first + point];
}

static Vec2 destination(const World *world, const Entity *creature)
{
    const MapObject *route = route_of(world, creature);
    return route != NULL ? leg_start(world, route, creature->mind.route_leg + 1)
                         : creature->mind.post;
}

static void face_destination(const World *world, Entity *creature)
{
    creature->facing_deg = vec2_angle(vec2_sub(destination(world, creature), creature->position));
}

void patrol_assign(const World *world, Entity *creature)
{
    if (route_of(world, creature) != NULL) {
        creature->mind.awareness = awareness_make(true);
        face_destination(world, creature);
    }
}

void patrol_skip_ahead(const World *world, Entity *creature, float phase)
{
    const MapObject *route = route_of(world, creature);
    creature->mind.routine_phase = phase;
    if (route == NULL) {
        return;
    }
    const float legs = phase * (float)leg_count(route);
    const int leg = min_int((int)legs, leg_count(route) - 1);
    Circle body = entity_circle(creature);
    body.centre = leg_start(world, route, leg);
    creature->mind.route_leg = leg;
    const Vec2 along = vec2_lerp(body.centre, destination(world, creature), legs - (float)leg);
    if (terrain_can_walk(world->terrain, body, along)) {
        body.centre = along;
    }
    terrain_nearest_free(world->terrain, body, &creature->position);
    face_destination(world, creature);
}

bool patrol_return(World *world, Entity *creature, Breed breed)
{
    const Trip trip = {destination(world, creature), AT_POINT_M, PACE_WALK};
    return journey_go(world, creature, breed, trip);
}

void patrol_walk(World *world, Entity *creature, Breed breed)
{
    Mind *mind = &creature->mind;
    const MapObject *route = route_of(world, creature);
    if (route == NULL) {
        /* A nudge from a passer-by is not worth turning round for. */
        if (vec2_within(creature->position, mind->post, 1) ||
            patrol_return(world, creature, breed)) {
            journey_turn(creature, breed, mind->post_facing_deg);
        }
    } else if (mind->wait_ticks > 0) {
        mind->wait_ticks--;
    } else if (patrol_return(world, creature, breed)) {
        mind->route_leg = (mind->route_leg + 1) % leg_count(route);
        mind->wait_ticks = POINT_WAIT_TICKS;
    }
}
