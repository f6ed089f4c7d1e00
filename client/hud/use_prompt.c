#include "client/hud/use_prompt.h"

#include <stdio.h>

#include "client/hud/widgets.h"
#include "shared/game/light.h"
#include "shared/game/use.h"

const EntityView *use_prompt_target(const HudContext *hud)
{
    const View *view = hud->view;
    return hud->frame->aim.active && !view_is_in_volleys(view)
               ? use_target(view->entities, view->entity_count, hud->body->position,
                            hud->body->facing_deg)
               : NULL;
}

static const char *verb_for(const EntityView *thing)
{
    if (thing->kind == KIND_SAFE) {
        return "Hold to crack";
    }
    if (kind_has(thing->kind, TRAIT_OPENS)) {
        return thing->flags & ENTITY_OPEN ? "Shut" : "Open";
    }
    return !kind_has(thing->kind, TRAIT_SHINES) ? "Throw"
           : thing->flags & ENTITY_OFF          ? "Light"
                                                : "Put out";
}

void use_prompt_draw(const HudContext *hud)
{
    const EntityView *thing = use_prompt_target(hud);
    if (thing == NULL) {
        return;
    }
    const Camera *camera = hud->frame->camera;
    const bool is_locked = (thing->flags & ENTITY_LOCKED) != 0;
    const Vec2 size = kind_has(thing->kind, TRAIT_BOX) ? thing->size : vec2(0.9F, 0.9F);
    Vec2 corners[4];
    turned_box_corners(turned_box_make(thing->position, size, thing->facing_deg), corners);
    for (int i = 0; i < 4; i++) {
        corners[i] = camera_to_screen(camera, corners[i]);
    }
    paint_loop(hud->canvas, corners, 4, 2, is_locked ? PALETTE_WARNING : PALETTE_WHITE);
    char text[64];
    if (is_locked && thing->variant == LOCK_SWITCH) {
        snprintf(text, sizeof text, "A switch works this door");
    } else if (is_locked) {
        snprintf(text, sizeof text, "It needs the %s key", lock_name(thing->variant));
    } else {
        snprintf(text, sizeof text, "%s the %s", verb_for(thing), kind_name(thing->kind));
    }
    const Vec2 at = camera_to_screen(camera, hud->body->position);
    widget_prompt(hud->canvas, rect_around(vec2(at.x, at.y + 70), 320, 32),
                  is_locked ? "Locked" : hud->frame->buttons->use, text);
}

void light_meter_draw(const HudContext *hud)
{
    const View *view = hud->view;
    if (!view->round.is_dark || mode_info(view->round.mode)->sides == SIDES_THIEVES_AND_WARDENS ||
        view_is_in_volleys(view)) {
        return;
    }
    const bool is_lit = view_is_lit(view, hud->body->position);
    const Rect bar = hud->layout.health;
    const Rect plate = {bar.x,
                        bar.y + (bar.y < hud->screen.y / 2 ? 1.0F : -1.0F) * (bar.height + 6), 124,
                        bar.height};
    const Vec2 orb = vec2(plate.x + 14, rect_centre(plate).y);
    const Color color = is_lit ? PALETTE_GOLD : PALETTE_TEXT_DIM;
    panel_draw(hud->canvas, plate);
    paint_ring(hud->canvas, orb, 6, 1.5F, color);
    paint_disc(hud->canvas, orb, is_lit ? 6 : 0, color);
    label_draw(hud->canvas, vec2(orb.x + 14, orb.y), (LabelStyle){13, color, .bold = true},
               is_lit ? "In the light" : "In the dark");
}
