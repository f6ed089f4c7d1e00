#include "server/match/address_quota.h"

/* A download that has stood still for this long loses even its address's only place. */
#define STALLED_AFTER_NS (3 * SECOND_NS)

bool address_quota_allows(const ClientTable *clients, const PlayerList *players,
                          const Client *client, int claimed_seat)
{
    int count = 1;
    FOR_EACH_CLIENT (other, clients) {
        count += other != client && other->phase != CLIENT_GREETING &&
                 address_same_host(other->address, client->address) &&
                 (claimed_seat == SEAT_NONE || other->seat != claimed_seat);
    }
    HeldSeat held = {.seat = SEAT_NONE};
    while (player_list_next_held(players, &held)) {
        count += held.seat != claimed_seat && address_same_host(held.address, client->address);
    }
    return transport_allows_clients(client->transport, client->address.host, count);
}

static int list_unused(const ClientTable *clients, const PlayerList *players, UnusedPlace *places)
{
    int count = 0;
    FOR_EACH_CLIENT (client, clients) {
        if (client_is_admitted(client) && !client->has_played) {
            places[count++] =
                (UnusedPlace){client, client->seat, client->address, client->phase_since_ns};
        }
    }
    HeldSeat held = {.seat = SEAT_NONE};
    while (player_list_next_held(players, &held)) {
        if (!held.has_played) {
            places[count++] = (UnusedPlace){.seat = held.seat, .address = held.address};
        }
    }
    return count;
}

static int count_at(const UnusedPlace *places, int count, Address address)
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += address_same_host(places[i].address, address);
    }
    return found;
}

bool address_quota_find_place(const ClientTable *clients, const PlayerList *players,
                              const Client *newcomer, uint64_t now_ns, UnusedPlace *place)
{
    UnusedPlace places[MATCH_CLIENTS_MAX];
    const int count = list_unused(clients, players, places);
    const int own = count_at(places, count, newcomer->address);
    int most = 0;
    for (int i = 0; i < count; i++) {
        const UnusedPlace *each = &places[i];
        const int share = address_same_host(each->address, newcomer->address)
                              ? own
                              : count_at(places, count, each->address);
        if (share > most || (share == most && each->progress_ns < place->progress_ns)) {
            most = share;
            *place = *each;
        }
    }
    return most > own && (place->client == NULL || most > own + 1 ||
                          now_ns - place->progress_ns >= STALLED_AFTER_NS);
}
