#include "shared/physics/ballistics.h"

Vec3 ballistics_acceleration(double gravity, Vec2 wind)
{
    return vec3_lift(wind, -gravity);
}

Vec3 ballistics_position(Vec3 start, Vec3 velocity, Vec3 acceleration, double time_s)
{
    return vec3_add_scaled(start, vec3_add_scaled(velocity, acceleration, time_s / 2), time_s);
}

double ballistics_landing_time(double height_m, double upward_speed, double gravity)
{
    double impact_speed_squared = upward_speed * upward_speed + 2 * gravity * height_m;
    if (impact_speed_squared < 0) {
        return -1;
    }
    /* Two forms of one root, each used where it subtracts no nearly equal numbers. */
    if (upward_speed < 0) {
        return 2 * height_m / (sqrt(impact_speed_squared) - upward_speed);
    }
    return gravity > 0 ? (upward_speed + sqrt(impact_speed_squared)) / gravity : -1;
}

double ballistics_speed_for_distance(double distance_m, double elevation_deg,
                                     double launch_height_m, double gravity)
{
    double cosine = angle_cos_precise(elevation_deg);
    double sine = angle_sin_precise(elevation_deg);
    double divisor = 2 * cosine * (launch_height_m * cosine + distance_m * sine);
    if (distance_m == 0) {
        return 0;
    }
    return divisor > 0 && gravity > 0 ? distance_m * sqrt(gravity / divisor) : -1;
}

/* The least root above `floor` of a x^2 + 2 half_b x + c, or infinity. `a` may be zero. */
static double least_root_above(double floor, double a, double half_b, double c)
{
    double discriminant = half_b * half_b - a * c;
    if (discriminant < -1e-12 * half_b * half_b) {
        return INFINITY;
    }
    double q = -(half_b + copysign(sqrt(fabs(discriminant)), half_b));
    double first = a != 0 && q / a > floor ? q / a : INFINITY;
    double second = q != 0 && c / q > floor ? c / q : INFINITY;
    return first < second ? first : second;
}

/* With u = t^2 / 2, the launch velocity times t is (d - w u) across and (g u - h) up. Asking that
 * their ratio be the elevation's tangent gives a quadratic in u. */
bool ballistics_solve_lob(Lob lob, LobSolution *solution)
{
    if (!(lob.gravity > 0 && lob.elevation_deg >= 0)) {
        return false;
    }
    Vec3 d = vec3(lob.target.x - lob.from.x, lob.target.y - lob.from.y, 0);
    Vec3 w = vec3_lift(lob.wind, 0);
    double g = lob.gravity;
    double h = lob.from.z;
    double sine = angle_sin_precise(lob.elevation_deg);
    double sin2 = sine * sine;
    double cos2 = 1 - sin2;
    double level_throw_u = h > 0 ? h / g * (1 - 1e-5) : 0;
    double u = least_root_above(level_throw_u, g * g * cos2 - vec3_dot(w, w) * sin2,
                                vec3_dot(d, w) * sin2 - g * h * cos2,
                                h * h * cos2 - vec3_dot(d, d) * sin2);
    if (u == INFINITY) {
        return false;
    }
    double time_s = sqrt(2 * u);
    Vec3 way = vec3_add_scaled(vec3(d.x, d.y, g * u - h), w, -u);
    *solution = (LobSolution){(float)(vec3_length(way) / time_s), vec2_angle(vec3_flat(way)),
                              (float)time_s};
    return true;
}

Vec2 ballistics_lead(Vec2 shooter, float shot_speed, Vec2 target, Vec2 target_velocity)
{
    Vec2 offset = vec2_sub(target, shooter);
    double time_s =
        least_root_above(0, vec2_length_squared(target_velocity) - shot_speed * shot_speed,
                         vec2_dot(offset, target_velocity), vec2_length_squared(offset));
    return time_s == INFINITY ? target : vec2_add_scaled(target, target_velocity, (float)time_s);
}

Vec3 ballistics_attraction(Vec3 position, Vec2 centre, double strength)
{
    const double distance_min_m = 0.5;
    Vec3 offset = vec3(centre.x - position.x, centre.y - position.y, 0);
    double distance = vec3_length(offset);
    distance = distance > distance_min_m ? distance : distance_min_m;
    return vec3_scale(offset, strength / (distance * distance * distance));
}
