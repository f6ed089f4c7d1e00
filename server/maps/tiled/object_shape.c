#include "server/maps/tiled/object_shape.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/tiled/document.h"
#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    STEPS_PER_POINT = 20, /* Reading one takes about as long as decoding this many cells. */
    QUARTER_PIECES_MIN = 3,
    QUARTER_PIECES_MAX = MAP_OUTLINE_CORNERS_MAX / 4 - 1,
};

static void add_point(ObjectShape *shape, int *capacity, Pixels point)
{
    shape->points = memory_reserve(shape->points, capacity, shape->point_count + 1, sizeof point);
    shape->points[shape->point_count++] = point;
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
static void read_points(TiledReader *reader, const json_t *object, const json_t *points,
                        ObjectShape *shape)
{
    int capacity = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        add_point(shape, &capacity, reader_pixels(reader, json_array_get(points, i), "x", "y"));
    }
    for (const char *text = document_text(points, "points"); *text;) {
        Pixels point;
        if (!parse_coordinate(&text, &point.x) || !parse_coordinate(&text, &point.y)) {
            reader_fail(reader, object, "point %d is not a pair of numbers within %d",
                        shape->point_count + 1, TILED_COORDINATE_MAX);
            return;
        }
        add_point(shape, &capacity, point);
    }
    reader_spend(reader, object, (int64_t)shape->point_count * STEPS_PER_POINT);
}

