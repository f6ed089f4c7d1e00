/* Says which figure is the player's own, while it is new and may stand in a huddle. */
#include "client/hud/hud_context.h"

#define FIGURE_REACH_M 0.9F

void you_draw(const HudContext *sheet)
{
    bool is_new =
        sheet->view->round.phase == PHASE_WARMUP || (sheet->body->flags & ENTITY_PROTECTED) != 0;
    if (!is_new || !sheet->frame->aim.active) {
        return;
    }
    Color color = palette_seat(sheet->view, sheet->view->seat);
    Vec2 head = vec2(sheet->body->position.x, sheet->body->position.y - FIGURE_REACH_M);
    Vec2 tip = camera_to_screen(sheet->frame->camera, head);
    Vec2 centre = vec2(tip.x, tip.y - 16);
    icon_draw_pointer(sheet->canvas, vec2(tip.x, tip.y - 4), vec2(0, 1), 6, color);
    paint_box(sheet->canvas, rect_around(centre, 44, 20), 10, color);
    label_draw(sheet->canvas, centre, (LabelStyle){13, PALETTE_NIGHT, ALIGN_CENTRE, .bold = true},
               "You");
}
