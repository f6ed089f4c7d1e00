/* Where bots died and were detected on the first map of a run, on a grid of fixed size. */
#pragma once

#include "shared/game/view.h"

enum { PLOT_SIDE_MAX = 128 };

typedef struct {
    uint8_t tile; /* The Tile at its middle. */
    uint32_t deaths;
    uint32_t detections;
} PlotCell;

/* All zero until a map has been seen. */
typedef struct {
    char map_name[MAP_NAME_BYTES];
    uint64_t map_hash;
    int cell_tiles; /* To a side. */
    int width;
    int height;
    PlotCell cells[PLOT_SIDE_MAX][PLOT_SIDE_MAX]; /* By row. */
} Plot;

/* Takes the view's map if it has none yet. */
void plot_survey(Plot *plot, const View *view);

/* A DEATH or a SPOTTED of the viewer. One on any other map is left out. */
void plot_mark(Plot *plot, const View *view, const Event *event);
