/* Recent frames, and the entities at any moment among them. */
#pragma once

#include "protocol/session/moment.h"
#include "protocol/snapshot/frame.h"
#include "shared/game/view.h"

enum {
    TIMELINE_FRAMES = 32,
    EXTRAPOLATION_MAX_TICKS = 6,
};

typedef enum {
    SAMPLE_INTERPOLATED,
    SAMPLE_EXTRAPOLATED, /* A little past the newest frame. */
    SAMPLE_FROZEN,       /* Too far past it to guess. */
} SampleQuality;

/* All zero is empty. */
typedef struct {
    Frame frames[TIMELINE_FRAMES]; /* Oldest first. */
    int count;
    EntityView *entities;
    int sighting_capacity;
    /* For each sighting, its entry if it stood unchanged, so that it need not be read again. */
    FrameEntry *standing;
    int standing_capacity;
} Timeline;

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

void timeline_release(Timeline *timeline);
void timeline_clear(Timeline *timeline);

/* As replica_add_frame. */
void timeline_add(Timeline *timeline, const Frame *frame, bool partial);

/* It needs a frame. Moments are expected to move forward: frames well before this one go. */
Sample timeline_sample(Timeline *timeline, Moment moment, Weather weather);
