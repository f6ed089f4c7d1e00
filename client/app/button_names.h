/* What the HUD calls each button, on the device in use and under the keyboard's layout. */
#pragma once

#include "client/hud/hud.h"
#include "client/input/bindings.h"

HudButtons button_names(const Bindings *bindings, Scheme scheme);
