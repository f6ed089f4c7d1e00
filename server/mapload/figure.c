#include "server/mapload/figure.h"

#include <stdlib.h>
#include <string.h>

#include "server/mapload/document.h"
#include "server/mapload/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    STEPS_PER_POINT = 20 /* Reading one takes about as long as decoding this many cells. */
};

static void add_point(Figure *figure, int *capacity, Pixels point)
{
    figure->points =
        memory_reserve(figure->points, capacity, figure->point_count + 1, sizeof point);
    figure->points[figure->point_count++] = point;
}

static bool parse_coordinate(const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end);
    bool valid = end != *text && fabs(*number) <= TILED_COORDINATE_MAX;
    *text = end + strspn(end, ", \t\n");
    return valid;
}

/* JSON has a list of points, and XML a text such as "0,0 32,8". */
static void read_points(Reader *reader, const json_t *object, const json_t *points, Figure *figure)
{
    int capacity = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        add_point(figure, &capacity, reader_pixels(reader, json_array_get(points, i), "x", "y"));
    }
    for (const char *text = document_text(points, "points"); *text;) {
        Pixels point;
        if (!parse_coordinate(&text, &point.x) || !parse_coordinate(&text, &point.y)) {
            reader_fail(reader, object, "point %d is not a pair of numbers within %d",
                        figure->point_count + 1, TILED_COORDINATE_MAX);
            return;
        }
        add_point(figure, &capacity, point);
    }
    reader_spend(reader, object, (int64_t)figure->point_count * STEPS_PER_POINT);
}

