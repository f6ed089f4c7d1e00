#include "client/platform/sdl/rasteriser.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"
#include "shared/math/vec2.h"

enum {
    LANES = 4, /* So many pixels past the end of a row may be read, and written back unchanged. */
    STRIP_ROWS = 32,
    CACHE_LINE_PIXELS = 16,
};

/* The picture is filled some rows at a time, so that the pixels stay in the processor's cache. */
typedef struct {
    uint32_t *pixels; /* 0x00RRGGBB. */
    int width;
    int pitch; /* In pixels. */
    int first_row, end_row;
} Strip;

/* The triangles that reach into one strip, in order, each as the place of its first index. */
typedef struct {
    int *triangles;
    int count;
    int capacity;
} Bin;

struct Rasteriser {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height;
    uint8_t *atlas;
    Strip strip;
    Bin *bins;
    int bin_count;
};

/* One channel of four pixels side by side, and the same bits as pairs of 16. */
typedef int32_t Lanes __attribute__((vector_size(16)));
typedef uint32_t WrappingLanes __attribute__((vector_size(16)));
typedef uint16_t HalfLanes __attribute__((vector_size(16)));
typedef float Channels __attribute__((vector_size(16)));

#define LANE_NUMBERS ((Lanes){0, 1, 2, 3})

/* Channels are stepped in 16.16 fixed point. A slope past the steepest belongs to a span of one
 * pixel, which never steps, and rounding in a sliver must not carry a channel past the fullest. */
#define STEEPEST (256 * 65536.0F)
#define FULLEST (255.9F * 65536)

/* Red, green, blue and alpha across a triangle, in 16.16 fixed point. */
typedef struct {
    Vec2 origin;
    Channels at_origin, per_x, per_y;
    Lanes ramps[4]; /* From a group's first pixel to each of its lanes. */
    Lanes strides;  /* From one group to the next. */
} Shading;

/* The first pixel whose centre is at or past `position`, from 0 to `limit`. A pixel belongs to the
 * triangle that holds its centre, so neighbours neither overlap nor leave a gap. */
static inline int first_pixel(float position, int limit)
{
    float held = clampf(position - 0.5F, 0, (float)limit);
    int truncated = (int)held;
    return truncated + (held > (float)truncated);
}

static uint32_t pack(Color color)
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

static void strip_clear(const Strip *strip, uint32_t color)
{
    span_set(strip->pixels, strip->pitch * (strip->end_row - strip->first_row), color);
}

static uint32_t *pixel_at(const Strip *strip, int x, int y)
{
    return strip->pixels + (y - strip->first_row) * strip->pitch + x;
}

/* A triangle too vast for a float's precision may step out of range, which must be harmless. */
static inline Lanes stepped(Lanes channel, int32_t stride)
{
    return (Lanes)((WrappingLanes)channel + (uint32_t)stride);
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
        red = stepped(red, strides[0]);
        green = stepped(green, strides[1]);
        blue = stepped(blue, strides[2]);
        alpha = stepped(alpha, strides[3]);
    }
}

static Channels channels(Color color)
{
    return (Channels){color.r, color.g, color.b, color.a} * 65536.0F;
}

static Shading shading_make(const Vertex *a, const Vertex *b, const Vertex *c, float twice_area)
{
    Shading shading;
    shading.origin = vec2(a->x, a->y);
    Vec2 ab = vec2_sub(vec2(b->x, b->y), shading.origin);
    Vec2 ac = vec2_sub(vec2(c->x, c->y), shading.origin);
    Channels to_b = (channels(b->color) - channels(a->color)) / twice_area;
    Channels to_c = (channels(c->color) - channels(a->color)) / twice_area;
    shading.at_origin = channels(a->color) + 32768.0F;
    shading.per_x = to_b * ac.y - to_c * ab.y;
    shading.per_y = to_c * ab.x - to_b * ac.x;
    for (int channel = 0; channel < 4; channel++) {
        int32_t step = (int32_t)clampf(shading.per_x[channel], -STEEPEST, STEEPEST);
        shading.ramps[channel] = (Lanes){0, step, 2 * step, 3 * step};
        shading.strides[channel] = LANES * step;
    }
    return shading;
}

