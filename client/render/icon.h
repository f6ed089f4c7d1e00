/* Small pictures, drawn from geometry. */
#pragma once

#include "client/render/canvas.h"

typedef enum {
    ICON_BLASTER,
    ICON_SWORD,
    ICON_GRENADE,
    ICON_DECOY,
    ICON_GEM,
    ICON_EXIT,
    ICON_EYE,
    ICON_SKULL,
    ICON_CROSS,
    ICON_CHECK,
    ICON_STAR,
    ICON_PIN,
    ICON_COUNT
} Icon;

/* It fits a circle of that radius. */
void icon_draw(Canvas *canvas, Icon icon, Vec2 centre, float radius, Color color);

/* An arrowhead that points along the unit vector. */
void icon_draw_pointer(Canvas *canvas, Vec2 centre, Vec2 direction, float radius, Color color);
