/* A list of things that went wrong, which stays until the player has answered it. */
#include <stdio.h>

#include "client/screens/screens.h"
#include "client/ui/sentence.h"

typedef struct {
    const char *title;
    Notices notices;
    Sentence footnote;
    bool then_quit;
} Page;

static void dismiss(App *app, void *state)
{
    const Page *page = state;
    if (page->then_quit) {
        app_quit(app);
    } else {
        app_close(app);
    }
}

static void describe(App *app, void *state, Form *form)
{
    const Page *page = state;
    form_title(form, FORM_PANEL, page->title);
    int kept = notices_kept(&page->notices);
    for (int i = 0; i < kept; i++) {
        form_note(form, TONE_WARNING, "%s", sentence_from(page->notices.kept[i].text).text);
    }
    if (page->notices.count > kept) {
        form_note(form, TONE_QUIET, "The log names %d more.", page->notices.count - kept);
    }
    form_note(form, TONE_QUIET, "%s", page->footnote.text);
    if (form_toned_button(form, TONE_STRONG, page->then_quit ? "Quit" : "OK")) {
        dismiss(app, state);
    }
}

static const ScreenKind kind = {"notices", sizeof(Page), .describe = describe, .go_back = dismiss};

void notices_screen_open_losses(App *app, bool then_quit)
{
    Page *page = app_open(app, &kind);
    *page = (Page){"Not all of the match was saved", app->losses,
                   sentence_from("What was written before that is kept."), then_quit};
    app->losses.count = 0;
    toast_hide(&app->toast);
}

void notices_screen_tell_of_settings(App *app)
{
    SettingsFaults *faults = &app->settings_faults;
    if (faults->damage.count > 0) {
        Page *page = app_open(app, &kind);
        *page = (Page){.title = "Check your settings file", .notices = faults->damage};
        snprintf(page->footnote.text, sizeof page->footnote.text,
                 "Every good setting is in use. The file is %.500s",
                 app->preferences.settings_file);
        for (int i = 0; i < notices_kept(&faults->unknown_keys); i++) {
            notices_add(&page->notices, "%s", faults->unknown_keys.kept[i].text);
        }
        page->notices.count = faults->damage.count + faults->unknown_keys.count;
    } else if (faults->unknown_keys.count > 0) {
        /* A later version may have written them, so they are not worth a click at every launch. */
        Error line;
        error_set(&line, "In settings.json, %s", faults->unknown_keys.kept[0].text);
        toast_show(&app->toast, line.text);
    }
    faults->damage.count = 0;
    faults->unknown_keys.count = 0;
}
