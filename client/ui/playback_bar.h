/* The strip of buttons and the time line under a replay. */
#pragma once

#include "client/canvas/canvas.h"

typedef enum {
    PLAYBACK_NOTHING,
    PLAYBACK_PAUSE,
    PLAYBACK_SEEK,
    PLAYBACK_SLOWER,
    PLAYBACK_FASTER,
    PLAYBACK_NEXT_VIEW,
    PLAYBACK_CLOSE,
    PLAYBACK_PART_COUNT
} PlaybackPart;

typedef struct {
    double position_s;
    double duration_s;
    double speed;
    bool paused;
    const char *viewpoint;
    bool on_pad;
} PlaybackLook;

void playback_bar_draw(Canvas *canvas, PlaybackLook look);

/* Marks, under the time line, a stretch that cannot be played. Both ends are from 0 to 1. */
void playback_bar_draw_gap(Canvas *canvas, float start, float end);

PlaybackPart playback_bar_part_at(Vec2 screen, Vec2 pointer);

/* How far along the time line a pointer is, from 0 to 1. */
float playback_bar_fraction_at(Vec2 screen, Vec2 pointer);
