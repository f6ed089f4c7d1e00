/* A ball's flight over the terrain: it bounces off things, passes above them and rests on them. */
#pragma once

#include <stdbool.h>

#include "shared/math/vec3.h"
#include "shared/physics/terrain.h"

typedef struct {
    Vec3 position; /* z is the height of its lowest point. */
    Vec3 velocity;
    float radius;
    /* The share of its speed into a surface that it keeps. Along the ground it keeps the square of
     * this, so it stops near where it lands. At 1 nothing slows it. */
    float bounce;
    bool resting; /* Set by flight_step: it lies still, on the floor or on top of something. */
} Flight;

/* Pulls in the ground plane, by strength / distance squared. */
typedef struct {
    Vec2 centre;
    float strength;
} Attractor;

typedef struct {
    float gravity;
    Vec2 wind; /* An acceleration, felt only in the air. */
    const Attractor *attractors;
    int attractor_count;
} FlightForces;

/* The first thing struck during a step. Rolling and resting strike nothing. */
typedef struct {
    bool hit;
    Vec3 position;
    float speed;  /* Into the surface. */
    float time_s; /* After the start of the step. */
} FlightContact;

/* Velocity Verlet, which is exact under constant forces and holds an orbit. Each bounce is solved
 * at its own instant, and the way is swept, so nothing tunnels at any speed. */
FlightContact flight_step(Flight *flight, const Terrain *terrain, FlightForces forces, double dt_s);

/* Frees a ball that was let go inside a wall, or had a crate put on it. Each step starts with it.
 */
void flight_dig_out(Flight *flight, const Terrain *terrain);
