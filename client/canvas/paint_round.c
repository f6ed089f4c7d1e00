/* The shapes of paint.h that are made of circles. */
#include "client/canvas/paint.h"

#include <string.h>

#include "client/canvas/bands.h"

enum { SEGMENTS_MAX = 128, GLOW_SEGMENTS = 14 };

/* Enough to keep each chord within a third of a pixel of the circle. */
static int segments_for(const Canvas *canvas, float radius, float sweep_deg)
{
    float whole = maxf(4 * sqrtf(maxf(radius / canvas_pixel(canvas), 0)), 5);
    return 1 + floor_to_int(minf(whole, SEGMENTS_MAX) * minf(fabsf(sweep_deg), 360) / 360);
}

/* Sweeps the bands round the centre, with room left to fill them. Returns their first corner. */
static int put_bands(Canvas *canvas, Vec2 centre, const Bands *bands, int segments, float from_deg,
                     float sweep_deg)
{
    int rails = bands->rails;
    int first = batch_reserve(canvas, (segments + 1) * rails, segments * 2 * rails);
    Vec2 middle = batch_to_pixels(canvas, centre);
    Vec2 turn = vec2_from_angle(1, sweep_deg / (float)segments);
    Vec2 spoke = vec2_from_angle(canvas->to_pixels.scale, from_deg);
    SDL_Color faded[BANDS_RAILS_MAX];
    for (int rail = 0; rail < rails; rail++) {
        faded[rail] = batch_color(canvas, bands->colors[rail]);
    }
    SDL_Vertex *corner = canvas->mesh.vertices + first;
    for (int i = 0; i <= segments; i++) {
        for (int rail = 0; rail < rails; rail++) {
            Vec2 point = vec2_add_scaled(middle, spoke, bands->offsets[rail]);
            *corner++ = (SDL_Vertex){{point.x, point.y}, faded[rail], {0, 0}};
        }
        spoke = vec2_from_frame(spoke, turn);
    }
    if (sweep_deg == 360) {
        /* Rounding must not leave a crack where the circle closes. */
        memcpy(corner - rails, canvas->mesh.vertices + first, (size_t)rails * sizeof *corner);
    }
    canvas->mesh.vertex_count += (segments + 1) * rails;
    batch_ladder(canvas, first, segments + 1, rails);
    return first;
}

void paint_disc(Canvas *canvas, Vec2 centre, float radius, Color color)
{
    float half_pixel = canvas_pixel(canvas) / 2;
    int segments = segments_for(canvas, radius, 360);
    Bands rim = {
        2, {maxf(radius - half_pixel, 0), radius + half_pixel}, {color, color_fade(color, 0)}};
    int first = put_bands(canvas, centre, &rim, segments, 0, 360);
    batch_fan(canvas, first, segments, rim.rails);
}

void paint_halo(Canvas *canvas, Vec2 centre, float inner_radius, float outer_radius, Color inner,
                Color outer)
{
    Bands band = {2, {inner_radius, outer_radius}, {inner, outer}};
    put_bands(canvas, centre, &band, segments_for(canvas, outer_radius, 360), 0, 360);
}

void paint_glow(Canvas *canvas, Vec2 centre, float radius, Color color)
{
    Bands light = {
        3, {0, radius * 0.45F, radius}, {color, color_fade(color, 0.36F), color_fade(color, 0)}};
    put_bands(canvas, centre, &light, max_int(GLOW_SEGMENTS, segments_for(canvas, radius, 360) / 2),
              0, 360);
}

void paint_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_deg,
               float sweep_deg, Color color)
{
    Bands stroke = bands_of_stroke(canvas, width, color);
    for (int rail = 0; rail < stroke.rails; rail++) {
        stroke.offsets[rail] += radius;
    }
    put_bands(canvas, centre, &stroke, segments_for(canvas, radius, sweep_deg), from_deg,
              sweep_deg);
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
