/* What part of the world is on screen. Screen positions are in layout units. */
#pragma once

#include "client/canvas/canvas.h"
#include "shared/game/view.h"
#include "shared/physics/shape.h"

typedef struct {
    Vec2 centre; /* In metres. */
    Vec2 screen; /* The canvas's size. */
    float units_per_m;
    float zoom;  /* The same, on a canvas of full size. */
    bool shakes; /* The player's setting. */
    float shake; /* From 0 to 1. It fades by itself. */
    float clock_s;
    int map_serial;
    bool placed;
} Camera;

Camera camera_make(void);

/* Call once a frame, before the others. A new map re-centres it, and blasts and hits shake it. */
void camera_update(Camera *camera, const View *view, Vec2 screen, float elapsed_s);

/* Eases toward the seat's body, and stays put while it has none. `lead` looks ahead of the body:
 * camera_lead of the pointer, a stick's tilt, or zero. */
void camera_follow(Camera *camera, const View *view, int seat, Vec2 lead, float elapsed_s);

/* Flies freely within the map. A `direction` of length 1 is full speed. */
void camera_roam(Camera *camera, const View *view, Vec2 direction, float elapsed_s);

/* Positive steps move closer. */
void camera_zoom(Camera *camera, int steps);

/* How far a pointer is from the screen's middle: 1 at an edge. */
Vec2 camera_lead(const Camera *camera, Vec2 pointer);

/* These two ignore the shake, so that it never moves the aim. */
Vec2 camera_to_world(const Camera *camera, Vec2 screen_point);
Vec2 camera_to_screen(const Camera *camera, Vec2 world_point);

/* From metres to layout units, with the shake. */
Transform camera_transform(const Camera *camera);

/* The ground on screen, and `margin_m` more all round. */
Box camera_bounds(const Camera *camera, float margin_m);
