/* The one SDL window, with SDL's start and end. It also implements platform.h. */
#pragma once

#include <SDL.h>

#include "client/platform/platform.h"
#include "shared/base/error.h"

/* The size is in points. False if there is no display to show it on. */
bool window_open(int width, int height, Error *error);
void window_close(void);

SDL_Renderer *window_renderer(void);

int window_refresh_hz(void);
bool window_is_minimised(void);

/* True under a video driver that shows nothing, where nobody could answer a question. */
bool window_is_invisible(void);

/* False if the path holds anything but a BMP picture. That guards every input at once, under any
 * of its names: the replay, the font, the settings, and a hosted server's maps and config. */
bool screenshot_may_replace(const char *path, Error *error);

/* Saves what has been drawn and not yet presented, if screenshot_may_replace allows it. */
bool window_save_screenshot(const char *path, Error *error);
