/* The line being typed, under the HUD's chat. The match goes on behind it. */
#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/hud/hud.h"
#include "client/render/palette.h"
#include "client/screens/screens.h"
#include "client/ui/field_draw.h"
#include "shared/base/text.h"

#define AUDIENCE_WIDTH 58.0F

typedef struct {
    TextField text;
    bool team_only;
} Draft;

static void send_draft(App *app, const Draft *draft)
{
    char line[CHAT_TEXT_BYTES];
    if (text_copy(line, sizeof line, draft->text.text) > 0) {
        session_say(app_session(app), line, draft->team_only);
    }
    app_close(app);
}

static bool handle_event(App *app, void *state, const ScreenEvent *event)
{
    Draft *draft = state;
    if (screen_event_closes_window(event)) {
        leave_screen_open(app, true);
    } else if (event->key == MENU_KEY_CHOOSE) {
        send_draft(app, draft);
    } else if (event->key == MENU_KEY_BACK) {
        app_close(app);
    } else if (event->key == MENU_KEY_UP || event->key == MENU_KEY_DOWN) {
        draft->team_only = !draft->team_only;
    } else {
        text_field_handle_event(&draft->text, event->sdl);
    }
    return true;
}

static void draw(App *app, void *state)
{
    const Draft *draft = state;
    Canvas *canvas = app->canvas;
    Rect rect = hud_chat_entry_rect(canvas_size(canvas));
    Color tint = draft->team_only ? PALETTE_GOOD : PALETTE_ACCENT;
    paint_box(canvas, rect, 6, PALETTE_PANEL_RAISED);
    label_draw(canvas, vec2(rect.x + AUDIENCE_WIDTH / 2, rect_centre(rect).y),
               (LabelStyle){14, tint, ALIGN_CENTRE, .bold = true},
               draft->team_only ? "Team" : "All");
    Rect field = {rect.x + AUDIENCE_WIDTH, rect.y, rect.width - AUDIENCE_WIDTH, rect.height};
    FieldLook look = {"Enter sends, Tab: all or team", .focused = true,
                      .clock_s = app->screens.top->age_s};
    field_draw(canvas, field, &draft->text, look);
    paint_box_outline(canvas, rect, 6, 1.5F, tint);
}

const ScreenKind chat_screen = {"chat", sizeof(Draft), .takes_text = true,
                                .handle_event = handle_event, .draw = draw};

void chat_screen_open(App *app, bool team_only)
{
    Draft *draft = app_open(app, &chat_screen);
    *draft = (Draft){text_field_make("", CHAT_TEXT_BYTES), team_only};
}
