#include "server/match/replication.h"

#include <stdlib.h>

#include "server/match/snapshot_pipeline.h"
#include "server/match/spectator_feed.h"
#include "shared/base/memory.h"

enum {
    /* Small enough that chat and a change of map never queue for long behind a download. */
    MAP_IN_FLIGHT_BYTES_MAX = 24 * 1024,
    /* For all clients together: about a millisecond of system calls. */
    MAP_PIECES_PER_FLUSH = 64,
    /* In a larger crowd, the results show only what each player saw of the routes. */
    STORY_LISTENERS_MAX = 64,
    /* The feed runs on this long, so that a spectator who reconnects need not wait again. */
    FEED_LINGER_TICKS = MATCH_SEAT_HOLD_S * TICK_HZ,
};

/* What one audience is being sent. */
typedef struct {
    LoadedMap *map;
    int map_serial;
    StateSync *state;

} Stream;

struct Replication {
    ReplicationOptions match;
    World *world;
    Fog *fog;
    SnapshotPipeline *pipeline;
    Stream streams[AUDIENCE_COUNT];
    int download_turn;
    Story story;
    bool has_told_story;

    SpectatorFeed *feed;
    int feed_ticks_left;
    SpectatorView view;
};

Replication *replication_create(const ReplicationOptions *options)
{
    Replication *replication = NEW(Replication);
    replication->match = *options;
    replication->world = map_rotation_world(options->rotation);
    replication->fog = fog_create();
    replication->pipeline = snapshot_pipeline_create(replication->world, replication->fog,
                                                     options->counters, options->workers);
    const int seat_count = world_seat_count(replication->world);
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        Stream *stream = &replication->streams[audience];
        stream->state = state_sync_create(options->clients, audience, seat_count);
    }
    replication->feed = spectator_feed_create(seat_count, options->spectator_delay_ticks);
    replication_note_map_change(replication);
    return replication;
}

void replication_destroy(Replication *replication)
{
    if (replication == NULL) {
        return;
    }
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        Stream *stream = &replication->streams[audience];
        loaded_map_assign(&stream->map, NULL);
        state_sync_destroy(stream->state);
    }
    spectator_feed_destroy(replication->feed);
    snapshot_pipeline_destroy(replication->pipeline);
    fog_destroy(replication->fog);
    free(replication);
}

Fog *replication_fog(const Replication *replication)
{
    return replication->fog;
}

static Stream *stream_of(Replication *replication, const Client *client)
{
    return &replication->streams[audience_of(client)];
}

/* The map. */

static void offer_map(Replication *replication, Client *client, Tick first_tick)
{
    const Stream *stream = stream_of(replication, client);
    client_enter(client, CLIENT_LOADING, *replication->match.now_ns);
    client->map_bytes_sent = 0;
    client->has_still = false;
    client->ticks_without_base = 0;
    client->inputs = (InputQueue){0};
    baseline_history_clear(&client->snapshots.baselines);
    if (client->seat != SEAT_NONE) {
        world_set_away(replication->world, client->seat, true);
    }
    const MapOffer offer = {.serial = stream->map_serial,
                            .first_tick = first_tick,
                            .size = (int)stream->map->blob.size,
                            .hash = stream->map->blob.hash};
    client_send(client, &(Message){.kind = MESSAGE_MAP_OFFER, .map_offer = offer});
}

static void change_map(Replication *replication, Audience audience, LoadedMap *map, Tick first_tick)
{
    Stream *stream = &replication->streams[audience];
    if (stream->map == map) {
        return;
    }
    loaded_map_assign(&stream->map, map);
    stream->map_serial++;
    FOR_EACH_CLIENT (client, replication->match.clients) {
        if (client_is_admitted(client) && audience_of(client) == audience) {
            offer_map(replication, client, first_tick);
        }
    }
}

/* Between steps, this tick's snapshots have left already. A pause has no later tick to show. */
static Tick next_tick_to_show(const Replication *replication)
{
    return world_tick(replication->world) + !*replication->match.paused;
}

void replication_note_map_change(Replication *replication)
{
    change_map(replication, AUDIENCE_PLAYERS, map_rotation_map(replication->match.rotation),
               next_tick_to_show(replication));
}

/* False if it has them all, or has not taken those before. */
static bool send_map_piece(Replication *replication, Client *client)
{
    const MapBlob *blob = &stream_of(replication, client)->map->blob;
    if (client->map_bytes_sent == blob->size ||
        client_link(client).queued_reliable_bytes >= MAP_IN_FLIGHT_BYTES_MAX) {
        return false;
    }
    const int size = min_int((int)(blob->size - client->map_bytes_sent), MAP_PIECE_BYTES);
    const Bytes piece = {blob->data + client->map_bytes_sent, size};
    client_send(client, &(Message){.kind = MESSAGE_MAP_PIECE, .bytes = piece});
    client->map_bytes_sent += (size_t)size;
    /* Its deadline is for making no progress. */
    client->phase_since_ns = *replication->match.now_ns;
    return true;
}

/* Round robin, so that a crowd shares the budget. */
static void send_map_pieces(Replication *replication)
{
    const ClientTable *clients = replication->match.clients;
    for (int left = MAP_PIECES_PER_FLUSH, passed = 0; left > 0 && passed < clients->end;) {
        replication->download_turn = (replication->download_turn + 1) % clients->end;
        Client *client = clients->slots[replication->download_turn];
        const bool sent = client != NULL && client->phase == CLIENT_LOADING &&
                          send_map_piece(replication, client);
        left -= sent;
        passed = sent ? 0 : passed + 1;
    }
}

