#include "server/maps/figure.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/document.h"
#include "server/maps/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    STEPS_PER_POINT = 20, /* Reading one takes about as long as decoding this many cells. */
    QUARTER_PIECES_MIN = 3,
    QUARTER_PIECES_MAX = MAP_OUTLINE_CORNERS_MAX / 4 - 1,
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

static double clamp_coordinate(double pixels)
{
    return fmax(-TILED_COORDINATE_MAX, fmin(pixels, TILED_COORDINATE_MAX));
}

/* A tile object hangs from its bottom left corner, unless its tileset names another place. Its
 * tileset's offset is stretched with it. */
static void align_tile(Figure *figure, const TileLook *look)
{
    bool is_aligned = *look->alignment && strcmp(look->alignment, "unspecified") != 0;
    const char *alignment = is_aligned ? look->alignment : "bottomleft";
    Pixels picture = look->size.x > 0 ? look->size : figure->tile;
    Pixels frame = {figure->size.x > 0 ? figure->size.x : picture.x,
                    figure->size.y > 0 ? figure->size.y : picture.y};
    Pixels scale = {frame.x / picture.x, frame.y / picture.y};
    figure->size = frame;
    if (look->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        figure->size = (Pixels){picture.x * scale.x, picture.y * scale.y};
    }
    double across = strstr(alignment, "left") ? 0 : strstr(alignment, "right") ? 1 : 0.5;
    double down = strstr(alignment, "top") ? 0 : strstr(alignment, "bottom") ? 1 : 0.5;
    Pixels offset = {clamp_coordinate(look->offset.x * scale.x),
                     clamp_coordinate(look->offset.y * scale.y)};
    figure->corner = (Pixels){offset.x - across * frame.x + (frame.x - figure->size.x) / 2,
                              offset.y - down * frame.y + (frame.y - figure->size.y) / 2};
}

Figure figure_read(Reader *reader, const TiledObject *object, Pixels layer_offset)
{
    Pixels at = reader_pixels(reader, object->node, "x", "y");
    double rotation_deg = fmod(object->rotation_deg, 360);
    Figure figure = {
        .tile = reader->tile,
        .pivot = {at.x + layer_offset.x - reader->origin.x,
                  at.y + layer_offset.y - reader->origin.y},
        .axis = {angle_cos_precise(rotation_deg), angle_sin_precise(rotation_deg)},
        .corner = {fmin(object->size.x, 0), fmin(object->size.y, 0)},
        .size = {fabs(object->size.x), fabs(object->size.y)},
        .gid = object->gid,
    };
    const json_t *polygon = json_object_get(object->shape, "polygon");
    const json_t *points = polygon ? polygon : json_object_get(object->shape, "polyline");
    if (points) {
        figure.kind = polygon ? FIGURE_POLYGON : FIGURE_POLYLINE;
        read_points(reader, object->node, points, &figure);
        bound_points(&figure);
    } else if (object->gid != 0) {
        align_tile(&figure, &object->tile);
    } else if (reader_flag(object->shape, "point")) {
        figure.corner = figure.size = (Pixels){0, 0};
    } else if (reader_flag(object->shape, "ellipse")) {
        figure.kind = FIGURE_ELLIPSE;
    } else if (reader_flag(object->shape, "capsule")) {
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

float figure_rotation_deg(const Figure *figure)
{
    return vec2_angle(direction_in_metres(figure, (Pixels){1, 0}));
}

float figure_flip_deg(const Figure *figure, float degrees)
{
    degrees = figure->gid & GID_FLIPPED_DIAGONALLY ? 90 - degrees : degrees;
    degrees = figure->gid & GID_FLIPPED_HORIZONTALLY ? 180 - degrees : degrees;
    return angle_wrap(figure->gid & GID_FLIPPED_VERTICALLY ? -degrees : degrees);
}

float figure_facing_deg(const Figure *figure)
{
    double degrees = figure_flip_deg(figure, 0);
    Pixels forward = {round(angle_cos_precise(degrees)), round(angle_sin_precise(degrees))};
    return vec2_angle(direction_in_metres(figure, forward));
}

/* A rectangle, an ellipse and a capsule differ only in how their corners are rounded. */
static Pixels corner_radii(const Figure *figure)
{
    Pixels half = {figure->size.x / 2, figure->size.y / 2};
    double least = fmin(half.x, half.y);
    return figure->kind == FIGURE_ELLIPSE   ? half
           : figure->kind == FIGURE_CAPSULE ? (Pixels){least, least}
                                            : (Pixels){0, 0};
}

static Corners rounded_corners(const Figure *figure, float piece_m)
{
    Pixels radii = corner_radii(figure);
    float quarter_m = 1.6F * vec2_length(direction_in_metres(figure, radii)) / sqrtf(2);
    int pieces = radii.x == 0 && radii.y == 0
                     ? 0
                     : (int)clampf(quarter_m / piece_m, QUARTER_PIECES_MIN, QUARTER_PIECES_MAX);
    Corners outline = {NEW_ARRAY(Vec2, 4 * (pieces + 1)), 0};
    for (int quarter = 0; quarter < 4; quarter++) {
        Pixels hub = {quarter == 0 || quarter == 3 ? figure->size.x - radii.x : radii.x,
                      quarter < 2 ? figure->size.y - radii.y : radii.y};
        /* An ellipse's quarters share their ends. */
        for (int i = pieces > 0 && figure->kind == FIGURE_ELLIPSE; i <= pieces; i++) {
            double degrees = 90.0 * quarter + 90.0 * i / max_int(pieces, 1);
            outline.corners[outline.count++] = place_in_metres(
                figure, (Pixels){figure->corner.x + hub.x + radii.x * angle_cos_precise(degrees),
                                 figure->corner.y + hub.y + radii.y * angle_sin_precise(degrees)});
        }
    }
    return outline;
}

Corners figure_corners(const Figure *figure, float piece_m)
{
    if (figure->kind != FIGURE_POLYGON && figure->kind != FIGURE_POLYLINE) {
        return rounded_corners(figure, piece_m);
    }
    Corners outline = {NEW_ARRAY(Vec2, figure->point_count + 1), figure->point_count};
    for (int i = 0; i < outline.count; i++) {
        outline.corners[i] = figure_point(figure, i);
    }
    return outline;
}

bool figure_has_area(const Figure *figure)
{
    bool is_line = figure->kind == FIGURE_POLYLINE ||
                   (figure->kind == FIGURE_POLYGON && figure->point_count < 3);
    return !is_line && figure->size.x > 0 && figure->size.y > 0;
}

/* By the even-odd rule, so that it may be concave. */
static bool points_enclose(const Figure *figure, Pixels point)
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
        return points_enclose(figure, local);
    default:
        return false;
    }
}
