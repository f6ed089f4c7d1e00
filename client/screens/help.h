/* How to play: the rules, and every control and creature from its table. */
#pragma once

#include "client/app/app.h"

void help_screen_open(App *app, ModeId mode);
