/* A quick verdict on a line of sight, for the many that are nowhere near a close call.
 *
 * In each row of tiles the line covers one stretch of columns. If those stretches, grown a little,
 * meet nothing, the line is clear. If they meet a wall even when shrunk, it is blocked. A crate
 * on the way is tested exactly, and a close call is left to terrain_ray, so the answers are its
 * own. */
#pragma once

#include "shared/physics/lanes.h"
#include "shared/physics/terrain.h"

/* Some 100 times the rounding error of a column within a strip. */
#define GLANCE_MARGIN_M 0.001F

typedef enum { GLANCE_BLOCKED, GLANCE_CLEAR, GLANCE_UNSURE } Glance;

/* Four lines, one to a lane. x is measured from the first column of the line's strip. In the k-th
 * row of tiles, a line runs from x + (left_rise + k) * slope to x + (right_rise + k) * slope, held
 * between min_x and max_x. A level line's slope is infinite, and the holding mends what that gives.
 */
typedef struct {
    FloatLanes x, slope, left_rise, right_rise, min_x, max_x;
    IntLanes word; /* Of the first row, in the wall bits. */
    IntLanes rows; /* 0 if the line leaves the map, or fits no strip. */
} GlanceLines;

typedef Glance GlanceKernel(const WallBits *bits, const GlanceLines *lines, int lane);

KERNEL_INLINE GlanceLines glance_lines(const WallBits *bits, PointLanes from, PointLanes to)
{
    /* With the operands crossed, a NaN at either end reaches one of the two. */
    const PointLanes low = {lanes_min(from.x, to.x), lanes_min(from.y, to.y)};
    const PointLanes high = {lanes_max(to.x, from.x), lanes_max(to.y, from.y)};
    const IntLanes on_map =
        (low.x >= 0) & (low.y >= 0) & (high.x < bits->size.x) & (high.y < bits->size.y);
    const IntLanes strip = lanes_truncate(lanes_keep(low.x * (1.0F / WALL_STRIP_SPACING), on_map));
    const IntLanes row = lanes_truncate(lanes_keep(low.y, on_map));
    const IntLanes last_row = lanes_truncate(lanes_keep(high.y, on_map));
    const FloatLanes strip_x = lanes_to_float(strip * WALL_STRIP_SPACING - 1);
    const FloatLanes max_x = high.x - strip_x;
    const IntLanes fits = on_map & (max_x < WALL_STRIP_WIDTH - 2 * GLANCE_MARGIN_M);
    const FloatLanes slope = (to.x - from.x) / (to.y - from.y);
    const FloatLanes top = lanes_to_float(row);
    const FloatLanes leftward = lanes_keep(lanes_of(1), slope < 0);
    return (GlanceLines){
        .x = from.x - strip_x,
        .slope = slope,
        .left_rise = top + leftward - from.y,
        .right_rise = top + (1 - leftward) - from.y,
        .min_x = low.x - strip_x,
        .max_x = max_x,
        .word = strip * bits->height + row,
        .rows = (last_row - row + 1) & fits,
    };
}

/* A clear line crosses nothing, so the two agree except in a close call. */
static inline Glance glance_verdict(bool touched, bool crossed)
{
    return touched == crossed ? (Glance)!touched : GLANCE_UNSURE;
}

/* The bits from column `first` to column `last`. */
static inline uint32_t glance_columns(int first, int last)
{
    return ~0U << first & ~(~1U << last);
}

/* One line. The lanes are a row's two ends when grown, and then when shrunk. The right ends are
 * mirrored, so that one maximum holds all four. */
typedef struct {
    FloatLanes x, slope, rises, limits;
} GlanceRows;

static inline GlanceRows glance_rows(const GlanceLines *lines, int lane)
{
    const FloatLanes mirror = {1, -1, 1, -1};
    const float left = lines->left_rise[lane];
    const float right = lines->right_rise[lane];
    const float min_x = lines->min_x[lane];
    const float max_x = lines->max_x[lane];
    return (GlanceRows){mirror * lines->x[lane],
                        mirror * lines->slope[lane],
                        {left, right, left, right},
                        {min_x, -max_x, min_x, -max_x}};
}

static inline IntLanes glance_row_ends(const GlanceRows *rows, int row)
{
    const FloatLanes xs = rows->x + (rows->rises + (float)row) * rows->slope;
    return lanes_truncate(lanes_abs(lanes_max(xs, rows->limits)) +
                          (FloatLanes){-1, 1, 1, -1} * GLANCE_MARGIN_M);
}

static inline Glance glance_portable(const WallBits *bits, const GlanceLines *lines, int lane)
{
    const GlanceRows rows = glance_rows(lines, lane);
    uint32_t touched = 0;
    uint32_t crossed = 0;
    for (int row = 0; row < lines->rows[lane]; row++) {
        const IntLanes ends = glance_row_ends(&rows, row);
        const int word = lines->word[lane] + row;
        touched |= bits->suspects[word] & glance_columns(ends[0], ends[1]);
        crossed |= bits->walls[word] & glance_columns(ends[2], ends[3]);
    }
    return lines->rows[lane] == 0 ? GLANCE_UNSURE : glance_verdict(touched != 0, crossed != 0);
}

/* Whether an unsure line, which runs between these points, is clear. */
bool glance_settle(const Terrain *terrain, const GlanceLines *lines, int lane, Vec2 from, Vec2 to);
