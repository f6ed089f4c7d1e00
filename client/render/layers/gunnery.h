/* The artillery modes' marks: the start of the shot being aimed, the last one's trail to correct
 * by, and the edge of the field. */
#pragma once

#include "client/render/scene.h"
#include "shared/math/vec3.h"

enum { TRAIL_POINTS_MAX = 400 };

/* All zero is empty. */
typedef struct {
    Vec3 points[TRAIL_POINTS_MAX];
    int count;
    int round_number, volley;
    Tick tick;
} Trail;

void trail_follow(Trail *trail, const View *view);
void gunnery_draw(const Trail *trail, const RenderContext *scene);
