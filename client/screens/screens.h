/* Every screen, each in a file of its own. Open a plain one with app_open; those that need more
 * have a function. The backdrop and the main menu are always at the bottom of the stack. */
#pragma once

#include "client/app/app.h"

extern const ScreenKind backdrop_screen;
extern const ScreenKind main_screen;
extern const ScreenKind help_screen;
extern const ScreenKind controls_screen;
extern const ScreenKind joining_screen;
extern const ScreenKind pause_screen;
extern const ScreenKind kick_screen;
extern const ScreenKind chat_screen;

typedef struct {
    Address server;            /* Ignored while hosting. */
    const char *typed_address; /* If not NULL, it is looked up to give `server`. Not copied. */
    char password[PASSWORD_TEXT_BYTES];
    bool spectate;
    bool from_command_line; /* A failure then ends the program. */
} JoinPlan;

/* Opens the bottom two, and whatever the command line asks for. */
void screens_open_first(App *app);

void message_screen_open(App *app, const char *title, const char *text);

/* Shows what our server could not save, and then forgets it. */
void notices_screen_open_losses(App *app, bool then_quit);

/* Shows, once, whatever was wrong with the settings file. */
void notices_screen_tell_of_settings(App *app);
void settings_screen_open(App *app);
void capture_screen_open(App *app, Scheme scheme, Action action);
void host_screen_open(App *app);
void browser_screen_open(App *app);
void password_screen_open(App *app, const JoinPlan *plan, bool was_wrong);
void joining_screen_open(App *app, const JoinPlan *plan);

/* Starts a server with these flags and the plan's password, and joins it. */
void joining_screen_host(App *app, const JoinPlan *plan, const char *const *flags, int flag_count);

void play_screen_open(App *app);

/* The match as it was last drawn. NULL outside one, and while a map is loading. */
const View *play_screen_view(const App *app);

void chat_screen_open(App *app, bool team_only);
void map_screen_open(App *app);

/* Leaves the match for the main menu or the desktop. A host with guests is warned first. */
void leave_screen_open(App *app, bool quits);

void recordings_screen_open(App *app);
bool replay_screen_open(App *app, const char *path, Error *error);
