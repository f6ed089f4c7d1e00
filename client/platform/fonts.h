/* Measures and rasterises one line of UTF-8. The platform orders and shapes it, and finds a font
 * for each script. Malformed bytes show as U+FFFD. */
#pragma once

#include <stdint.h>

#include "shared/base/error.h"

enum { FONTS_LINE_BYTES_MAX = 1024, FONTS_SIZE_MAX_PX = 511 };

typedef struct Fonts Fonts;

typedef struct {
    int size_px;     /* Of the em, from 1. */
    int tracking_px; /* Added between letters, in scripts whose letters stand apart. */
    int bold;
    int right_to_left; /* The base direction, as in the Unicode bidirectional algorithm. */
} FontStyle;

/* With no `preferred_path`, or one that does not open, it takes one of the system's fonts. NULL if
 * there is none. */
Fonts *fonts_create(const char *preferred_path, Error *error);
void fonts_destroy(Fonts *fonts);

/* How far the line advances, in pixels. */
int fonts_measure(Fonts *fonts, const FontStyle *style, const char *text, int length);

/* Draws into a cleared picture of one byte a pixel, and clips to it. The line's left end is at
 * `left`, whatever its direction. */
void fonts_rasterise(Fonts *fonts, const FontStyle *style, const char *text, int length,
                     uint8_t *coverage, int width, int height, int left, int baseline);
