/* Fills a strip. It is compiled once for each kind of lanes.h.
 *
 * A strip is made of bands of LANES rows, and a band of blocks of two columns. A block is a vector
 * each of red, green and blue, so a steep sliver costs a few steps a band, and not one for each
 * row.
 *
 * Triangles are set up, then cut into pieces of one band, and then the pieces are blended. Most are
 * a few blocks wide, so a loop's end is seldom predicted, and is cheap only if its count was worked
 * out well before. */
#pragma once

#include "client/platform/sdl/raster/triangles.h"

enum {
    BAND_ROWS = LANES,
    STRIP_BANDS = STRIP_ROWS / BAND_ROWS,
    RUN_COLUMNS = 64, /* Stepped this far, a channel drifts by at most a quarter of a level. */
    SIGN = 0x8000,
};

#define ROW_CENTRES (LANE_NUMBERS + 0.5F)
#define BLOCK_COLUMN words_join((Ints){0}, (Ints){0} + 1)

/* The part of a triangle that lies in one band. */
typedef struct {
    Words spans; /* Each row's first column, then the complement of each row's end. */
    int left, right;
    int row;
    int lane;
} Piece;

/* Which pixels of a block lie in their row's span. Biased, one signed comparison tests both ends.
 */
typedef struct {
    Words offsets, widths;
} Coverage;

LANES_FUNCTION Words *channels_at(const Strip *strip, int column, int row)
{
    const unsigned band = (unsigned)(row - strip->first_row) / BAND_ROWS;
    return (Words *)strip->scratch + 3 * ((band * strip->scratch_columns + column) / BLOCK_COLUMNS);
}

/* An empty row is all ones in both halves, so that it is the least of neither. */
LANES_FUNCTION Words spans_at(const Triangles *set, int lane, int row, int width)
{
    const Floats y = (float)row + ROW_CENTRES;
    const Floats from_top = y - set->top_y[lane];
    const Floats long_x = set->top_x[lane] + from_top * set->long_slope[lane];
    const Floats short_x =
        floats_select(y < set->bend_y[lane], set->top_x[lane] + from_top * set->upper_slope[lane],
                      set->bend_x[lane] + (y - set->bend_y[lane]) * set->lower_slope[lane]);
    const Ints left = first_pixels(floats_min(long_x, short_x), 0, width);
    const Ints right = first_pixels(floats_max(long_x, short_x), 0, width);
    const Ints filled = (y < set->bottom_y[lane]) & ~(y < set->top_y[lane]) & (left - right) >> 31;
    return words_join(left | ~filled, ~(right & filled));
}

LANES_FUNCTION int cut_pieces(Piece *pieces, const Triangles *set, int lanes, int width)
{
    Piece *piece = pieces;
    for (int lane = 0; lane < lanes; lane++) {
        for (int row = set->first_row[lane] & -BAND_ROWS; row < set->end_row[lane];
             row += BAND_ROWS) {
            const Words spans = spans_at(set, lane, row, width);
            const int right = words_least_of_half(spans, 1) ^ UINT16_MAX;
            *piece =
                (Piece){spans, words_least_of_half(spans, 0) & -BLOCK_COLUMNS, right, row, lane};
            piece += (right | set->is_text[lane]) != 0;
        }
    }
    return (int)(piece - pieces);
}

LANES_FUNCTION Coverage coverage_make(const Words *spans, int column)
{
    const Words lefts = words_repeat_half(spans, 0);
    /* An empty row comes out as the one pixel to the left of the picture. */
    return (Coverage){(words_all((uint16_t)column) + BLOCK_COLUMN - lefts) ^ SIGN,
                      (~words_repeat_half(spans, 1) - lefts) ^ SIGN};
}

/* The block's shares, and none for a pixel that is not covered. It moves on to the next block. */
LANES_FUNCTION Words coverage_take(Coverage *coverage, Words alpha)
{
    const Words shares = words_share(alpha) & words_below(coverage->offsets, coverage->widths);
    coverage->offsets += BLOCK_COLUMNS;
    return shares;
}

LANES_FUNCTION void blend(Words *channels, const Words color[3], Words shares)
{
    channels[0] += words_scale(color[0] - channels[0], shares);
    channels[1] += words_scale(color[1] - channels[1], shares);
    channels[2] += words_scale(color[2] - channels[2], shares);
}

