/* Small pictures, drawn from geometry. */
#pragma once

#include "client/canvas/paint.h"
#include "shared/game/view.h"
#include "shared/game/weapon.h"

/* Draws within the pose's unit circle. */
typedef void Icon(Pose pose, Color color);

Icon icon_gem, icon_exit, icon_eye, icon_skull, icon_cross, icon_check, icon_star, icon_pin;
Icon icon_bell, icon_footsteps, icon_medal, icon_key;

/* A disc, or a diamond for the orange team, so that sides differ in shape. */
void icon_draw_emblem(Canvas *canvas, const View *view, int seat, Vec2 centre, float radius);

#define DECLARE_ICON(NAME, name, ...) Icon icon_##name;
WEAPON_TABLE(DECLARE_ICON)
#undef DECLARE_ICON

/* It fits a circle of that radius. */
void icon_draw(Canvas *canvas, Icon *icon, Vec2 centre, float radius, Color color);

/* An arrowhead that points along the unit vector. */
void icon_draw_pointer(Canvas *canvas, Vec2 centre, Vec2 direction, float radius, Color color);
