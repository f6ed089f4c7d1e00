#include "server/match/spectator_feed.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/frame_delta.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/sim/roster.h"

/* One tick, as the change from the one that was queued before it. */
typedef struct QueuedTick {
    struct QueuedTick *next;
    Tick due_tick;
    LoadedMap *map;
    Tuning tuning;
    Round round;
    Ballot ballot;
    SeatInfo *player_infos;
    int standing_count;
    Event *events;
    int event_count;
    bool is_key_frame;
    uint8_t *frame_bytes;
    size_t frame_size;
} QueuedTick;

struct SpectatorFeed {
    int seat_count;
    int delay_ticks;
    QueuedTick *oldest;
    QueuedTick *newest;

    /* The near end: what the next tick is coded against. */
    PlayerInfo *queued_standings;
    Frame queued_frame;

    /* The far end. */
    QueuedTick *shown; /* NULL unless one came due on this tick. */
    PlayerInfo *shown_standings;
    Frame shown_frame;

    Frame spare;
    uint8_t *bytes;
    int byte_capacity;
};

static const Frame NO_ENTITIES = {.width = FIELD_COUNT};

SpectatorFeed *spectator_feed_create(int seat_count, int delay_ticks)
{
    SpectatorFeed *feed = NEW(SpectatorFeed);
    feed->seat_count = seat_count;
    feed->delay_ticks = delay_ticks;
    feed->queued_standings = NEW_ARRAY(PlayerInfo, seat_count);
    feed->shown_standings = NEW_ARRAY(PlayerInfo, seat_count);
    return feed;
}

static void destroy_tick(QueuedTick *tick)
{
    if (tick != NULL) {
        loaded_map_assign(&tick->map, NULL);
        free(tick->frame_bytes);
        free(tick->events);
        free(tick->player_infos);
        free(tick);
    }
}

static void show_next(SpectatorFeed *feed, QueuedTick *next)
{
    destroy_tick(feed->shown);
    feed->shown = next;
    if (next != NULL) {
        feed->oldest = next->next;
    }
}

void spectator_feed_clear(SpectatorFeed *feed)
{
    while (feed->shown != NULL || feed->oldest != NULL) {
        show_next(feed, feed->oldest);
    }
}

void spectator_feed_destroy(SpectatorFeed *feed)
{
    spectator_feed_clear(feed);
    frame_release(&feed->queued_frame);
    frame_release(&feed->shown_frame);
    frame_release(&feed->spare);
    free(feed->queued_standings);
    free(feed->shown_standings);
    free(feed->bytes);
    free(feed);
}

static bool is_delayed(const SpectatorFeed *feed, const World *world)
{
    return feed->delay_ticks > 0 && world_has_rivals(world);
}

static void swap_frames(Frame *a, Frame *b)
{
    const Frame held = *a;
    *a = *b;
    *b = held;
}

static Round restamped_round(Round round, int ticks)
{
    round.phase_end_tick += round.phase_end_tick != 0 ? (Tick)ticks : 0;
    return round;
}

static void queue_frame(SpectatorFeed *feed, const World *world, QueuedTick *tick)
{
    Frame *frame = &feed->spare;
    frame_reset(frame, tick->due_tick, FIELD_COUNT);
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        EntityState state;
        if (world_capture(world, slot, &state)) {
            if (kind_flies((EntityKind)state.kind)) {
                state.launch_tick = (state.launch_tick + feed->delay_ticks) & UINT16_MAX;
            }
            frame_add(frame, state.id, state.fields);
        }
    }
    const Frame *base = tick->is_key_frame ? &NO_ENTITIES : &feed->queued_frame;
    const size_t room = frame_delta_bytes_max(base, frame);
    feed->bytes = memory_reserve(feed->bytes, &feed->byte_capacity, (int)room, 1);
    BitWriter writer = bit_writer(feed->bytes, room);
    frame_delta_write(&writer, schema_of_entities(), base, frame);
    tick->frame_size = bits_written_bytes(&writer);
    tick->frame_bytes = memcpy(NEW_ARRAY(uint8_t, tick->frame_size), feed->bytes, tick->frame_size);
    swap_frames(&feed->queued_frame, frame);
}

