#include "server/match/departure.h"

#include "server/match/ballot.h"
#include "server/match/fill_ins.h"
#include "server/match/roll.h"

/* The link failed, and the player did not choose to go. */
static bool may_come_back(Refusal reason)
{
    return reason == REFUSAL_TIMEOUT || reason == REFUSAL_TOO_SLOW || reason == REFUSAL_REPLACED;
}

static void vacate(Match *match, int seat)
{
    world_leave(match->world, seat);
    match->seats[seat] = (Seat){0};
}

static void hold(Match *match, int seat, Address address)
{
    world_lose_link(match->world, seat);
    match->seats[seat].address = address;
    match->seats[seat].client = NULL;
    match->seats[seat].held = true;
    match->seats[seat].held_until_ns = match->now_ns + MATCH_SEAT_HOLD_S * SECOND_NS;
    match->counters.held_seats++;
}

static void see_off(Match *match, const Client *client, Refusal reason)
{
    MatchPlayer player = roll_describe_client(match, client);
    CALL_HOOK(match, on_leave, &player, reason);
    match->counters.clients--;
    match->counters.drops += reason != REFUSAL_LEFT && reason != REFUSAL_SHUTDOWN;
    if (client->seat == SEAT_NONE) {
        match->counters.spectators--;
    } else if (may_come_back(reason)) {
        hold(match, client->seat, client->address);
    } else {
        vacate(match, client->seat);
    }
    if (client->vote != VOTE_NONE) {
        ballot_count(match);
    }
    /* A replaced player's successor is about to sit down, and the server may be closing. */
    if (reason != REFUSAL_REPLACED && reason != REFUSAL_SHUTDOWN) {
        fill_ins_balance(match);
    }
}

void departure_note(Match *match, Client *client, Refusal reason)
{
    match->clients[client->peer] = NULL;
    if (client_is_admitted(client)) {
        see_off(match, client, reason);
    }
    client_destroy(client);
}

void departure_dismiss(Match *match, Client *client, Refusal reason)
{
    transport_disconnect(match->transport, client->peer, reason);
    if (!client_is_admitted(client)) {
        match->counters.refusals++;
        CALL_HOOK(match, on_refusal, client->address, reason);
    }
    departure_note(match, client, reason);
}

void departure_release_seat(Match *match, int seat)
{
    vacate(match, seat);
    match->counters.held_seats--;
}

void departure_expire_seats(Match *match)
{
    for (int seat = 0; seat < match->seat_count && match->counters.held_seats > 0; seat++) {
        if (match->seats[seat].held && match->now_ns >= match->seats[seat].held_until_ns) {
            departure_release_seat(match, seat);
        }
    }
}
