/* Whom a spectator is watching. */
#include <stdio.h>

#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"

void spectator_draw(const HudContext *sheet)
{
    int seat = sheet->frame->followed_seat;
    const PlayerInfo *followed = view_player_info(sheet->view, seat);
    Rect plate = sheet->layout.weapons;
    Vec2 centre = rect_centre(plate);
    panel_draw(sheet->canvas, plate);
    char heading[48] = "SPECTATING";
    if (sheet->frame->late_s > 0) {
        (void)snprintf(heading, sizeof heading, "SPECTATING, %d S LATE", sheet->frame->late_s);
    }
    label_draw(sheet->canvas, vec2(centre.x, centre.y - 12),
               widget_heading(PALETTE_TEXT_DIM, ALIGN_CENTRE), heading);
    label_draw(sheet->canvas, vec2(centre.x, centre.y + 9),
               (LabelStyle){17, followed != NULL ? palette_seat(sheet->view, seat) : PALETTE_TEXT,
                            ALIGN_CENTRE, .bold = true, .max_width = plate.width - 24},
               followed != NULL ? followed->name : "Free camera");
}
