/* Every glyph in use, packed into the one texture that the whole frame is drawn with. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "shared/base/error.h"

enum { ATLAS_SIDE = 2048 };

typedef struct Atlas Atlas;

/* In pixels. A blank one has no width. */
typedef struct {
    SDL_Rect place; /* In the atlas. */
    int left, top;  /* From the pen, which is on the baseline. */
    int advance;
} Glyph;

Atlas *atlas_create(const char *font_path, Error *error);
void atlas_destroy(Atlas *atlas);

/* Renders it on first use. One that finds no room is blank until the atlas is cleared. */
Glyph atlas_glyph(Atlas *atlas, uint32_t code_point, int size_px, bool bold);

bool atlas_is_full(const Atlas *atlas);
void atlas_clear(Atlas *atlas);

/* A byte of ink for each texel. The first is solid, for shapes of plain colour. */
const uint8_t *atlas_coverage(const Atlas *atlas);

/* The same as white with alpha, brought up to date. Borrowed. */
SDL_Texture *atlas_texture(Atlas *atlas, SDL_Renderer *renderer);