LANES_FUNCTION Words plane_step(const Triangles *set, int channel, int lane)
{
    return words_all((uint16_t)set->planes[channel].per_block[lane]);
}

/* Where stepping starts afresh. It depends on the triangle alone, so the height of a band changes
 * no pixel. */
LANES_FUNCTION int run_of(const Triangles *set, int lane, int column)
{
    return column - ((column - set->first_column[lane]) & (RUN_COLUMNS - 1));
}

/* Outside the triangle it may wrap, and steps back into range where the triangle starts. */
LANES_FUNCTION Words plane_at(const Triangles *set, int channel, const Piece *piece, int column)
{
    const Plane *plane = &set->planes[channel];
    const int lane = piece->lane;
    const int run = run_of(set, lane, column);
    const Floats value =
        (plane->at_top[lane] + plane->per_x[lane] * ((float)run + 0.5F - set->top_x[lane])) +
        plane->per_y[lane] * ((float)piece->row + ROW_CENTRES - set->top_y[lane]);
    const Ints first = __builtin_convertvector(floats_clamp(value, -0x1p30F, 0x1p30F), Ints);
    return words_join(first, first + plane->per_column[lane]) +
           plane_step(set, channel, lane) * (uint16_t)((unsigned)(column - run) / BLOCK_COLUMNS);
}

/* One colour whose alpha may vary, as in nearly every shape, edge, glow and cone. */
LANES_FUNCTION void fill_plain(Words *block, const Triangles *set, const Piece *piece)
{
    const int lane = piece->lane;
    const Words color[] = {words_all((uint16_t)set->colors[0][lane]),
                           words_all((uint16_t)set->colors[1][lane]),
                           words_all((uint16_t)set->colors[2][lane])};
    const Words step = plane_step(set, ALPHA, lane);
    Coverage coverage = coverage_make(&piece->spans, piece->left);
    const int right = piece->right;
    int column = piece->left;
    do {
        const int end = min_int(run_of(set, lane, column) + RUN_COLUMNS, right);
        Words alpha = plane_at(set, ALPHA, piece, column);
        do {
            blend(block, color, coverage_take(&coverage, alpha));
            alpha += step;
            block += 3;
            column += BLOCK_COLUMNS;
        } while (column < end);
    } while (column < right);
}

LANES_FUNCTION void fill_shaded(Words *block, const Triangles *set, const Piece *piece)
{
    const uint16_t brightest = 255 << CHANNEL_BITS;
    Coverage coverage = coverage_make(&piece->spans, piece->left);
    for (int column = piece->left; column < piece->right;) {
        const int end = min_int(run_of(set, piece->lane, column) + RUN_COLUMNS, piece->right);
        Words values[4];
        Words steps[4];
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++) {
            values[channel] = plane_at(set, channel, piece, column);
            steps[channel] = plane_step(set, channel, piece->lane);
        }
        for (; column < end; column += BLOCK_COLUMNS, block += 3) {
            const Words color[] = {words_clamp(values[0], brightest),
                                   words_clamp(values[1], brightest),
                                   words_clamp(values[2], brightest)};
            blend(block, color, coverage_take(&coverage, values[ALPHA]));
#pragma GCC unroll 4
            for (int channel = 0; channel < 4; channel++) {
                values[channel] += steps[channel];
            }
        }
    }
}

/* One band of a quad, by two opposite corners. */
LANES_FUNCTION void fill_text(const Strip *strip, const Vertex *first, const Vertex *opposite,
                              int row)
{
    const Ints sides = first_pixels((Floats){first->x, opposite->x}, 0, strip->picture.width);
    const Floats y = (float)row + ROW_CENTRES;
    const Ints filled = (y < opposite->y) & ~(y < first->y);
    const Words spans = words_join(sides[0] | ~filled, ~(sides[1] & filled));
    const int left = sides[0] & -BLOCK_COLUMNS;
    const int to_atlas_x = floor_to_int(first->u * GRAPHICS_ATLAS_SIDE - first->x);
    const int to_atlas_y = floor_to_int(first->v * GRAPHICS_ATLAS_SIDE - first->y);
    const Color ink = first->color;
    const Words color[] = {words_all(ink.r) << CHANNEL_BITS, words_all(ink.g) << CHANNEL_BITS,
                           words_all(ink.b) << CHANNEL_BITS};
    /* Scales a texel in 8.7 fixed point to an alpha. */
    const Words strength = words_all((uint16_t)((ink.a << 22) / (255 * 255) + 1));
    Coverage coverage = coverage_make(&spans, left);
    for (int column = left; column < sides[1]; column += BLOCK_COLUMNS) {
        const uint8_t *texels = strip->atlas + atlas_place(column + to_atlas_x, row + to_atlas_y);
        const Words alpha =
            words_scale(words_from_bytes(texels, texels + ATLAS_PITCH) << 7, strength);
        blend(channels_at(strip, column, row), color, coverage_take(&coverage, alpha));
    }
}

