#include "shared/physics/flight.h"

#include "shared/physics/ballistics.h"
#include "shared/physics/solid.h"

enum { IMPACTS_PER_STEP_MAX = 12 };

/* A ball is left this far from a wall that it struck, so that rounding cannot put it inside. */
static const double SKIN_M = 0.0005;
static const float BURIED_M = 0.005F;
static const double CONTACT_SPEED_MIN = 0.1;

/* One step in progress. */
typedef struct {
    Flight *flight;
    const Terrain *terrain;
    FlightForces forces;
    double dt_s;
    Vec3 braces[2]; /* The normals of walls that a force holds it against, or zero. */
} Step;

/* The part of a step from here to its end, if nothing is struck. */
typedef struct {
    const Flight *flight;
    Vec3 acceleration;
    double duration_s;
    Vec3 end;
} Arc;

typedef struct {
    double time_s; /* Infinite if there is none. */
    Vec3 position;
    Vec3 normal;
} Impact;

static Circle disc_at(const Flight *flight, Vec3 position)
{
    return (Circle){vec3_flat(position), flight->radius};
}

static Vec3 arc_position(const Arc *arc, double time_s)
{
    return ballistics_position(arc->flight->position, arc->flight->velocity, arc->acceleration,
                               time_s);
}

static Impact landing_at_height(const Arc *arc, double height_m)
{
    double time_s = ballistics_landing_time(arc->flight->position.z - height_m,
                                            arc->flight->velocity.z, -arc->acceleration.z);
    if (!(time_s >= 0 && time_s <= arc->duration_s)) {
        return (Impact){.time_s = INFINITY};
    }
    Vec3 position = arc_position(arc, time_s);
    return (Impact){time_s, vec3(position.x, position.y, height_m), vec3(0, 0, 1)};
}

/* Seen from above, one step's arc is as good as straight. */
static Impact impact_on_side(const Arc *arc, const Solid *solid)
{
    Vec3 start = arc->flight->position;
    Hit hit = solid_sweep_approaching(solid, disc_at(arc->flight, start), vec3_flat(arc->end));
    double time_s = hit.fraction * arc->duration_s;
    double height_m = arc_position(arc, time_s).z;
    if (!hit.hit || height_m >= solid->height_m) {
        return (Impact){.time_s = INFINITY};
    }
    Vec3 normal = vec3_normalize(vec3_lift(hit.normal, 0));
    Vec3 position = vec3_add_scaled(start, vec3_sub(arc->end, start), hit.fraction);
    position.z = height_m;
    return (Impact){time_s, vec3_add_scaled(position, normal, SKIN_M), normal};
}

typedef struct {
    const Arc *arc;
    Impact first;
} ImpactQuery;

static void keep_if_earlier(Impact *first, Impact impact)
{
    bool wins_tie = vec2_precedes(vec3_flat(impact.normal), vec3_flat(first->normal));
    if (impact.time_s < first->time_s || (impact.time_s == first->time_s && wins_tie)) {
        *first = impact;
    }
}

static void try_solid(void *context, const Solid *solid)
{
    ImpactQuery *query = context;
    keep_if_earlier(&query->first, impact_on_side(query->arc, solid));
    if (solid->height_m < INFINITY) {
        Impact top = landing_at_height(query->arc, solid->height_m);
        if (top.time_s < INFINITY &&
            solid_gap(solid, disc_at(query->arc->flight, top.position)).distance <= 0) {
            keep_if_earlier(&query->first, top);
        }
    }
}

static Impact first_impact(const Terrain *terrain, const Arc *arc)
{
    ImpactQuery query = {arc, landing_at_height(arc, 0)};
    Box area = box_of_sweep(disc_at(arc->flight, arc->flight->position), vec3_flat(arc->end));
    solids_visit(terrain, area, try_solid, &query);
    return query.first;
}

typedef struct {
    const Flight *flight;
    bool supported;
} SupportQuery;

static void note_support(void *context, const Solid *solid)
{
    SupportQuery *query = context;
    Vec3 position = query->flight->position;
    query->supported |= solid->height_m == position.z &&
                        solid_gap(solid, disc_at(query->flight, position)).distance <= 0;
}

/* It lies or rolls on the floor, or on top of something. */
static bool is_supported(const Step *step)
{
    const Flight *flight = step->flight;
    if (flight->velocity.z != 0 || step->forces.gravity < 0) {
        return false;
    }
    SupportQuery query = {flight, flight->position.z == 0};
    if (!query.supported) {
        Box area = box_around(vec3_flat(flight->position), flight->radius);
        solids_visit(step->terrain, area, note_support, &query);
    }
    return query.supported;
}

