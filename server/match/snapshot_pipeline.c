#include "server/match/snapshot_pipeline.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/secure/secure_transport.h"
#include "server/match/state_sync.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    /* A player also stands ahead by their inputs' slack, and draws others a little late. */
    LATENCY_BEYOND_ROUND_TRIP_MS = 50,
    BASELESS_PATIENCE_TICKS = TICK_HZ,
    CLIENTS_PER_GRAIN = 16,
    WRITTEN_EVENTS_KEPT = 32,
    EVENT_MESSAGE_BYTES_MAX = 128,
};

/* Part of an array that may yet move. */
typedef struct {
    int first;
    int count;
} Span;

/* One worker's own. Its lists hold this tick's answers, one client after another. */
typedef struct {
    Fog *fog;
    DeltaCache *deltas[AUDIENCE_COUNT];
    uint16_t *slots;
    int slot_count;
    int slot_capacity;
    Event *events;
    int event_count;
    int event_capacity;
    uint8_t is_wanted[ENTITY_SLOTS_MAX + 1]; /* By slot: some list has it. */
    uint8_t against_false_sharing[CACHE_LINE_BYTES];
} Scratch;

/* One client's way through the stages. */
typedef struct {
    Client *client;
    Scratch *asked; /* Holds its slots and events. */
    Span slots;
    Span events;
    Span entities;
    int left_out; /* Known to it, but beyond SNAPSHOT_ENTITIES_MAX. */
    size_t room;  /* Zero for a client that gets no snapshot yet. */
    SnapshotReport report;
    size_t size;
    size_t record_size;
} Job;

typedef struct {
    uint8_t bytes[TRANSPORT_UNRELIABLE_BYTES_MAX];
} SealedSnapshot;

/* Every client is told of each death, and nearly all in the same words. */
typedef struct {
    Event event;
    BitWriter written;
    uint8_t bytes[EVENT_MESSAGE_BYTES_MAX];
} WrittenEvent;

struct SnapshotPipeline {
    const World *world;
    Fog *fog;
    MatchCounters *counters;
    Workers *workers;
    SentEntityCache *histories[AUDIENCE_COUNT];
    Scratch *scratches;

    const SpectatorView *view;
    uint16_t *view_slots;
    int view_slot_capacity;
    uint16_t wanted_slots[ENTITY_SLOTS_MAX + 1];

    Job *jobs;
    int job_count;
    int job_capacity;
    SealedSnapshot *records; /* By job. */
    int record_capacity;
    ChosenEntity *entities;
    int entity_count;
    int entity_capacity;
    WrittenEvent written[WRITTEN_EVENTS_KEPT];
    int written_count; /* On this tick. */
};

SnapshotPipeline *snapshot_pipeline_create(const World *world, Fog *fog, MatchCounters *counters,
                                           Workers *workers)
{
    SnapshotPipeline *pipeline = NEW(SnapshotPipeline);
    *pipeline = (SnapshotPipeline){world, fog, counters, workers,
                                   .scratches = NEW_ARRAY(Scratch, workers_count(workers))};
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        pipeline->histories[audience] = sent_entity_cache_create(schema_of_entities());
    }
    for (int i = 0; i < workers_count(workers); i++) {
        Scratch *scratch = &pipeline->scratches[i];
        scratch->fog = fog_create_reader(fog);
        for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
            scratch->deltas[audience] = delta_cache_create(pipeline->histories[audience]);
        }
    }
    return pipeline;
}

void snapshot_pipeline_destroy(SnapshotPipeline *pipeline)
{
    for (int i = 0; i < workers_count(pipeline->workers); i++) {
        Scratch *scratch = &pipeline->scratches[i];
        fog_destroy(scratch->fog);
        for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
            delta_cache_destroy(scratch->deltas[audience]);
        }
        free(scratch->slots);
        free(scratch->events);
    }
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        sent_entity_cache_destroy(pipeline->histories[audience]);
    }
    free(pipeline->scratches);
    free(pipeline->view_slots);
    free(pipeline->jobs);
    free(pipeline->records);
    free(pipeline->entities);
    free(pipeline);
}

