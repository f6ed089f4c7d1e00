/* Closed forms for things that fly. Gravity is a positive number, and pulls down. */
#pragma once

#include <stdbool.h>

#include "shared/math/vec3.h"

/* A throw to be solved. */
typedef struct {
    Vec3 from;
    Vec2 target; /* On the ground. */
    float elevation_deg;
    float gravity;
    Vec2 wind;
} Lob;

typedef struct {
    float speed;
    float facing_deg;
    float time_s;
} LobSolution;

Vec3 ballistics_acceleration(double gravity, Vec2 wind);

Vec3 ballistics_position(Vec3 start, Vec3 velocity, Vec3 acceleration, double time_s);

/* When something `height_m` above a surface comes down onto it. The height may be negative, for a
 * surface above. Negative if it never does. */
double ballistics_landing_time(double height_m, double upward_speed, double gravity);

/* The launch speed that lands `distance_m` away in still air. Negative if none does. */
double ballistics_speed_for_distance(double distance_m, double elevation_deg,
                                     double launch_height_m, double gravity);

/* The speed and facing that land on the target, allowing for the wind. False if none do. */
bool ballistics_solve_lob(Lob lob, LobSolution *solution);

/* Where to aim a straight shot so that it meets a target that keeps its velocity. The target's
 * own position if the shot cannot catch it. */
Vec2 ballistics_lead(Vec2 shooter, float shot_speed, Vec2 target, Vec2 target_velocity);

/* An acceleration in the ground plane toward `centre`, of strength / distance squared. Within half
 * a metre it fades to zero, instead of growing without bound. */
Vec3 ballistics_attraction(Vec3 position, Vec2 centre, double strength);
