/* Draws a frame's triangles, with one texture: the atlas of text. */
#pragma once

#include <stdint.h>

enum { GRAPHICS_ATLAS_SIDE = 2048 };

/* The window's drawing surface, which the platform makes and owns. */
typedef struct Graphics Graphics;

/* With straight alpha. */
typedef struct {
    uint8_t r, g, b, a;
} Color;

/* The atlas's coverage at (u, v), from its nearest texel, scales the colour's alpha. Plain shapes
 * read the first texel, which is solid. Text is an upright quad of two triangles in a row, on whole
 * pixels, at the size that it has in the atlas. */
typedef struct {
    float x, y; /* In pixels, from the top left. */
    Color color;
    float u, v; /* From 0 to 1. */
} Vertex;

/* In pixels. */
int graphics_width(const Graphics *graphics);
int graphics_height(const Graphics *graphics);

/* The fewest pixels to a layout unit that leave text readable. Zero lets a small window shrink all
 * that is in it. */
float graphics_least_scale(const Graphics *graphics);

/* Copies a byte of coverage for each texel, from rows that lie `pitch` bytes apart. */
void graphics_write_atlas(Graphics *graphics, int x, int y, int width, int height,
                          const uint8_t *coverage, int pitch);

/* Clears to `background`, 0xRRGGBB, and blends the triangles over it in order. */
void graphics_draw(Graphics *graphics, uint32_t background, const Vertex *vertices,
                   int vertex_count, const int *indices, int index_count);