static Channels channels_at(const Shading *shading, int x, int y)
{
    const Channels most = (Channels){0} + FULLEST;
    Channels value = shading->at_origin + shading->per_x * ((float)x + 0.5F - shading->origin.x) +
                     shading->per_y * ((float)y + 0.5F - shading->origin.y);
    Lanes over = value > most;
    return (Channels)(((Lanes)value & (value > 0) & ~over) | ((Lanes)most & over));
}

static void sort_by_height(const Vertex **upper, const Vertex **lower)
{
    if ((*lower)->y < (*upper)->y) {
        const Vertex *swapped = *upper;
        *upper = *lower;
        *lower = swapped;
    }
}

static float slope(Vec2 upper, Vec2 lower)
{
    return lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
}

/* A triangle's sides, and the rows that it covers. */
typedef struct {
    Vec2 top, bend;
    float long_slope, upper_slope, lower_slope;
    float twice_area;
    int first_row, end_row;
} Sides;

typedef struct {
    uint32_t *pixels;
    int x, count;
} Span;

static inline Span span_at(const Strip *strip, const Sides *sides, int y)
{
    float middle = (float)y + 0.5F;
    float long_x = sides->top.x + (middle - sides->top.y) * sides->long_slope;
    float short_x = middle < sides->bend.y
                        ? sides->top.x + (middle - sides->top.y) * sides->upper_slope
                        : sides->bend.x + (middle - sides->bend.y) * sides->lower_slope;
    int x = first_pixel(minf(long_x, short_x), strip->width);
    return (Span){pixel_at(strip, x, y), x, first_pixel(maxf(long_x, short_x), strip->width) - x};
}

static void fill_solid(const Strip *strip, Sides sides, uint32_t color)
{
    for (int y = sides.first_row; y < sides.end_row; y++) {
        Span span = span_at(strip, &sides, y);
        span_set(span.pixels, span.count, color);
    }
}

/* One colour whose alpha varies, as in nearly every edge, glow and cone. */
static void fill_translucent(const Strip *strip, Sides sides, const Vertex *a, const Vertex *b,
                             const Vertex *c)
{
    float to_b = (float)(b->color.a - a->color.a) * 65536 / sides.twice_area;
    float to_c = (float)(c->color.a - a->color.a) * 65536 / sides.twice_area;
    float per_x = to_b * (c->y - a->y) - to_c * (b->y - a->y);
    float per_y = to_c * (b->x - a->x) - to_b * (c->x - a->x);
    float at_top = ((float)a->color.a + 0.5F) * 65536;
    Vec2 top = vec2(a->x - 0.5F, a->y - 0.5F);
    int32_t step = (int32_t)clampf(per_x, -STEEPEST, STEEPEST);
    Lanes ramp = {0, step, 2 * step, 3 * step};
    Lanes red_blue = (Lanes){0} + (int32_t)(pack(a->color) & 0xFF00FF);
    Lanes green = (Lanes){0} + a->color.g;
    for (int y = sides.first_row; y < sides.end_row; y++) {
        Span span = span_at(strip, &sides, y);
        float first = at_top + per_x * ((float)span.x - top.x) + per_y * ((float)y - top.y);
        Lanes alpha = (int32_t)clampf(first, 0, FULLEST) + ramp;
        for (int x = 0; x < span.count; x += LANES) {
            blend(span.pixels + x, red_blue, green,
                  alpha >> 16 & 0xFF & (LANE_NUMBERS < span.count - x));
            alpha = stepped(alpha, LANES * step);
        }
    }
}

static void fill_shaded(const Strip *strip, Sides sides, Shading shading)
{
    for (int y = sides.first_row; y < sides.end_row; y++) {
        Span span = span_at(strip, &sides, y);
        span_shade(span.pixels, span.count, channels_at(&shading, span.x, y), &shading);
    }
}

