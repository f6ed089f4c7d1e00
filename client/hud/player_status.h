/* The viewer's own state: health, weapons, the crosshair, who has noticed them, and their death. */
#pragma once

#include "client/hud/hud_context.h"

void hurt_flash_draw(const HudContext *hud);
void detection_draw(const HudContext *hud);
void health_draw(const HudContext *hud);
void weapons_draw(const HudContext *hud);
void crosshair_draw(const HudContext *hud);
void own_label_draw(const HudContext *hud);
void death_draw(const HudContext *hud);
