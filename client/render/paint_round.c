/* The shapes of paint.h that are made of circles. */
#include "client/render/paint.h"

#include "client/render/stroke.h"

enum {
    SEGMENTS_MAX = 128,
    GLOW_SEGMENTS = 14
};

/* Enough to keep each chord within a quarter of a pixel of the circle. */
static int segments_for(const Canvas *canvas, float radius, float sweep_deg)
{
    float whole = maxf(4.5F * sqrtf(maxf(radius / canvas_pixel(canvas), 0)), 5);
    return 1 + floor_to_int(minf(whole, SEGMENTS_MAX) * minf(fabsf(sweep_deg), 360) / 360);
}

/* Shaded bands between the radii, and a flat disc within them if `filled`. */
static void put_bands(Canvas *canvas, Vec2 centre, int segments, const float *radii,
                      const Color *colors, int rails, bool filled)
{
    int first = batch_reserve(canvas, (segments + 1) * rails, segments * 2 * rails);
    Vec2 turn = vec2_from_angle(1, 360 / (float)segments);
    Vec2 spoke = vec2(1, 0);
    for (int i = 0; i <= segments; i++) {
        for (int rail = 0; rail < rails; rail++) {
            batch_corner(canvas, vec2_add_scaled(centre, spoke, radii[rail]), colors[rail]);
        }
        spoke = i + 1 < segments ? vec2_from_frame(spoke, turn) : vec2(1, 0);
    }
    batch_ladder(canvas, first, segments + 1, rails);
    for (int i = 1; filled && i + 1 < segments; i++) {
        batch_triangle(canvas, first, first + i * rails, first + (i + 1) * rails);
    }
}

void paint_disc(Canvas *canvas, Vec2 centre, float radius, Color color)
{
    float half_pixel = canvas_pixel(canvas) / 2;
    put_bands(canvas, centre, segments_for(canvas, radius, 360),
              (float[]){maxf(radius - half_pixel, 0), radius + half_pixel},
              (Color[]){color, color_fade(color, 0)}, 2, true);
}

void paint_halo(Canvas *canvas, Vec2 centre, float inner_radius, float outer_radius, Color inner,
                Color outer)
{
    put_bands(canvas, centre, segments_for(canvas, outer_radius, 360),
              (float[]){inner_radius, outer_radius}, (Color[]){inner, outer}, 2, false);
}

void paint_glow(Canvas *canvas, Vec2 centre, float radius, Color color)
{
    int segments = max_int(GLOW_SEGMENTS, segments_for(canvas, radius, 360) / 2);
    put_bands(canvas, centre, segments, (float[]){0, radius * 0.45F, radius},
              (Color[]){color, color_fade(color, 0.36F), color_fade(color, 0)}, 3, false);
}

void paint_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_deg,
               float sweep_deg, Color color)
{
    Stroke stroke = stroke_make(canvas, width, color);
    int segments = segments_for(canvas, radius, sweep_deg);
    int first = batch_reserve(canvas, (segments + 1) * stroke.rails, segments * 2 * stroke.rails);
    Vec2 turn = vec2_from_angle(1, sweep_deg / (float)segments);
    Vec2 spoke = vec2_from_angle(1, from_deg);
    for (int i = 0; i <= segments; i++) {
        stroke_rung(canvas, stroke, vec2_add_scaled(centre, spoke, radius), spoke);
        spoke = vec2_from_frame(spoke, turn);
    }
    batch_ladder(canvas, first, segments + 1, stroke.rails);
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