static void fill_triangle(const Strip *strip, const Vertex *a, const Vertex *b, const Vertex *c)
{
    sort_by_height(&a, &b);
    sort_by_height(&b, &c);
    sort_by_height(&a, &b);
    Vec2 top = vec2(a->x, a->y);
    Vec2 bend = vec2(b->x, b->y);
    Vec2 bottom = vec2(c->x, c->y);
    Sides sides = {top,
                   bend,
                   slope(top, bottom),
                   slope(top, bend),
                   slope(bend, bottom),
                   (bend.x - top.x) * (bottom.y - top.y) - (bend.y - top.y) * (bottom.x - top.x),
                   max_int(first_pixel(top.y, strip->end_row), strip->first_row),
                   first_pixel(bottom.y, strip->end_row)};
    if (!isfinite(sides.twice_area) || fabsf(sides.twice_area) < 1e-4F) {
        return;
    }
    if (pack(a->color) != pack(b->color) || pack(a->color) != pack(c->color)) {
        fill_shaded(strip, sides, shading_make(a, b, c, sides.twice_area));
    } else if ((a->color.a & b->color.a & c->color.a) == 255) {
        fill_solid(strip, sides, pack(a->color));
    } else {
        fill_translucent(strip, sides, a, b, c);
    }
}

/* By two opposite corners. */
static void fill_text(const Strip *strip, const Vertex *first, const Vertex *opposite,
                      const uint8_t *coverage)
{
    int left = first_pixel(first->x, strip->width);
    int right = first_pixel(opposite->x, strip->width);
    int end_row = first_pixel(opposite->y, strip->end_row);
    int to_atlas_x = floor_to_int(first->u * GRAPHICS_ATLAS_SIDE - first->x);
    int to_atlas_y = floor_to_int(first->v * GRAPHICS_ATLAS_SIDE - first->y);
    Lanes color = (Lanes){0} + (int32_t)pack(first->color);
    for (int y = max_int(first_pixel(first->y, strip->end_row), strip->first_row); y < end_row;
         y++) {
        for (int x = left; x < right; x += LANES) {
            const uint8_t *ink = coverage + (y + to_atlas_y) * GRAPHICS_ATLAS_SIDE + x + to_atlas_x;
            Lanes alpha = (Lanes){ink[0], ink[1], ink[2], ink[3]} * (first->color.a + 1) >> 8;
            blend(pixel_at(strip, x, y), color & 0xFF00FF, color >> 8 & 0xFF,
                  alpha & (LANE_NUMBERS < right - x));
        }
    }
}

Rasteriser *rasteriser_create(SDL_Renderer *renderer)
{
    Rasteriser *rasteriser = NEW(Rasteriser);
    rasteriser->renderer = renderer;
    rasteriser->atlas = NEW_ARRAY(uint8_t, GRAPHICS_ATLAS_SIDE * GRAPHICS_ATLAS_SIDE + LANES);
    return rasteriser;
}

static void release_picture(Rasteriser *rasteriser)
{
    if (rasteriser->texture != NULL) {
        SDL_DestroyTexture(rasteriser->texture);
    }
    for (int i = 0; i < rasteriser->bin_count; i++) {
        free(rasteriser->bins[i].triangles);
    }
    free(rasteriser->bins);
    free(rasteriser->strip.pixels);
}

void rasteriser_destroy(Rasteriser *rasteriser)
{
    release_picture(rasteriser);
    free(rasteriser->atlas);
    free(rasteriser);
}

void rasteriser_write_atlas(Rasteriser *rasteriser, SDL_Rect area, const uint8_t *coverage,
                            int pitch)
{
    for (int row = 0; row < area.h; row++) {
        memcpy(rasteriser->atlas + (area.y + row) * GRAPHICS_ATLAS_SIDE + area.x,
               coverage + row * pitch, (size_t)area.w);
    }
}

