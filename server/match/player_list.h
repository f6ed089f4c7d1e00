/* Who is in the match, and who was lately: seats, names, held seats and recent leavers. */
#pragma once

#include "server/match/client.h"

typedef struct PlayerList PlayerList;

typedef enum {
    SEAT_FREE,
    SEAT_BOT,
    SEAT_CONNECTED,
    SEAT_HELD,    /* For a player whose link failed. */
    SEAT_LEAVING, /* Until the next step has told of what leaving cost, such as a death. */
} SeatState;

/* All are borrowed. */
PlayerList *player_list_create(World *world, const ClientTable *clients, const MatchHooks *hooks,
                               const uint64_t *now_ns);
void player_list_destroy(PlayerList *list);

SeatState player_list_seat_state(const PlayerList *list, int seat);
int player_list_count(const PlayerList *list, SeatState state);
int player_list_spectator_count(const PlayerList *list);

/* Coming. */

/* Names the client, and seats it unless it came to watch. One who had left takes up their wait and
 * tally again. Returns true if that was in this round's play, so that they keep their team too. */
bool player_list_add(PlayerList *list, Client *client);

/* The seat that a token is the key to, or SEAT_NONE. */
int player_list_seat_of_token(const PlayerList *list, Token token);
Token player_list_token(const PlayerList *list, int seat);
Client *player_list_client(const PlayerList *list, int seat);

void player_list_reclaim(PlayerList *list, Client *client, int held_seat);

/* Returns its seat. */
int player_list_add_bot(PlayerList *list, const char *name);

/* Going. */

void player_list_remove(PlayerList *list, const Client *client, bool hold_seat);

/* It becomes a spectator. */
void player_list_unseat(PlayerList *list, Client *client);

/* Of a bot, or one that is held. */
void player_list_free_seat(PlayerList *list, int seat);

/* Frees the seats that are leaving, and those that have been held long enough. */
void player_list_expire(PlayerList *list);

/* Looking up. */

MatchPlayer player_list_describe(const PlayerList *list, const Client *client);

/* Everyone, in seat order and then the spectators. Valid until the next call. */
const MatchPlayer *player_list_all(PlayerList *list, int *count);

typedef struct {
    int seat;
    Address address;
    bool has_played;
} HeldSeat;

/* Moves on to the next, from SEAT_NONE. False after the last. */
bool player_list_next_held(const PlayerList *list, HeldSeat *held);

/* The last to have left under that name, or NULL. */
const MatchPlayer *player_list_find_leaver(const PlayerList *list, const char *typed);
