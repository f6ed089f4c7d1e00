/* Spawning and removing entities, and reading one out at wire precision. */
#pragma once

#include "shared/sim/core/rules.h"

/* As a world fills, the least important are refused first. */
typedef enum {
    IMPORTANCE_LOW, /* A creature's bolt. */
    IMPORTANCE_NORMAL,
    IMPORTANCE_HIGH, /* A player's body or a treasure, which always has room. */
} Importance;

/* The slots that a world needs, if a map and the console place that many things. */
int entity_capacity_for(int seat_count, int placed_count);

/* False, and counted as a refusal, if what room is left is kept for more important things. */
bool entity_is_admitted(World *world, Importance importance);

/* Creates it and runs its kind's `start`. NULL if it is not admitted. Entities never move in
 * memory, so a pointer holds until that entity is removed. */
Entity *entity_spawn(World *world, const Spawn *spawn);
void entity_remove(World *world, Entity *entity);

Entity *entity_find_named(const World *world, const char *name);

/* Counts the timer down. True on the tick that it runs out. */
bool entity_timer_expires(Entity *entity);

/* False for a slot that holds nothing to send. */
bool entity_capture(const World *world, int slot, EntityState *state);

/* Adds an obstacle to the terrain, tagged by its id, exactly as clients will from its snapshot. */
bool entity_add_to_terrain(World *world, const Entity *entity);

/* After a door has opened, shut or been unlocked. */
void entity_refresh_terrain(World *world, const Entity *entity);

/* As a client would see it. */
EntityView entity_view_of(const World *world, const Entity *entity);

/* For Entity.circuit. Zero for no name. */
uint32_t entity_circuit_of(const char *name);
