/* Opens gamepads as they are plugged in, so that their events arrive, and closes them again. */
#pragma once

#include <SDL.h>

/* SDL reports a pad that was there from the start as plugged in, too. */
void gamepads_handle_event(const SDL_Event *event);
