#include <stdio.h>

#include "client/screens/screens.h"

typedef struct {
    JoinPlan plan;
    bool was_wrong;
    TextField password;
} Prompt;

static void describe(App *app, void *state, Form *form)
{
    Prompt *prompt = state;
    form_title(form, FORM_PANEL, "This match needs a password");
    if (prompt->was_wrong) {
        form_note(form, TONE_WARNING, "That password was wrong. Try again.");
    } else {
        form_note(form, TONE_PLAIN, "Ask the host for it.");
    }
    bool entered = form_secret_field(form, "Password", &prompt->password, "");
    if (form_toned_button(form, TONE_STRONG, "Join") || entered) {
        snprintf(prompt->plan.password, sizeof prompt->plan.password, "%s", prompt->password.text);
        app_close(app);
        joining_screen_open(app, &prompt->plan);
    }
}

static const ScreenKind kind = {"password", sizeof(Prompt), .describe = describe};

void password_screen_open(App *app, const JoinPlan *plan, bool was_wrong)
{
    Prompt *prompt = app_open(app, &kind);
    *prompt = (Prompt){*plan, was_wrong, text_field_make("", PASSWORD_TEXT_BYTES)};
}
