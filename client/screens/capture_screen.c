/* Waits for the control that an action is to be bound to. */
#include "client/screens/screens.h"

/* Well past a stick's drift, and past its spring back from the other side. */
#define DELIBERATE_AMOUNT 0.7F

typedef struct {
    Scheme scheme;
    Action action;
} Capture;

static void describe(App *app, void *state, Form *form)
{
    (void)app;
    const Capture *capture = state;
    bool on_pad = capture->scheme == SCHEME_GAMEPAD;
    form_title(form, FORM_PANEL, action_caption(capture->action));
    form_note(form, TONE_STRONG,
              on_pad ? "Press a button or a trigger, or tilt a stick."
                     : "Press a key or a mouse button, or turn the wheel.");
    form_note(form, TONE_QUIET, "If another action has it, the two swap. %s cancels.",
              on_pad ? "Start" : "Escape");
}

static bool handle_event(App *app, void *state, const ScreenEvent *event)
{
    const Capture *capture = state;
    ControlChange changes[CONTROL_CHANGES_MAX];
    int count = control_changes(event->sdl, changes);
    for (int i = 0; i < count; i++) {
        Control control = changes[i].control;
        if (changes[i].amount >= DELIBERATE_AMOUNT && scheme_accepts(capture->scheme, control)) {
            bindings_assign(&app->settings.bindings, capture->scheme, capture->action, control);
            app->menu_keys.held = MENU_KEY_NONE;
            app_close(app);
            return true;
        }
    }
    return false;
}

static const ScreenKind kind = {"capture", sizeof(Capture), .describe = describe,
                                .handle_event = handle_event};

void capture_screen_open(App *app, Scheme scheme, Action action)
{
    Capture *capture = app_open(app, &kind);
    *capture = (Capture){scheme, action};
}