void replication_note_ready(Replication *replication, Client *client, int map_serial)
{
    const Stream *stream = stream_of(replication, client);
    if (client->phase != CLIENT_LOADING || map_serial != stream->map_serial ||
        client->map_bytes_sent < stream->map->blob.size) {
        return;
    }
    client_enter(client, CLIENT_PLAYING, *replication->match.now_ns);
    client->has_played = true;
    if (client->seat != SEAT_NONE) {
        world_set_away(replication->world, client->seat, false);
    }
}

/* The public state. */

static LiveMatch live_match(const Replication *replication)
{
    const World *world = replication->world;
    return (LiveMatch){world,
                       map_rotation_map(replication->match.rotation),
                       {.tuning = world_tuning(world),
                        .round = *world_round(world),
                        .player_infos = world_standings(world),
                        .ballot = map_rotation_vote(replication->match.rotation)->ballot,
                        .paused = *replication->match.paused}};
}

/* For an audience that is shown this state. */
static NewsPace pace_of(const Replication *replication, const PublicState *state)
{
    const int clients = player_list_count(replication->match.players, SEAT_CONNECTED) +
                        player_list_spectator_count(replication->match.players);
    return news_pace(clients, state->round.phase == PHASE_PLAY && !state->paused,
                     world_tick(replication->world), *replication->match.now_ns);
}

static bool has_spectators(const Replication *replication)
{
    return player_list_spectator_count(replication->match.players) > 0;
}

static void publish_to_players(Replication *replication)
{
    const LiveMatch live = live_match(replication);
    state_sync_publish(replication->streams[AUDIENCE_PLAYERS].state, &live.state,
                       pace_of(replication, &live.state));
}

static void publish_to_spectators(Replication *replication, Tick first_tick)
{
    const LiveMatch live = live_match(replication);
    replication->view = spectator_feed_view(replication->feed, &live);
    change_map(replication, AUDIENCE_SPECTATORS, replication->view.map, first_tick);
    state_sync_publish(replication->streams[AUDIENCE_SPECTATORS].state, &replication->view.state,
                       pace_of(replication, &replication->view.state));
}

void replication_add_client(Replication *replication, Client *client)
{
    if (client->seat == SEAT_NONE) {
        publish_to_spectators(replication, next_tick_to_show(replication));
    } else {
        publish_to_players(replication);
    }
    state_sync_brief(stream_of(replication, client)->state, client);
    offer_map(replication, client, world_tick(replication->world));
}

/* Events and snapshots. */

static void advance_feed(Replication *replication)
{
    if (has_spectators(replication)) {
        replication->feed_ticks_left = FEED_LINGER_TICKS;
    }
    if (replication->feed_ticks_left > 0) {
        const LiveMatch live = live_match(replication);
        spectator_feed_advance(replication->feed, &live);
        if (--replication->feed_ticks_left == 0) {
            spectator_feed_clear(replication->feed);
            loaded_map_assign(&replication->streams[AUDIENCE_SPECTATORS].map, NULL);
        }
    }
}

static void flush(Replication *replication)
{
    publish_to_players(replication);
    send_map_pieces(replication);
    client_table_flush(replication->match.clients, *replication->match.now_ns);
}

/* Rivals never saw each other's routes, so they are told them with the results. */
static void follow_story(Replication *replication)
{
    const World *world = replication->world;
    Story *story = &replication->story;
    if (!world_has_rivals(world) ||
        player_list_count(replication->match.players, SEAT_CONNECTED) > STORY_LISTENERS_MAX) {
        return;
    }
    if (story_wants_places(story, world_round(world), world_tick(world))) {
        story_follow(story, fog_view(replication->fog, SEAT_NONE));
        replication->has_told_story = false;
    }
    if (world_round(world)->phase == PHASE_RESULTS && !replication->has_told_story) {
        replication->has_told_story = true;
        for (int i = 0; i < story->route_count; i++) {
            state_sync_broadcast(replication->streams[AUDIENCE_PLAYERS].state,
                                 &(Message){.kind = MESSAGE_ROUTE, .route = story->routes[i]});
        }
    }
}

void replication_send_tick(Replication *replication)
{
    snapshot_pipeline_begin_players(replication->pipeline);
    advance_feed(replication);
    if (has_spectators(replication)) {
        publish_to_spectators(replication, world_tick(replication->world));
        snapshot_pipeline_begin_spectators(replication->pipeline, &replication->view);
    }
    const LiveMatch live = live_match(replication);
    snapshot_pipeline_send_tick(replication->pipeline, replication->match.clients,
                                pace_of(replication, &live.state));
    follow_story(replication);
    flush(replication);
}

static void send_stills(Replication *replication)
{
    bool has_begun[AUDIENCE_COUNT] = {false};
    FOR_EACH_CLIENT (client, replication->match.clients) {
        if (client->phase != CLIENT_PLAYING || client->has_still) {
            continue;
        }
        /* The console may have changed the world since the last tick. */
        const Audience audience = audience_of(client);
        if (!has_begun[audience] && audience == AUDIENCE_PLAYERS) {
            snapshot_pipeline_begin_players(replication->pipeline);
        } else if (!has_begun[audience]) {
            snapshot_pipeline_begin_spectators(replication->pipeline, &replication->view);
        }
        has_begun[audience] = true;
        snapshot_pipeline_send_still(replication->pipeline, client);
    }
}

void replication_send_between_ticks(Replication *replication)
{
    if (*replication->match.paused) {
        if (has_spectators(replication)) {
            publish_to_spectators(replication, world_tick(replication->world));
        }
        send_stills(replication);
    }
    flush(replication);
}
