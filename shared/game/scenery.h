/* A client's copy of the terrain: the map's fixed ground, and the obstacles that come and go. */
#pragma once

#include "shared/game/view.h"

/* How many obstacles a terrain has room for beyond the map's own. */
enum { LOOSE_OBSTACLES_MAX = 1024 };

/* The one rule by which the server and clients both shape them. False if the terrain is full. */
bool obstacle_add(Terrain *terrain, EntityId id, EntityKind kind, Vec2 position, Vec2 size,
                  float facing_deg);

typedef struct Scenery Scenery;

/* The map must outlive it. */
Scenery *scenery_create(const Map *map);
void scenery_destroy(Scenery *scenery);

/* Makes the barrels and loose crates match those in view. Cheap when nothing changed. */
void scenery_update(Scenery *scenery, const EntityView *entities, int count);

const Terrain *scenery_terrain(const Scenery *scenery);
