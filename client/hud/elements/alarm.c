/* The edges of the screen redden at a blow, and throb while health is low. */
#include "client/canvas/canvas.h"
#include "client/hud/hud_context.h"

#define DEPTH 70.0F
#define HURT_S 0.45F
#define LOW_HEALTH 0.3F

void alarm_draw(const HudContext *sheet)
{
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    bool low = (float)sheet->body->health < LOW_HEALTH * sheet->view->tuning->player_health;
    float strength = maxf(0.5F * (1 - sheet->journal->since_hurt_s / HURT_S),
                          low ? 0.14F + 0.12F * ease_pulse(sheet->clock_s, 1.2F) : 0);
    if (strength <= 0) {
        return;
    }
    Batch *batch = canvas_batch(sheet->canvas);
    int first = batch_reserve(batch, 10, 8);
    for (int i = 0; i < 5; i++) {
        Vec2 outer = vec2(corners[i].x * sheet->screen.x, corners[i].y * sheet->screen.y);
        Vec2 inward = vec2(1 - 2 * corners[i].x, 1 - 2 * corners[i].y);
        batch_corner(batch, outer, color_fade(PALETTE_DANGER, strength));
        batch_corner(batch, vec2_add_scaled(outer, inward, DEPTH), color_fade(PALETTE_DANGER, 0));
    }
    batch_ladder(batch, first, 5, 2);
}
