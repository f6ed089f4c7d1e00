/* The cones of sight on screen. Each is traced once a frame, and drawn as light and as an edge. */
#pragma once

#include "client/render/scene.h"

typedef struct {
    const EntityView *watcher;
    int first_point;
    int point_count;
} TracedCone;

/* All zero is empty. Its memory is kept from frame to frame. */
typedef struct {
    TracedCone *items;
    int count;
    int capacity;
    Vec2 *points;
    int point_count;
    int point_capacity;
} Cones;

void cones_release(Cones *cones);
void cones_trace(Cones *cones, const RenderContext *scene);
void cones_draw_light(const Cones *cones, const RenderContext *scene);
void cones_draw_edges(const Cones *cones, const RenderContext *scene);
