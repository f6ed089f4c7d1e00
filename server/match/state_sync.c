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
    return sync;
}

void state_sync_destroy(StateSync *sync)
{
    free(sync->player_infos);
    free(sync);
}

/* Only the player whom a standing is of gets it at once. */
static void broadcast(const StateSync *sync, const Message *message, uint64_t due_ns)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, message);
    FOR_EACH_CLIENT (client, sync->clients) {
        if (client_is_admitted(client) && audience_of(client) == sync->audience) {
            bool is_own =
                message->kind == MESSAGE_PLAYER_INFO && message->seat.seat == client->seat;
            client_send_written(client, &written, is_own ? DUE_NOW : due_ns);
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

static Message standing_message(const StateSync *sync, int seat, bool named)
{
    return (Message){.kind = MESSAGE_PLAYER_INFO, .seat = {seat, named, sync->player_infos[seat]}};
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
            broadcast(sync, &message, DUE_NOW);
        }
    }
}

static void publish_roster(StateSync *sync, const PlayerInfo *player_infos, uint64_t due_ns)
{
    for (int seat = 0; seat < sync->seat_count; seat++) {
        PlayerInfo *told = &sync->player_infos[seat];
        if (!told->taken && !player_infos[seat].taken) {
            continue;
        }
        bool renamed = strcmp(told->name, player_infos[seat].name) != 0;
        if (catch_up(told, &player_infos[seat], sizeof *told)) {
            Message message = standing_message(sync, seat, renamed);
            broadcast(sync, &message, due_ns);
        }
    }
}

void state_sync_publish(StateSync *sync, const PublicState *state, uint64_t batch_due_ns)
{
    publish_tuning(sync, state->tuning);
    publish_roster(sync, state->player_infos, batch_due_ns);
    if (catch_up(&sync->round, &state->round, sizeof sync->round)) {
        broadcast(sync, &(Message){.kind = MESSAGE_ROUND, .round = sync->round}, DUE_NOW);
    }
    if (catch_up(&sync->ballot, &state->ballot, sizeof sync->ballot)) {
        broadcast(sync, &(Message){.kind = MESSAGE_BALLOT, .ballot = sync->ballot}, DUE_NOW);
    }
    if (catch_up(&sync->paused, &state->paused, sizeof sync->paused)) {
        broadcast(sync, &(Message){.kind = MESSAGE_PAUSE, .paused = sync->paused}, DUE_NOW);
    }
    if (catch_up(&sync->delay, &state->delay, sizeof sync->delay)) {
        broadcast(sync, &(Message){.kind = MESSAGE_SPECTATOR_DELAY, .spectator_delay = sync->delay},
                  DUE_NOW);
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
            Message message = standing_message(sync, seat, true);
            client_send(client, &message);
        }
    }
    client_send(client, &(Message){.kind = MESSAGE_ROUND, .round = sync->round});
    client_send(client, &(Message){.kind = MESSAGE_BALLOT, .ballot = sync->ballot});
    client_send(client, &(Message){.kind = MESSAGE_PAUSE, .paused = sync->paused});
    client_send(client,
                &(Message){.kind = MESSAGE_SPECTATOR_DELAY, .spectator_delay = sync->delay});
}

void state_sync_broadcast(const StateSync *sync, const Message *message)
{
    broadcast(sync, message, DUE_NOW);
}
