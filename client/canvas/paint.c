/* The shapes of paint.h that are made of straight lines. */
#include "client/canvas/paint.h"

#include "client/canvas/bands.h"
#include "shared/base/require.h"

enum { CORNER_POINTS_MAX = 9, BOX_POINTS_MAX = 4 * CORNER_POINTS_MAX };

void paint_gradient(Canvas *canvas, Rect rect, Color top, Color bottom)
{
    int first = batch_reserve(canvas, 4, 2);
    batch_corner(canvas, vec2(rect.x, rect.y), top);
    batch_corner(canvas, vec2(rect.x + rect.width, rect.y), top);
    batch_corner(canvas, vec2(rect.x + rect.width, rect.y + rect.height), bottom);
    batch_corner(canvas, vec2(rect.x, rect.y + rect.height), bottom);
    batch_quad(canvas, first, first + 1, first + 2, first + 3);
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

static inline void put_rung(Canvas *canvas, const Bands *bands, Vec2 point, Vec2 normal)
{
    Vec2 middle = batch_to_pixels(canvas, point);
    Vec2 across = vec2_scale(normal, canvas->to_pixels.scale);
    for (int rail = 0; rail < bands->rails; rail++) {
        batch_pixel_corner(canvas, vec2_add_scaled(middle, across, bands->offsets[rail]),
                           vec2(0, 0), bands->colors[rail]);
    }
}

static void put_stroke(Canvas *canvas, const Vec2 *points, int count, bool closed, Bands stroke)
{
    if (count < 2) {
        return;
    }
    int rungs = count + closed;
    int first = batch_reserve(canvas, rungs * stroke.rails, rungs * 2 * stroke.rails);
    Vec2 before =
        closed ? side_normal(points[count - 1], points[0]) : side_normal(points[0], points[1]);
    for (int rung = 0; rung < rungs; rung++) {
        int here = rung < count ? rung : 0;
        int next = here + 1 < count ? here + 1 : 0;
        Vec2 after = next > 0 || closed ? side_normal(points[here], points[next]) : before;
        put_rung(canvas, &stroke, points[here], mitre(before, after));
        before = after;
    }
    batch_ladder(canvas, first, rungs, stroke.rails);
}

void paint_path(Canvas *canvas, const Vec2 *points, int count, float width, Color color)
{
    put_stroke(canvas, points, count, false, bands_of_stroke(canvas, width, color));
}

void paint_loop(Canvas *canvas, const Vec2 *points, int count, float width, Color color)
{
    put_stroke(canvas, points, count, true, bands_of_stroke(canvas, width, color));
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
    int first = batch_reserve(canvas, 2 * stroke.rails, 2 * stroke.rails);
    put_rung(canvas, &faded, tail, normal);
    put_rung(canvas, &stroke, head, normal);
    batch_ladder(canvas, first, 2, stroke.rails);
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
    int first = batch_reserve(canvas, 2 * count, 3 * count);
    Vec2 before = side_normal(points[count - 1], points[0]);
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        Vec2 after = side_normal(points[i], points[next]);
        Vec2 offset = mitre(before, after);
        batch_corner(canvas, vec2_add_scaled(points[i], offset, inward), color);
        batch_corner(canvas, vec2_add_scaled(points[i], offset, -inward), clear);
        batch_quad(canvas, first + 2 * i, first + 2 * i + 1, first + 2 * next + 1,
                   first + 2 * next);
        before = after;
    }
    batch_fan(canvas, first, count, 2);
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
