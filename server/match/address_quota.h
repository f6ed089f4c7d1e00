/* Each address's share of the seats: the cap on its clients, and the places that it takes without
 * ever playing. The transport shares out connections in the same way. */
#pragma once

#include "server/match/player_list.h"

/* Whether the client's address is within its cap. The seat that it claims is not counted twice. */
bool address_quota_allows(const ClientTable *clients, const PlayerList *players,
                          const Client *client, int claimed_seat);

/* One of `max_clients` that has never been played from. */
typedef struct {
    Client *client; /* NULL for a held seat. */
    int seat;
    Address address;
    uint64_t progress_ns;
} UnusedPlace;

/* False unless the newcomer to a full server has the better claim to such a place. */
bool address_quota_find_place(const ClientTable *clients, const PlayerList *players,
                              const Client *newcomer, uint64_t now_ns, UnusedPlace *place);
