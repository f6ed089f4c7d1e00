#include "server/match/dispatch.h"

#include "server/match/bulletin.h"
#include "server/match/map_feed.h"

enum {
    /* A player also stands ahead by their inputs' slack, and draws others a little late. */
    LATENCY_BEYOND_ROUND_TRIP_MS = 50,
    BASELESS_PATIENCE_TICKS = TICK_HZ,
};

typedef struct {
    Event events[SNAPSHOT_EVENTS_MAX];
    int count;
} Cosmetics;

static Viewer viewer_of(const Client *client)
{
    return (Viewer){.seat = client->seat, .margin_m = client->fog_margin_m};
}

static bool is_hearsay(const Event *told, int seat)
{
    return told->kind == EVENT_DEATH && !told->placed && told->actor.seat != seat &&
           told->subject.seat != seat;
}

/* Vital events go reliably, and so exactly once. The rest ride in one snapshot, at most once. */
static void tell_events(Match *match, Client *client, Cosmetics *cosmetics)
{
    int count;
    const Event *events = fog_events(match->fog, viewer_of(client), &count);
    cosmetics->count = 0;
    for (int i = 0; i < count; i++) {
        const Event told = events[i];
        if (event_is_vital(told.kind)) {
            uint64_t due_ns =
                is_hearsay(&told, client->seat) ? bulletin_hearsay_due_ns(match) : DUE_NOW;
            client_send_by(client, match->transport,
                           &(Message){.kind = MESSAGE_EVENT, .event = told}, due_ns);
        } else if (cosmetics->count < SNAPSHOT_EVENTS_MAX) {
            cosmetics->events[cosmetics->count++] = told;
        } else {
            match->counters.dropped_events++;
        }
    }
}

static void count_snapshot(MatchCounters *counters, SnapshotReport report, size_t size)
{
    counters->snapshots++;
    counters->snapshot_bytes += size;
    counters->full_snapshots += report.full;
    counters->deferred_entities += (uint64_t)report.deferred;
    counters->dropped_events += (uint64_t)report.dropped_events;
    if ((uint64_t)report.longest_wait_ticks > counters->longest_deferral_ticks) {
        counters->longest_deferral_ticks = (uint64_t)report.longest_wait_ticks;
    }
}

static void write_snapshot(Match *match, Client *client, const Event *events, int event_count,
                           BitWriter *writer)
{
    SnapshotContent content = {.events = events, .event_count = event_count};
    content.slots = fog_select(match->fog, viewer_of(client), &content.slot_count);
    history_capture(match->history, match->world, content.slots, content.slot_count);
    if (client->seat != SEAT_NONE) {
        content.own = world_own_state(match->world, client->seat);
        content.input_slack = input_queue_slack(&client->inputs, world_tick(match->world));
    }
    SnapshotReport report = snapshot_send(&client->snapshots, match->history, &content, writer);
    count_snapshot(&match->counters, report, bits_written_bytes(writer));
    client->has_newest_frame = true;
}

/* Full snapshots are large. A client that answers none of them is drowning, and gets small ones. */
static int snapshot_room(Client *client, PeerInfo link)
{
    bool has_base = ledger_base(&client->snapshots.ledger) != NULL;
    client->ticks_without_base =
        has_base ? 0 : min_int(client->ticks_without_base + 1, BASELESS_PATIENCE_TICKS);
    if (client->ticks_without_base == BASELESS_PATIENCE_TICKS) {
        return SNAPSHOT_BYTES_MIN;
    }
    return clamp_int((int)link.unreliable_bytes_max, SNAPSHOT_BYTES_MIN,
                     TRANSPORT_UNRELIABLE_BYTES_MAX);
}

static void serve(Match *match, Client *client)
{
    PeerInfo link = transport_peer(match->transport, client->peer);
    float latency_s = (float)(link.round_trip_ms + LATENCY_BEYOND_ROUND_TRIP_MS) / 1000;
    client->fog_margin_m = fog_margin_m(world_tuning(match->world), latency_s);
    client->has_newest_frame = false;
    Cosmetics cosmetics;
    tell_events(match, client, &cosmetics);
    if (client->phase != CLIENT_PLAYING) {
        return;
    }
    uint8_t bytes[TRANSPORT_UNRELIABLE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, (size_t)snapshot_room(client, link));
    write_snapshot(match, client, cosmetics.events, cosmetics.count, &writer);
    transport_send(match->transport, client->peer, CHANNEL_UNRELIABLE, bytes,
                   bits_written_bytes(&writer));
}

static void look_at_world(Match *match)
{
    fog_update(match->fog, match->world);
    history_begin(match->history, world_tick(match->world));
}

void dispatch_tick(Match *match)
{
    look_at_world(match);
    FOR_EACH_CLIENT (client, match) {
        if (client_is_admitted(client)) {
            serve(match, client);
        }
    }
}

static void send_still(Match *match, Client *client)
{
    look_at_world(match); /* The console may have changed it since the last tick. */
    uint8_t bytes[TRANSPORT_UNRELIABLE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    write_snapshot(match, client, NULL, 0, &writer);
    ledger_clear(
        &client->snapshots.ledger); /* A tick may have several stills, so none is a base. */
    Bytes still = {bytes, (int)bits_written_bytes(&writer)};
    client_send(client, match->transport, &(Message){.kind = MESSAGE_STILL, .bytes = still});
}

void dispatch_stills(Match *match)
{
    FOR_EACH_CLIENT (client, match) {
        if (client->phase == CLIENT_PLAYING && !client->has_newest_frame) {
            send_still(match, client);
        }
    }
}

void dispatch_flush(Match *match)
{
    bulletin_publish(match);
    FOR_EACH_CLIENT (client, match) {
        if (client->phase == CLIENT_LOADING) {
            map_feed_continue(match, client);
        }
        client_flush(client, match->transport, match->now_ns);
    }
    transport_flush(match->transport, match->now_ns);
}
