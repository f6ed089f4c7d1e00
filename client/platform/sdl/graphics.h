/* Makes the Graphics of an SDL renderer. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "client/platform/graphics.h"

/* Whether it is an OpenGL that runs on the processor. */
bool renderer_emulates_card(SDL_Renderer *renderer);

/* The renderer must outlive it, and is ready to be read or presented after graphics_draw. With no
 * graphics card behind the renderer, our own rasteriser fills the triangles. */
Graphics *graphics_create(SDL_Renderer *renderer);

/* Leaves the triangles to the renderer, whatever is behind it. */
Graphics *graphics_create_accelerated(SDL_Renderer *renderer);

void graphics_destroy(Graphics *graphics);

/* As rasteriser_use_avx2, and false with no rasteriser. */
bool graphics_use_avx2(Graphics *graphics, bool wanted);

/* The time spent in graphics_draw so far. */
uint64_t graphics_drawing_ns(const Graphics *graphics);
