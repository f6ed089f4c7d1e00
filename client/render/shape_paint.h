/* The physics' own shapes, drawn exactly as they are tested. */
#pragma once

#include "client/canvas/canvas.h"
#include "shared/physics/shape.h"

void shape_paint_fill(Canvas *canvas, Shape shape, Color color);
void shape_paint_outline(Canvas *canvas, Shape shape, float width, Color color);
