/* Notices a bot that keeps trying to move, yet stays within 1 m for 10 s. */
#pragma once

#include "shared/game/input.h"
#include "shared/game/view.h"

/* All zero is a fresh one. */
typedef struct {
    Vec2 anchor;
    int trying_frames;
    int resting_frames;
} StuckWatch;

/* Call once a tick. True when the 10 s are up, after which it starts again. */
bool stuck_watch_update(StuckWatch *watch, const View *view, Input input);
