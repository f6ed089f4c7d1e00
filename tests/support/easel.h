/* A canvas on a picture in memory, which needs no window. */
#pragma once

#include <string.h>

#include "client/canvas/canvas.h"
#include "client/platform/sdl/graphics.h"
#include "shared/base/require.h"

typedef struct {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    Graphics *graphics;
    Canvas *canvas;
} Easel;

static inline Easel easel_make(int width, int height)
{
    Error error;
    Easel easel = {
        .surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888)};
    easel.renderer = SDL_CreateSoftwareRenderer(easel.surface);
    easel.graphics = graphics_create(easel.renderer);
    easel.canvas = canvas_create(easel.graphics, NULL, &error);
    REQUIRE(easel.canvas != NULL);
    return easel;
}

static inline void easel_release(Easel *easel)
{
    canvas_destroy(easel->canvas);
    graphics_destroy(easel->graphics);
    SDL_DestroyRenderer(easel->renderer);
    SDL_FreeSurface(easel->surface);
}

static inline void easel_finish(Easel *easel)
{
    canvas_end(easel->canvas);
    SDL_RenderPresent(easel->renderer);
}

/* As 0xRRGGBB. */
static inline uint32_t easel_pixel(const Easel *easel, int x, int y)
{
    const uint32_t *pixels = easel->surface->pixels;
    return pixels[y * easel->surface->pitch / 4 + x] & 0xFFFFFF;
}

/* How many pixels' worth of full blue the picture holds. */
static inline double easel_ink(const Easel *easel)
{
    double sum = 0;
    for (int y = 0; y < easel->surface->h; y++) {
        for (int x = 0; x < easel->surface->w; x++) {
            sum += easel_pixel(easel, x, y) & 0xFF;
        }
    }
    return sum / 255;
}

static inline bool easel_equal(const Easel *a, const Easel *b)
{
    return memcmp(a->surface->pixels, b->surface->pixels,
                  (size_t)a->surface->pitch * a->surface->h) == 0;
}
