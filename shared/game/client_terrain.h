/* A client's copy of the terrain: the map's fixed ground, and the obstacles that come and go. */
#pragma once

#include "shared/game/view.h"

/* How many obstacles a terrain has room for beyond the map's own. */
enum { LOOSE_OBSTACLES_MAX = 1024 };

/* The one rule by which the server and clients both shape them. False if the terrain is full. */
bool obstacle_add(Terrain *terrain, const EntityView *thing);

typedef struct ClientTerrain ClientTerrain;

/* The map must outlive it. */
ClientTerrain *client_terrain_create(const Map *map);
void client_terrain_destroy(ClientTerrain *ground);

/* Another on the same fixed ground, with loose obstacles of its own. They take turns with one
 * Terrain, so use them all from one thread, and destroy them in any order. */
ClientTerrain *client_terrain_share(const ClientTerrain *other);

/* Makes the barrels and loose crates match those in view. Cheap when nothing changed. */
void client_terrain_update(ClientTerrain *ground, const EntityView *entities, int count);

/* Opens or shuts one door as a prediction has it, until the next update. */
void client_terrain_set_door(ClientTerrain *ground, const EntityView *door);

/* Valid until the next call on it, or on any that share its ground. */
const Terrain *client_terrain_get(const ClientTerrain *ground);

/* The same, but right only inside that area, which makes a turn quick. */
const Terrain *client_terrain_get_within(const ClientTerrain *ground, Circle area);
