/* Steering behaviours. Each returns the velocity that it would like. Add them with weights, limit
 * the sum, and ease toward it with steering_accelerate. */
#pragma once

#include "shared/ai/path.h"
#include "shared/math/rng.h"
#include "shared/physics/terrain.h"

typedef struct {
    Vec2 position;
    Vec2 velocity;
} Mover;

Vec2 steering_seek(Vec2 position, Vec2 target, float speed);
Vec2 steering_flee(Vec2 position, Vec2 threat, float speed);

/* Seeks, and slows to a stop over the last `slowing_m`. */
Vec2 steering_arrive(Vec2 position, Vec2 target, float speed, float slowing_m);

/* How far the quarry will have moved while a pursuer closes on it, within `weapon_prediction_s`. */
Vec2 steering_pursuit_lead(Vec2 position, Mover quarry, float speed, float weapon_prediction_s);

/* Lets the heading drift by up to `jitter_deg`, and goes that way. */
Vec2 steering_wander(float *heading_deg, Rng *rng, float jitter_deg, float speed);

/* Away from whatever three feelers touch within `reach_m` ahead, harder when it is closer. Zero in
 * the open. */
Vec2 steering_avoid_walls(const Terrain *terrain, Mover self, float reach_m, float speed);

/* Toward the next waypoint, never overshooting it within `dt_s`. Advances the path's cursor, and
 * gives zero once it is finished. */
Vec2 steering_follow_path(Path *path, Vec2 position, float speed, float dt_s);

/* The three rules of a flock. With no neighbours, each gives zero. */
Vec2 steering_separation(Vec2 position, const Mover *neighbours, int count, float spacing_m,
                         float speed);
Vec2 steering_alignment(const Mover *neighbours, int count, float speed);
Vec2 steering_cohesion(Vec2 position, const Mover *neighbours, int count, float speed);

/* The place of follower `rank` (0, 1, ...) in a wedge behind its leader. */
Vec2 steering_formation_slot(Vec2 leader, float leader_facing_deg, int rank, float spacing_m);

/* Keeps pace with a moving slot while closing on it. */
Vec2 steering_formation(Vec2 position, Mover slot, float speed);

/* Turns the facing toward `desired` by at most `limit_deg`. Returns the part of `desired` that
 * lies along the new facing, for a body that can only go forward. */
Vec2 steering_limit_turn(float *facing_deg, Vec2 desired, float limit_deg);

/* The velocity after changing toward `desired` by at most `max_change`. */
Vec2 steering_accelerate(Vec2 velocity, Vec2 desired, float max_change);
