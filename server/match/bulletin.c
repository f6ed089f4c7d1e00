#include "server/match/bulletin.h"

#include <string.h>

/* News of others comes faster as the crowd grows, and goes to more of them, who each acknowledge
 * every packet. Waiting in step with the crowd keeps the packets for each client level. */
enum { CLIENTS_PER_TICK_OF_WAIT = 32, HEARSAY_WAIT_MAX_TICKS = TICK_HZ / 4 };

uint64_t bulletin_hearsay_due_ns(const Match *match)
{
    int ticks = min_int(match->counters.clients / CLIENTS_PER_TICK_OF_WAIT, HEARSAY_WAIT_MAX_TICKS);
    return match->now_ns + (uint64_t)ticks * (SECOND_NS / TICK_HZ);
}

static bool is_hearsay(const Message *message, const Client *client)
{
    return message->kind == MESSAGE_STANDING && message->seat.seat != client->seat;
}

void bulletin_broadcast(Match *match, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, message);
    uint64_t hearsay_due_ns = bulletin_hearsay_due_ns(match);
    FOR_EACH_CLIENT (client, match) {
        if (client_is_admitted(client)) {
            client_send_written(client, match->transport, &written,
                                is_hearsay(message, client) ? hearsay_due_ns : DUE_NOW);
        }
    }
}

/* Copies `now` over `told`, padding and all. Bytes that differ only in padding cost one needless
 * message, and nothing else. */
static bool catch_up(void *told, const void *now, size_t size)
{
    bool changed = memcmp(told, now, size) != 0;
    if (changed) {
        memcpy(told, now, size);
    }
    return changed;
}

static Message standing_message(const Bulletin *bulletin, int seat, bool named)
{
    return (Message){.kind = MESSAGE_STANDING, .seat = {seat, named, bulletin->standings[seat]}};
}

static void publish_tuning(Match *match)
{
    Tuning before = match->bulletin.tuning;
    const Tuning *tuning = world_tuning(match->world);
    if (!catch_up(&match->bulletin.tuning, tuning, sizeof *tuning)) {
        return;
    }
    for (int row = 0; row < TUNING_COUNT; row++) {
        if (tuning_get(tuning, row) != tuning_get(&before, row)) {
            Message message = message_of_tuning(tuning, row);
            bulletin_broadcast(match, &message);
        }
    }
}

static void publish_roster(Match *match)
{
    const Standing *standings = world_standings(match->world);
    for (int seat = 0; seat < match->seat_count; seat++) {
        Standing *told = &match->bulletin.standings[seat];
        if (!told->taken && !standings[seat].taken) {
            continue;
        }
        bool renamed = strcmp(told->name, standings[seat].name) != 0;
        if (catch_up(told, &standings[seat], sizeof *told)) {
            Message message = standing_message(&match->bulletin, seat, renamed);
            bulletin_broadcast(match, &message);
        }
    }
}

void bulletin_publish(Match *match)
{
    Bulletin *told = &match->bulletin;
    publish_tuning(match);
    publish_roster(match);
    if (catch_up(&told->round, world_round(match->world), sizeof told->round)) {
        bulletin_broadcast(match, &(Message){.kind = MESSAGE_ROUND, .round = told->round});
    }
    if (catch_up(&told->ballot, &match->ballot, sizeof told->ballot)) {
        bulletin_broadcast(match, &(Message){.kind = MESSAGE_BALLOT, .ballot = told->ballot});
    }
    if (catch_up(&told->paused, &match->paused, sizeof told->paused)) {
        bulletin_broadcast(match, &(Message){.kind = MESSAGE_PAUSE, .paused = told->paused});
    }
}

void bulletin_brief(Match *match, Client *client)
{
    const Bulletin *told = &match->bulletin;
    Transport *transport = match->transport;
    for (int row = 0; row < TUNING_COUNT; row++) {
        Message message = message_of_tuning(&told->tuning, row);
        client_send(client, transport, &message);
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (told->standings[seat].taken) {
            Message message = standing_message(told, seat, true);
            client_send(client, transport, &message);
        }
    }
    client_send(client, transport, &(Message){.kind = MESSAGE_ROUND, .round = told->round});
    client_send(client, transport, &(Message){.kind = MESSAGE_BALLOT, .ballot = told->ballot});
    client_send(client, transport, &(Message){.kind = MESSAGE_PAUSE, .paused = told->paused});
}
