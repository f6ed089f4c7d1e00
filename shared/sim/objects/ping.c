/* A place that a player has marked for their side. */
#include "shared/sim/core/seats.h"

void world_ping(World *world, int seat, Vec2 position)
{
    if (!seat_is_playing(world, seat)) {
        return;
    }
    Player *player = &world->players[seat];
    Entity *ping = entity_find(world, player->ping);
    if (ping != NULL) {
        entity_remove(world, ping);
    }
    const TileGrid *tiles = &world->map->tiles;
    const Spawn spawn = {.kind = KIND_PING,
                         .position = vec2(clampf(position.x, 0, (float)tiles->width),
                                          clampf(position.y, 0, (float)tiles->height))};
    ping = entity_spawn(world, &spawn);
    if (ping != NULL) {
        player->ping = ping->id;
        ping->maker = (Party){player->body, KIND_PLAYER, seat};
        ping->team = world->standings[seat].team;
        ping->timer_ticks = ticks_from_seconds(world->tuning.player_ping_time);
    }
}

static void step(World *world, Entity *ping)
{
    if (entity_timer_rings(ping)) {
        entity_remove(world, ping);
    }
}

const KindRules kind_ping = {.step = step};