static Vec3 pull_at(FlightForces forces, Vec3 position)
{
    Vec3 pull = vec3(0, 0, 0);
    for (int i = 0; i < forces.attractor_count; i++) {
        Attractor attractor = forces.attractors[i];
        pull =
            vec3_add(pull, ballistics_attraction(position, attractor.centre, attractor.strength));
    }
    return pull;
}

static Vec3 acceleration_at(const Step *step, Vec3 position, bool supported)
{
    Vec3 acceleration = pull_at(step->forces, position);
    if (!supported) {
        Vec3 weather = ballistics_acceleration(step->forces.gravity, step->forces.wind);
        acceleration = vec3_add(acceleration, weather);
    }
    for (int i = 0; i < 2; i++) {
        double inward = vec3_dot(acceleration, step->braces[i]);
        if (inward < 0) {
            acceleration = vec3_add_scaled(acceleration, step->braces[i], -inward);
        }
    }
    return acceleration;
}

/* Returns the speed with which it struck. A rebound that the forces would undo within two steps
 * is dropped, which is what lets a ball settle instead of jittering. */
static double rebound(Step *step, Vec3 normal, Vec3 acceleration)
{
    Flight *flight = step->flight;
    double speed = -vec3_dot(flight->velocity, normal);
    Vec3 along = vec3_add_scaled(flight->velocity, normal, speed);
    bool on_ground = normal.z > 0;
    if (on_ground) {
        along = vec3_scale(along, (double)flight->bounce * flight->bounce);
    }
    double rebound_speed = speed > 0 ? speed * flight->bounce : -speed;
    if (rebound_speed <= -vec3_dot(acceleration, normal) * step->dt_s) {
        rebound_speed = 0;
        if (!on_ground) {
            step->braces[1] = step->braces[0];
            step->braces[0] = normal;
        }
    }
    flight->velocity = vec3_add_scaled(along, normal, rebound_speed);
    return speed;
}

/* Flies to the first impact or for `duration_s`, whichever is sooner, and bounces. */
static FlightContact fly(Step *step, double duration_s, double *flown_s)
{
    Flight *flight = step->flight;
    bool supported = is_supported(step);
    Arc arc = {flight, acceleration_at(step, flight->position, supported), duration_s, {0, 0, 0}};
    arc.end = arc_position(&arc, duration_s);
    Impact impact = first_impact(step->terrain, &arc);
    bool struck = impact.time_s < INFINITY;

    *flown_s = struck ? impact.time_s : duration_s;
    flight->position = struck ? impact.position : arc.end;
    Vec3 both_ends = vec3_add(arc.acceleration, acceleration_at(step, flight->position, supported));
    flight->velocity = vec3_add_scaled(flight->velocity, both_ends, *flown_s / 2);

    double speed = struck ? rebound(step, impact.normal, arc.acceleration) : 0;
    return (FlightContact){speed >= CONTACT_SPEED_MIN, flight->position, (float)speed, 0};
}

/* Friction grows with weight, so it leaves a weightless orbit alone. */
static void roll(Flight *flight, double gravity, double dt_s)
{
    double speed = vec3_length(flight->velocity);
    double loss = gravity * (1 - (double)flight->bounce) * dt_s;
    if (loss > 0) {
        flight->velocity = vec3_scale(flight->velocity, speed > loss ? 1 - loss / speed : 0);
    }
}

void flight_dig_out(Flight *flight, const Terrain *terrain)
{
    if (flight->position.z < 0) {
        flight->position.z = 0;
    }
    Circle disc = disc_at(flight, flight->position);
    if (terrain_depth(terrain, disc, (float)flight->position.z) > BURIED_M &&
        terrain_nearest_free(terrain, disc, &disc.centre)) {
        flight->position = vec3_lift(disc.centre, flight->position.z);
    }
}

FlightContact flight_step(Flight *flight, const Terrain *terrain, FlightForces forces, double dt_s)
{
    Step step = {.flight = flight, .terrain = terrain, .forces = forces, .dt_s = dt_s};
    flight_dig_out(flight, terrain);

    FlightContact first = {0};
    double left_s = dt_s;
    for (int i = 0; i < IMPACTS_PER_STEP_MAX && left_s > 0; i++) {
        double flown_s;
        FlightContact contact = fly(&step, left_s, &flown_s);
        left_s -= flown_s;
        if (contact.hit && !first.hit) {
            first = contact;
            first.time_s = (float)(dt_s - left_s);
        }
    }

    bool supported = is_supported(&step);
    if (supported) {
        roll(flight, forces.gravity, dt_s);
    }
    flight->resting = supported && vec3_length(flight->velocity) == 0;
    return first;
}
