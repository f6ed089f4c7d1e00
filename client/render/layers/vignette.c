/* The darkened edges of the picture. */
#include "client/canvas/canvas.h"
#include "client/render/layers/layers.h"

enum { SPOKES = 32 };

/* Shares of the way from the screen's middle to its sides. The last covers the corners. */
#define CLEAR_WITHIN 0.8F
#define DARKEST_AT 1.45F

void vignette_draw(const RenderContext *scene)
{
    if (!scene->rich) {
        return;
    }
    Vec2 middle = vec2_lerp(scene->bounds.min, scene->bounds.max, 0.5F);
    Vec2 half = vec2_sub(scene->bounds.max, middle);
    Batch *batch = canvas_batch(scene->canvas);
    int first = batch_reserve(batch, 2 * (SPOKES + 1), 2 * SPOKES);
    for (int i = 0; i <= SPOKES; i++) {
        Vec2 spoke = vec2_from_angle(1, 360.0F * (float)i / SPOKES);
        spoke = vec2(spoke.x * half.x, spoke.y * half.y);
        batch_corner(batch, vec2_add_scaled(middle, spoke, CLEAR_WITHIN),
                     color_fade(PALETTE_NIGHT, 0));
        batch_corner(batch, vec2_add_scaled(middle, spoke, DARKEST_AT),
                     color_fade(PALETTE_NIGHT, 0.55F));
    }
    batch_ladder(batch, first, SPOKES + 1, 2);
}
