/* What each event looks like. */
#pragma once

#include "client/render/particles.h"
#include "shared/math/rng.h"

/* Adds the event's particles. One with no place, or of an unknown kind, adds none. */
void effects_start(Particles *particles, Rng *rng, const View *view, const Event *event);
