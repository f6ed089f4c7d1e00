#include "protocol/session/jitter_buffer.h"

#include <stdlib.h>

#include "protocol/messages/recycling_queue.h"
#include "shared/base/memory.h"
#include "shared/math/angle.h"

enum {
    /* How long a body that a crowded snapshot left out stays in the picture. */
    LINGER_MAX_TICKS = 8,
    PAST_FRAMES_KEPT = 2,
    SPARE_FRAMES = 3,
};

/* A body that ends this much further away than its speed explains did not walk there. */
#define TELEPORT_M 1.0F

void jitter_buffer_release(JitterBuffer *buffer)
{
    for (int i = 0; i < JITTER_BUFFER_FRAMES; i++) {
        frame_release(&buffer->frames[i]);
    }
    free(buffer->entities);
    free(buffer->standing);
    *buffer = (JitterBuffer){0};
}

void jitter_buffer_clear(JitterBuffer *buffer)
{
    buffer->count = 0;
}

static Tick tick_of(const Frame *frame, int index)
{
    return frame->tick - frame->entries[index].age;
}

static bool flies(const Frame *frame, int index)
{
    return kind_flies((EntityKind)frame_row(frame, index)[FIELD_KIND]);
}

/* A snapshot holds a deferred entity as its base did, which may be older than what the last one
 * held, or not at all. The picture keeps the newest that it has had. */
static void add_newest(Frame *merged, const Frame *frame, const Frame *last)
{
    int old = 0;
    for (int i = 0; i <= frame->count; i++) {
        int slot = i < frame->count ? entity_id_slot(frame->entries[i].id) : ENTITY_SLOTS_MAX + 1;
        for (; old < last->count && entity_id_slot(last->entries[old].id) < slot; old++) {
            if (frame->tick - tick_of(last, old) <= LINGER_MAX_TICKS && !flies(last, old)) {
                frame_carry(merged, last, old);
            }
        }
        if (i == frame->count) {
            break;
        }
        bool same_slot = old < last->count && entity_id_slot(last->entries[old].id) == slot;
        if (same_slot && last->entries[old].id == frame->entries[i].id &&
            tick_of(last, old) > tick_of(frame, i)) {
            frame_carry(merged, last, old);
        } else {
            frame_carry(merged, frame, i);
        }
        old += same_slot;
    }
}

void jitter_buffer_add(JitterBuffer *buffer, const Frame *frame, bool partial)
{
    if (buffer->count > 0 && frame->tick <= buffer->frames[buffer->count - 1].tick) {
        return;
    }
    if (buffer->count == JITTER_BUFFER_FRAMES) {
        recycle_first(buffer->frames, &buffer->count, sizeof(Frame));
    }
    Frame *added = &buffer->frames[buffer->count++];
    if (partial && buffer->count > 1) {
        frame_reset(added, frame->tick, frame->width);
        add_newest(added, frame, &added[-1]);
    } else {
        frame_copy(added, frame);
    }
}

static void extrapolate(EntityView *from, float ticks)
{
    ticks = clampf(ticks, 0, EXTRAPOLATION_MAX_TICKS);
    from->position = vec2_add_scaled(from->position, from->velocity, ticks * TICK_S);
    from->action_ticks = maxf(from->action_ticks - ticks, 0);
}

static bool is_a_walk(const EntityView *from, Bearing to, float span_ticks)
{
    if (vec2_within(from->position, to.position, TELEPORT_M)) {
        return true;
    }
    float speed = maxf(vec2_length(from->velocity), vec2_length(to.velocity));
    return vec2_within(from->position, to.position, speed * span_ticks * TICK_S + TELEPORT_M);
}

static void interpolate(EntityView *from, Bearing to, float ticks, float span_ticks)
{
    if (!is_a_walk(from, to, span_ticks)) {
        return;
    }
    float share = clampf(ticks / span_ticks, 0, 1);
    float turn_deg = angle_difference(from->facing_deg, to.facing_deg);
    from->position = vec2_lerp(from->position, to.position, share);
    from->velocity = vec2_lerp(from->velocity, to.velocity, share);
    from->facing_deg = angle_wrap(from->facing_deg + turn_deg * share);
    from->suspicion = lerpf(from->suspicion, to.suspicion, share);
    from->progress = lerpf(from->progress, to.progress, share);
    from->action_ticks = maxf(from->action_ticks - maxf(ticks, 0), 0);
}

