#include "shared/ai/steering.h"

static const float FEELER_SPREAD_DEG = 35;
static const float WAYPOINT_REACH_M = 0.25F;
static const float PATH_END_REACH_M = 0.1F;
static const float FORMATION_CLOSING_PER_S = 2;

Vec2 steering_seek(Vec2 position, Vec2 target, float speed)
{
    return vec2_scale(vec2_direction(position, target), speed);
}

Vec2 steering_flee(Vec2 position, Vec2 threat, float speed)
{
    return steering_seek(position, threat, -speed);
}

Vec2 steering_arrive(Vec2 position, Vec2 target, float speed, float slowing_m)
{
    float distance = vec2_distance(position, target);
    return steering_seek(position, target,
                         distance < slowing_m ? speed * distance / slowing_m : speed);
}

Vec2 steering_pursuit_lead(Vec2 position, Mover quarry, float speed, float weapon_prediction_s)
{
    float distance = vec2_distance(position, quarry.position);
    return vec2_scale(quarry.velocity, speed > 0 ? minf(distance / speed, weapon_prediction_s) : 0);
}

Vec2 steering_wander(float *heading_deg, Rng *rng, float jitter_deg, float speed)
{
    *heading_deg = angle_wrap(*heading_deg + rng_range(rng, -jitter_deg, jitter_deg));
    return vec2_from_angle(speed, *heading_deg);
}

Vec2 steering_avoid_walls(const Terrain *terrain, Mover self, float reach_m, float speed)
{
    Vec2 ahead = vec2_scale(vec2_normalize(self.velocity), reach_m);
    Vec2 away = vec2(0, 0);
    for (int side = -1; side <= 1; side++) {
        Vec2 tip = vec2_mount(self.position, (float)side * FEELER_SPREAD_DEG, ahead);
        TerrainHit hit = terrain_ray(terrain, self.position, tip, RAY_WALK);
        away = vec2_add_scaled(away, hit.normal, 1 - hit.fraction);
    }
    return vec2_scale(vec2_limit(away, 1), speed);
}

Vec2 steering_follow_path(Path *path, Vec2 position, float speed, float dt_s)
{
    for (; !path_is_finished(path); path->cursor++) {
        Vec2 waypoint = path->points[path->cursor];
        bool is_last = path->cursor == path->count - 1;
        if (!vec2_within(position, waypoint, is_last ? PATH_END_REACH_M : WAYPOINT_REACH_M)) {
            return steering_arrive(position, waypoint, speed, speed * dt_s);
        }
    }
    return vec2(0, 0);
}

Vec2 steering_separation(Vec2 position, const Mover *neighbours, int count, float spacing_m,
                         float speed)
{
    Vec2 away = vec2(0, 0);
    for (int i = 0; i < count; i++) {
        float distance = vec2_distance(position, neighbours[i].position);
        if (distance < spacing_m) {
            float urgency = 1 - distance / spacing_m;
            away = vec2_add(away, steering_flee(position, neighbours[i].position, urgency));
        }
    }
    return vec2_scale(vec2_limit(away, 1), speed);
}

Vec2 steering_alignment(const Mover *neighbours, int count, float speed)
{
    Vec2 sum = vec2(0, 0);
    for (int i = 0; i < count; i++) {
        sum = vec2_add(sum, neighbours[i].velocity);
    }
    return vec2_scale(vec2_normalize(sum), speed);
}

Vec2 steering_cohesion(Vec2 position, const Mover *neighbours, int count, float speed)
{
    Vec2 sum = vec2(0, 0);
    for (int i = 0; i < count; i++) {
        sum = vec2_add(sum, vec2_sub(neighbours[i].position, position));
    }
    return vec2_scale(vec2_normalize(sum), speed);
}

Vec2 steering_formation_slot(Vec2 leader, float leader_facing_deg, int rank, float spacing_m)
{
    int row = rank / 2 + 1;
    float behind_m = (float)row * spacing_m;
    float side = rank % 2 == 0 ? 0.75F : -0.75F;
    return vec2_mount(leader, leader_facing_deg, vec2(-behind_m, side * behind_m));
}

Vec2 steering_formation(Vec2 position, Mover slot, float speed)
{
    Vec2 error = vec2_sub(slot.position, position);
    return vec2_limit(vec2_add_scaled(slot.velocity, error, FORMATION_CLOSING_PER_S), speed);
}

Vec2 steering_limit_turn(float *facing_deg, Vec2 desired, float limit_deg)
{
    if (vec2_length_squared(desired) == 0) {
        return desired;
    }
    float heading_deg = vec2_angle(desired);
    *facing_deg = angle_turn_toward(*facing_deg, heading_deg, limit_deg);
    if (*facing_deg == heading_deg) {
        return desired;
    }
    Vec2 forward = vec2_from_angle(1, *facing_deg);
    return vec2_scale(forward, maxf(vec2_dot(forward, desired), 0));
}

Vec2 steering_accelerate(Vec2 velocity, Vec2 desired, float max_change)
{
    return vec2_add(velocity, vec2_limit(vec2_sub(desired, velocity), max_change));
}
