#include "shared/sim/creatures/patrol.h"

#include "shared/sim/creatures/journey.h"

/* It stands for a moment at each point, which is what gives a patrol its gaps. */
enum { POINT_WAIT_TICKS = 45 };

#define AT_POINT_M 0.25F

static int leg_count(Beat beat)
{
    return beat.loops ? beat.count : 2 * (beat.count - 1);
}

/* Where a leg starts. Past the last point, an open route counts back down. */
static Vec2 leg_start(const World *world, Beat beat, int leg)
{
    leg = leg < leg_count(beat) ? leg : leg % leg_count(beat);
    const int point = leg < beat.count ? leg : leg_count(beat) - leg;
    return world->map->points[beat.first + point];
}

static Vec2 destination(const World *world, const Entity *creature)
{
    const Mind *mind = &creature->mind;
    return mind->beat.count > 0 ? leg_start(world, mind->beat, mind->route_leg + 1) : mind->post;
}

static void face_destination(const World *world, Entity *creature)
{
    creature->facing_deg = vec2_angle(vec2_sub(destination(world, creature), creature->position));
}

void patrol_assign(const World *world, Entity *creature)
{
    const MapObject *object = &world->map->objects[creature->origin];
    if (object->route_count >= 2) {
        creature->mind.beat = (Beat){object->route_first, object->route_count, object->route_loops};
        creature->mind.awareness = awareness_make(true);
        face_destination(world, creature);
    }
}

void patrol_skip_ahead(const World *world, Entity *creature, float phase)
{
    const Beat beat = creature->mind.beat;
    creature->mind.routine_phase = phase;
    if (beat.count == 0) {
        return;
    }
    const float legs = phase * (float)leg_count(beat);
    const int leg = min_int((int)legs, leg_count(beat) - 1);
    Circle body = entity_circle(creature);
    body.centre = leg_start(world, beat, leg);
    creature->mind.route_leg = leg;
    const Vec2 along = vec2_lerp(body.centre, destination(world, creature), legs - (float)leg);
    if (terrain_can_walk(world->terrain, body, along)) {
        body.centre = along;
    }
    terrain_nearest_free(world->terrain, body, &creature->position);
    face_destination(world, creature);
}

bool patrol_return(World *world, Entity *creature, CreatureStats stats)
{
    const Trip trip = {destination(world, creature), AT_POINT_M, PACE_WALK};
    return journey_go(world, creature, stats, trip);
}

void patrol_walk(World *world, Entity *creature, CreatureStats stats)
{
    Mind *mind = &creature->mind;
    const Beat beat = creature->mind.beat;
    if (beat.count == 0) {
        /* A nudge from a passer-by is not worth turning round for. */
        if (vec2_within(creature->position, mind->post, 1) ||
            patrol_return(world, creature, stats)) {
            journey_turn(creature, stats, mind->post_facing_deg);
        }
    } else if (mind->wait_ticks > 0) {
        mind->wait_ticks--;
    } else if (patrol_return(world, creature, stats)) {
        mind->route_leg = (mind->route_leg + 1) % leg_count(beat);
        mind->wait_ticks = POINT_WAIT_TICKS;
    }
}
