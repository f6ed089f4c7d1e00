/* A cache of lines of text: their widths, where they break, and their pictures in the atlas. */
#pragma once

#include <stdbool.h>

#include "client/platform/fonts.h"
#include "client/platform/graphics.h"

typedef struct Atlas Atlas;

/* UTF-8 of at most FONTS_LINE_BYTES_MAX bytes, which need not be terminated. */
typedef struct {
    FontStyle font;
    const char *text;
    int length;
} TextLine;

/* A piece of a line's picture, in pixels. */
typedef struct {
    int x, y, width, height; /* In the atlas. */
    int left, top;           /* From the left end of the baseline. */
} AtlasTile;

Atlas *atlas_create(Graphics *graphics, const char *font_path, Error *error);
void atlas_destroy(Atlas *atlas);

/* Forgets every line if room is running short. */
void atlas_begin_frame(Atlas *atlas);

int atlas_line_width(Atlas *atlas, const TextLine *line);

/* The bytes of the most whole characters that fit in `room_px`. A letter keeps its marks. */
int atlas_line_fit(Atlas *atlas, const TextLine *line, int room_px);

/* The bytes of the first character, with its marks. */
int atlas_first_character(const TextLine *line);

/* Rasterises the line on first use, and returns how many tiles it has. They are borrowed until the
 * next call. What finds no room is blank for this frame. */
int atlas_line_tiles(Atlas *atlas, const TextLine *line, const AtlasTile **tiles);
