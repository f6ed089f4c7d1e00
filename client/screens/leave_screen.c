/* Warns a host that leaving ends the match for everyone. */
#include "client/screens/screens.h"

typedef struct {
    bool quits;
    int guests;
} Departure;

static void leave(App *app, bool quits)
{
    /* The screenshot is of the match, which must still be there. */
    if (quits && (app->hosting == NULL || app->options->screenshot != NULL)) {
        app_quit(app);
        return;
    }
    screen_stack_pop_to(&app->screens, &main_screen);
    app_leave_match(app);
    if (app->losses.count > 0 && !app_is_unattended(app)) {
        notices_screen_open_losses(app, quits);
    } else if (quits) {
        app_quit(app);
    }
}

/* Closing the window a second time is an answer. */
static bool handle_event(App *app, void *state, const ScreenEvent *event)
{
    (void)state;
    if (screen_event_closes_window(event)) {
        leave(app, true);
    }
    return screen_event_closes_window(event);
}

static void describe(App *app, void *state, Form *form)
{
    const Departure *departure = state;
    form_title(form, FORM_PANEL, "End the match?");
    form_note(form, TONE_PLAIN, "You are the host, and %d other %s still in it.", departure->guests,
              departure->guests == 1 ? "person is" : "people are");
    if (form_button(form, "Keep playing")) {
        app_close(app);
    }
    if (form_toned_button(form, TONE_WARNING, "End it for everyone")) {
        leave(app, departure->quits);
    }
}

static const ScreenKind kind = {"leave", sizeof(Departure), .describe = describe,
                                .handle_event = handle_event};

void leave_screen_open(App *app, bool quits)
{
    int guests = app->hosting != NULL ? hosting_status(app->hosting)->guests.count : 0;
    if (guests > 0) {
        Departure *departure = app_open(app, &kind);
        *departure = (Departure){quits, guests};
    } else {
        leave(app, quits);
    }
}
