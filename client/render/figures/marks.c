/* Entities that are only marks on the ground. */
#include "client/canvas/label.h"
#include "client/render/ease.h"
#include "client/render/figures/figure.h"
#include "client/render/icon.h"

void figure_landing(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    Vec2 centre = figure->entity->position;
    float radius_m = figure->entity->size.x / 2;
    float closing = fmodf(figure->look.state_s * 1.6F, 1);
    Color color = PALETTE_DANGER;
    paint_halo(scene->canvas, centre, radius_m * 0.55F, radius_m, color_fade(color, 0),
               color_fade(color, 0.28F));
    paint_ring(scene->canvas, centre, radius_m, 0.09F, color);
    paint_ring(scene->canvas, centre, radius_m * (1 - closing), 0.05F,
               color_fade(color, 0.7F * closing));
    icon_draw(scene->canvas, icon_grenade, centre, 0.36F, color_fade(color, 0.7F));
}

void figure_ping(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    Vec2 ground = figure->entity->position;
    Color color = palette_seat(scene->view, figure->entity->seat);
    float ripple = fmodf(figure->look.state_s, 1);
    paint_ring(scene->canvas, ground, 1.3F * ease_out(ripple), 0.07F,
               color_fade(color, 1 - ripple));
    paint_ring(scene->canvas, ground, 0.22F, 0.06F, color);
    icon_draw(scene->canvas, icon_pin,
              vec2(ground.x, ground.y - 0.7F - 0.15F * ease_pulse(scene->clock_s, 1)), 0.48F,
              color);
    static const char *const orders[ORDER_COUNT] = {"Go",    "Wait",     "Follow",
                                                    "Fetch", "Distract", "Attack"};
    if (figure->entity->variant < ORDER_COUNT) {
        label_draw(
            scene->canvas, vec2(ground.x, ground.y - 1.6F),
            (LabelStyle){13 * scene->unit_m, color, ALIGN_CENTRE, .bold = true, .shadow = true},
            orders[figure->entity->variant]);
    }
}
