#include "client/hud/marker_row.h"

#include "shared/base/memory.h"

/* Enough to get round the panels in either corner. */
enum { SLIDE_STEPS = 180 };

#define SLIDE_STEP 2.0F

static bool is_free(const MarkerRow *row, Vec2 point)
{
    const Layout *layout = row->layout;
    const Rect panels[] = {
        layout->clock,   layout->minimap,
        layout->wind,    layout->health,
        layout->weapons, row->side_view_shows ? layout->side_view : layout->weapons};
    for (int i = 0; i < COUNT_OF(panels); i++) {
        if (rect_contains(rect_inset(panels[i], -MARKER_REACH), point)) {
            return false;
        }
    }
    for (int i = 0; i < row->count; i++) {
        if (vec2_distance(row->places[i], point) < MARKER_REACH + MARKER_RADIUS) {
            return false;
        }
    }
    return true;
}

/* Moves a point of the border along it, and round at most one corner. Positive is clockwise. */
static Vec2 slide(Rect border, Vec2 point, float distance)
{
    Vec2 middle = rect_centre(border);
    Vec2 half = vec2(border.width / 2, border.height / 2);
    Vec2 at = vec2_sub(point, middle);
    if (fabsf(at.x) / half.x > fabsf(at.y) / half.y) {
        at.y += copysignf(1, at.x) * distance;
        at.x -= copysignf(maxf(fabsf(at.y) - half.y, 0), at.x);
    } else {
        at.x -= copysignf(1, at.y) * distance;
        at.y -= copysignf(maxf(fabsf(at.x) - half.x, 0), at.y);
    }
    return vec2_add(middle, vec2(clampf(at.x, -half.x, half.x), clampf(at.y, -half.y, half.y)));
}

bool marker_row_add(MarkerRow *row, Vec2 target, Vec2 *place)
{
    if (row->count == MARKERS_MAX) {
        return false;
    }
    Rect border = row->layout->markers;
    Vec2 middle = rect_centre(border);
    Vec2 away = vec2_sub(target, middle);
    float beyond = maxf(2 * fabsf(away.x) / border.width, 2 * fabsf(away.y) / border.height);
    Vec2 edge = vec2_add_scaled(middle, away, 1 / beyond);
    for (int tried = 0; tried <= 2 * SLIDE_STEPS; tried++) {
        int steps = tried % 2 == 0 ? -tried / 2 : (tried + 1) / 2;
        *place = slide(border, edge, SLIDE_STEP * (float)steps);
        if (is_free(row, *place)) {
            row->places[row->count++] = *place;
            return true;
        }
    }
    return false;
}
