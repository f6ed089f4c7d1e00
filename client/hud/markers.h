/* Pointers to what matters and is off screen: treasure, the exit, pings and fallen teammates. */
#pragma once

#include "client/hud/hud_context.h"

void markers_draw(const HudContext *hud);

/* The place that the marker under the pointer stands for. False if none is there. */
bool markers_find(const HudFrame *frame, const Layout *layout, Vec2 pointer, Vec2 *place);

/* For players who cannot hear: which way each recent sound came from. */
void sound_markers_draw(const HudContext *hud);
