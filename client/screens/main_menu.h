/* The title page, and the match that bots play behind it. */
#pragma once

#include "client/app/app.h"

/* Opens both, and over them whatever the command line or the link asks for. */
void main_menu_open(App *app);
