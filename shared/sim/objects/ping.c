#include "shared/sim/objects/ping.h"

#include "shared/game/ids.h"
#include "shared/sim/core/entity.h"
#include "shared/sim/core/state.h"

#define ON_SELF_M 1.2F
#define ON_CREATURE_M 1.6F
#define ON_LOOT_M 2.5F

/* A ping must not find a creature that its maker could not know of. */
static const Entity *thing_at(const World *world, Vec2 eye, Vec2 position)
{
    const Entity *nearest = NULL;
    float nearest_m = INFINITY;
    FOR_EACH_WITH (TRAIT_CREATURE | TRAIT_LOOT, thing, world) {
        const float distance_m = vec2_distance(thing->position, position);
        const bool counts = kind_has(thing->kind, TRAIT_LOOT)
                                ? distance_m < ON_LOOT_M
                                : kind_is_hostile(thing->kind) && distance_m < ON_CREATURE_M &&
                                      vec2_within(eye, thing->position, world->tuning.player_sight);
        if (counts && distance_m < nearest_m) {
            nearest = thing;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

/* A kill is costly, so it takes a second ping on the same creature. */
static Order order_for(const Player *player, const Entity *last, const Entity *thing, Vec2 position)
{
    if (thing == NULL) {
        const bool on_self = vec2_within(pawn_position(&player->pawn), position, ON_SELF_M);
        return !on_self ? ORDER_GO : player->crew_waits ? ORDER_FOLLOW : ORDER_WAIT;
    }
    if (kind_has(thing->kind, TRAIT_LOOT)) {
        return ORDER_FETCH;
    }
    return (last != NULL && last->link == thing->id) || !kind_investigates(thing->kind)
               ? ORDER_ATTACK
               : ORDER_DISTRACT;
}

void ping_place(World *world, int seat, Vec2 position)
{
    Player *player = &world->players[seat];
    Entity *last = entity_find(world, player->ping);
    const Entity *thing = thing_at(world, pawn_position(&player->pawn), position);
    const Order order = order_for(player, last, thing, position);
    if (last != NULL) {
        entity_remove(world, last);
    }
    Entity *ping = entity_spawn(
        world, &(Spawn){.kind = KIND_PING, .position = thing != NULL ? thing->position : position});
    if (ping != NULL) {
        player->ping = ping->id;
        player->crew_waits = order == ORDER_WAIT || (player->crew_waits && order != ORDER_FOLLOW);
        ping->maker = (Party){player->body, KIND_PLAYER, seat};
        ping->team = world->player_infos[seat].team;
        ping->variant = (int)order;
        ping->link = thing != NULL ? thing->id : ENTITY_NONE;
        ping->timer_ticks = ticks_from_seconds(world->tuning.player_ping_time);
    }
}

static void step(World *world, Entity *ping)
{
    const Entity *thing = entity_find(world, ping->link);
    if (entity_timer_expires(ping) || (thing == NULL && ping->link != ENTITY_NONE)) {
        entity_remove(world, ping);
    } else if (thing != NULL) {
        ping->position = thing->position;
    }
}

const KindRules kind_ping = {.step = step};
