#include "client/canvas/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "client/canvas/typeface.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    SLOT_BITS = 13,
    SLOT_COUNT = 1 << SLOT_BITS,
    GLYPHS_MAX = SLOT_COUNT / 2,
    SIZE_MAX_PX = 511,
    GUTTER = 4, /* Clear texels round each glyph, which a filter or a group of lanes may read. */
};

typedef struct {
    uint32_t key; /* Zero when free. */
    Glyph glyph;
} Slot;

struct Atlas {
    Typeface *typeface;
    Slot slots[SLOT_COUNT];
    int glyph_count;
    bool full;
    int shelf_x, shelf_y, shelf_height;
    uint8_t *coverage;
    SDL_Rect stale; /* Where the texture is behind the coverage. */
    SDL_Texture *texture;
};

Atlas *atlas_create(const char *font_path, Error *error)
{
    Typeface *typeface = typeface_create(font_path, error);
    if (typeface == NULL) {
        return NULL;
    }
    Atlas *atlas = NEW(Atlas);
    atlas->typeface = typeface;
    atlas->coverage = NEW_ARRAY(uint8_t, ATLAS_SIDE * ATLAS_SIDE);
    atlas_clear(atlas);
    return atlas;
}

void atlas_destroy(Atlas *atlas)
{
    if (atlas->texture != NULL) {
        SDL_DestroyTexture(atlas->texture);
    }
    typeface_destroy(atlas->typeface);
    free(atlas->coverage);
    free(atlas);
}

void atlas_clear(Atlas *atlas)
{
    int used_rows = max_int(atlas->shelf_y + atlas->shelf_height, 1);
    memset(atlas->slots, 0, sizeof atlas->slots);
    memset(atlas->coverage, 0, (size_t)used_rows * ATLAS_SIDE);
    atlas->coverage[0] = 255;
    atlas->stale = (SDL_Rect){0, 0, ATLAS_SIDE, used_rows};
    atlas->glyph_count = 0;
    atlas->full = false;
    atlas->shelf_x = GUTTER;
    atlas->shelf_y = 0;
    atlas->shelf_height = 0;
}

bool atlas_is_full(const Atlas *atlas)
{
    return atlas->full;
}

const uint8_t *atlas_coverage(const Atlas *atlas)
{
    return atlas->coverage;
}

static uint8_t ink_at(const SDL_Surface *surface, int x, int y)
{
    const uint32_t *pixels = surface->pixels;
    return (uint8_t)(pixels[y * (surface->pitch / (int)sizeof *pixels) + x] >> 24);
}

static SDL_Rect ink_bounds(const SDL_Surface *surface)
{
    int left = surface->w;
    int top = surface->h;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            if (ink_at(surface, x, y) != 0) {
                left = min_int(left, x);
                top = min_int(top, y);
                right = max_int(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return (SDL_Rect){left, top, max_int(right - left, 0), max_int(bottom - top, 0)};
}

/* Empty if there is no room. */
static SDL_Rect store(Atlas *atlas, const SDL_Surface *surface, SDL_Rect ink)
{
    if (atlas->shelf_x + ink.w + GUTTER > ATLAS_SIDE) {
        atlas->shelf_x = GUTTER;
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_height = 0;
    }
    if (atlas->shelf_y + ink.h + GUTTER > ATLAS_SIDE || ink.w + 2 * GUTTER > ATLAS_SIDE) {
        atlas->full = true;
        return (SDL_Rect){0};
    }
    SDL_Rect place = {atlas->shelf_x, atlas->shelf_y, ink.w, ink.h};
    for (int y = 0; y < ink.h; y++) {
        for (int x = 0; x < ink.w; x++) {
            atlas->coverage[(place.y + y) * ATLAS_SIDE + place.x + x] =
                ink_at(surface, ink.x + x, ink.y + y);
        }
    }
    atlas->shelf_x += ink.w + GUTTER;
    atlas->shelf_height = max_int(atlas->shelf_height, ink.h + GUTTER);
    SDL_UnionRect(&atlas->stale, &place, &atlas->stale);
    return place;
}

static Glyph render(Atlas *atlas, uint32_t code_point, int size_px, bool bold)
{
    Glyph glyph = {0};
    TTF_Font *font = typeface_font(atlas->typeface, code_point, bold);
    int min_x = 0;
    int max_y = 0;
    if (TTF_SetFontSize(font, size_px) != 0 ||
        TTF_GlyphMetrics32(font, code_point, &min_x, NULL, NULL, &max_y, &glyph.advance) != 0) {
        return glyph;
    }
    SDL_Surface *surface =
        TTF_RenderGlyph32_Blended(font, code_point, (SDL_Color){255, 255, 255, 255});
    if (surface == NULL) {
        return glyph;
    }
    /* The surface is a line of text, widened for a glyph that reaches out of it. */
    SDL_Rect ink = ink_bounds(surface);
    glyph.left = ink.x + min_int(min_x, 0);
    glyph.top = ink.y - max_int(TTF_FontAscent(font), max_y);
    glyph.place = store(atlas, surface, ink);
    SDL_FreeSurface(surface);
    return glyph;
}

Glyph atlas_glyph(Atlas *atlas, uint32_t code_point, int size_px, bool bold)
{
    size_px = clamp_int(size_px, 1, SIZE_MAX_PX);
    uint32_t key = code_point << 10 | (uint32_t)size_px << 1 | bold;
    uint32_t index = key * 0x9E3779B1U >> (32 - SLOT_BITS);
    while (atlas->slots[index].key != 0) {
        if (atlas->slots[index].key == key) {
            return atlas->slots[index].glyph;
        }
        index = (index + 1) % SLOT_COUNT;
    }
    if (atlas->glyph_count == GLYPHS_MAX) {
        atlas->full = true;
        return (Glyph){0};
    }
    atlas->glyph_count++;
    atlas->slots[index] = (Slot){key, render(atlas, code_point, size_px, bold)};
    return atlas->slots[index].glyph;
}

static void upload(Atlas *atlas, SDL_Rect area)
{
    uint32_t *texels = NEW_ARRAY(uint32_t, area.w * area.h);
    for (int y = 0; y < area.h; y++) {
        for (int x = 0; x < area.w; x++) {
            uint32_t ink = atlas->coverage[(area.y + y) * ATLAS_SIDE + area.x + x];
            texels[y * area.w + x] = ink << 24 | 0xFFFFFFU;
        }
    }
    SDL_UpdateTexture(atlas->texture, &area, texels, area.w * (int)sizeof *texels);
    free(texels);
}

SDL_Texture *atlas_texture(Atlas *atlas, SDL_Renderer *renderer)
{
    if (atlas->texture == NULL) {
        atlas->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                           SDL_TEXTUREACCESS_STATIC, ATLAS_SIDE, ATLAS_SIDE);
        SDL_SetTextureBlendMode(atlas->texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(atlas->texture, SDL_ScaleModeNearest);
    }
    if (!SDL_RectEmpty(&atlas->stale)) {
        upload(atlas, atlas->stale);
        atlas->stale = (SDL_Rect){0};
    }
    return atlas->texture;
}
