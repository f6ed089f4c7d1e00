/* The figures of what flies. */
#include "client/render/ease.h"
#include "client/render/figures/figure.h"

#define BOLT_TAIL_S 0.04F
#define GROWTH_PER_M 0.045F /* What is higher is nearer to the eye. */

/* Bolts are drawn level with the bodies that they hit. */
void figure_bolt(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    const EntityView *bolt = figure->entity;
    Color color = (bolt->flags & ENTITY_HOSTILE) != 0 ? PALETTE_DANGER
                                                      : palette_seat(scene->view, bolt->seat);
    float tail_s = minf(BOLT_TAIL_S, figure->look.state_s);
    Vec2 tail = vec2_add_scaled(bolt->position, bolt->velocity, -tail_s);
    scene_glow(scene, bolt->position, 0.8F, color_fade(color, 0.45F));
    paint_streak(scene->canvas, tail, bolt->position, 0.2F, color);
    paint_streak(scene->canvas, vec2_lerp(tail, bolt->position, 0.3F), bolt->position, 0.09F,
                 PALETTE_WHITE);
    paint_disc(scene->canvas, bolt->position, 0.1F, PALETTE_WHITE);
}

static void draw_orb(const Figure *figure, Color shell, Color light)
{
    const RenderContext *scene = figure->scene;
    const EntityView *orb = figure->entity;
    Vec2 centre = figure->pose.origin;
    float radius_m = maxf(figure->pose.scale, 0.17F) * (1 + GROWTH_PER_M * clampf(orb->z, 0, 15));
    Vec2 drawn_velocity = scene_lifted(orb->velocity, orb->vz);
    if (orb->z > 0.3F) {
        paint_streak(scene->canvas, orb->position, centre, 0.03F, color_fade(light, 0.4F));
    }
    paint_streak(scene->canvas, vec2_add_scaled(centre, drawn_velocity, -0.12F), centre,
                 radius_m * 1.3F, color_fade(light, 0.45F));
    scene_glow(scene, centre, radius_m * 4, color_fade(light, 0.45F));
    paint_disc(scene->canvas, centre, radius_m + 0.05F, FIGURE_INK);
    paint_disc(scene->canvas, centre, radius_m, shell);
    paint_disc(scene->canvas, vec2_add_scaled(centre, vec2(-0.3F, -0.35F), radius_m),
               radius_m * 0.32F, color_fade(PALETTE_WHITE, 0.8F));
}

void figure_grenade(const Figure *figure)
{
    draw_orb(figure, color_mix(PALETTE_FIRE, PALETTE_DANGER, ease_pulse(figure->scene->clock_s, 6)),
             PALETTE_FIRE);
}

void figure_ball(const Figure *figure)
{
    draw_orb(figure, PALETTE_DECOY, PALETTE_DECOY);
}

void figure_shell(const Figure *figure)
{
    const Color color = palette_seat(figure->scene->view, figure->entity->seat);
    draw_orb(figure, figure->entity->variant == SHELL_WELL ? PALETTE_DECOY : PALETTE_WHITE, color);
}