static void bound_points(ObjectShape *shape)
{
    Pixels least = shape->point_count > 0 ? shape->points[0] : (Pixels){0, 0};
    Pixels most = least;
    for (int i = 0; i < shape->point_count; i++) {
        Pixels point = shape->points[i];
        least = (Pixels){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (Pixels){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    shape->corner = least;
    shape->size = (Pixels){most.x - least.x, most.y - least.y};
}

static double clamp_coordinate(double pixels)
{
    return fmax(-TILED_COORDINATE_MAX, fmin(pixels, TILED_COORDINATE_MAX));
}

/* A tile object hangs from its bottom left corner, unless its tileset names another place. Its
 * tileset's offset is stretched with it. */
static void align_tile(ObjectShape *shape, const TileInfo *info)
{
    bool is_aligned = *info->alignment && strcmp(info->alignment, "unspecified") != 0;
    const char *alignment = is_aligned ? info->alignment : "bottomleft";
    Pixels picture = info->size.x > 0 ? info->size : shape->tile;
    Pixels frame = {shape->size.x > 0 ? shape->size.x : picture.x,
                    shape->size.y > 0 ? shape->size.y : picture.y};
    Pixels scale = {frame.x / picture.x, frame.y / picture.y};
    shape->size = frame;
    if (info->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        shape->size = (Pixels){picture.x * scale.x, picture.y * scale.y};
    }
    double across = strstr(alignment, "left") ? 0 : strstr(alignment, "right") ? 1 : 0.5;
    double down = strstr(alignment, "top") ? 0 : strstr(alignment, "bottom") ? 1 : 0.5;
    Pixels offset = {clamp_coordinate(info->offset.x * scale.x),
                     clamp_coordinate(info->offset.y * scale.y)};
    shape->corner = (Pixels){offset.x - across * frame.x + (frame.x - shape->size.x) / 2,
                             offset.y - down * frame.y + (frame.y - shape->size.y) / 2};
}

ObjectShape object_shape_read(TiledReader *reader, const TiledObject *object, Pixels layer_offset)
{
    Pixels at = reader_pixels(reader, object->node, "x", "y");
    double rotation_deg = fmod(object->rotation_deg, 360);
    ObjectShape shape = {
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
        shape.kind = polygon ? OBJECT_POLYGON : OBJECT_POLYLINE;
        read_points(reader, object->node, points, &shape);
        bound_points(&shape);
    } else if (object->gid != 0) {
        align_tile(&shape, &object->tile);
    } else if (reader_flag(object->shape, "point")) {
        shape.corner = shape.size = (Pixels){0, 0};
    } else if (reader_flag(object->shape, "ellipse")) {
        shape.kind = OBJECT_ELLIPSE;
    } else if (reader_flag(object->shape, "capsule")) {
        shape.kind = OBJECT_CAPSULE;
    }
    return shape;
}

void object_shape_destroy(ObjectShape *shape)
{
    free(shape->points);
    *shape = (ObjectShape){0};
}

static Vec2 direction_in_metres(const ObjectShape *shape, Pixels local)
{
    Pixels axis = shape->axis;
    return vec2((float)((local.x * axis.x - local.y * axis.y) / shape->tile.x),
                (float)((local.x * axis.y + local.y * axis.x) / shape->tile.y));
}

static Vec2 place_in_metres(const ObjectShape *shape, Pixels local)
{
    Vec2 pivot =
        vec2((float)(shape->pivot.x / shape->tile.x), (float)(shape->pivot.y / shape->tile.y));
    return vec2_add(pivot, direction_in_metres(shape, local));
}

/* The fractions are of its width and height. */
static Vec2 place_within(const ObjectShape *shape, double across, double down)
{
    return place_in_metres(shape, (Pixels){shape->corner.x + across * shape->size.x,
                                           shape->corner.y + down * shape->size.y});
}

Vec2 object_shape_centre(const ObjectShape *shape)
{
    return place_within(shape, 0.5, 0.5);
}

Vec2 object_shape_size(const ObjectShape *shape)
{
    return vec2(vec2_length(direction_in_metres(shape, (Pixels){shape->size.x, 0})),
                vec2_length(direction_in_metres(shape, (Pixels){0, shape->size.y})));
}

Vec2 object_shape_point(const ObjectShape *shape, int index)
{
    return place_in_metres(shape, shape->points[index]);
}

Box object_shape_bounds(const ObjectShape *shape)
{
    Box bounds = box_around(object_shape_centre(shape), 0);
    for (int i = 0; i < 4; i++) {
        Vec2 corner = place_within(shape, i & 1, i >> 1);
        bounds.min = vec2(minf(bounds.min.x, corner.x), minf(bounds.min.y, corner.y));
        bounds.max = vec2(maxf(bounds.max.x, corner.x), maxf(bounds.max.y, corner.y));
    }
    return bounds;
}

float object_shape_rotation_deg(const ObjectShape *shape)
{
    return vec2_angle(direction_in_metres(shape, (Pixels){1, 0}));
}

float object_shape_flip_deg(const ObjectShape *shape, float degrees)
{
    degrees = shape->gid & GID_FLIPPED_DIAGONALLY ? 90 - degrees : degrees;
    degrees = shape->gid & GID_FLIPPED_HORIZONTALLY ? 180 - degrees : degrees;
    return angle_wrap(shape->gid & GID_FLIPPED_VERTICALLY ? -degrees : degrees);
}

float object_shape_facing_deg(const ObjectShape *shape)
{
    double degrees = object_shape_flip_deg(shape, 0);
    Pixels forward = {round(angle_cos_precise(degrees)), round(angle_sin_precise(degrees))};
    return vec2_angle(direction_in_metres(shape, forward));
}

/* A rectangle, an ellipse and a capsule differ only in how their corners are rounded. */
static Pixels corner_radii(const ObjectShape *shape)
{
    Pixels half = {shape->size.x / 2, shape->size.y / 2};
    double least = fmin(half.x, half.y);
    return shape->kind == OBJECT_ELLIPSE   ? half
           : shape->kind == OBJECT_CAPSULE ? (Pixels){least, least}
                                           : (Pixels){0, 0};
}

static Corners rounded_corners(const ObjectShape *shape, float piece_m)
{
    Pixels radii = corner_radii(shape);
    float quarter_m = 1.6F * vec2_length(direction_in_metres(shape, radii)) / sqrtf(2);
    int pieces = radii.x == 0 && radii.y == 0
                     ? 0
                     : (int)clampf(quarter_m / piece_m, QUARTER_PIECES_MIN, QUARTER_PIECES_MAX);
    Corners outline = {NEW_ARRAY(Vec2, 4 * (pieces + 1)), 0};
    for (int quarter = 0; quarter < 4; quarter++) {
        Pixels hub = {quarter == 0 || quarter == 3 ? shape->size.x - radii.x : radii.x,
                      quarter < 2 ? shape->size.y - radii.y : radii.y};
        /* An ellipse's quarters share their ends. */
        for (int i = pieces > 0 && shape->kind == OBJECT_ELLIPSE; i <= pieces; i++) {
            double degrees = 90.0 * quarter + 90.0 * i / max_int(pieces, 1);
            outline.corners[outline.count++] = place_in_metres(
                shape, (Pixels){shape->corner.x + hub.x + radii.x * angle_cos_precise(degrees),
                                shape->corner.y + hub.y + radii.y * angle_sin_precise(degrees)});
        }
    }
    return outline;
}

Corners object_shape_corners(const ObjectShape *shape, float piece_m)
{
    if (shape->kind != OBJECT_POLYGON && shape->kind != OBJECT_POLYLINE) {
        return rounded_corners(shape, piece_m);
    }
    Corners outline = {NEW_ARRAY(Vec2, shape->point_count + 1), shape->point_count};
    for (int i = 0; i < outline.count; i++) {
        outline.corners[i] = object_shape_point(shape, i);
    }
    return outline;
}

bool object_shape_has_area(const ObjectShape *shape)
{
    bool is_line =
        shape->kind == OBJECT_POLYLINE || (shape->kind == OBJECT_POLYGON && shape->point_count < 3);
    return !is_line && shape->size.x > 0 && shape->size.y > 0;
}

/* By the even-odd rule, so that it may be concave. */
static bool points_enclose(const ObjectShape *shape, Pixels point)
{
    bool inside = false;
    Pixels from = shape->points[shape->point_count - 1];
    for (int i = 0; i < shape->point_count; i++) {
        Pixels to = shape->points[i];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

bool object_shape_contains(const ObjectShape *shape, Vec2 point)
{
    Pixels offset = {point.x * shape->tile.x - shape->pivot.x,
                     point.y * shape->tile.y - shape->pivot.y};
    Pixels local = {offset.x * shape->axis.x + offset.y * shape->axis.y,
                    offset.y * shape->axis.x - offset.x * shape->axis.y};
    Pixels half = {shape->size.x / 2, shape->size.y / 2};
    Pixels away = {fabs(local.x - shape->corner.x - half.x),
                   fabs(local.y - shape->corner.y - half.y)};
    double radius = fmin(half.x, half.y);
    switch (shape->kind) {
    case OBJECT_RECTANGLE:
        return away.x <= half.x && away.y <= half.y;
    case OBJECT_ELLIPSE:
        return hypot(away.x / half.x, away.y / half.y) <= 1;
    case OBJECT_CAPSULE:
        return hypot(fmax(away.x - half.x + radius, 0), fmax(away.y - half.y + radius, 0)) <=
               radius;
    case OBJECT_POLYGON:
        return points_enclose(shape, local);
    default:
        return false;
    }
}
