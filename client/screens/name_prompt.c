#include "client/screens/name_prompt.h"

#include "shared/base/text.h"

typedef struct {
    TextField name;
    void (*then)(App *app);
} NamePrompt;

static void describe_name(App *app, void *state, Form *form)
{
    NamePrompt *prompt = state;
    form_title(form, FORM_PANEL, "What is your name?");
    const bool entered = form_field(form, "Name", &prompt->name, "What others call you");
    if (form->focus_key == 0) {
        form_set_focus(form, 0); /* Which opens an on-screen keyboard. */
    }
    if (form_toned_button(form, TONE_STRONG, "Go on") || entered) {
        Settings *settings = &app->config.settings;
        text_copy(settings->name, sizeof settings->name, prompt->name.text);
        app_save_settings(app);
        app_close(app);
        prompt->then(app);
    }
}

static const ScreenKind name_screen = {"name", sizeof(NamePrompt), .describe = describe_name};

void name_screen_ask_once(App *app, void (*then)(App *app))
{
    if (client_config_has_name(&app->config)) {
        then(app);
    } else {
        *(NamePrompt *)app_open(app, &name_screen) =
            (NamePrompt){text_field_make("", NAME_BYTES), then};
    }
}
