/* What a whole audience may know, sent reliably as it changes: tuning, round, roster, vote, pause
 * and the spectators' delay. */
#pragma once

#include "server/match/client.h"
#include "server/match/news_pace.h"

typedef enum { AUDIENCE_PLAYERS, AUDIENCE_SPECTATORS, AUDIENCE_COUNT } Audience;

/* Of an admitted client. */
static inline Audience audience_of(const Client *client)
{
    return client->seat != SEAT_NONE ? AUDIENCE_PLAYERS : AUDIENCE_SPECTATORS;
}

typedef struct {
    const Tuning *tuning;
    Round round;
    const PlayerInfo *player_infos;
    Ballot ballot;
    bool paused;
    SpectatorDelay delay;
} PublicState;

typedef struct StateSync StateSync;

StateSync *state_sync_create(const ClientTable *clients, Audience audience, int seat_count);
void state_sync_destroy(StateSync *sync);

/* Tells the audience what has changed since the last call. A player hears their own tally at once.
 */
void state_sync_publish(StateSync *sync, const PublicState *state, NewsPace pace);

/* Tells a newcomer all that the others have been told. */
void state_sync_brief(const StateSync *sync, Client *client);

/* Tells the audience something that a newcomer need not hear. */
void state_sync_broadcast(const StateSync *sync, const Message *message);
