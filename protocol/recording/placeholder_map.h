/* What a replay stands on when damage has taken its map, or may have. Private to this folder. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "shared/game/map/map.h"

/* Whether the frame can be taken for one that was played on this map. `on_beat` is a MapSpan's. */
bool placeholder_map_is_likely(const Map *map, const Frame *frame, bool on_beat);

/* A floor with nothing on it, with room for the frame's bodies to move. The caller destroys it. */
Map *placeholder_map_create_stand_in(const Frame *frame);
