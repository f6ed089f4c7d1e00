/* Screens that tell the player of something that went wrong, until they answer. */
#pragma once

#include "client/app/app.h"

void message_screen_open(App *app, const char *title, const char *text);

/* Shows what our server could not save, and then forgets it. */
void notices_screen_open_losses(App *app, bool then_quit);

/* Shows, once, whatever was wrong with the settings file. */
void notices_screen_tell_of_settings(App *app);
