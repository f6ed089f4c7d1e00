#include "client/hud/touch_overlay.h"

#include "client/hud/use_prompt.h"
#include "client/hud/widgets.h"
#include "client/render/weapon_look.h"

#define KNOB_RADIUS 20.0F

static void draw_stick(const HudContext *hud, TouchStick stick, Vec2 rest, Icon *icon, Color color)
{
    Canvas *canvas = hud->canvas;
    const Vec2 centre = stick.held ? stick.origin : rest;
    const Vec2 knob =
        vec2_add(centre, vec2_limit(vec2_sub(stick.at, stick.origin), TOUCH_STICK_REACH));
    canvas_set_opacity(canvas, stick.held ? 1 : 0.45F);
    paint_disc(canvas, centre, TOUCH_STICK_REACH, color_fade(PALETTE_PANEL, 0.35F));
    paint_ring(canvas, centre, TOUCH_STICK_REACH, 2, color_fade(color, 0.6F));
    paint_dashed_ring(canvas, centre, TOUCH_STICK_REACH * 0.68F, 1, 14, 0,
                      color_fade(color, 0.35F));
    paint_disc(canvas, knob, KNOB_RADIUS, color_fade(PALETTE_PANEL_EDGE, 0.85F));
    icon_draw(canvas, icon, knob, 10, color);
    canvas_set_opacity(canvas, 1);
}

static void icon_compass(Pose pose, Color color)
{
    for (int i = 0; i < 4; i++) {
        const Vec2 way = vec2_from_angle(1, 90 * (float)i);
        icon_draw_pointer(pose.canvas, vec2_add_scaled(pose.origin, way, 0.85F * pose.scale), way,
                          0.42F * pose.scale, color);
    }
}

static void draw_round_button(Canvas *canvas, Rect area, Icon *icon, Color color, Gauge gauge)
{
    const Vec2 centre = rect_centre(area);
    const float radius = area.width / 2;
    const float sweep_deg = 360 / (float)max_int(gauge.parts, 1);
    const float gap_deg = gauge.parts > 1 ? 14 : 0;
    paint_disc(canvas, centre, radius, color_fade(PALETTE_PANEL, 0.7F));
    paint_ring(canvas, centre, radius - 1.5F, 1, PALETTE_PANEL_EDGE);
    for (int part = 0; part < gauge.parts; part++) {
        const float filled = clampf(gauge.filled - (float)part, 0, 1);
        paint_arc(canvas, centre, radius - 2, 3, sweep_deg * (float)part - 90 + gap_deg / 2,
                  (sweep_deg - gap_deg) * filled, color_fade(color, filled >= 1 ? 0.9F : 0.4F));
    }
    icon_draw(canvas, icon, centre, 13,
              gauge.ready ? color : color_mix(color, PALETTE_PANEL, 0.6F));
}

static void draw_lob(const HudContext *hud)
{
    const TouchLook *touch = &hud->frame->touch;
    if (touch->lob.held) {
        paint_line(hud->canvas, touch->lob.origin, touch->lob.at, 2,
                   color_fade(PALETTE_TEXT, 0.4F));
        paint_ring(hud->canvas, touch->lob.at, KNOB_RADIUS, 2,
                   touch->cancels ? PALETTE_DANGER : PALETTE_TEXT);
        label_draw(hud->canvas, vec2(touch->lob.origin.x, touch->lob.origin.y - 48),
                   (LabelStyle){14, PALETTE_DANGER, ALIGN_CENTRE, .bold = true, .shadow = true},
                   touch->cancels ? "Cancel" : "");
    }
}

static void icon_hand(Pose pose, Color color)
{
    pose_disc(pose, 0.05F, 0.4F, 0.52F, color);
    for (int finger = 0; finger < 4; finger++) {
        const float x = 0.3F * (float)finger - 0.38F;
        pose_path(pose, POINTS({x, 0.3F}, {x * 1.2F, -0.8F}), 0.2F, color);
    }
    pose_path(pose, POINTS({-0.3F, 0.6F}, {-0.9F, 0}), 0.22F, color);
}

