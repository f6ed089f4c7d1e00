#include "client/hud/marker_row.h"

#include "shared/base/memory.h"

enum { STEPS = 256 };

#define MIDDLE_KEPT_CLEAR 160.0F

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
    for (int step = 0; step < STEPS; step++) {
        *place = vec2_lerp(edge, middle, (float)step / STEPS);
        if (vec2_distance(*place, middle) < MIDDLE_KEPT_CLEAR) {
            break;
        }
        if (is_free(row, *place)) {
            row->places[row->count++] = *place;
            return true;
        }
    }
    return false;
}
