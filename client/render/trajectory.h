/* Where the throw being aimed will go, by the code that flies the real one. */
#pragma once

#include "client/render/aim.h"
#include "shared/game/view.h"
#include "shared/physics/flight.h"

enum { TRAJECTORY_POINTS_MAX = 6 * TICK_HZ };

typedef struct {
    Flight launch;
    Vec3 points[TRAJECTORY_POINTS_MAX]; /* One for each tick. */
    int count;                          /* To a grenade's blast, or a while after a first bounce. */
    int contact;                        /* The point of its first contact, or else the last. */
} Trajectory;

void trajectory_trace(Trajectory *trajectory, const View *view, WeaponId weapon, Vec2 thrower,
                      Input input);
