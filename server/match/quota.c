#include "server/match/quota.h"

#include "server/match/departure.h"

/* A download that has stood still for this long loses even its address's only place. */
#define STALLED_AFTER_NS (3 * SECOND_NS)

/* One of `max_clients` that has never been played from. */
typedef struct {
    Client *client; /* NULL for a held seat. */
    int seat;
    uint32_t ip;
    uint64_t progress_ns;
} UnusedPlace;

void quota_note_connection(Match *match, const Client *client)
{
    match->gate.peer_has_played[client->peer] = false;
}

void quota_note_playing(Match *match, const Client *client)
{
    match->gate.peer_has_played[client->peer] = true;
    if (client->seat != SEAT_NONE) {
        match->gate.last_played_with[client->seat] = match->seats[client->seat].token;
    }
}

static bool is_claimed(const Match *match, int seat, Token token)
{
    return seat != SEAT_NONE && token_is_set(token) && token_equal(match->seats[seat].token, token);
}

bool quota_allows(const Match *match, const Client *client, Token token)
{
    uint32_t ip = client->address.ip;
    int count = 1;
    FOR_EACH_CLIENT (other, match) {
        count += other != client && other->address.ip == ip && other->phase != CLIENT_GREETING &&
                 !is_claimed(match, other->seat, token);
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        count += match->seats[seat].held && match->seats[seat].address.ip == ip &&
                 !is_claimed(match, seat, token);
    }
    return transport_allows_clients(match->transport, ip, count);
}

bool quota_lacks_room(const Match *match, Token token)
{
    bool lacks = match->counters.clients + match->counters.held_seats >= match->options.max_clients;
    for (int seat = 0; lacks && seat < match->seat_count; seat++) {
        lacks = !is_claimed(match, seat, token);
    }
    return lacks;
}

static bool has_played(const Match *match, const Client *client, int seat)
{
    return seat != SEAT_NONE ? is_claimed(match, seat, match->gate.last_played_with[seat])
                             : match->gate.peer_has_played[client->peer];
}

static int list_unused(const Match *match, UnusedPlace *places)
{
    int count = 0;
    FOR_EACH_CLIENT (client, match) {
        if (client_is_admitted(client) && !has_played(match, client, client->seat)) {
            places[count++] =
                (UnusedPlace){client, client->seat, client->address.ip, client->phase_since_ns};
        }
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (match->seats[seat].held && !has_played(match, NULL, seat)) {
            places[count++] = (UnusedPlace){.seat = seat, .ip = match->seats[seat].address.ip};
        }
    }
    return count;
}

static int count_at(const UnusedPlace *places, int count, uint32_t ip)
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += places[i].ip == ip;
    }
    return found;
}

void quota_make_room(Match *match, const Client *newcomer)
{
    UnusedPlace places[MATCH_CLIENTS_MAX];
    int count = list_unused(match, places);
    int own = count_at(places, count, newcomer->address.ip);
    const UnusedPlace *victim = NULL;
    int most = 0;
    for (const UnusedPlace *place = places; place < places + count; place++) {
        int share = place->ip != newcomer->address.ip ? count_at(places, count, place->ip) : own;
        if (!victim || share > most ||
            (share == most && place->progress_ns < victim->progress_ns)) {
            most = share;
            victim = place;
        }
    }
    if (!victim || most <= own) {
        return;
    }
    if (victim->client == NULL) {
        departure_release_seat(match, victim->seat);
    } else if (most > own + 1 || match->now_ns - victim->progress_ns >= STALLED_AFTER_NS) {
        departure_dismiss(match, victim->client, REFUSAL_FULL);
    }
}