void snapshot_pipeline_begin_players(SnapshotPipeline *pipeline)
{
    fog_update(pipeline->fog, pipeline->world);
    sent_entity_cache_begin(pipeline->histories[AUDIENCE_PLAYERS], world_tick(pipeline->world));
}

void snapshot_pipeline_begin_spectators(SnapshotPipeline *pipeline, const SpectatorView *view)
{
    const Frame *frame = view->frame;
    SentEntityCache *history = pipeline->histories[AUDIENCE_SPECTATORS];
    sent_entity_cache_begin(history, world_tick(pipeline->world));
    pipeline->view = view;
    pipeline->view_slots = memory_reserve(pipeline->view_slots, &pipeline->view_slot_capacity,
                                          frame->count, sizeof(uint16_t));
    for (int i = 0; i < frame->count; i++) {
        sent_entity_cache_add(history, frame->entries[i].id, frame_row(frame, i));
        pipeline->view_slots[i] = (uint16_t)entity_id_slot(frame->entries[i].id);
    }
}

static void clear_jobs(SnapshotPipeline *pipeline)
{
    pipeline->job_count = pipeline->entity_count = pipeline->written_count = 0;
    for (int i = 0; i < workers_count(pipeline->workers); i++) {
        pipeline->scratches[i].slot_count = pipeline->scratches[i].event_count = 0;
    }
}

/* Full snapshots are large. A client that answers none of them is drowning, and gets small ones. */
static int snapshot_room(Client *client, PeerInfo link)
{
    const bool has_base = baseline_history_base(&client->snapshots.baselines) != NULL;
    client->ticks_without_base =
        has_base ? 0 : min_int(client->ticks_without_base + 1, BASELESS_PATIENCE_TICKS);
    if (client->ticks_without_base == BASELESS_PATIENCE_TICKS) {
        return SNAPSHOT_BYTES_MIN;
    }
    return clamp_int((int)link.unreliable_bytes_max, SNAPSHOT_BYTES_MIN,
                     TRANSPORT_UNRELIABLE_BYTES_MAX);
}

static void add_job(SnapshotPipeline *pipeline, Client *client)
{
    const PeerInfo link = client_link(client);
    const float latency_s = (float)(link.round_trip_ms + LATENCY_BEYOND_ROUND_TRIP_MS) / 1000;
    client->fog_margin_m = fog_margin_m(world_tuning(pipeline->world), latency_s);
    client->has_still = false;
    const bool is_playing = client->phase == CLIENT_PLAYING;
    pipeline->jobs = memory_reserve(pipeline->jobs, &pipeline->job_capacity,
                                    pipeline->job_count + 1, sizeof(Job));
    pipeline->jobs[pipeline->job_count++] =
        (Job){client, .room = is_playing ? (size_t)snapshot_room(client, link) : 0};
}

/* A crowd outgrows the cache, so each stage prefetches for the clients that come next. */
static const SnapshotSender *sender_at(const SnapshotPipeline *pipeline, int job)
{
    return &pipeline->jobs[min_int(job, pipeline->job_count - 1)].client->snapshots;
}

/* First, on any worker: what the client may know. */

static Viewer viewer_of(const Client *client)
{
    return (Viewer){.seat = client->seat, .margin_m = client->fog_margin_m};
}

static void ask_for_slots(Job *job, Scratch *scratch)
{
    job->asked = scratch;
    if (job->room == 0 || job->client->seat == SEAT_NONE) {
        return;
    }
    int count = 0;
    const uint16_t *slots = fog_select(scratch->fog, viewer_of(job->client), &count);
    job->slots = (Span){scratch->slot_count, count};
    scratch->slot_count += count;
    scratch->slots =
        memory_reserve(scratch->slots, &scratch->slot_capacity, scratch->slot_count, sizeof *slots);
    memcpy(&scratch->slots[job->slots.first], slots, (size_t)count * sizeof *slots);
    for (int i = 0; i < count; i++) {
        scratch->is_wanted[slots[i]] = true;
    }
}

