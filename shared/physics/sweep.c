#include "shared/physics/sweep.h"

#include "shared/math/scalar.h"

static Vec2 unit_or_x_axis(Vec2 v)
{
    return vec2_length_squared(v) > 0 ? vec2_normalize(v) : vec2(1, 0);
}

/* A point that moves from `start` by `motion`, against a circle at the origin. */
static Hit point_against_circle(Vec2 start, Vec2 motion, float radius)
{
    if (vec2_length_squared(start) <= radius * radius) {
        return (Hit){true, 0, unit_or_x_axis(start)};
    }
    /* Measuring from the closest approach keeps its precision on a long way to a small circle. */
    Vec2 direction = vec2_normalize(motion);
    float ahead = -vec2_dot(start, direction);
    float aside = vec2_cross(start, direction);
    if (!(ahead > 0 && fabsf(aside) <= radius)) {
        return HIT_NONE;
    }
    float distance = maxf(ahead - sqrtf(radius * radius - aside * aside), 0);
    float length = vec2_length(motion);
    if (distance > length) {
        return HIT_NONE;
    }
    return (Hit){true, distance / length,
                 unit_or_x_axis(vec2_add_scaled(start, direction, distance))};
}

Hit sweep_circle(Circle mover, Vec2 to, Circle target)
{
    return point_against_circle(vec2_sub(mover.centre, target.centre), vec2_sub(to, mover.centre),
                                mover.radius + target.radius);
}

/* The fractions of the way between which a coordinate is within `reach` of zero. */
typedef struct {
    float enter, leave;
} Span;

static inline Span span_within(float start, float motion, float reach)
{
    if (motion == 0) {
        return fabsf(start) <= reach ? (Span){-INFINITY, INFINITY} : (Span){INFINITY, -INFINITY};
    }
    float far_side = copysignf(reach, motion);
    return (Span){(-far_side - start) / motion, (far_side - start) / motion};
}

/* A moving point against a box at the origin that is grown by `radius`, with round corners. */
static Hit point_against_rounded_box(Vec2 start, Vec2 motion, Vec2 half_size, float radius)
{
    Span x = span_within(start.x, motion.x, half_size.x + radius);
    Span y = span_within(start.y, motion.y, half_size.y + radius);
    float enter = maxf(maxf(x.enter, y.enter), 0);
    if (!(enter <= minf(minf(x.leave, y.leave), 1))) {
        return HIT_NONE;
    }
    Vec2 at = vec2_add_scaled(start, motion, enter);
    Vec2 beyond = vec2(fabsf(at.x) - half_size.x, fabsf(at.y) - half_size.y);
    if (radius > 0 && beyond.x > 0 && beyond.y > 0) {
        Vec2 corner = vec2(copysignf(half_size.x, at.x), copysignf(half_size.y, at.y));
        return point_against_circle(vec2_sub(start, corner), motion, radius);
    }
    bool through_x_side = enter > 0 ? x.enter >= y.enter : beyond.x >= beyond.y;
    Vec2 normal = through_x_side ? vec2(copysignf(1, at.x), 0) : vec2(0, copysignf(1, at.y));
    return (Hit){true, enter, normal};
}

Hit sweep_turned_box(Circle mover, Vec2 to, TurnedBox target)
{
    Vec2 start = vec2_to_frame(vec2_sub(mover.centre, target.centre), target.axis);
    Vec2 motion = vec2_to_frame(vec2_sub(to, mover.centre), target.axis);
    Hit hit = point_against_rounded_box(start, motion, target.half_size, mover.radius);
    hit.normal = vec2_from_frame(hit.normal, target.axis);
    return hit;
}

bool sweep_point_meets_box(Vec2 from, Vec2 to, TurnedBox target)
{
    Vec2 start = vec2_to_frame(vec2_sub(from, target.centre), target.axis);
    Vec2 motion = vec2_to_frame(vec2_sub(to, from), target.axis);
    Span x = span_within(start.x, motion.x, target.half_size.x);
    Span y = span_within(start.y, motion.y, target.half_size.y);
    return maxf(maxf(x.enter, y.enter), 0) <= minf(minf(x.leave, y.leave), 1);
}

bool hit_is_before(Hit a, Hit b)
{
    if (!a.hit || !b.hit) {
        return a.hit;
    }
    if (a.fraction != b.fraction) {
        return a.fraction < b.fraction;
    }
    return vec2_precedes(a.normal, b.normal);
}
