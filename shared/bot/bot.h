/* A player that is a program. It is given the View that a client would draw, and returns the Input
 * that a person would send. The same seed and views give the same inputs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/bot/brain.h"
#include "shared/bot/skill.h"
#include "shared/game/input.h"
#include "shared/game/view.h"

typedef struct Bot Bot;

Bot *bot_create(BrainId brain, SkillId skill, uint64_t seed);
void bot_destroy(Bot *bot);

/* In a heist with a person, a companion follows, covers and revives, and takes a treasure only
 * when it is pinged. Set this for fill-in bots: with no person on its team, it plays for itself. */
void bot_set_companion(Bot *bot, bool companion);

/* Meant for every tick, but views may be skipped or repeated, and the map may change between two.
 * It keeps no pointer into the view, and never allocates. `rewind` is left at zero. */
Input bot_think(Bot *bot, const View *view);
