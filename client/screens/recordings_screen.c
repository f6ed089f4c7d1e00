#include <stdio.h>
#include <time.h>

#include "client/app/recording_list.h"
#include "client/screens/screens.h"

static void watch(App *app, const char *path)
{
    Error error;
    if (!replay_screen_open(app, path, &error)) {
        message_screen_open(app, "That file cannot be played", error.text);
    }
}

static void describe_file(App *app, const RecordingFile *file, Form *form)
{
    time_t modified = (time_t)file->modified_s;
    const struct tm *local = localtime(&modified);
    char date[32] = "";
    char size[32];
    if (local != NULL) {
        strftime(date, sizeof date, "%a %d %b, %H:%M", local);
    }
    snprintf(size, sizeof size, "%.1f MB", (double)file->bytes / 1e6);
    if (form_entry(form, (const char *const[]){file->name, date, size})) {
        char path[FILE_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s", app->preferences.recording_folder, file->name);
        watch(app, path);
    }
}

static void describe(App *app, void *state, Form *form)
{
    static const float starts[] = {0, 0.62F, 0.88F};
    const RecordingList *list = state;
    form_title(form, FORM_WIDE_PANEL, "Replays");
    if (list->count == 0) {
        form_note(form, TONE_PLAIN,
                  "Nothing is recorded yet. Switch on \"Record a replay\" when you host a match.");
    } else {
        form_table(form, (const char *const[]){"RECORDING", "ENDED", "SIZE"}, starts, 3);
    }
    for (int i = 0; i < list->count; i++) {
        describe_file(app, &list->files[i], form);
    }
    form_note(form, TONE_QUIET,
              "To watch a friend's, drop the file on this window, or put it in %s",
              app->preferences.recording_folder);
}

static bool handle_event(App *app, void *state, const ScreenEvent *event)
{
    (void)state;
    bool dropped = event->sdl->type == SDL_DROPFILE;
    if (dropped) {
        watch(app, event->sdl->drop.file);
    }
    return dropped;
}

static const ScreenKind kind = {"recordings", sizeof(RecordingList), .describe = describe,
                                .handle_event = handle_event};

void recordings_screen_open(App *app)
{
    recording_list_read(app_open(app, &kind), app->preferences.recording_folder);
}
