/* Things to practise on: a marker is only seen, and a dummy is a player's body that stands still.
 */
#include "shared/sim/core/world_state.h"

enum { DUMMY_HEALTH = 100 };

const KindRules kind_marker = {.traits = TRAIT_PLACEABLE | TRAIT_VISIBLE, .radius_m = 0.2F};

static void start_dummy(World *world, Entity *dummy, const SpawnKeys *keys)
{
    (void)world;
    (void)keys;
    dummy->health = DUMMY_HEALTH;
}

const KindRules kind_dummy = {
    .traits = TRAIT_PLACEABLE | TRAIT_WALKS | TRAIT_JOSTLES | TRAIT_HURTABLE | TRAIT_VISIBLE |
              TRAIT_QUARRY,
    .radius_m = PLAYER_RADIUS_M,
    .start = start_dummy,
};
