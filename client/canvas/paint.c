#include "client/canvas/paint.h"

#include <string.h>

#include "shared/base/require.h"

enum { BANDS_RAILS_MAX = 4 };

/* A cross-section of colours, which is swept along a path or round a centre. */
typedef struct {
    int rails;
    float offsets[BANDS_RAILS_MAX]; /* Of each rail, from the path or the centre. */
    Color colors[BANDS_RAILS_MAX];
} Bands;

/* A smooth line. A hairline has no solid core, and is faint rather than thinner than a pixel. */
static inline Bands bands_of_stroke(const Canvas *canvas, float width, Color color)
{
    float pixel = canvas_pixel(canvas);
    Color clear = {color.r, color.g, color.b, 0};
    if (width <= 1.7F * pixel) {
        float rim = maxf(width, pixel);
        return (Bands){3, {-rim, 0, rim}, {clear, color_fade(color, width / rim), clear}};
    }
    float core = (width - pixel) / 2;
    return (Bands){4, {-core - pixel, -core, core, core + pixel}, {clear, color, color, clear}};
}

enum { CORNER_POINTS_MAX = 9, BOX_POINTS_MAX = 4 * CORNER_POINTS_MAX };

void paint_gradient(Canvas *canvas, Rect rect, Color top, Color bottom)
{
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 4, 2);
    batch_corner(batch, vec2(rect.x, rect.y), top);
    batch_corner(batch, vec2(rect.x + rect.width, rect.y), top);
    batch_corner(batch, vec2(rect.x + rect.width, rect.y + rect.height), bottom);
    batch_corner(batch, vec2(rect.x, rect.y + rect.height), bottom);
    batch_quad(batch, first, first + 1, first + 2, first + 3);
}

void paint_rect(Canvas *canvas, Rect rect, Color color)
{
    paint_gradient(canvas, rect, color, color);
}

static inline Vec2 side_normal(Vec2 from, Vec2 to)
{
    Vec2 side = vec2_sub(to, from);
    return vec2_scale(vec2_perp(side), 1 / maxf(vec2_length(side), 1e-9F));
}

/* The offset that keeps both sides of a corner one unit away, held short at a sharp one. */
static Vec2 mitre(Vec2 before, Vec2 after)
{
    Vec2 mean = vec2_scale(vec2_add(before, after), 0.5F);
    return vec2_scale(mean, 1 / maxf(vec2_length_squared(mean), 0.25F));
}

static inline void put_rung(Batch *batch, const Bands *bands, Vec2 point, Vec2 normal)
{
    Vec2 middle = batch_to_pixels(batch, point);
    Vec2 across = vec2_scale(normal, batch->to_pixels.scale);
    for (int rail = 0; rail < bands->rails; rail++) {
        batch_pixel_corner(batch, vec2_add_scaled(middle, across, bands->offsets[rail]), vec2(0, 0),
                           bands->colors[rail]);
    }
}

static void put_stroke(Batch *batch, const Vec2 *points, int count, bool closed, Bands stroke)
{
    if (count < 2) {
        return;
    }
    int rungs = count + closed;
    int first = batch_reserve(batch, rungs * stroke.rails, rungs * 2 * stroke.rails);
    Vec2 before =
        closed ? side_normal(points[count - 1], points[0]) : side_normal(points[0], points[1]);
    for (int rung = 0; rung < rungs; rung++) {
        int here = rung < count ? rung : 0;
        int next = here + 1 < count ? here + 1 : 0;
        Vec2 after = next > 0 || closed ? side_normal(points[here], points[next]) : before;
        put_rung(batch, &stroke, points[here], mitre(before, after));
        before = after;
    }
    batch_ladder(batch, first, rungs, stroke.rails);
}

void paint_path(Canvas *canvas, const Vec2 *points, int count, float width, Color color)
{
    put_stroke(canvas_batch(canvas), points, count, false, bands_of_stroke(canvas, width, color));
}

void paint_loop(Canvas *canvas, const Vec2 *points, int count, float width, Color color)
{
    put_stroke(canvas_batch(canvas), points, count, true, bands_of_stroke(canvas, width, color));
}

