#include "client/platform/sdl/window.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "client/platform/sdl/graphics.h"
#include "shared/platform/log.h"

enum {
    USUAL_REFRESH_HZ = 60,
    WIDTH_LEAST = 320,
    HEIGHT_LEAST = 180,
};

static struct {
    SDL_Window *frame;
    SDL_Renderer *renderer;
} window;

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

/* An emulated card takes half as long to show a picture as the rasteriser does to fill a crowded
 * one. X11 can take the pixels as they are. */
static SDL_Renderer *create_renderer(void)
{
    Uint32 flags = window_is_invisible() ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
    SDL_Renderer *renderer = SDL_CreateRenderer(window.frame, -1, flags);
    if (renderer == NULL || strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetHint(SDL_HINT_RENDER_DRIVER) != NULL || !renderer_emulates_card(renderer)) {
        return renderer;
    }
    SDL_DestroyRenderer(renderer);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return SDL_CreateRenderer(window.frame, -1, SDL_RENDERER_SOFTWARE);
}

static bool open_frame(int width, int height, Error *error)
{
    window.frame = SDL_CreateWindow("Sightline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window.frame != NULL) {
        SDL_SetWindowMinimumSize(window.frame, WIDTH_LEAST, HEIGHT_LEAST);
        window.renderer = create_renderer();
    }
    return window.renderer != NULL || error_set(error, "cannot open a window: %s", SDL_GetError());
}

bool window_open(int width, int height, Error *error)
{
    if (start_video(error) && open_frame(width, height, error)) {
        return true;
    }
    window_close();
    return false;
}

void window_close(void)
{
    if (window.renderer != NULL) {
        SDL_DestroyRenderer(window.renderer);
    }
    if (window.frame != NULL) {
        SDL_DestroyWindow(window.frame);
    }
    window.renderer = NULL;
    window.frame = NULL;
    SDL_Quit();
}

SDL_Renderer *window_renderer(void)
{
    return window.renderer;
}

int window_refresh_hz(void)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window.frame), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_HZ;
}

bool window_is_minimised(void)
{
    return (SDL_GetWindowFlags(window.frame) & SDL_WINDOW_MINIMIZED) != 0;
}

bool screenshot_may_replace(const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true;
    }
    char magic[2];
    FILE *file = fopen(path, "rb");
    bool is_picture = file != NULL && fread(magic, sizeof magic, 1, file) == 1 &&
                      memcmp(magic, "BM", sizeof magic) == 0;
    if (file != NULL) {
        fclose(file);
    }
    return is_picture ||
           error_set(error, "--screenshot would overwrite %s, which is not a BMP picture", path);
}

bool window_save_screenshot(const char *path, Error *error)
{
    if (!screenshot_may_replace(path, error)) {
        return false;
    }
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window.renderer, &width, &height);
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24);
    bool saved = shot != NULL &&
                 SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_BGR24, shot->pixels,
                                      shot->pitch) == 0 &&
                 SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return saved || error_set(error, "cannot save the screenshot %s: %s", path, SDL_GetError());
}

PlatformAbilities platform_abilities(void)
{
    return (PlatformAbilities){
        .can_host = true, .can_browse = true, .can_replay = true, .can_quit = true};
}

Vec2 platform_window_size(void)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window.frame, &width, &height);
    return vec2((float)width, (float)height);
}

void platform_set_window_size(int width, int height)
{
    SDL_SetWindowSize(window.frame, width, height);
    SDL_SetWindowPosition(window.frame, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

void platform_set_fullscreen(bool on)
{
    SDL_SetWindowFullscreen(window.frame, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void platform_show_pointer(bool shown)
{
    SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
}

void platform_set_text_input(TextInput input)
{
    const bool on = input != TEXT_INPUT_OFF;
    if (on && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!on && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

void platform_log(PlatformLogLevel level, const char *format, ...)
{
    char text[LOG_LINE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (level == PLATFORM_LOG_ERROR) {
        log_error("%s", text);
    } else if (level == PLATFORM_LOG_WARNING) {
        log_warning("%s", text);
    } else {
        log_info("%s", text);
    }
}
