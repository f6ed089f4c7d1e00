/* The window, with SDL's start and end. */
#pragma once

#include <SDL.h>

#include "client/canvas/canvas.h"

typedef struct Window Window;

/* The size is in points. NULL if there is no display to show it on. */
Window *window_create(int width, int height, const char *font_path, Error *error);
void window_destroy(Window *window);

Canvas *window_canvas(const Window *window);

/* Follows the pointer. */
void window_handle_event(Window *window, const SDL_Event *event);

/* In layout units. It is at the centre until the mouse first moves. */
Vec2 window_pointer(const Window *window);

void window_set_fullscreen(Window *window, bool fullscreen);
int window_refresh_hz(const Window *window);
bool window_is_minimised(const Window *window);

/* True under a video driver that shows nothing, where nobody could answer a question. */
bool window_is_invisible(void);

/* Call between canvas_end and window_present. */
bool window_save_screenshot(const Window *window, const char *path, Error *error);
void window_present(Window *window);