static void ask_fog(void *context, int worker, int item)
{
    const SnapshotPipeline *pipeline = context;
    Job *job = &pipeline->jobs[item];
    Scratch *scratch = &pipeline->scratches[worker];
    ask_for_slots(job, scratch);
    const bool is_player = job->client->seat != SEAT_NONE;
    int count = is_player ? 0 : pipeline->view->event_count;
    const Event *events = is_player ? fog_events(scratch->fog, viewer_of(job->client), &count)
                                    : pipeline->view->events;
    job->events = (Span){scratch->event_count, count};
    scratch->events = memory_reserve(scratch->events, &scratch->event_capacity,
                                     scratch->event_count + count, sizeof *events);
    for (int i = 0; i < count; i++) {
        scratch->events[scratch->event_count++] = events[i];
    }
}

/* Then, on one thread: whatever changes what clients share. */

/* All at once and in slot order, which is the order of the world's memory. */
static void capture_wanted(SnapshotPipeline *pipeline)
{
    const int end = world_slot_count(pipeline->world);
    for (int i = 0; i < workers_count(pipeline->workers); i++) {
        uint8_t *is_wanted = pipeline->scratches[i].is_wanted;
        int count = 0;
        for (int slot = 0; slot < end && pipeline->scratches[i].slot_count > 0; slot++) {
            pipeline->wanted_slots[count] = (uint16_t)slot;
            count += is_wanted[slot];
            is_wanted[slot] = false;
        }
        sent_entity_cache_capture(pipeline->histories[AUDIENCE_PLAYERS], pipeline->world,
                                  pipeline->wanted_slots, count);
    }
}

static bool is_unseen_death_of_another(const Event *told, int seat)
{
    return told->kind == EVENT_DEATH && !told->placed && told->actor.seat != seat &&
           told->subject.seat != seat;
}

static const BitWriter *write_event(SnapshotPipeline *pipeline, const Event *event)
{
    for (int i = 0; i < min_int(pipeline->written_count, WRITTEN_EVENTS_KEPT); i++) {
        if (event_equal(&pipeline->written[i].event, event)) {
            return &pipeline->written[i].written;
        }
    }
    WrittenEvent *entry = &pipeline->written[pipeline->written_count++ % WRITTEN_EVENTS_KEPT];
    entry->event = *event;
    entry->written = bit_writer(entry->bytes, sizeof entry->bytes);
    message_write(&entry->written, &(Message){.kind = MESSAGE_EVENT, .event = *event});
    REQUIRE(!entry->written.failed);
    return &entry->written;
}

/* Vital events go reliably, and so exactly once. The rest stay, to ride in one snapshot. */
static void send_vital_events(SnapshotPipeline *pipeline, Job *job, NewsPace pace)
{
    Event *events = &job->asked->events[job->events.first];
    int kept = 0;
    for (int i = 0; i < job->events.count; i++) {
        if (event_is_vital(events[i].kind)) {
            const bool may_wait = is_unseen_death_of_another(&events[i], job->client->seat);
            if (!may_wait || pace.tells_unseen_deaths) {
                client_send_written(job->client, write_event(pipeline, &events[i]),
                                    may_wait ? pace.due_ns : DUE_NOW);
            }
        } else if (kept < SNAPSHOT_EVENTS_MAX) {
            events[kept++] = events[i];
        } else {
            pipeline->counters->dropped_events++;
        }
    }
    job->events.count = kept;
}

static void choose_entities(SnapshotPipeline *pipeline, Job *job)
{
    Client *client = job->client;
    SentEntityCache *history = pipeline->histories[audience_of(client)];
    const uint16_t *slots = pipeline->view_slots;
    OwnState own = {0};
    if (client->seat != SEAT_NONE) {
        slots = &job->asked->slots[job->slots.first];
        own = world_own_state(pipeline->world, client->seat);
    } else {
        job->slots.count = pipeline->view->frame->count;
    }
    const int first = pipeline->entity_count;
    const int most = min_int(job->slots.count, SNAPSHOT_ENTITIES_MAX);
    pipeline->entities = memory_reserve(pipeline->entities, &pipeline->entity_capacity,
                                        first + most, sizeof(ChosenEntity));
    job->entities =
        (Span){first, snapshot_choose(&client->snapshots, history, slots, job->slots.count, &own,
                                      &pipeline->entities[first])};
    job->left_out = job->slots.count - most;
    pipeline->entity_count += job->entities.count;
}

/* Last, on any worker: its bytes. */