LANES_FUNCTION void fill_faces(const Strip *strip, const Face *faces, int count)
{
    Triangles set;
    Piece pieces[LANES * STRIP_BANDS];
    triangles_set_up(&set, strip, faces);
    const int piece_count = cut_pieces(pieces, &set, count, strip->picture.width);
    for (const Piece *piece = pieces; piece < pieces + piece_count; piece++) {
        if (__builtin_expect(set.is_text[piece->lane], 0)) {
            const int *corners = faces[piece->lane].corners;
            fill_text(strip, &strip->vertices[corners[0]], &strip->vertices[corners[2]],
                      piece->row);
        } else if (__builtin_expect(set.is_shaded[piece->lane], 0)) {
            fill_shaded(channels_at(strip, piece->left, piece->row), &set, piece);
        } else {
            fill_plain(channels_at(strip, piece->left, piece->row), &set, piece);
        }
    }
}

/* Rounds a square of blocks to 8 bits a channel, and turns their columns into rows. */
LANES_FUNCTION void store_square(uint32_t *pixels, int pitch, const Words *blocks)
{
    const uint16_t half = 1 << (CHANNEL_BITS - 1);
    Words green_blue[LANES / BLOCK_COLUMNS];
    Words red[LANES / BLOCK_COLUMNS];
#pragma GCC unroll 4
    for (int i = 0; i < LANES / BLOCK_COLUMNS; i++) {
        const Words *channels = blocks + 3 * i;
        red[i] = (channels[0] + half) >> CHANNEL_BITS;
        green_blue[i] =
            (channels[1] + half) >> CHANNEL_BITS << 8 | (channels[2] + half) >> CHANNEL_BITS;
    }
    words_store_square(pixels, pitch, green_blue, red);
}

LANES_FUNCTION void store_band(const Strip *strip, int row)
{
    const Picture picture = strip->picture;
    const int rows = min_int(strip->end_row - row, BAND_ROWS);
    for (int column = 0; column < picture.width; column += LANES) {
        uint32_t *pixels = picture.pixels + (ptrdiff_t)row * picture.pitch + column;
        const int columns = min_int(picture.width - column, LANES);
        if (rows == BAND_ROWS && columns == LANES) {
            store_square(pixels, picture.pitch, channels_at(strip, column, row));
            continue;
        }
        uint32_t square[BAND_ROWS * LANES];
        store_square(square, LANES, channels_at(strip, column, row));
        for (int y = 0; y < rows; y++) {
            memcpy(pixels + y * picture.pitch, square + y * LANES, columns * sizeof *pixels);
        }
    }
}

LANES_FUNCTION void clear(const Strip *strip)
{
    const Words red = words_all(strip->background >> 16 & 0xFF) << CHANNEL_BITS;
    const Words green = words_all(strip->background >> 8 & 0xFF) << CHANNEL_BITS;
    const Words blue = words_all(strip->background & 0xFF) << CHANNEL_BITS;
    Words *channels = strip->scratch;
    for (int left = STRIP_BANDS * strip->scratch_columns / BLOCK_COLUMNS; left > 0;
         left--, channels += 3) {
        channels[0] = red;
        channels[1] = green;
        channels[2] = blue;
    }
}

LANES_FUNCTION void fill_strip(const Strip *shared)
{
    const Strip strip = *shared; /* No store to a block can change a copy. */
    clear(&strip);
    for (int first = 0; first < strip.face_count; first += LANES) {
        fill_faces(&strip, strip.faces + first, min_int(strip.face_count - first, LANES));
    }
    for (int row = strip.first_row; row < strip.end_row; row += BAND_ROWS) {
        store_band(&strip, row);
    }
}
