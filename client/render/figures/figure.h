/* How each kind of entity is drawn. A new kind needs one function, and its row in figure.c. */
#pragma once

#include "client/render/pose.h"
#include "client/render/scene.h"

#define FIGURE_INK COLOR_HEX(0x080B16) /* The outline that lifts a figure off any ground. */

typedef enum {
    FIGURE_SHADOW,
    FIGURE_BODY,
    FIGURE_AIRBORNE,
    FIGURE_SIGNAL, /* Warnings and names, which nothing covers. */
} FigureLayer;

typedef struct {
    const Scene *scene;
    const Sighting *sighting;
    Actor actor;
    Pose pose; /* At its height, facing its way, with its radius as the unit. */
} Figure;

void figures_draw(const Scene *scene, FigureLayer layer);

/* The colour, whitened for a moment after a hit. */
Color figure_tint(const Figure *figure, Color color);

/* Swings between -1 and 1 as it walks, once in each `stride_m`. */
float figure_gait(const Figure *figure, float stride_m);

/* Its name, health, state of mind and aim. */
void figure_tags(const Figure *figure);

void figure_player(const Figure *figure);
void figure_guard(const Figure *figure);
void figure_troll(const Figure *figure);
void figure_crow(const Figure *figure);
void figure_turret(const Figure *figure);
void figure_bolt(const Figure *figure);
void figure_grenade(const Figure *figure);
void figure_ball(const Figure *figure);
void figure_dummy(const Figure *figure);
void figure_marker(const Figure *figure);
void figure_barrel(const Figure *figure);
void figure_attractor(const Figure *figure);
void figure_treasure(const Figure *figure);
void figure_landing(const Figure *figure);
void figure_ping(const Figure *figure);
