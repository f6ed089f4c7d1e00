/* How entities, players and sides are named. */
#pragma once

#include <stdint.h>

/* A slot in the low half and its generation in the high half. Zero names nothing. */
typedef uint32_t EntityId;

enum { ENTITY_NONE = 0, ENTITY_SLOTS_MAX = 65535 };

static inline int entity_id_slot(EntityId id)
{
    return (int)(id & 0xFFFFU);
}

/* A seat is a player's index in the standings. It outlives their bodies, rounds and maps. */
enum { SEAT_NONE = -1, SEATS_MAX = 2048 };

/* With the terminator. */
enum { NAME_BYTES = 32 };

/* Players with no team are all rivals. */
typedef enum { TEAM_NONE, TEAM_BLUE, TEAM_ORANGE, TEAM_COUNT } Team;
