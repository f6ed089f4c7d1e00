#include "protocol/session/replica.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/game/client_terrain.h"

/* If nobody takes views, cosmetic events stop piling up at the first, and all at the second. */
enum {
    WAITING_COSMETIC_MAX = 1024,
    WAITING_EVENTS_MAX = 8192,
    /* A cosmetic event that is older than this by the time that it is seen would only confuse. */
    COSMETIC_AGE_MAX_TICKS = TICK_HZ,
};

typedef struct {
    Event *events;
    int count;
    int capacity;
} EventList;

struct Replica {
    SharedMap *map;
    ClientTerrain *ground;
    int map_serial;
    Tuning tuning;
    Round round;
    PlayerInfo *player_infos;
    int seat_count;
    int seat_capacity;
    JitterBuffer buffer;
    EventList waiting;
    EventList due;
    Story story;
    View view;
};

Replica *replica_create(void)
{
    Replica *replica = NEW(Replica);
    replica->tuning = tuning_defaults();
    replica->round.winning_seat = SEAT_NONE;
    replica_reset_roster(replica, 0);
    return replica;
}

static void release_map(Replica *replica)
{
    client_terrain_destroy(replica->ground);
    shared_map_release(replica->map);
}

void replica_destroy(Replica *replica)
{
    release_map(replica);
    jitter_buffer_release(&replica->buffer);
    free(replica->player_infos);
    free(replica->waiting.events);
    free(replica->due.events);
    free(replica);
}

void replica_set_map(Replica *replica, SharedMap *map)
{
    release_map(replica);
    replica->map = map;
    replica->ground = shared_map_create_terrain(map);
    replica->map_serial++;
    jitter_buffer_clear(&replica->buffer);
}

static void grow_roster(Replica *replica, int seat_count)
{
    replica->player_infos = memory_reserve(replica->player_infos, &replica->seat_capacity,
                                           seat_count, sizeof(PlayerInfo));
    for (; replica->seat_count < seat_count; replica->seat_count++) {
        replica->player_infos[replica->seat_count] = (PlayerInfo){0};
    }
}

void replica_reset_roster(Replica *replica, int seat_count)
{
    replica->seat_count = 0;
    grow_roster(replica, seat_count);
}

void replica_forget_frames(Replica *replica)
{
    jitter_buffer_clear(&replica->buffer);
    replica->waiting.count = 0;
}

static void apply_standing(Replica *replica, const SeatInfo *update)
{
    grow_roster(replica, update->seat + 1);
    /* The name is stepped round and not read back, as a large roster is seldom in the cache. */
    const size_t name_start = offsetof(PlayerInfo, name);
    const size_t rest_start = update->named ? name_start : name_start + NAME_BYTES;
    char *standing = (char *)&replica->player_infos[update->seat];
    memcpy(standing, &update->standing, name_start);
    memcpy(standing + rest_start, (const char *)&update->standing + rest_start,
           sizeof(PlayerInfo) - rest_start);
}

static void apply_tuning(Replica *replica, const TuningValue *update)
{
    int row = tuning_find(update->key);
    if (row >= 0) {
        tuning_put(&replica->tuning, row, update->value);
    }
}

bool replica_apply(Replica *replica, const Message *message)
{
    switch (message->kind) {
    case MESSAGE_TUNING:
        apply_tuning(replica, &message->tuning);
        return true;
    case MESSAGE_ROUND:
        replica->round = message->round;
        return true;
    case MESSAGE_PLAYER_INFO:
        apply_standing(replica, &message->seat);
        return true;
    case MESSAGE_ROUTE:
        story_set_route(&replica->story, &message->route);
        return true;
    case MESSAGE_EVENT:
        replica_add_event(replica, &message->event);
        return true;
    default:
        return false;
    }
}

static void append(EventList *list, const Event *event)
{
    list->events = memory_reserve(list->events, &list->capacity, list->count + 1, sizeof *event);
    list->events[list->count++] = *event;
}

void replica_add_event(Replica *replica, const Event *event)
{
    int limit = event_is_vital(event->kind) ? WAITING_EVENTS_MAX : WAITING_COSMETIC_MAX;
    if (event->kind < EVENT_KIND_COUNT && replica->waiting.count < limit) {
        append(&replica->waiting, event);
    }
}

void replica_add_frame(Replica *replica, const Frame *frame, bool partial)
{
    jitter_buffer_add(&replica->buffer, frame, partial);
}

static void take_due_events(Replica *replica, Tick now)
{
    EventList *waiting = &replica->waiting;
    int kept = 0;
    replica->due.count = 0;
    for (int i = 0; i < waiting->count; i++) {
        const Event *event = &waiting->events[i];
        if (event->tick > now) {
            waiting->events[kept++] = *event;
        } else if (event_is_vital(event->kind) || now - event->tick <= COSMETIC_AGE_MAX_TICKS) {
            append(&replica->due, event);
        }
    }
    waiting->count = kept;
}

View *replica_view(Replica *replica, Moment moment, SampleQuality *quality)
{
    if (replica->map == NULL || replica->buffer.count == 0) {
        return NULL;
    }
    Weather weather = {replica->tuning.world_gravity, replica->round.wind};
    Sample sample = jitter_buffer_sample(&replica->buffer, moment, weather);
    if (quality != NULL) {
        *quality = sample.quality;
    }
    client_terrain_update(replica->ground, sample.entities, sample.count);
    take_due_events(replica, sample.moment.tick);
    replica->view = (View){
        .tick = sample.moment.tick,
        .seat = SEAT_NONE,
        .map_serial = replica->map_serial,
        .map = shared_map_get(replica->map),
        .terrain = client_terrain_get(replica->ground),
        .tuning = &replica->tuning,
        .round = replica->round,
        .player_infos = replica->player_infos,
        .seat_count = replica->seat_count,
        .entities = sample.entities,
        .entity_count = sample.count,
        .events = replica->due.events,
        .event_count = replica->due.count,
        .story = &replica->story,
    };
    story_follow(&replica->story, &replica->view);
    return &replica->view;
}

const Tuning *replica_tuning(const Replica *replica)
{
    return &replica->tuning;
}

ClientTerrain *replica_terrain(const Replica *replica)
{
    return replica->map != NULL ? replica->ground : NULL;
}
