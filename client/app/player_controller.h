/* Whoever steers our body and the camera: the player, a bot, or a spectator. */
#pragma once

#include "client/app/director.h"
#include "client/app/presenter.h"
#include "client/input/input_builder.h"
#include "shared/bot/bot.h"

/* All zero lets the director choose. */
typedef struct {
    bool by_hand;
    Director director;
    bool roaming;
    int seat;
} Spectator;

/* Fire and the sword pick the next and the previous player, moving roams, and the controls for
 * elevation zoom. A ping hands the camera back to the director. */
void spectator_steer(Spectator *spectator, const InputState *input, Camera *camera,
                     const View *view, float elapsed_s);

/* SEAT_NONE while roaming, or with nobody to follow. */
int spectator_followed_seat(const Spectator *spectator, const View *view);

typedef struct {
    InputBuilder builder;
    Bot *autopilot; /* NULL while a person plays. */
    Spectator spectator;
    Vec2 body; /* Where it was last drawn. */
    Input input;
} PlayerController;

/* What the player is doing on this frame. */
typedef struct {
    const InputState *input;
    Vec2 pointer;
    bool under_menu;
} Controls;

PlayerController controller_make(bool autopilot, uint64_t seed);
void controller_release(PlayerController *controller);

/* The input for this frame. It answers the picture on screen, so call it before presenter_begin. */
Input controller_steer(PlayerController *controller, Controls controls, const Presenter *presenter,
                       float elapsed_s);

/* Moves the camera and fills in the aim. Call it between presenter_begin and presenter_advance. */
void controller_look(PlayerController *controller, Controls controls, Presenter *presenter,
                     float elapsed_s);
