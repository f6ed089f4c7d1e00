#include "client/canvas/strip.h"

#include <string.h>

#include "client/canvas/atlas.h"
#include "shared/math/vec2.h"

enum { LANES = STRIP_SLACK };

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

void strip_clear(const Strip *strip, Color color)
{
    span_set(strip->pixels, strip->pitch * (strip->end_row - strip->first_row),
             pack((SDL_Color){color.r, color.g, color.b, 0}));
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

static Channels channels(SDL_Color color)
{
    return (Channels){color.r, color.g, color.b, color.a} * 65536.0F;
}

static Shading shading_make(const SDL_Vertex *a, const SDL_Vertex *b, const SDL_Vertex *c,
                            float twice_area)
{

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

/* A triangle's sides, and the rows that it covers. */
typedef struct {
    SDL_FPoint top, bend;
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
    int x = strip_first_pixel(minf(long_x, short_x), strip->width);
    return (Span){pixel_at(strip, x, y), x,
                  strip_first_pixel(maxf(long_x, short_x), strip->width) - x};
}

static void fill_solid(const Strip *strip, Sides sides, uint32_t color)
{
    for (int y = sides.first_row; y < sides.end_row; y++) {
        Span span = span_at(strip, &sides, y);
        span_set(span.pixels, span.count, color);
    }
}

/* One colour whose alpha varies, as in nearly every edge, glow and cone. */
static void fill_veil(const Strip *strip, Sides sides, const SDL_Vertex *a, const SDL_Vertex *b,
                      const SDL_Vertex *c)
{
    float to_b = (float)(b->color.a - a->color.a) * 65536 / sides.twice_area;
    float to_c = (float)(c->color.a - a->color.a) * 65536 / sides.twice_area;
    float per_x = to_b * (c->position.y - a->position.y) - to_c * (b->position.y - a->position.y);
    float per_y = to_c * (b->position.x - a->position.x) - to_b * (c->position.x - a->position.x);
    float at_top = ((float)a->color.a + 0.5F) * 65536;
    Vec2 top = vec2(a->position.x - 0.5F, a->position.y - 0.5F);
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

void strip_fill_triangle(const Strip *strip, const SDL_Vertex *a, const SDL_Vertex *b,
                         const SDL_Vertex *c)
{
    sort_by_height(&a, &b);
    sort_by_height(&b, &c);
    sort_by_height(&a, &b);
    SDL_FPoint top = a->position;
    SDL_FPoint bend = b->position;
    SDL_FPoint bottom = c->position;
    Sides sides = {top,
                   bend,
                   slope(top, bottom),
                   slope(top, bend),
                   slope(bend, bottom),
                   (bend.x - top.x) * (bottom.y - top.y) - (bend.y - top.y) * (bottom.x - top.x),
                   max_int(strip_first_pixel(top.y, strip->end_row), strip->first_row),
                   strip_first_pixel(bottom.y, strip->end_row)};
    if (!isfinite(sides.twice_area) || fabsf(sides.twice_area) < 1e-4F) {
        return;
    }
    if (pack(a->color) != pack(b->color) || pack(a->color) != pack(c->color)) {
        fill_shaded(strip, sides, shading_make(a, b, c, sides.twice_area));
    } else if ((a->color.a & b->color.a & c->color.a) == 255) {
        fill_solid(strip, sides, pack(a->color));
    } else {
        fill_veil(strip, sides, a, b, c);
    }
}

void strip_fill_glyph(const Strip *strip, const SDL_Vertex *first, const SDL_Vertex *opposite,
                      const uint8_t *coverage)
{
    int left = strip_first_pixel(first->position.x, strip->width);
    int right = strip_first_pixel(opposite->position.x, strip->width);
    int end_row = strip_first_pixel(opposite->position.y, strip->end_row);
    int to_atlas_x = floor_to_int(first->tex_coord.x * ATLAS_SIDE - first->position.x);
    int to_atlas_y = floor_to_int(first->tex_coord.y * ATLAS_SIDE - first->position.y);
    Lanes color = (Lanes){0} + (int32_t)pack(first->color);
    for (int y = max_int(strip_first_pixel(first->position.y, strip->end_row), strip->first_row);
         y < end_row; y++) {
        for (int x = left; x < right; x += LANES) {
            const uint8_t *ink = coverage + (y + to_atlas_y) * ATLAS_SIDE + x + to_atlas_x;
            Lanes alpha = (Lanes){ink[0], ink[1], ink[2], ink[3]} * (first->color.a + 1) >> 8;
            blend(pixel_at(strip, x, y), color & 0xFF00FF, color >> 8 & 0xFF,
                  alpha & (LANE_NUMBERS < right - x));
        }
    }
}
