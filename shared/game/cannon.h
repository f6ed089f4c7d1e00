/* The cannon of the artillery modes, for the rules, the preview and bots. */
#pragma once

#include "shared/game/entity_state.h"
#include "shared/game/input.h"
#include "shared/game/tuning.h"
#include "shared/physics/flight.h"

/* A fresh press of the first sets the aim or takes it back, and of the second changes the shell. */
#define BUTTON_FIRE BUTTON_USE
#define BUTTON_NEXT_SHELL BUTTON_WEAPON(WEAPON_SWORD)

#define CANNON_WALK_M 3.0F

typedef struct {
    const char *name;
    const char *help;
    int barrels;
    int bounces;
    float strength; /* Of each blast, against a plain one's. */
    float reach;    /* Likewise. */
} ShellInfo;

/* Takes any number. */
const ShellInfo *shell_info(unsigned type);

Flight cannon_flight(Vec2 gunner, Input aim, ShellType type, int barrel, const Tuning *tuning);
