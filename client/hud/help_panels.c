#include "client/hud/help_panels.h"
#include "client/hud/widgets.h"
#include "client/render/viewer.h"
#include <stdio.h>

/* One control at a time, in a player's first round. */

static const char *button_of(const HudButtons *buttons, Hint hint)
{
    const char *const names[HINT_NONE] = {
        [HINT_MOVE] = buttons->move,
        [HINT_SNEAK] = buttons->sneak,
        [HINT_DECOY] = buttons->weapons[WEAPON_DECOY],
        [HINT_SWORD] = buttons->weapons[WEAPON_SWORD],
        [HINT_GRENADE] = buttons->weapons[WEAPON_GRENADE],
        [HINT_BLASTER] = buttons->weapons[WEAPON_BLASTER],
        [HINT_PING] = buttons->ping,
        [HINT_SCOREBOARD] = buttons->scoreboard,
    };
    return names[hint];
}

bool hint_offers_team_switch(const View *view)
{
    return mode_info(view->round.mode)->sides == SIDES_TWO_TEAMS &&
           phase_precedes_play(view->round.phase);
}

void hint_draw(const HudContext *hud)
{
    static const char *const texts[HINT_NONE] = {
        [HINT_MOVE] = "Move. Outside the cones, no creature sees you",
        [HINT_SNEAK] = "Hold to sneak. Running is heard",
        [HINT_DECOY] = "Hold, then let go: a decoy draws guards away",
        [HINT_SWORD] = "The sword is silent, and deadly from behind",
        [HINT_GRENADE] = "Hold, then let go: a grenade flies over walls",
        [HINT_BLASTER] = "Fire the blaster. It is loud",
        [HINT_PING] = "Ping a place for your team",
        [HINT_SCOREBOARD] = "Hold to see the scores",
    };
    static const char *const touch_texts[HINT_NONE] = {
        [HINT_SNEAK] = "Push lightly to sneak. Running is heard",
        [HINT_DECOY] = "Drag, then lift: it draws guards away",
        [HINT_GRENADE] = "Drag, then lift. Drag back to cancel",
        [HINT_BLASTER] = "Aim, and push further to fire. It is loud",
        [HINT_PING] = "Drag to mark a place for your team",
    };
    const View *view = hud->view;
    const HudButtons *buttons = hud->frame->buttons;
    Hint hint = hud->hints->hint;
    if (hud->frame->typing) {
        return;
    }
    if (hint_offers_team_switch(view) && buttons->switch_team[0] != '\0') {
        widget_prompt(hud->canvas, hud->layout.hint, buttons->switch_team, "Switch team");
    } else if (hud->hints->tip != NULL) {
        widget_prompt(hud->canvas, hud->layout.hint, "Tip", hud->hints->tip);
    } else if (hud->frame->show_hints && hint != HINT_NONE && button_of(buttons, hint)[0] != '\0' &&
               (hint == HINT_MOVE || viewer_station(view, STATION_LESSON) == NULL)) {
        canvas_set_opacity(hud->canvas, hud->hints->shown_s * 4);
        widget_prompt(hud->canvas, hud->layout.hint, button_of(buttons, hint),
                      hud->layout.by_touch && touch_texts[hint] != NULL ? touch_texts[hint]
                                                                        : texts[hint]);
        canvas_set_opacity(hud->canvas, 1);
    }
}

/* The mode's objectives, with the present one spelt out. */

#define OBJECTIVE_HEIGHT 28.0F
#define INDENT 42.0F

static const char *button_of_objective(const HudButtons *buttons, const Objective *objective)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (objective->button == BUTTON_WEAPON(weapon)) {
            return buttons->weapons[weapon];
        }
    }
    return objective->button == BUTTON_SNEAK ? buttons->sneak : "";
}

static void draw_step(const HudContext *hud, Vec2 row, int step, int present)
{
    Canvas *canvas = hud->canvas;
    const Objective *objective = &mode_info(hud->view->round.mode)->objectives[step];
    Vec2 bullet = vec2(row.x + 24, row.y);
    if (step < present) {
        icon_draw(canvas, icon_check, bullet, 8, PALETTE_GOOD);
    } else if (step == present) {
        icon_draw_pointer(canvas, bullet, vec2(1, 0), 7, PALETTE_GOLD);
    } else {
        paint_ring(canvas, bullet, 5, 1.5F, PALETTE_PANEL_EDGE);
    }
    LabelStyle style = {15, step == present ? PALETTE_TEXT : PALETTE_TEXT_DIM,
                        .bold = step == present};
    float width = label_draw(canvas, vec2(row.x + INDENT, row.y), style, objective->name);
    if (step == present) {
        widget_key(canvas, vec2(row.x + INDENT + width + 10, row.y),
                   button_of_objective(hud->frame->buttons, objective));
    }
}

void objectives_draw(const HudContext *hud)
{
    const ModeInfo *mode = mode_info(hud->view->round.mode);
    int present = hud->view->own.objective_step;
    if (present < 0 || present >= mode->objective_count ||
        (mode->objectives_station != NULL &&
         viewer_station(hud->view, mode->objectives_station) == NULL)) {
        return;
    }
    Canvas *canvas = hud->canvas;
    Rect panel = hud->layout.lesson;
    LabelStyle advice = {13, PALETTE_GOLD, .max_width = panel.width - INDENT - 14};
    float advice_height = label_wrapped_height(canvas, advice, mode->objectives[present].help) + 2;
    const int first = hud->layout.compact ? present : 0;
    const int end = hud->layout.compact ? present + 1 : mode->objective_count;
    panel.height = 44 + OBJECTIVE_HEIGHT * (float)(end - first) + advice_height;
    panel_draw(canvas, panel);
    label_draw(canvas, vec2(panel.x + 16, panel.y + 21), widget_heading(PALETTE_ACCENT, ALIGN_LEFT),
               widget_capitals(mode->objectives_name).text);
    Vec2 row = vec2(panel.x, panel.y + 49);
    for (int step = first; step < end; step++) {
        draw_step(hud, row, step, present);
        if (step == present) {
            label_draw_wrapped(canvas, vec2(row.x + INDENT, row.y + 23), advice,
                               mode->objectives[step].help);
            row.y += advice_height;
        }
        row.y += OBJECTIVE_HEIGHT;
    }
}