static void queue_standings(SpectatorFeed *feed, const PlayerInfo *player_infos, QueuedTick *tick)
{
    int capacity = 0;
    for (int seat = 0; seat < feed->seat_count; seat++) {
        PlayerInfo *queued = &feed->queued_standings[seat];
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): padding costs one more entry. */
        if (tick->is_key_frame || memcmp(queued, &player_infos[seat], sizeof *queued) != 0) {
            memcpy(queued, &player_infos[seat], sizeof *queued);
            tick->player_infos = memory_reserve(tick->player_infos, &capacity,
                                                tick->standing_count + 1, sizeof(SeatInfo));
            tick->player_infos[tick->standing_count++] = (SeatInfo){seat, true, *queued};
        }
    }
}

static void queue_tick(SpectatorFeed *feed, const LiveMatch *live)
{
    QueuedTick *tick = NEW(QueuedTick);
    tick->due_tick = world_tick(live->world) + (Tick)feed->delay_ticks;
    tick->is_key_frame = feed->oldest == NULL || feed->newest->due_tick + 1 != tick->due_tick;
    loaded_map_assign(&tick->map, live->map);
    tick->tuning = *live->state.tuning;
    tick->round = restamped_round(live->state.round, feed->delay_ticks);
    tick->ballot = live->state.ballot;
    queue_standings(feed, live->state.player_infos, tick);
    queue_frame(feed, live->world, tick);

    const Event *events = world_events(live->world, &tick->event_count);
    tick->events = NEW_ARRAY(Event, tick->event_count);
    for (int i = 0; i < tick->event_count; i++) {
        tick->events[i] = events[i];
        tick->events[i].tick = tick->due_tick;
    }
    *(feed->oldest != NULL ? &feed->newest->next : &feed->oldest) = tick;
    feed->newest = tick;
}

static void decode_shown_frame(SpectatorFeed *feed)
{
    const QueuedTick *tick = feed->shown;
    BitReader reader = bit_reader(tick->frame_bytes, tick->frame_size);
    const Frame *base = tick->is_key_frame ? &NO_ENTITIES : &feed->shown_frame;
    const RowCodec codec = row_codec(schema_of_entities());
    const bool read = frame_delta_read(&reader, &codec, base, tick->due_tick, &feed->spare);
    REQUIRE(read);
    swap_frames(&feed->shown_frame, &feed->spare);
}

/* While the oldest tick is not yet due, its map and scores are shown with no entities. */
static const QueuedTick *tick_on_show(const SpectatorFeed *feed)
{
    return feed->shown != NULL ? feed->shown : feed->oldest;
}

void spectator_feed_advance(SpectatorFeed *feed, const LiveMatch *live)
{
    if (is_delayed(feed, live->world)) {
        queue_tick(feed, live);
    }
    const bool due = feed->oldest != NULL && feed->oldest->due_tick <= world_tick(live->world);
    show_next(feed, due ? feed->oldest : NULL);
    if (due) {
        decode_shown_frame(feed);
    }
    const QueuedTick *tick = tick_on_show(feed);
    for (int i = 0; tick != NULL && i < tick->standing_count; i++) {
        feed->shown_standings[tick->player_infos[i].seat] = tick->player_infos[i].standing;
    }
}

static int whole_seconds(Tick ticks)
{
    return (int)((ticks + TICK_HZ - 1) / TICK_HZ);
}

SpectatorView spectator_feed_view(SpectatorFeed *feed, const LiveMatch *live)
{
    SpectatorView view = {.map = live->map, .state = live->state, .frame = &NO_ENTITIES};
    const int late_s = whole_seconds((Tick)feed->delay_ticks);
    const QueuedTick *tick = tick_on_show(feed);
    if (tick != NULL) {
        view.map = tick->map;
        view.state.tuning = &tick->tuning;
        view.state.round = tick->round;
        view.state.player_infos = feed->shown_standings;
        view.state.ballot = tick->ballot;
        view.state.delay =
            (SpectatorDelay){late_s, whole_seconds(tick->due_tick - world_tick(live->world))};
        if (tick == feed->shown) {
            view.frame = &feed->shown_frame;
            view.events = tick->events;
            view.event_count = tick->event_count;
        }
    } else if (is_delayed(feed, live->world)) {
        view.state.delay = (SpectatorDelay){late_s, late_s};
    } else {
        frame_capture(&feed->spare, live->world);
        view.frame = &feed->spare;
        view.events = world_events(live->world, &view.event_count);
    }
    return view;
}
