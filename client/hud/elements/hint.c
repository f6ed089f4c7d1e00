/* One control at a time, in a player's first round. */
#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"
#include "client/render/viewer.h"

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

void hint_draw(const HudContext *sheet)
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
    const View *view = sheet->view;
    const HudButtons *buttons = sheet->frame->buttons;
    Hint hint = sheet->tutor->hint;
    if (sheet->frame->typing) {
        return;
    }
    if (view->round.mode == MODE_TEAMS && view->round.phase == PHASE_WARMUP &&
        buttons->switch_team[0] != '\0') {
        widget_prompt(sheet->canvas, sheet->layout.hint, buttons->switch_team, "Switch team");
    } else if (sheet->frame->show_hints && hint != HINT_NONE &&
               button_of(buttons, hint)[0] != '\0' &&
               (hint == HINT_MOVE || viewer_station(view, STATION_LESSON) == NULL)) {
        canvas_set_opacity(sheet->canvas, sheet->tutor->shown_s * 4);
        widget_prompt(sheet->canvas, sheet->layout.hint, button_of(buttons, hint), texts[hint]);
        canvas_set_opacity(sheet->canvas, 1);
    }
}
