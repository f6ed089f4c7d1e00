/* A heist that bots play inside this process, with no server, for the menus' backdrop. */
#pragma once

#include <stdint.h>

#include "shared/game/view.h"

typedef struct Demo Demo;

Demo *demo_create(uint64_t seed);
void demo_destroy(Demo *demo);

/* A spectator's view, valid until the next call. */
const View *demo_advance(Demo *demo, float elapsed_s);
