#include "client/app/window.h"

#include <stdlib.h>
#include <string.h>

#include "client/platform/sdl/graphics.h"
#include "client/render/palette.h"
#include "shared/base/memory.h"

enum {
    USUAL_REFRESH_HZ = 60,
    WIDTH_LEAST = 320,
    HEIGHT_LEAST = 180,
};

struct Window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    Graphics *graphics;
    Canvas *canvas;
    Vec2 pointer; /* In points. */
};

bool window_is_invisible(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
}

static bool start_video(Error *error)
{
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    /* Closing the window may ask first. SDL_QUIT then means a signal, which never does. */
    SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
    /* With no display SDL falls back on a driver that would run the game unseen. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return error_set(error, "cannot open a display: %s", SDL_GetError());
    }
    const char *asked_for = SDL_GetHint("SDL_VIDEODRIVER"); /* SDL takes an empty one for none. */
    if (window_is_invisible() && (asked_for == NULL || asked_for[0] == '\0')) {
        return error_set(error, "there is no display to open a window on; use sightline-server to "
                                "host without one, or SDL_VIDEODRIVER=dummy to run unseen");
    }
    /* The game is playable without gamepads, so this may fail. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();
    return true;
}

static bool open_frame(Window *window, int width, int height, Error *error)
{
    window->frame =
        SDL_CreateWindow("Sightline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->frame != NULL) {
        SDL_SetWindowMinimumSize(window->frame, WIDTH_LEAST, HEIGHT_LEAST);
        Uint32 flags = window_is_invisible() ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
        window->renderer = SDL_CreateRenderer(window->frame, -1, flags);
    }
    return window->renderer != NULL || error_set(error, "cannot open a window: %s", SDL_GetError());
}

Window *window_create(int width, int height, const char *font_path, Error *error)
{
    Window *window = NEW(Window);
    if (start_video(error) && open_frame(window, width, height, error)) {
        window->graphics = graphics_create(window->renderer);
        window->canvas = canvas_create(window->graphics, font_path, error);
    }
    if (window->canvas == NULL) {
        window_destroy(window);
        return NULL;
    }
    window->pointer = vec2((float)width / 2, (float)height / 2);
    /* An empty frame gives the canvas its size, which the first layout needs. */
    canvas_begin(window->canvas, PALETTE_NIGHT);
    canvas_end(window->canvas);
    return window;
}

void window_destroy(Window *window)
{
    if (window->canvas != NULL) {
        canvas_destroy(window->canvas);
    }
    graphics_destroy(window->graphics);
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->frame != NULL) {
        SDL_DestroyWindow(window->frame);
    }
    SDL_Quit();
    free(window);
}

Canvas *window_canvas(const Window *window)
{
    return window->canvas;
}

void window_handle_event(Window *window, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION) {
        window->pointer = vec2((float)event->motion.x, (float)event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        window->pointer = vec2((float)event->button.x, (float)event->button.y);
    }
}

Vec2 window_pointer(const Window *window)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->frame, &width, &height);
    return canvas_from_window(window->canvas, window->pointer, vec2((float)width, (float)height));
}

void window_set_fullscreen(Window *window, bool fullscreen)
{
    SDL_SetWindowFullscreen(window->frame, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

int window_refresh_hz(const Window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->frame), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_HZ;
}

bool window_is_minimised(const Window *window)
{
    return (SDL_GetWindowFlags(window->frame) & SDL_WINDOW_MINIMIZED) != 0;
}

bool window_save_screenshot(const Window *window, const char *path, Error *error)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24);
    bool saved = shot != NULL &&
                 SDL_RenderReadPixels(window->renderer, NULL, SDL_PIXELFORMAT_BGR24, shot->pixels,
                                      shot->pitch) == 0 &&
                 SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return saved || error_set(error, "cannot save the screenshot %s: %s", path, SDL_GetError());
}

void window_present(Window *window)
{
    SDL_RenderPresent(window->renderer);
}
