/* The pinned scene's own map, which no change to the generator or a shipped map can move. */
#pragma once

#include "shared/game/map/map.h"

Map *arena_create(void);
bool arena_has(EntityKind kind);
