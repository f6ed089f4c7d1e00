/* Something went wrong, and this is why. */
#include "client/screens/screens.h"
#include "client/ui/sentence.h"

typedef struct {
    const char *title;
    Sentence text;
} Notice;

static void describe(App *app, void *state, Form *form)
{
    const Notice *notice = state;
    form_title(form, FORM_PANEL, notice->title);
    form_note(form, TONE_PLAIN, "%s", notice->text.text);
    if (form_toned_button(form, TONE_STRONG, "OK")) {
        app_close(app);
    }
}

static const ScreenKind kind = {"message", sizeof(Notice), .describe = describe};

void message_screen_open(App *app, const char *title, const char *text)
{
    Notice *notice = app_open(app, &kind);
    *notice = (Notice){title, sentence_from(text)};
}
