/* Whoever controls our body and camera in a match: the player, a bot, or a spectator's eye. */
#pragma once

#include "client/app/presenter.h"
#include "client/app/spectator.h"
#include "client/input/helm.h"
#include "shared/bot/bot.h"

typedef struct {
    Helm helm;
    Bot *autopilot; /* NULL while a person plays. */
    Spectator spectator;
    Vec2 body; /* Where it was last drawn. */
    Input input;
} Driver;

Driver driver_make(const App *app);
void driver_release(Driver *driver);

/* The input for this frame. It answers the picture on screen, so call it before presenter_begin. */
Input driver_steer(Driver *driver, const App *app, const Presenter *presenter, float elapsed_s);

/* Moves the camera and fills in the aim. Call it between presenter_begin and presenter_advance. */
void driver_look(Driver *driver, const App *app, Presenter *presenter, float elapsed_s);
