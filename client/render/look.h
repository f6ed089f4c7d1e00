/* The colours and the paving that give each map a look of its own. Floors stay dark, so that cones
 * and figures read alike on all of them. */
#pragma once

#include "client/canvas/color.h"
#include "shared/game/view.h"

typedef enum {
    PAVING_SLABS,
    PAVING_PLANKS,
    PAVING_CHEQUER,
    PAVING_GRASS,
    PAVING_DRIFTS,
    PAVING_PLATES
} Paving;

typedef struct {
    Color floor, wall, accent, lamp;
    Paving paving;
} Look;

Look look_of(const View *view);