static bool was_launched_by(const int32_t *fields, Tick tick)
{
    return (int16_t)(uint16_t)(tick - (Tick)fields[FIELD_LAUNCH_TICK]) >= 0;
}

static void sight_between(EntityView *entity, const Frame *before, int index, const Frame *after,
                          int later, Moment moment, Weather weather)
{
    const int32_t *from = frame_row(before, index);
    const int32_t *to = later >= 0 ? frame_row(after, later) : NULL;
    bool in_flight = flies(before, index);
    bool bounced = in_flight && to != NULL && was_launched_by(to, moment.tick);
    entity_view_read(entity, before->entries[index].id, bounced ? to : from, moment.tick,
                     moment.fraction, weather.gravity, weather.wind);
    if (in_flight) {
        return;
    }
    Tick from_tick = tick_of(before, index);
    if (to == NULL || tick_of(after, later) <= from_tick) {
        extrapolate(entity, moment_since(moment, from_tick));
    } else if (after->entries[later].hash != before->entries[index].hash) {
        interpolate(entity, bearing_read(to), moment_since(moment, from_tick),
                    (float)(tick_of(after, later) - from_tick));
    }
}

/* Whether it looks the same at every moment between the two frames. */
static bool stands(const Frame *before, int index, const Frame *after, int later)
{
    return later >= 0 && after->entries[later].hash == before->entries[index].hash &&
           tick_of(after, later) > tick_of(before, index) && !flies(before, index);
}

static Sample bound(const JitterBuffer *buffer, Moment moment)
{
    Tick oldest = buffer->frames[0].tick;
    Tick newest = buffer->frames[buffer->count - 1].tick;
    float beyond = moment_since(moment, newest);
    if (beyond > EXTRAPOLATION_MAX_TICKS) {
        return (Sample){.moment = {newest + EXTRAPOLATION_MAX_TICKS, 0}, .quality = SAMPLE_FROZEN};
    }
    return (Sample){.moment = moment.tick < oldest ? (Moment){oldest, 0} : moment,
                    .quality = beyond > 0 ? SAMPLE_EXTRAPOLATED : SAMPLE_INTERPOLATED};
}

Sample jitter_buffer_sample(JitterBuffer *buffer, Moment moment, Weather weather)
{
    /* It is fullest now, so what it does not use is left from a stall. */
    for (int i = buffer->count + SPARE_FRAMES;
         i < JITTER_BUFFER_FRAMES && buffer->frames[i].entries != NULL; i++) {
        frame_release(&buffer->frames[i]);
    }
    Sample sample = bound(buffer, moment);
    int at = 0;
    while (at + 1 < buffer->count && buffer->frames[at + 1].tick <= sample.moment.tick) {
        at++;
    }
    for (; at > PAST_FRAMES_KEPT; at--) {
        recycle_first(buffer->frames, &buffer->count, sizeof(Frame));
    }
    const Frame *before = &buffer->frames[at];
    const Frame *after = at + 1 < buffer->count ? before + 1 : before;
    buffer->entities = memory_reserve(buffer->entities, &buffer->entity_capacity, before->count,
                                      sizeof(EntityView));
    buffer->standing = memory_reserve(buffer->standing, &buffer->standing_capacity, before->count,
                                      sizeof(FrameEntry));
    for (int i = 0, cursor = 0; i < before->count; i++) {
        FrameEntry entry = before->entries[i];
        int later = frame_find_from(after, &cursor, entry.id);
        FrameEntry last = buffer->standing[i];
        buffer->standing[i] = stands(before, i, after, later) ? entry : (FrameEntry){0};
        if (buffer->standing[i].id == ENTITY_NONE || last.id != entry.id ||
            last.hash != entry.hash) {
            sight_between(&buffer->entities[i], before, i, after, later, sample.moment, weather);
        }
    }
    sample.entities = buffer->entities;
    sample.count = before->count;
    return sample;
}
