/* The camera of someone who watches: it follows a player, or roams. */
#pragma once

#include "client/input/hands.h"
#include "client/render/camera.h"

/* All zero follows the first player there is. */
typedef struct {
    bool roaming;
    int seat;
} Spectator;

/* Fire and the sword pick the next and the previous player, moving roams, and the controls for
 * elevation zoom. */
void spectator_steer(Spectator *spectator, const Hands *hands, Camera *camera, const View *view,
                     float elapsed_s);

/* SEAT_NONE while roaming, or with nobody to follow. */
int spectator_followed_seat(const Spectator *spectator, const View *view);
