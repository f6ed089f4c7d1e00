#include "client/hud/invitation_card.h"

#include <string.h>

#include "client/canvas/paint.h"
#include "client/hud/widgets.h"
#include "client/render/palette.h"
#include "client/render/panel.h"

enum { QUIET_ZONE = 3 };

/* Modules lie on whole pixels, or a camera would see grey seams. */
static void draw_code(Canvas *canvas, Vec2 centre, float side, const Invitation *invitation)
{
    const float pixel = canvas_pixel(canvas);
    const float modules = (float)(invitation->side + 2 * QUIET_ZONE);
    const float module = maxf(floorf(side / modules / pixel), 1) * pixel;
    const Vec2 corner = {roundf((centre.x - module * modules / 2) / pixel) * pixel,
                         roundf((centre.y - module * modules / 2) / pixel) * pixel};
    paint_rect(canvas, (Rect){corner.x, corner.y, module * modules, module * modules},
               PALETTE_WHITE);
    for (int y = 0; y < invitation->side; y++) {
        for (int x = 0; x < invitation->side; x++) {
            if (invitation_is_dark(invitation, x, y)) {
                paint_rect(canvas,
                           (Rect){corner.x + module * (float)(x + QUIET_ZONE),
                                  corner.y + module * (float)(y + QUIET_ZONE), module, module},
                           PALETTE_BLACK);
            }
        }
    }
}

void invitation_card_draw(Canvas *canvas, Rect area, const Invitation *invitation)
{
    const Vec2 centre = rect_centre(area);
    const char *start = strncmp(invitation->link, "http://", strlen("http://")) == 0
                            ? invitation->link + strlen("http://")
                            : invitation->link;
    const int length = (int)strcspn(start, "#");
    panel_draw(canvas, area);
    label_draw(canvas, vec2(centre.x, area.y + 17), widget_heading(PALETTE_ACCENT, ALIGN_CENTRE),
               "SCAN OR TYPE TO JOIN");
    draw_code(canvas, centre, minf(area.width - 20, area.height - 64), invitation);
    label_print(canvas, vec2(centre.x, area.y + area.height - 17),
                (LabelStyle){clampf(area.width / 14, 13, 24), PALETTE_TEXT, ALIGN_CENTRE,
                             .bold = true, .max_width = area.width - 12},
                "%.*s", length - (length > 0 && start[length - 1] == '/'), start);
}
