#include "server/match/map_feed.h"

/* Small enough that chat and a change of map never queue for long behind a download. */
enum { IN_FLIGHT_BYTES_MAX = 24 * 1024 };

static void offer_from(Match *match, Client *client, Tick first_tick)
{
    client_enter(client, CLIENT_LOADING, match->now_ns);
    client->map_bytes_sent = 0;
    client->has_newest_frame = false;
    client->ticks_without_base = 0;
    client->inputs = (InputQueue){0};
    ledger_clear(&client->snapshots.ledger);
    if (client->seat != SEAT_NONE) {
        world_set_away(match->world, client->seat, true);
    }
    MapOffer offer = {.serial = match->map_serial,
                      .first_tick = first_tick,
                      .size = (int)match->map_blob.size,
                      .hash = match->map_blob.hash};
    client_send(client, match->transport,
                &(Message){.kind = MESSAGE_MAP_OFFER, .map_offer = offer});
}

void map_feed_change(Match *match)
{
    map_blob_release(&match->map_blob);
    match->map_blob = map_blob_pack(match->map);
    match->map_serial++;
    /* This tick's snapshots are of the old map, but a pause has no later tick to show. */
    Tick first_tick = world_tick(match->world) + !match->paused;
    FOR_EACH_CLIENT (client, match) {
        if (client_is_admitted(client)) {
            offer_from(match, client, first_tick);
        }
    }
}

void map_feed_offer(Match *match, Client *client)
{
    offer_from(match, client, world_tick(match->world));
}

void map_feed_continue(Match *match, Client *client)
{
    const MapBlob *blob = &match->map_blob;
    size_t queued = transport_peer(match->transport, client->peer).queued_reliable_bytes;
    while (client->map_bytes_sent < blob->size && queued < IN_FLIGHT_BYTES_MAX) {
        int size = min_int((int)(blob->size - client->map_bytes_sent), MAP_PIECE_BYTES);
        Bytes piece = {blob->data + client->map_bytes_sent, size};
        client_send(client, match->transport,
                    &(Message){.kind = MESSAGE_MAP_PIECE, .bytes = piece});
        client->map_bytes_sent += (size_t)size;
        client->phase_since_ns = match->now_ns; /* Its deadline is for making no progress. */
        queued += (size_t)size;
    }
}

void map_feed_note_ready(Match *match, Client *client, int serial)
{
    if (client->phase != CLIENT_LOADING || serial != match->map_serial ||
        client->map_bytes_sent < match->map_blob.size) {
        return;
    }
    client_enter(client, CLIENT_PLAYING, match->now_ns);
    if (client->seat != SEAT_NONE) {
        world_set_away(match->world, client->seat, false);
    }
}
