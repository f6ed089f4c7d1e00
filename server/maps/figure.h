/* The shape of a Tiled object, and where it lies on the map. A figure is turned in pixels and only
 * then scaled to metres, which matters when tiles are not square. */
#pragma once

#include "server/maps/inheritance.h"
#include "shared/physics/shape.h"

typedef enum {
    FIGURE_RECTANGLE, /* Also a point, a tile or a text. */
    FIGURE_ELLIPSE,
    FIGURE_CAPSULE,
    FIGURE_POLYGON,
    FIGURE_POLYLINE,
} FigureKind;

typedef struct {
    FigureKind kind;
    Pixels tile;
    Pixels pivot;        /* From the map's top left corner. */
    Pixels axis;         /* Where its own x axis points. */
    Pixels corner, size; /* Of its bounds, about the pivot and before turning. */
    uint32_t gid;        /* For its flips. */
    Pixels *points;
    int point_count;
} Figure;

Figure figure_read(Reader *reader, const TiledObject *object, Pixels layer_offset);
void figure_destroy(Figure *figure);

/* All of these are in metres. */
Vec2 figure_centre(const Figure *figure);
Vec2 figure_size(const Figure *figure); /* Before turning. */
Vec2 figure_point(const Figure *figure, int index);
Box figure_bounds(const Figure *figure);
float figure_rotation_deg(const Figure *figure);

/* Where a direction on a tile's picture points once the tile is flipped. */
float figure_flip_deg(const Figure *figure, float degrees);

/* The rotation, of a picture that faces right before it is flipped. */
float figure_facing_deg(const Figure *figure);

typedef struct {
    Vec2 *corners; /* Release with free(). */
    int count;
} Corners;

/* In order round the figure, or along a polyline. A curve is cut into pieces of about `piece_m`. */
Corners figure_corners(const Figure *figure, float piece_m);

bool figure_has_area(const Figure *figure);
bool figure_contains(const Figure *figure, Vec2 point);
