/* Where the pointers to things off screen go: on the border, clear of the panels and each other. */
#pragma once

#include "client/hud/layout.h"

enum { MARKERS_MAX = 32 };

#define MARKER_RADIUS 13.0F
#define MARKER_REACH 26.0F /* To the tip of its arrow. */

typedef struct {
    const Layout *layout;
    bool side_view_shows;
    int count;
    Vec2 places[MARKERS_MAX];
} MarkerRow;

/* A marker whose place is taken slides along the border to the nearest free one: further in, it
 * would pass for a thing on the floor. False if none is near, or the row is full. */
bool marker_row_add(MarkerRow *row, Vec2 target, Vec2 *place);
