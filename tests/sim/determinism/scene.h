/* The pinned scene: scripted players in each mode in turn, among every kind of entity. */
#pragma once

#include <stdint.h>

#include "shared/base/error.h"
#include "shared/game/mode.h"
#include "shared/game/tuning.h"

/* Each hash covers the state and the wire form of every tick so far. False if an invariant broke,
 * or if some kind, weapon or part of a fight was never seen, and so is not pinned. */
bool scene_play(const Tuning *tuning, uint64_t hashes[MODE_COUNT], Error *error);
