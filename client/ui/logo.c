#include "client/ui/logo.h"

#include <math.h>

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/render/palette.h"

#define SHADE_WIDTH 460.0F
#define SHADE_OPACITY 0.9F
#define SHADE_BAND_WIDTH 4.0F

enum { SHADE_BANDS = 90 };

static void draw_shade(Canvas *canvas)
{
    Rect band = {0, 0, SHADE_WIDTH, canvas_size(canvas).y};
    for (int i = 0; i < SHADE_BANDS; i++) {
        float left = 1 - (float)i / SHADE_BANDS;
        float eased = left * left * (3 - 2 * left);
        paint_rect(canvas, band, color_fade(PALETTE_NIGHT, SHADE_OPACITY * eased));
        band.x += band.width;
        band.width = SHADE_BAND_WIDTH;
    }
}

/* A watcher whose cone sweeps to and fro. */
static void draw_emblem(Canvas *canvas, Vec2 eye, float clock_s)
{
    const float radius = 62;
    const float fov_deg = 56;
    float from_deg = 14 * sinf(clock_s * 0.9F) - fov_deg / 2;
    paint_arc(canvas, eye, radius / 2, radius, from_deg, fov_deg, color_fade(PALETTE_GOLD, 0.26F));
    paint_arc(canvas, eye, radius, 2, from_deg, fov_deg, PALETTE_GOLD);
    paint_line(canvas, eye, vec2_add(eye, vec2_from_angle(radius, from_deg)), 2, PALETTE_GOLD);
    paint_line(canvas, eye, vec2_add(eye, vec2_from_angle(radius, from_deg + fov_deg)), 2,
               PALETTE_GOLD);
    paint_disc(canvas, eye, 9, PALETTE_GOLD);
    paint_disc(canvas, eye, 4, PALETTE_NIGHT);
}

void logo_draw(Canvas *canvas, Vec2 at, float scale, float clock_s)
{
    draw_shade(canvas);
    canvas_set_transform(canvas, (Transform){at, scale});
    draw_emblem(canvas, vec2(9, 0), clock_s);
    LabelStyle name = {50, PALETTE_TEXT, .bold = true, .tracking = 4};
    Vec2 start = {90, -8};
    float width = label_draw(canvas, start, name, "SIGHT");
    name.color = PALETTE_ACCENT;
    label_draw(canvas, vec2(start.x + width + name.tracking, start.y), name, "LINE");
    label_draw(canvas, vec2(start.x + 2, start.y + 42), (LabelStyle){16, .color = PALETTE_TEXT_DIM},
               "Stay out of the light. Throw over the wall.");
    canvas_set_transform(canvas, TRANSFORM_NONE);
}