void paint_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Color color)
{
    paint_path(canvas, (Vec2[]){from, to}, 2, width, color);
}

void paint_streak(Canvas *canvas, Vec2 tail, Vec2 head, float width, Color color)
{
    Bands stroke = bands_of_stroke(canvas, width, color);
    Bands faded = stroke;
    faded.colors[1].a = faded.colors[2].a = 0;
    Vec2 normal = side_normal(tail, head);
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 2 * stroke.rails, 2 * stroke.rails);
    put_rung(batch, &faded, tail, normal);
    put_rung(batch, &stroke, head, normal);
    batch_ladder(batch, first, 2, stroke.rails);
}

static float twice_signed_area(const Vec2 *points, int count)
{
    float sum = 0;
    for (int i = 2; i < count; i++) {
        sum += vec2_cross(vec2_sub(points[i - 1], points[0]), vec2_sub(points[i], points[0]));
    }
    return sum;
}

void paint_soft_polygon(Canvas *canvas, const Vec2 *points, int count, float blur, Color color)
{
    REQUIRE(count >= 3 && count <= PAINT_POINTS_MAX);
    float inward = twice_signed_area(points, count) > 0 ? blur / 2 : -blur / 2;
    Color clear = color_fade(color, 0);
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 2 * count, 3 * count);
    Vec2 before = side_normal(points[count - 1], points[0]);
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        Vec2 after = side_normal(points[i], points[next]);
        Vec2 offset = mitre(before, after);
        batch_corner(batch, vec2_add_scaled(points[i], offset, inward), color);
        batch_corner(batch, vec2_add_scaled(points[i], offset, -inward), clear);
        batch_quad(batch, first + 2 * i, first + 2 * i + 1, first + 2 * next + 1, first + 2 * next);
        before = after;
    }
    batch_fan(batch, first, count, 2);
}

void paint_polygon(Canvas *canvas, const Vec2 *points, int count, Color color)
{
    paint_soft_polygon(canvas, points, count, canvas_pixel(canvas), color);
}

static int box_points(const Canvas *canvas, Rect rect, float radius, Vec2 points[BOX_POINTS_MAX])
{
    /* Short of half a side, so that two corners never share a point. */
    radius = clampf(radius, 0, 0.495F * minf(rect.width, rect.height));
    int steps = min_int(floor_to_int(1.6F * sqrtf(maxf(radius, 0) / canvas_pixel(canvas))),
                        CORNER_POINTS_MAX - 1);
    Rect core = rect_inset(rect, steps > 0 ? radius : 0);
    Vec2 centres[] = {{core.x + core.width, core.y + core.height},
                      {core.x, core.y + core.height},
                      {core.x, core.y},
                      {core.x + core.width, core.y}};
    Vec2 turn = vec2_from_angle(1, 90 / (float)max_int(steps, 1));
    Vec2 spoke = vec2(radius, 0);
    int count = 0;
    for (int corner = 0; corner < 4; corner++) {
        points[count++] = steps > 0 ? vec2_add(centres[corner], spoke) : centres[corner];
        for (int step = 0; step < steps; step++) {
            spoke = vec2_from_frame(spoke, turn);
            points[count++] = vec2_add(centres[corner], spoke);
        }
    }
    return count;
}

void paint_box(Canvas *canvas, Rect rect, float radius, Color color)
{
    Vec2 points[BOX_POINTS_MAX];
    if (rect.width > 0 && rect.height > 0) {
        paint_polygon(canvas, points, box_points(canvas, rect, radius, points), color);
    }
}

void paint_box_outline(Canvas *canvas, Rect rect, float radius, float width, Color color)
{
    Vec2 points[BOX_POINTS_MAX];
    int count = box_points(canvas, rect_inset(rect, width / 2), radius - width / 2, points);
    paint_loop(canvas, points, count, width, color);
}

enum { SEGMENTS_MAX = 128, GLOW_SEGMENTS = 14 };

