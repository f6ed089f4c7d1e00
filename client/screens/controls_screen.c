/* Every action of one scheme, with the control that it is bound to. */
#include "client/screens/screens.h"

typedef struct {
    int offset; /* From the player's keyboard scheme to the one that is shown. */
} ControlsPage;

static void describe(App *app, void *state, Form *form)
{
    ControlsPage *page = state;
    Bindings *bindings = &app->settings.bindings;
    Scheme scheme = (Scheme)((app->settings.keyboard_scheme + page->offset) % SCHEME_COUNT);
    form_title(form, FORM_PANEL, "Controls");
    page->offset += form_stepper(form, "Scheme", scheme_caption(scheme)) + SCHEME_COUNT;
    page->offset %= SCHEME_COUNT;
    if (form_button(form, "Restore this scheme's defaults")) {
        bindings_reset(bindings, scheme);
    }

    static const float starts[] = {0, 0.58F};
    form_table(form, (const char *const[]){"ACTION", "CONTROL"}, starts, 2);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!scheme_offers(scheme, action)) {
            continue;
        }
        ControlText label = control_label(bindings->controls[scheme][action]);
        const char *const cells[] = {action_caption(action), label.text[0] ? label.text : "None"};
        if (form_entry(form, cells)) {
            capture_screen_open(app, scheme, action);
        }
    }
}

const ScreenKind controls_screen = {"controls", sizeof(ControlsPage), .describe = describe};