static void fit_renderer(Rasteriser *rasteriser)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(rasteriser->renderer, &width, &height);
    if (width == rasteriser->width && height == rasteriser->height) {
        return;
    }
    release_picture(rasteriser);
    rasteriser->width = width;
    rasteriser->height = height;
    rasteriser->texture = SDL_CreateTexture(rasteriser->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, width, height);
    /* With an odd number of cache lines to a row, a column of pixels spreads over the whole cache.
     */
    int pitch = (((width + LANES) / CACHE_LINE_PIXELS + 1) | 1) * CACHE_LINE_PIXELS;
    rasteriser->strip =
        (Strip){NEW_ARRAY(uint32_t, pitch * STRIP_ROWS), .width = width, .pitch = pitch};
    rasteriser->bin_count = (height + STRIP_ROWS - 1) / STRIP_ROWS;
    rasteriser->bins = NEW_ARRAY(Bin, rasteriser->bin_count);
}

typedef struct {
    const Vertex *vertices;
    const int *indices;
} Mesh;

static const Vertex *corner(const Mesh *mesh, int place)
{
    return &mesh->vertices[mesh->indices[place]];
}

static bool is_text(const Mesh *mesh, int triangle)
{
    return corner(mesh, triangle + 2)->u != 0;
}

static void bin_triangle(Rasteriser *rasteriser, const Mesh *mesh, int triangle)
{
    Vertex a = *corner(mesh, triangle);
    Vertex b = *corner(mesh, triangle + 1);
    Vertex c = *corner(mesh, triangle + 2);
    int first_row = first_pixel(minf(minf(a.y, b.y), c.y), rasteriser->height);
    int end_row = first_pixel(maxf(maxf(a.y, b.y), c.y), rasteriser->height);
    int left = first_pixel(minf(minf(a.x, b.x), c.x), rasteriser->width);
    int right = first_pixel(maxf(maxf(a.x, b.x), c.x), rasteriser->width);
    if (first_row == end_row || left == right) {
        return;
    }
    for (int i = first_row / STRIP_ROWS; i * STRIP_ROWS < end_row; i++) {
        Bin *bin = &rasteriser->bins[i];
        if (bin->count == bin->capacity) {
            bin->triangles =
                memory_reserve(bin->triangles, &bin->capacity, bin->count + 1, sizeof(int));
        }
        bin->triangles[bin->count++] = triangle;
    }
}

static void fill_strip(const Strip *strip, const Bin *bin, const Mesh *mesh,
                       const uint8_t *coverage)
{
    for (int i = 0; i < bin->count; i++) {
        int triangle = bin->triangles[i];
        if (is_text(mesh, triangle)) {
            fill_text(strip, corner(mesh, triangle), corner(mesh, triangle + 2), coverage);
        } else {
            fill_triangle(strip, corner(mesh, triangle), corner(mesh, triangle + 1),
                          corner(mesh, triangle + 2));
        }
    }
}

void rasteriser_draw(Rasteriser *rasteriser, uint32_t background, const Vertex *vertices,
                     const int *indices, int index_count)
{
    const Mesh *mesh = &(Mesh){vertices, indices};
    fit_renderer(rasteriser);
    /* The first half of a quad of text stands for all of it. */
    for (int triangle = 0; triangle < index_count; triangle += is_text(mesh, triangle) ? 6 : 3) {
        bin_triangle(rasteriser, mesh, triangle);
    }
    Strip strip = rasteriser->strip;
    for (int i = 0; i < rasteriser->bin_count; i++) {
        strip.first_row = i * STRIP_ROWS;
        strip.end_row = min_int(strip.first_row + STRIP_ROWS, rasteriser->height);
        strip_clear(&strip, background);
        fill_strip(&strip, &rasteriser->bins[i], mesh, rasteriser->atlas);
        rasteriser->bins[i].count = 0;
        SDL_Rect rows = {0, strip.first_row, strip.width, strip.end_row - strip.first_row};
        SDL_UpdateTexture(rasteriser->texture, &rows, strip.pixels,
                          strip.pitch * (int)sizeof *strip.pixels);
    }
    SDL_RenderCopy(rasteriser->renderer, rasteriser->texture, NULL, NULL);
}
