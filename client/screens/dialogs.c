#include "client/screens/dialogs.h"
#include "client/platform/storage.h"
#include <stdio.h>

/* Something went wrong, and this is why. */

typedef struct {
    const char *title;
    Sentence text;
} Notice;

static void describe_message(App *app, void *state, Form *form)
{
    const Notice *notice = state;
    form_title(form, FORM_PANEL, notice->title);
    form_note(form, TONE_PLAIN, "%s", notice->text.text);
    if (form_toned_button(form, TONE_STRONG, "OK")) {
        app_close(app);
    }
}

static const ScreenKind message_screen = {"message", sizeof(Notice), .describe = describe_message};

void message_screen_open(App *app, const char *title, const char *text)
{
    Notice *notice = app_open(app, &message_screen);
    *notice = (Notice){title, sentence_from(text)};
}

/* A list of things that went wrong, which stays until the player has answered it. */

typedef struct {
    const char *title;
    ErrorList notices;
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

static void describe_notices(App *app, void *state, Form *form)
{
    const Page *page = state;
    form_title(form, FORM_PANEL, page->title);
    int kept = error_list_kept(&page->notices);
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

static const ScreenKind notices_screen = {"notices", sizeof(Page), .describe = describe_notices,
                                          .go_back = dismiss};

void notices_screen_open_losses(App *app, bool then_quit)
{
    Page *page = app_open(app, &notices_screen);
    *page = (Page){"Not all of the match was saved", app->losses,
                   sentence_from("What was written before that is kept."), then_quit};
    app->losses.count = 0;
    app_hide_toast(app);
}

void notices_screen_tell_of_settings(App *app)
{
    SettingsFaults *faults = &app->settings_faults;
    if (faults->damage.count > 0) {
        Page *page = app_open(app, &notices_screen);
        *page = (Page){.title = "Check your settings file", .notices = faults->damage};
        snprintf(page->footnote.text, sizeof page->footnote.text,
                 "Every good setting is in use. The file is %.500s",
                 storage_path(STORAGE_SETTINGS));
        for (int i = 0; i < error_list_kept(&faults->unknown_keys); i++) {
            error_list_add(&page->notices, faults->unknown_keys.kept[i].text);
        }
        page->notices.count = faults->damage.count + faults->unknown_keys.count;
    } else if (faults->unknown_keys.count > 0) {
        /* A later version may have written them, so they are not worth a click at every launch. */
        Error line;
        error_set(&line, "In settings.json, %s", faults->unknown_keys.kept[0].text);
        app_show_toast(app, line.text);
    }
    faults->damage.count = 0;
    faults->unknown_keys.count = 0;
}