/* Enough to keep each chord within a third of a pixel of the circle. */
static int segments_for(const Canvas *canvas, float radius, float sweep_deg)
{
    float whole = maxf(4 * sqrtf(maxf(radius / canvas_pixel(canvas), 0)), 5);
    return 1 + floor_to_int(minf(whole, SEGMENTS_MAX) * minf(fabsf(sweep_deg), 360) / 360);
}

/* Sweeps the bands round the centre, with room left to fill them. Returns their first corner. */
static int put_bands(Batch *batch, Vec2 centre, const Bands *bands, int segments, float from_deg,
                     float sweep_deg)
{
    int rails = bands->rails;
    int first = batch_reserve(batch, (segments + 1) * rails, segments * 2 * rails);
    Vec2 middle = batch_to_pixels(batch, centre);
    Vec2 turn = vec2_from_angle(1, sweep_deg / (float)segments);
    Vec2 spoke = vec2_from_angle(batch->to_pixels.scale, from_deg);
    Color faded[BANDS_RAILS_MAX];
    for (int rail = 0; rail < rails; rail++) {
        faded[rail] = batch_color(batch, bands->colors[rail]);
    }
    Vertex *corner = batch->vertices + first;
    for (int i = 0; i <= segments; i++) {
        for (int rail = 0; rail < rails; rail++) {
            Vec2 point = vec2_add_scaled(middle, spoke, bands->offsets[rail]);
            *corner++ = (Vertex){point.x, point.y, faded[rail], 0, 0};
        }
        spoke = vec2_from_frame(spoke, turn);
    }
    if (sweep_deg == 360) {
        /* Rounding must not leave a crack where the circle closes. */
        memcpy(corner - rails, batch->vertices + first, (size_t)rails * sizeof *corner);
    }
    batch->vertex_count += (segments + 1) * rails;
    batch_ladder(batch, first, segments + 1, rails);
    return first;
}

void paint_disc(Canvas *canvas, Vec2 centre, float radius, Color color)
{
    float half_pixel = canvas_pixel(canvas) / 2;
    int segments = segments_for(canvas, radius, 360);
    Bands rim = {
        2, {maxf(radius - half_pixel, 0), radius + half_pixel}, {color, color_fade(color, 0)}};
    int first = put_bands(canvas_batch(canvas), centre, &rim, segments, 0, 360);
    batch_fan(canvas_batch(canvas), first, segments, rim.rails);
}

void paint_halo(Canvas *canvas, Vec2 centre, float inner_radius, float outer_radius, Color inner,
                Color outer)
{
    Bands band = {2, {inner_radius, outer_radius}, {inner, outer}};
    put_bands(canvas_batch(canvas), centre, &band, segments_for(canvas, outer_radius, 360), 0, 360);
}

void paint_glow(Canvas *canvas, Vec2 centre, float radius, Color color)
{
    Bands light = {
        3, {0, radius * 0.45F, radius}, {color, color_fade(color, 0.36F), color_fade(color, 0)}};
    put_bands(canvas_batch(canvas), centre, &light,
              max_int(GLOW_SEGMENTS, segments_for(canvas, radius, 360) / 2), 0, 360);
}

void paint_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_deg,
               float sweep_deg, Color color)
{
    Bands stroke = bands_of_stroke(canvas, width, color);
    for (int rail = 0; rail < stroke.rails; rail++) {
        stroke.offsets[rail] += radius;
    }
    put_bands(canvas_batch(canvas), centre, &stroke, segments_for(canvas, radius, sweep_deg),
              from_deg, sweep_deg);
}

void paint_ring(Canvas *canvas, Vec2 centre, float radius, float width, Color color)
{
    paint_arc(canvas, centre, radius, width, 0, 360, color);
}

void paint_dashed_ring(Canvas *canvas, Vec2 centre, float radius, float width, int dashes,
                       float turn_deg, Color color)
{
    float pitch_deg = 360 / (float)dashes;
    for (int i = 0; i < dashes; i++) {
        paint_arc(canvas, centre, radius, width, turn_deg + (float)i * pitch_deg, pitch_deg * 0.6F,
                  color);
    }
}

