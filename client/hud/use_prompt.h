/* What the use button would work, outlined and named, and whether the viewer stands in the light.
 */
#pragma once

#include "client/hud/hud_context.h"

/* NULL if there is nothing. */
const EntityView *use_prompt_target(const HudContext *hud);

void use_prompt_draw(const HudContext *hud);
void light_meter_draw(const HudContext *hud);
