#include "server/match/state_sync.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

struct StateSync {
    const ClientTable *clients;
    Audience audience;
    int seat_count;
    /* As last told. */
    Tuning tuning;
    Round round;
    PlayerInfo *player_infos;
    PlayerInfo *own_infos; /* To the seat's own player, which may be later. */
    Ballot ballot;
    bool paused;
    SpectatorDelay delay;
};

StateSync *state_sync_create(const ClientTable *clients, Audience audience, int seat_count)
{
    StateSync *sync = NEW(StateSync);
    sync->clients = clients;
    sync->audience = audience;
    sync->seat_count = seat_count;
    sync->player_infos = NEW_ARRAY(PlayerInfo, seat_count);
    sync->own_infos = NEW_ARRAY(PlayerInfo, seat_count);
    return sync;
}

void state_sync_destroy(StateSync *sync)
{
    free(sync->player_infos);
    free(sync->own_infos);
    free(sync);
}

static void broadcast(const StateSync *sync, const Message *message, int skipped_seat,
                      uint64_t due_ns)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, message);
    FOR_EACH_CLIENT (client, sync->clients) {
        if (client_is_admitted(client) && audience_of(client) == sync->audience &&
            (skipped_seat == SEAT_NONE || client->seat != skipped_seat)) {
            client_send_written(client, &written, due_ns);
        }
    }
}

void state_sync_broadcast(const StateSync *sync, const Message *message)
{
    broadcast(sync, message, SEAT_NONE, DUE_NOW);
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

static Message standing_message(const PlayerInfo *infos, int seat, bool named)
{
    return (Message){.kind = MESSAGE_PLAYER_INFO, .seat = {seat, named, infos[seat]}};
}

static void publish_tuning(StateSync *sync, const Tuning *tuning)
{
    Tuning before = sync->tuning;
    if (!catch_up(&sync->tuning, tuning, sizeof *tuning)) {
        return;
    }
    for (int row = 0; row < TUNING_COUNT; row++) {
        if (tuning_get(tuning, row) != tuning_get(&before, row)) {
            Message message = message_of_tuning(tuning, row);
            state_sync_broadcast(sync, &message);
        }
    }
}

/* Apart from their tally. */
static bool is_same_player(const PlayerInfo *a, const PlayerInfo *b)
{
    return a->taken == b->taken && a->away == b->away && a->bot == b->bot && a->team == b->team &&
           a->ready == b->ready && a->colour == b->colour && strcmp(a->name, b->name) == 0;
}

static void tell_own_player(const StateSync *sync, const Message *standing)
{
    FOR_EACH_CLIENT (client, sync->clients) {
        if (client_is_admitted(client) && client->seat == standing->seat.seat) {
            client_send(client, standing);
        }
    }
}

static void publish_standing(StateSync *sync, const PlayerInfo *infos, int seat, NewsPace pace)
{
    const PlayerInfo *now = &infos[seat];
    PlayerInfo *told = &sync->player_infos[seat];
    const bool has_changed = catch_up(&sync->own_infos[seat], now, sizeof *now);
    const bool is_urgent = has_changed && !is_same_player(told, now);
    const bool is_renamed = is_urgent && strcmp(told->name, now->name) != 0;
    const bool tells_others =
        (is_urgent || news_pace_tells_tally(pace, seat)) && catch_up(told, now, sizeof *now);
    if (has_changed || tells_others) {
        const Message message = standing_message(infos, seat, is_renamed);
        if (has_changed && sync->audience == AUDIENCE_PLAYERS) {
            tell_own_player(sync, &message);
        }
        if (tells_others) {
            broadcast(sync, &message, seat, pace.due_ns);
        }
    }
}

void state_sync_publish(StateSync *sync, const PublicState *state, NewsPace pace)
{
    publish_tuning(sync, state->tuning);
    for (int seat = 0; seat < sync->seat_count; seat++) {
        if (sync->own_infos[seat].taken || state->player_infos[seat].taken) {
            publish_standing(sync, state->player_infos, seat, pace);
        }
    }
    if (catch_up(&sync->round, &state->round, sizeof sync->round)) {
        state_sync_broadcast(sync, &(Message){.kind = MESSAGE_ROUND, .round = sync->round});
    }
    if (catch_up(&sync->ballot, &state->ballot, sizeof sync->ballot)) {
        state_sync_broadcast(sync, &(Message){.kind = MESSAGE_BALLOT, .ballot = sync->ballot});
    }
    if (catch_up(&sync->paused, &state->paused, sizeof sync->paused)) {
        state_sync_broadcast(sync, &(Message){.kind = MESSAGE_PAUSE, .paused = sync->paused});
    }
    if (catch_up(&sync->delay, &state->delay, sizeof sync->delay)) {
        state_sync_broadcast(
            sync, &(Message){.kind = MESSAGE_SPECTATOR_DELAY, .spectator_delay = sync->delay});
    }
}

void state_sync_brief(const StateSync *sync, Client *client)
{
    for (int row = 0; row < TUNING_COUNT; row++) {
        Message message = message_of_tuning(&sync->tuning, row);
        client_send(client, &message);
    }
    for (int seat = 0; seat < sync->seat_count; seat++) {
        if (sync->player_infos[seat].taken) {
            const PlayerInfo *infos = seat == client->seat ? sync->own_infos : sync->player_infos;
            Message message = standing_message(infos, seat, true);
            client_send(client, &message);
        }
    }
    client_send(client, &(Message){.kind = MESSAGE_ROUND, .round = sync->round});
    client_send(client, &(Message){.kind = MESSAGE_BALLOT, .ballot = sync->ballot});
    client_send(client, &(Message){.kind = MESSAGE_PAUSE, .paused = sync->paused});
    client_send(client,
                &(Message){.kind = MESSAGE_SPECTATOR_DELAY, .spectator_delay = sync->delay});
}