enum { SPLITS_MAX = 12 };

/* A side is split until its pieces are about this long, as a share of their distance, so that
 * colours blended across a piece still follow the distance from the eye. */
#define PIECE_SHARE 0.2F

typedef struct {
    Batch *batch;
    Vec2 eye;
    Color inner;
    FanStop middle, outer;
    int eye_corner;
    int last_corner; /* Of the last spoke, or -1. */
    bool last_passed_middle;
} FanBuilder;

static void put_spoke(FanBuilder *builder, Vec2 point)
{
    Batch *batch = builder->batch;
    FanStop middle = builder->middle;
    FanStop outer = builder->outer;
    float length = maxf(vec2_distance(builder->eye, point), 1e-6F);
    float near = minf(length, middle.radius_m);
    float far = minf(length, outer.radius_m);
    bool passes_middle = length > middle.radius_m;
    Color near_color = middle.color;
    Color far_color;
    if (passes_middle) {
        far_color = color_mix(middle.color, outer.color, (far - near) / (outer.radius_m - near));
    } else {
        near_color = far_color = color_mix(builder->inner, middle.color, near / middle.radius_m);
    }
    int corner = batch_reserve(batch, 2, 3);
    batch_corner(batch, vec2_lerp(builder->eye, point, near / length), near_color);
    batch_corner(batch, vec2_lerp(builder->eye, point, far / length), far_color);
    int last = builder->last_corner;
    if (last >= 0) {
        batch_triangle(batch, builder->eye_corner, last, corner);
        if (passes_middle || builder->last_passed_middle) {
            batch_quad(batch, last, last + 1, corner + 1, corner);
        }
    }
    builder->last_corner = corner;
    builder->last_passed_middle = passes_middle;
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
    Batch *batch = canvas_batch(canvas);
    FanBuilder builder = {batch, fan.eye, inner, middle, outer, batch_reserve(batch, 1, 0),
                          -1,    false};
    batch_corner(batch, fan.eye, inner);
    put_spoke(&builder, fan.points[0]);
    for (int i = 1; i < fan.count; i++) {
        int pieces = pieces_of_side(fan.eye, fan.points[i - 1], fan.points[i]);
        for (int piece = 1; piece < pieces; piece++) {
            put_spoke(&builder,
                      vec2_lerp(fan.points[i - 1], fan.points[i], (float)piece / (float)pieces));
        }
        put_spoke(&builder, fan.points[i]);
    }
}

bool fan_is_shadow_edge(Fan fan, int first)
{
    Vec2 a = vec2_sub(fan.points[first], fan.eye);
    Vec2 b = vec2_sub(fan.points[first + 1], fan.eye);
    return fabsf(vec2_cross(a, b)) < 0.002F * vec2_dot(a, b);
}

typedef struct {
    Vec2 points[POSE_POINTS_MAX];
} Placed;

static const Vec2 *place(Placed *placed, Pose pose, const Vec2 *points, int count)
{
    REQUIRE(count <= POSE_POINTS_MAX);
    for (int i = 0; i < count; i++) {
        placed->points[i] = pose_at(pose, points[i].x, points[i].y);
    }
    return placed->points;
}

void pose_disc(Pose pose, float forward, float right, float radius, Color color)
{
    paint_disc(pose.canvas, pose_at(pose, forward, right), radius * pose.scale, color);
}

void pose_polygon(Pose pose, const Vec2 *points, int count, Color color)
{
    Placed placed;
    paint_polygon(pose.canvas, place(&placed, pose, points, count), count, color);
}

void pose_path(Pose pose, const Vec2 *points, int count, float width, Color color)
{
    Placed placed;
    paint_path(pose.canvas, place(&placed, pose, points, count), count, width * pose.scale, color);
}

void pose_loop(Pose pose, const Vec2 *points, int count, float width, Color color)
{
    Placed placed;
    paint_loop(pose.canvas, place(&placed, pose, points, count), count, width * pose.scale, color);
}
