#include "client/render/raster.h"

#include <stdlib.h>
#include <string.h>

#include "client/render/atlas.h"
#include "shared/base/memory.h"
#include "shared/math/vec2.h"

enum {
    LANES = 4
};

/* One channel of four pixels side by side, and the same bits as pairs of 16. */
typedef int32_t Lanes __attribute__((vector_size(16)));
typedef uint16_t HalfLanes __attribute__((vector_size(16)));
typedef float Channels __attribute__((vector_size(16)));

#define LANE_NUMBERS ((Lanes){0, 1, 2, 3})

struct Raster {
    uint32_t *pixels; /* 0x00RRGGBB, with room at the end for a last group of lanes. */
    int capacity;
    int width, height;
    SDL_Texture *texture;
};

/* Red, green, blue and alpha across a triangle, in 16.16 fixed point. */
typedef struct {
    Vec2 origin;
    Channels at_origin, per_x, per_y;
    Lanes ramps[4]; /* From a group's first pixel to each of its lanes. */
    Lanes strides;  /* From one group to the next. */
    bool solid;
} Shading;

Raster *raster_create(void)
{
    return NEW(Raster);
}

void raster_destroy(Raster *raster)
{
    if (raster == NULL) {
        return;
    }
    if (raster->texture != NULL) {
        SDL_DestroyTexture(raster->texture);
    }
    free(raster->pixels);
    free(raster);
}