static void icon_up(Pose pose, Color color)
{
    pose_path(pose, POINTS({-0.8F, 0.4F}, {0, -0.5F}, {0.8F, 0.4F}), 0.3F, color);
}

static void icon_down(Pose pose, Color color)
{
    pose_path(pose, POINTS({-0.8F, -0.4F}, {0, 0.5F}, {0.8F, -0.4F}), 0.3F, color);
}

static void draw_cannon_buttons(const HudContext *hud)
{
    const Gauge ready = {.ready = true};
    const Layout *layout = &hud->layout;
    Canvas *canvas = hud->canvas;
    draw_round_button(canvas, layout_weapon_slot(layout, WEAPON_SWORD), icon_grenade, PALETTE_FIRE,
                      ready);
    draw_round_button(canvas, layout_weapon_slot(layout, WEAPON_GRENADE), icon_down, PALETTE_TEXT,
                      ready);
    draw_round_button(canvas, layout_weapon_slot(layout, WEAPON_DECOY), icon_up, PALETTE_TEXT,
                      ready);
    draw_round_button(canvas, layout->ping_button, icon_check, PALETTE_GOOD, ready);
}

void touch_controls_draw(const HudContext *hud)
{
    const Pawn *pawn = &hud->view->own.pawn;
    const float rest_y = (hud->layout.weapons.y + hud->layout.weapons.height + hud->screen.y) / 2;
    const bool overheated = pawn->weapons[WEAPON_BLASTER].locked;
    draw_stick(hud, hud->frame->touch.move, vec2(84, rest_y), icon_compass, PALETTE_TEXT);
    draw_stick(hud, hud->frame->touch.aim, vec2(hud->screen.x - 84, rest_y), icon_blaster,
               overheated ? PALETTE_DANGER : weapon_look(WEAPON_BLASTER).color);
    if (view_is_in_volleys(hud->view)) {
        draw_cannon_buttons(hud);
        return;
    }
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (weapon == WEAPON_SWORD && use_prompt_target(hud) != NULL) {
            draw_round_button(hud->canvas, layout_weapon_slot(&hud->layout, weapon), icon_hand,
                              PALETTE_WHITE, (Gauge){.ready = true});
        } else if (weapon != WEAPON_BLASTER && !(pawn->flags & PAWN_LACKS(weapon))) {
            const WeaponLook look = weapon_look(weapon);
            draw_round_button(hud->canvas, layout_weapon_slot(&hud->layout, weapon), look.icon,
                              look.color,
                              weapon_gauge(weapon, pawn->weapons[weapon], hud->view->tuning));
        }
    }
    draw_round_button(hud->canvas, hud->layout.ping_button, icon_pin, PALETTE_TEXT_DIM,
                      (Gauge){.ready = true});
    draw_lob(hud);
}

static void icon_menu(Pose pose, Color color)
{
    for (int row = -1; row <= 1; row++) {
        pose_path(pose, POINTS({-0.9F, 0.6F * (float)row}, {0.9F, 0.6F * (float)row}), 0.2F, color);
    }
}

static void icon_speech(Pose pose, Color color)
{
    pose_loop(pose,
              POINTS({-0.9F, -0.7F}, {0.9F, -0.7F}, {0.9F, 0.45F}, {0, 0.45F}, {-0.5F, 0.95F},
                     {-0.5F, 0.45F}, {-0.9F, 0.45F}),
              0.18F, color);
}

void touch_menu_draw(const HudContext *hud)
{
    const Rect areas[] = {hud->layout.menu_button, hud->layout.chat_button,
                          hud->layout.scores_button};
    Icon *const icons[] = {icon_menu, icon_speech, icon_star};
    for (int i = 0; i < COUNT_OF(areas) && hud->layout.by_touch; i++) {
        panel_draw(hud->canvas, areas[i]);
        icon_draw(hud->canvas, icons[i], rect_centre(areas[i]), 10, PALETTE_TEXT_DIM);
    }
}
