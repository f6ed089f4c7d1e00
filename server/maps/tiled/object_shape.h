/* The shape of a Tiled object, and where it lies on the map.
 * It is turned in pixels and only then scaled to metres, which matters if tiles are not square. */
#pragma once

#include "server/maps/tiled/inheritance.h"
#include "shared/physics/shape.h"

typedef enum {
    OBJECT_RECTANGLE, /* Also a point, a tile or a text. */
    OBJECT_ELLIPSE,
    OBJECT_CAPSULE,
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
} ObjectShapeKind;

typedef struct {
    ObjectShapeKind kind;
    Pixels tile;
    Pixels pivot;        /* From the map's top left corner. */
    Pixels axis;         /* Where its own x axis points. */
    Pixels corner, size; /* Of its bounds, about the pivot and before turning. */
    uint32_t gid;        /* For its flips. */
    Pixels *points;
    int point_count;
} ObjectShape;

ObjectShape object_shape_read(TiledReader *reader, const TiledObject *object, Pixels layer_offset);
void object_shape_destroy(ObjectShape *shape);

/* All of these are in metres. */
Vec2 object_shape_centre(const ObjectShape *shape);
Vec2 object_shape_size(const ObjectShape *shape); /* Before turning. */
Vec2 object_shape_point(const ObjectShape *shape, int index);
Box object_shape_bounds(const ObjectShape *shape);
float object_shape_rotation_deg(const ObjectShape *shape);

/* Where a direction on a tile's picture points once the tile is flipped. */
float object_shape_flip_deg(const ObjectShape *shape, float degrees);

/* The rotation, of a picture that faces right before it is flipped. */
float object_shape_facing_deg(const ObjectShape *shape);

typedef struct {
    Vec2 *corners; /* Release with free(). */
    int count;
} Corners;

/* In order round the shape, or along a polyline. A curve is cut into pieces of about `piece_m`. */
Corners object_shape_corners(const ObjectShape *shape, float piece_m);

bool object_shape_has_area(const ObjectShape *shape);
bool object_shape_contains(const ObjectShape *shape, Vec2 point);