static uint32_t pack(SDL_Color color)
{
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static void span_set(uint32_t *pixels, int count, uint32_t color)
{
    Lanes group = (Lanes){0} + (int32_t)color;
    int x = 0;
    for (; x + LANES <= count; x += LANES) {
        memcpy(pixels + x, &group, sizeof group);
    }
    for (; x < count; x++) {
        pixels[x] = color;
    }
}

void raster_clear(Raster *raster, int width, int height, Color color)
{
    if (raster->texture != NULL && (width != raster->width || height != raster->height)) {
        SDL_DestroyTexture(raster->texture);
        raster->texture = NULL;
    }
    raster->width = width;
    raster->height = height;
    raster->pixels = memory_reserve(raster->pixels, &raster->capacity, width * height + LANES,
                                    sizeof *raster->pixels);
    span_set(raster->pixels, width * height, pack((SDL_Color){color.r, color.g, color.b, 0}));
}

/* Red and blue share a multiplication, as the two halves of each lane. */
static inline void blend(uint32_t *pixels, Lanes red_blue, Lanes green, Lanes alpha)
{
    Lanes under;
    memcpy(&under, pixels, sizeof under);
    alpha += alpha >> 7;
    HalfLanes over_share = (HalfLanes)(alpha | alpha << 16);
    HalfLanes under_share = 256 - over_share;
    HalfLanes outer =
        (HalfLanes)red_blue * over_share + (HalfLanes)(under & 0xFF00FF) * under_share + 128;
    HalfLanes middle = (HalfLanes)green * over_share + ((HalfLanes)under >> 8) * under_share + 128;
    Lanes mixed = (Lanes)(outer >> 8) | ((Lanes)middle & 0xFF00);
    memcpy(pixels, &mixed, sizeof mixed);
}

static void span_shade(uint32_t *pixels, int count, Channels first, const Shading *shading)
{
    Lanes start = __builtin_convertvector(first, Lanes);
    Lanes red = start[0] + shading->ramps[0];
    Lanes green = start[1] + shading->ramps[1];
    Lanes blue = start[2] + shading->ramps[2];
    Lanes alpha = start[3] + shading->ramps[3];
    Lanes strides = shading->strides;
    for (int x = 0; x < count; x += LANES) {
        Lanes inside = (LANE_NUMBERS < count - x) & 0xFF;
        blend(pixels + x, (red & 0xFF0000) | (blue >> 16 & 0xFF), green >> 16 & 0xFF,
              alpha >> 16 & inside);
        red += strides[0];
        green += strides[1];
        blue += strides[2];
        alpha += strides[3];
    }
}

static Channels channels(SDL_Color color)
{
    return (Channels){color.r, color.g, color.b, color.a} * 65536.0F;
}

static Shading shading_make(const SDL_Vertex *a, const SDL_Vertex *b, const SDL_Vertex *c,
                            float twice_area)
{
    const float steepest = 256 * 65536.0F;
    Shading shading;
    shading.origin = vec2(a->position.x, a->position.y);
    Vec2 ab = vec2_sub(vec2(b->position.x, b->position.y), shading.origin);
    Vec2 ac = vec2_sub(vec2(c->position.x, c->position.y), shading.origin);
    Channels to_b = (channels(b->color) - channels(a->color)) / twice_area;
    Channels to_c = (channels(c->color) - channels(a->color)) / twice_area;
    shading.at_origin = channels(a->color) + 32768.0F;
    shading.per_x = to_b * ac.y - to_c * ab.y;
    shading.per_y = to_c * ab.x - to_b * ac.x;
    for (int channel = 0; channel < 4; channel++) {
        /* A slope past the limit belongs to a span of one pixel, which never steps. */
        int32_t step = (int32_t)clampf(shading.per_x[channel], -steepest, steepest);
        shading.ramps[channel] = (Lanes){0, step, 2 * step, 3 * step};
        shading.strides[channel] = LANES * step;
    }
    shading.solid = (a->color.a & b->color.a & c->color.a) == 255 &&
                    pack(a->color) == pack(b->color) && pack(a->color) == pack(c->color);
    return shading;
}

/* The first pixel whose centre is at or past `position`, from 0 to `limit`. */
static int first_pixel(float position, int limit)
{
    float held = clampf(position - 0.5F, 0, (float)limit);
    int truncated = (int)held;
    return truncated + (held > (float)truncated);
}

/* Rounding in a sliver can carry a channel out of range, where it would wrap. */
static Channels channels_at(const Shading *shading, int x, int y)
{
    const Channels most = (Channels){0} + 255.9F * 65536;
    Channels value = shading->at_origin + shading->per_x * ((float)x + 0.5F - shading->origin.x) +
                     shading->per_y * ((float)y + 0.5F - shading->origin.y);
    Lanes over = value > most;
    return (Channels)(((Lanes)value & (value > 0) & ~over) | ((Lanes)most & over));
}

static void sort_by_height(const SDL_Vertex **upper, const SDL_Vertex **lower)
{
    if ((*lower)->position.y < (*upper)->position.y) {
        const SDL_Vertex *swapped = *upper;
        *upper = *lower;
        *lower = swapped;
    }
}

static float slope(SDL_FPoint upper, SDL_FPoint lower)
{
    return lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
}

static void fill_triangle(Raster *raster, const SDL_Vertex *a, const SDL_Vertex *b,
                          const SDL_Vertex *c)
{
    sort_by_height(&a, &b);
    sort_by_height(&b, &c);
    sort_by_height(&a, &b);
    SDL_FPoint top = a->position;
    SDL_FPoint bend = b->position;
    SDL_FPoint bottom = c->position;
    int first_row = first_pixel(top.y, raster->height);
    int end_row = first_pixel(bottom.y, raster->height);
    float twice_area =
        (bend.x - top.x) * (bottom.y - top.y) - (bend.y - top.y) * (bottom.x - top.x);
    if (first_row == end_row || !(fabsf(twice_area) > 1e-4F)) {
        return;
    }
    Shading shading = shading_make(a, b, c, twice_area);
    float long_slope = slope(top, bottom);
    float upper_slope = slope(top, bend);
    float lower_slope = slope(bend, bottom);
    for (int y = first_row; y < end_row; y++) {
        float middle = (float)y + 0.5F;
        float long_x = top.x + (middle - top.y) * long_slope;
        float short_x = middle < bend.y ? top.x + (middle - top.y) * upper_slope
                                        : bend.x + (middle - bend.y) * lower_slope;
        int x = first_pixel(minf(long_x, short_x), raster->width);
        int count = first_pixel(maxf(long_x, short_x), raster->width) - x;
        uint32_t *pixels = raster->pixels + y * raster->width + x;
        if (shading.solid) {
            span_set(pixels, count, pack(a->color));
        } else if (count > 0) {
            span_shade(pixels, count, channels_at(&shading, x, y), &shading);
        }
    }
}

/* A glyph lies on whole pixels, at the size that it has in the atlas. */
static void fill_glyph(Raster *raster, const SDL_Vertex *first, const SDL_Vertex *opposite,
                       const uint8_t *coverage)
{
    int left = first_pixel(first->position.x, raster->width);
    int right = first_pixel(opposite->position.x, raster->width);
    int end_row = first_pixel(opposite->position.y, raster->height);
    int to_atlas_x = floor_to_int(first->tex_coord.x * ATLAS_SIDE - first->position.x);
    int to_atlas_y = floor_to_int(first->tex_coord.y * ATLAS_SIDE - first->position.y);
    Lanes color = (Lanes){0} + (int32_t)pack(first->color);
    for (int y = first_pixel(first->position.y, raster->height); y < end_row; y++) {
        for (int x = left; x < right; x += LANES) {
            const uint8_t *ink = coverage + (y + to_atlas_y) * ATLAS_SIDE + x + to_atlas_x;
            Lanes alpha = (Lanes){ink[0], ink[1], ink[2], ink[3]} * (first->color.a + 1) >> 8;
            blend(raster->pixels + y * raster->width + x, color & 0xFF00FF, color >> 8 & 0xFF,
                  alpha & (LANE_NUMBERS < right - x));
        }
    }
}

void raster_fill(Raster *raster, const Mesh *mesh, const uint8_t *coverage)
{
    for (int index = 0; index < mesh->index_count; index += 3) {
        const SDL_Vertex *a = &mesh->vertices[mesh->indices[index]];
        const SDL_Vertex *b = &mesh->vertices[mesh->indices[index + 1]];
        const SDL_Vertex *c = &mesh->vertices[mesh->indices[index + 2]];
        if (c->tex_coord.x == 0) {
            fill_triangle(raster, a, b, c);
        } else {
            fill_glyph(raster, a, c, coverage);
            index += 3; /* The other half of its quad. */
        }
    }
}

void raster_copy_to(Raster *raster, SDL_Renderer *renderer)
{
    if (raster->texture == NULL) {
        raster->texture =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              raster->width, raster->height);
    }
    SDL_UpdateTexture(raster->texture, NULL, raster->pixels,
                      raster->width * (int)sizeof *raster->pixels);
    SDL_RenderCopy(renderer, raster->texture, NULL, NULL);
}
