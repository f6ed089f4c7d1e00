/* How anything becomes known to a creature: by sight, by noise, or by another's call. */
#pragma once

#include "shared/sim/core/state.h"

Senses *senses_create(int capacity);
void senses_destroy(Senses *senses);

/* Tests every cone against every target, and leaves each creature its stimulus. */
void senses_look(World *world);

/* Writes the watcher's targets of the last look, up to `capacity`. Returns how many it wrote. */
int senses_seen(const World *world, const Entity *watcher, EntityId *ids, int capacity);

/* Whether creatures react to it. Players are spared outside play, when down, and when new. */
bool senses_can_notice(const World *world, const Entity *entity);

#define MUZZLE_FLASH_M 3.0F

/* Lights a place for a moment, if the map is dark. */
void senses_flash(World *world, Vec2 place, float radius_m);

/* Those within the radius who investigate, and have a clear line to the thing, go to look at it.
 * With `in_cone` they must be facing it too. Returns whether any did. */
bool senses_draw_eyes(World *world, const Entity *thing, float radius_m, bool in_cone);

/* Heard within the radius: through walls, but only half as far through a shut door. */
void senses_noise(World *world, const Entity *source, float radius_m, WeaponId weapon);

/* Tells the creatures within the radius where the caller last knew its quarry to be. */
void senses_call(World *world, const Entity *caller, float radius_m);