static void encode(const SnapshotPipeline *pipeline, Job *job, Scratch *scratch, uint8_t *bytes)
{
    Client *client = job->client;
    SnapshotContent content = {
        .entities = &pipeline->entities[job->entities.first],
        .entity_count = job->entities.count,
        .events = job->events.count > 0 ? &job->asked->events[job->events.first] : NULL,
        .event_count = job->events.count};
    if (client->seat != SEAT_NONE) {
        content.own = world_own_state(pipeline->world, client->seat);
        content.input_slack = input_queue_slack(&client->inputs, world_tick(pipeline->world));
    }
    BitWriter writer = bit_writer(bytes, job->room);
    job->report =
        snapshot_send(&client->snapshots, scratch->deltas[audience_of(client)], &content, &writer);
    job->report.deferred += job->left_out;
    job->size = bits_written_bytes(&writer);
}

static void encode_and_seal(void *context, int worker, int item)
{
    const SnapshotPipeline *pipeline = context;
    Job *job = &pipeline->jobs[item];
    /* Past the end of its grain, another worker may be changing them. */
    const int last = item - item % CLIENTS_PER_GRAIN + CLIENTS_PER_GRAIN - 1;
    memory_prefetch(sender_at(pipeline, item + 3), sizeof(SnapshotSender));
    baseline_history_prefetch_pages(&sender_at(pipeline, min_int(item + 2, last))->baselines);
    baseline_history_prefetch_versions(&sender_at(pipeline, min_int(item + 1, last))->baselines);
    if (job->room > 0) {
        uint8_t bytes[TRANSPORT_UNRELIABLE_BYTES_MAX];
        encode(pipeline, job, &pipeline->scratches[worker], bytes);
        job->record_size = secure_transport_seal(job->client->transport, job->client->peer, bytes,
                                                 job->size, pipeline->records[item].bytes);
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

void snapshot_pipeline_send_tick(SnapshotPipeline *pipeline, const ClientTable *clients,
                                 NewsPace pace)
{
    clear_jobs(pipeline);
    FOR_EACH_CLIENT (client, clients) {
        if (client_is_admitted(client)) {
            add_job(pipeline, client);
        }
    }
    const int count = pipeline->job_count;
    workers_run(pipeline->workers, ask_fog, pipeline, count, CLIENTS_PER_GRAIN);
    capture_wanted(pipeline);
    for (int i = 0; i < count; i++) {
        memory_prefetch(&sender_at(pipeline, i + 2)->redactor, sizeof(Redactor));
        redactor_prefetch(&sender_at(pipeline, i + 1)->redactor);
        send_vital_events(pipeline, &pipeline->jobs[i], pace);
        if (pipeline->jobs[i].room > 0) {
            choose_entities(pipeline, &pipeline->jobs[i]);
        }
    }
    pipeline->records = memory_reserve(pipeline->records, &pipeline->record_capacity, count,
                                       sizeof(SealedSnapshot));
    workers_run(pipeline->workers, encode_and_seal, pipeline, count, CLIENTS_PER_GRAIN);
    for (int i = 0; i < count; i++) {
        const Job *job = &pipeline->jobs[i];
        if (job->room > 0) {
            count_snapshot(pipeline->counters, job->report, job->size);
            secure_transport_send_sealed(job->client->transport, job->client->peer,
                                         pipeline->records[i].bytes, job->record_size);
        }
    }
}

void snapshot_pipeline_send_still(SnapshotPipeline *pipeline, Client *client)
{
    uint8_t bytes[TRANSPORT_UNRELIABLE_BYTES_MAX];
    Job job = {client, .room = sizeof bytes};
    clear_jobs(pipeline);
    ask_for_slots(&job, pipeline->scratches);
    capture_wanted(pipeline);
    choose_entities(pipeline, &job);
    encode(pipeline, &job, pipeline->scratches, bytes);
    count_snapshot(pipeline->counters, job.report, job.size);
    client->has_still = true;
    /* A tick may have several stills, so none is a base. */
    baseline_history_clear(&client->snapshots.baselines);
    client_send(client, &(Message){.kind = MESSAGE_STILL, .bytes = {bytes, (int)job.size}});
}
