/* How each kind of entity is drawn: by the function figure_NAME, after its row in KIND_TABLE. */
#pragma once

#include "client/canvas/paint.h"
#include "client/render/scene.h"

#define FIGURE_INK COLOR_HEX(0x080B16) /* The outline that lifts a figure off any ground. */

typedef enum {
    FIGURE_SHADOW,
    FIGURE_BODY,
    FIGURE_AIRBORNE,
    FIGURE_SIGNAL, /* Warnings and names, which nothing covers. */
} FigureLayer;

typedef struct {
    const RenderContext *scene;
    const EntityView *entity;
    EntityRenderState look;
    Pose pose; /* At its height, facing its way, with its radius as the unit. */
} Figure;

void figures_draw(const RenderContext *scene, FigureLayer layer);

/* The colour, whitened for a moment after a hit. */
Color figure_tint(const Figure *figure, Color color);

/* Swings between -1 and 1 as it walks, once in each `stride_m`. */
float figure_gait(const Figure *figure, float stride_m);

/* Its name, health, state of mind and aim. */
void figure_tags(const Figure *figure);

/* A disc that shows its facing, for a kind with no figure of its own. */
void figure_plain(const Figure *figure);

#define DECLARE_FIGURE(NAME, name, ...) void figure_##name(const Figure *figure);
KIND_TABLE(DECLARE_FIGURE)
#undef DECLARE_FIGURE
