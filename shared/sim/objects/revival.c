#include "shared/sim/objects/revival.h"

#include "shared/sim/core/bodies.h"
#include "shared/sim/core/player.h"
#include "shared/vision/sight.h"

static const Entity *find_helper(const World *world, const Entity *downed)
{
    Nearby nearby;
    bodies_near(world, downed->position, REVIVE_REACH_M, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        const Entity *body = nearby.bodies[i];
        if (body->kind == KIND_PLAYER && !(body->flags & ENTITY_DOWNED) &&
            body->team == downed->team &&
            sight_is_clear(world->terrain, body->position, downed->position)) {
            return body;
        }
    }
    return NULL;
}

static void tend(World *world, Player *player)
{
    Entity *body = entity_find(world, player->body);
    if (body == NULL || !(body->flags & ENTITY_DOWNED)) {
        return;
    }
    const Entity *helper = find_helper(world, body);
    if (helper == NULL) {
        player->revival_ticks = 0;
        return;
    }
    /* Nobody is whisked away from under a helper's hands. */
    player->respawn_ticks = max_int(player->respawn_ticks, 2);
    if (++player->revival_ticks >= ticks_from_seconds(world->tuning.heist_revive)) {
        player_revive(world, body, helper);
    }
}

void revivals_step(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        tend(world, &world->players[seat]);
    }
}
