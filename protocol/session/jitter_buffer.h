/* Recent frames, and the entities interpolated at any moment among them. */
#pragma once

#include "protocol/session/moment.h"
#include "protocol/snapshot/frame.h"
#include "shared/game/view.h"

enum {
    JITTER_BUFFER_FRAMES = 32,
    EXTRAPOLATION_MAX_TICKS = 6,
};

typedef enum {
    SAMPLE_INTERPOLATED,
    SAMPLE_EXTRAPOLATED, /* A little past the newest frame. */
    SAMPLE_FROZEN,       /* Too far past it to guess. */
} SampleQuality;

/* All zero is empty. */
typedef struct {
    Frame frames[JITTER_BUFFER_FRAMES]; /* Oldest first. */
    int count;
    EntityView *entities;
    int entity_capacity;
    /* For each entity, its entry if it stood unchanged, so that it need not be read again. */
    FrameEntry *standing;
    int standing_capacity;
} JitterBuffer;

/* What bends the path of things in flight. */
typedef struct {
    float gravity;
    Vec2 wind;
} Weather;

typedef struct {
    Moment moment; /* As asked for, but kept within what the frames can tell. */
    SampleQuality quality;
    const EntityView *entities; /* In slot order. Valid until the next sample. */
    int count;
} Sample;

void jitter_buffer_release(JitterBuffer *buffer);
void jitter_buffer_clear(JitterBuffer *buffer);

/* As replica_add_frame. */
void jitter_buffer_add(JitterBuffer *buffer, const Frame *frame, bool partial);

/* It needs a frame. Moments are expected to move forward: frames well before this one go. */
Sample jitter_buffer_sample(JitterBuffer *buffer, Moment moment, Weather weather);
