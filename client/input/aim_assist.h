/* Mild help for a stick, which cannot aim as finely as a mouse. */
#pragma once

#include "shared/game/view.h"

#define AIM_ASSIST_REACH_DEG 12.0F

/* Bends the aim part of the way toward the foe that is nearest to it, among those in plain sight
 * and within AIM_ASSIST_REACH_DEG. The pull fades to nothing at that edge, so the aim never jumps.
 */
float aim_assist(const View *view, Vec2 eye, float aim_deg);
