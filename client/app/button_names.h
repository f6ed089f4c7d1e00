/* What the HUD calls each button, on the device in use and under the keyboard's layout. */
#pragma once

#include "client/hud/hud.h"
#include "client/input/bindings.h"
#include "client/input/input_state.h"

HudButtons button_names(const Bindings *bindings, Scheme scheme);

/* The same, or for fingers what the touch controls are called. */
HudButtons button_names_in_use(const Bindings *bindings, const InputState *input);
