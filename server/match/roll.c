#include "server/match/roll.h"

#include <string.h>

#include "server/match/departure.h"
#include "shared/base/text.h"

static MatchPlayer describe_seat(const Match *match, int seat)
{
    const Standing *standing = &world_standings(match->world)[seat];
    MatchPlayer player = {.seat = seat,
                          .bot = standing->bot,
                          .away = match->seats[seat].held,
                          .address = match->seats[seat].address,
                          .team = standing->team,
                          .score = standing->score};
    memcpy(player.name, standing->name, NAME_BYTES);
    return player;
}

MatchPlayer roll_describe_client(const Match *match, const Client *client)
{
    MatchPlayer player = {.seat = SEAT_NONE};
    if (client->seat != SEAT_NONE) {
        player = describe_seat(match, client->seat);
    }
    memcpy(player.name, client->name, NAME_BYTES);
    player.ping_ms = transport_peer(match->transport, client->peer).round_trip_ms;
    player.fog_margin_m = client->fog_margin_m;
    player.address = client->address;
    return player;
}

const MatchPlayer *match_players(Match *match, int *count)
{
    const Standing *standings = world_standings(match->world);
    *count = 0;
    for (int seat = 0; seat < match->seat_count; seat++) {
        const Client *client = match->seats[seat].client;
        if (standings[seat].taken) {
            match->players[(*count)++] =
                client != NULL ? roll_describe_client(match, client) : describe_seat(match, seat);
        }
    }
    FOR_EACH_CLIENT (client, match) {
        if (client_is_admitted(client) && client->seat == SEAT_NONE) {
            match->players[(*count)++] = roll_describe_client(match, client);
        }
    }
    return match->players;
}

static Client *client_named(const Match *match, const char *name)
{
    FOR_EACH_CLIENT (client, match) {
        if (client_is_admitted(client) && text_equal_ignoring_case(client->name, name)) {
            return client;
        }
    }
    return NULL;
}

static int seat_named(const Match *match, const char *name)
{
    const Standing *standings = world_standings(match->world);
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (standings[seat].taken && text_equal_ignoring_case(standings[seat].name, name)) {
            return seat;
        }
    }
    return SEAT_NONE;
}

static bool is_taken(const void *match, const char *name)
{
    return client_named(match, name) != NULL || seat_named(match, name) != SEAT_NONE;
}

UniqueName roll_free_name(const Match *match, const char *wanted)
{
    return unique_name(wanted, is_taken, match);
}

bool match_kick(Match *match, const char *name, Refusal reason, Error *error)
{
    Client *client = client_named(match, name);
    if (client != NULL) {
        departure_dismiss(match, client, reason);
        return true;
    }
    int seat = seat_named(match, name);
    if (seat == SEAT_NONE) {
        return error_set(error, "nobody here is named \"%s\"", name);
    }
    if (match->seats[seat].bot != NULL) {
        return error_set(error, "\"%s\" is a fill-in bot: lower the number of bots instead", name);
    }
    departure_release_seat(match, seat);
    return true;
}

int match_kick_ip(Match *match, uint32_t ip, Refusal reason)
{
    int count = 0;
    FOR_EACH_CLIENT (client, match) {
        if (client->address.ip == ip) {
            count += client_is_admitted(client);
            departure_dismiss(match, client, reason);
        }
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (match->seats[seat].held && match->seats[seat].address.ip == ip) {
            departure_release_seat(match, seat);
            count++;
        }
    }
    return count;
}
