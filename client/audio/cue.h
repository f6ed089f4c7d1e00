/* What an event sounds like from where the listener is. Pure. */
#pragma once

#include "client/audio/synth.h"
#include "shared/game/view.h"

typedef struct {
    Sound sound;
    float left, right; /* From 0 to 1. Both are 0 for an event that is not heard. */
} Cue;

Cue cue_of_event(const View *view, const Event *event, Vec2 listener);
