/* A small plan of a map, or of part of one. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/rect.h"
#include "shared/game/map/map.h"

typedef struct {
    const TileGrid *grid;
    int left, top, columns, rows; /* The tiles shown. */
    Rect area;
    float units_per_m;
} Chart;

/* Of at most `side` tiles each way, round `centre`. */
Chart chart_make(const Map *map, Rect room, Vec2 centre, int side);
void chart_draw(Canvas *canvas, const Chart *chart);

/* What is beyond the chart is held at its border. */
Vec2 chart_point(const Chart *chart, Vec2 place);
Rect chart_rect(const Chart *chart, Vec2 from, Vec2 to);