static void bound_points(Figure *figure)
{
    Pixels least = figure->point_count > 0 ? figure->points[0] : (Pixels){0, 0};
    Pixels most = least;
    for (int i = 0; i < figure->point_count; i++) {
        Pixels point = figure->points[i];
        least = (Pixels){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (Pixels){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    figure->corner = least;
    figure->size = (Pixels){most.x - least.x, most.y - least.y};
}

/* A tile object hangs from its bottom left corner, unless its tileset names another place. */
static void align_tile(Figure *figure, const char *alignment)
{
    if (!*alignment || strcmp(alignment, "unspecified") == 0) {
        alignment = "bottomleft";
    }
    if (figure->size.x == 0 && figure->size.y == 0) {
        figure->size = figure->tile;
    }
    double across = strstr(alignment, "left") ? 0 : strstr(alignment, "right") ? 1 : 0.5;
    double down = strstr(alignment, "top") ? 0 : strstr(alignment, "bottom") ? 1 : 0.5;
    figure->corner = (Pixels){-across * figure->size.x, -down * figure->size.y};
}

Figure figure_read(Reader *reader, const json_t *object, Pixels layer_offset)
{
    Pixels at = reader_pixels(reader, object, "x", "y");
    Pixels size = reader_pixels(reader, object, "width", "height");
    double rotation_deg = fmod(reader_number(reader, object, "rotation"), 360);
    Figure figure = {
        .tile = reader->tile,
        .pivot = {at.x + layer_offset.x - reader->origin.x,
                  at.y + layer_offset.y - reader->origin.y},
        .axis = {angle_cos_precise(rotation_deg), angle_sin_precise(rotation_deg)},
        .corner = {fmin(size.x, 0), fmin(size.y, 0)},
        .size = {fabs(size.x), fabs(size.y)},
    };
    const json_t *polygon = json_object_get(object, "polygon");
    const json_t *points = polygon ? polygon : json_object_get(object, "polyline");
    if (points) {
        figure.kind = polygon ? FIGURE_POLYGON : FIGURE_POLYLINE;
        read_points(reader, object, points, &figure);
        bound_points(&figure);
    } else if (json_object_get(object, "gid")) {
        align_tile(&figure, document_text(object, "objectalignment"));
    } else if (reader_flag(object, "point")) {
        figure.corner = figure.size = (Pixels){0, 0};
    } else if (reader_flag(object, "ellipse")) {
        figure.kind = FIGURE_ELLIPSE;
    } else if (reader_flag(object, "capsule")) {
        figure.kind = FIGURE_CAPSULE;
    }
    return figure;
}

void figure_destroy(Figure *figure)
{
    free(figure->points);
    *figure = (Figure){0};
}

static Vec2 direction_in_metres(const Figure *figure, Pixels local)
{
    Pixels axis = figure->axis;
    return vec2((float)((local.x * axis.x - local.y * axis.y) / figure->tile.x),
                (float)((local.x * axis.y + local.y * axis.x) / figure->tile.y));
}

static Vec2 place_in_metres(const Figure *figure, Pixels local)
{
    Vec2 pivot =
        vec2((float)(figure->pivot.x / figure->tile.x), (float)(figure->pivot.y / figure->tile.y));
    return vec2_add(pivot, direction_in_metres(figure, local));
}

/* The fractions are of its width and height. */
static Vec2 place_within(const Figure *figure, double across, double down)
{
    return place_in_metres(figure, (Pixels){figure->corner.x + across * figure->size.x,
                                            figure->corner.y + down * figure->size.y});
}

Vec2 figure_centre(const Figure *figure)
{
    return place_within(figure, 0.5, 0.5);
}

Vec2 figure_size(const Figure *figure)
{
    return vec2(vec2_length(direction_in_metres(figure, (Pixels){figure->size.x, 0})),
                vec2_length(direction_in_metres(figure, (Pixels){0, figure->size.y})));
}

Vec2 figure_point(const Figure *figure, int index)
{
    return place_in_metres(figure, figure->points[index]);
}

Box figure_bounds(const Figure *figure)
{
    Box bounds = box_around(figure_centre(figure), 0);
    for (int i = 0; i < 4; i++) {
        Vec2 corner = place_within(figure, i & 1, i >> 1);
        bounds.min = vec2(minf(bounds.min.x, corner.x), minf(bounds.min.y, corner.y));
        bounds.max = vec2(maxf(bounds.max.x, corner.x), maxf(bounds.max.y, corner.y));
    }
    return bounds;
}

float figure_facing_deg(const Figure *figure)
{
    return vec2_angle(direction_in_metres(figure, (Pixels){1, 0}));
}

bool figure_has_area(const Figure *figure)
{
    return figure->kind != FIGURE_POLYLINE && figure->size.x > 0 && figure->size.y > 0;
}

/* By the even-odd rule, so that it may be concave. */
static bool polygon_contains(const Figure *figure, Pixels point)
{
    bool inside = false;
    Pixels from = figure->points[figure->point_count - 1];
    for (int i = 0; i < figure->point_count; i++) {
        Pixels to = figure->points[i];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

bool figure_contains(const Figure *figure, Vec2 point)
{
    Pixels offset = {point.x * figure->tile.x - figure->pivot.x,
                     point.y * figure->tile.y - figure->pivot.y};
    Pixels local = {offset.x * figure->axis.x + offset.y * figure->axis.y,
                    offset.y * figure->axis.x - offset.x * figure->axis.y};
    Pixels half = {figure->size.x / 2, figure->size.y / 2};
    Pixels away = {fabs(local.x - figure->corner.x - half.x),
                   fabs(local.y - figure->corner.y - half.y)};
    double radius = fmin(half.x, half.y);
    switch (figure->kind) {
    case FIGURE_RECTANGLE:
        return away.x <= half.x && away.y <= half.y;
    case FIGURE_ELLIPSE:
        return hypot(away.x / half.x, away.y / half.y) <= 1;
    case FIGURE_CAPSULE:
        return hypot(fmax(away.x - half.x + radius, 0), fmax(away.y - half.y + radius, 0)) <=
               radius;
    case FIGURE_POLYGON:
        return polygon_contains(figure, local);
    default:
        return false;
    }
}
