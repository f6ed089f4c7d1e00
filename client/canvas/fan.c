#include "client/canvas/fan.h"

#include "client/canvas/batch.h"

enum { SPLITS_MAX = 12 };

/* A side is split until its pieces are about this long, as a share of their distance, so that
 * colours blended across a piece still follow the distance from the eye. */
#define PIECE_SHARE 0.2F

typedef struct {
    Canvas *canvas;
    Vec2 eye;
    Color inner;
    FanStop middle, outer;
    int eye_corner;
    int last_corner; /* Of the last spoke, or -1. */
    bool last_passed_middle;
} Shader;

static void put_spoke(Shader *shader, Vec2 point)
{
    Canvas *canvas = shader->canvas;
    FanStop middle = shader->middle;
    FanStop outer = shader->outer;
    float length = maxf(vec2_distance(shader->eye, point), 1e-6F);
    float near = minf(length, middle.radius_m);
    float far = minf(length, outer.radius_m);
    bool passes_middle = length > middle.radius_m;
    Color near_color = middle.color;
    Color far_color;
    if (passes_middle) {
        far_color = color_mix(middle.color, outer.color, (far - near) / (outer.radius_m - near));
    } else {
        near_color = far_color = color_mix(shader->inner, middle.color, near / middle.radius_m);
    }
    int corner = batch_reserve(canvas, 2, 3);
    batch_corner(canvas, vec2_lerp(shader->eye, point, near / length), near_color);
    batch_corner(canvas, vec2_lerp(shader->eye, point, far / length), far_color);
    int last = shader->last_corner;
    if (last >= 0) {
        batch_triangle(canvas, shader->eye_corner, last, corner);
        if (passes_middle || shader->last_passed_middle) {
            batch_quad(canvas, last, last + 1, corner + 1, corner);
        }
    }
    shader->last_corner = corner;
    shader->last_passed_middle = passes_middle;
}

static int pieces_of_side(Vec2 eye, Vec2 from, Vec2 to)
{
    Vec2 a = vec2_sub(from, eye);
    Vec2 b = vec2_sub(to, eye);
    float dot = vec2_dot(a, b);
    float spread = dot > 0 ? fabsf(vec2_cross(a, b)) / dot : INFINITY;
    return 1 + floor_to_int(minf(spread / PIECE_SHARE, SPLITS_MAX));
}

void fan_fill(Canvas *canvas, Fan fan, Color inner, FanStop middle, FanStop outer)
{
    if (fan.count < 2) {
        return;
    }
    Shader shader = {canvas, fan.eye, inner, middle, outer, batch_reserve(canvas, 1, 0), -1, false};
    batch_corner(canvas, fan.eye, inner);
    put_spoke(&shader, fan.points[0]);
    for (int i = 1; i < fan.count; i++) {
        int pieces = pieces_of_side(fan.eye, fan.points[i - 1], fan.points[i]);
        for (int piece = 1; piece < pieces; piece++) {
            put_spoke(&shader,
                      vec2_lerp(fan.points[i - 1], fan.points[i], (float)piece / (float)pieces));
        }
        put_spoke(&shader, fan.points[i]);
    }
}

bool fan_is_shadow_edge(Fan fan, int first)
{
    Vec2 a = vec2_sub(fan.points[first], fan.eye);
    Vec2 b = vec2_sub(fan.points[first + 1], fan.eye);
    return fabsf(vec2_cross(a, b)) < 0.002F * vec2_dot(a, b);
}
