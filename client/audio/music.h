/* The music: three layers of one loop, for calm, suspicion and alarm. It is synthesised a beat at a
 * time, so that no frame waits for it. */
#pragma once

#include "client/audio/synth.h"
#include "shared/game/view.h"
#include "shared/math/vec2.h"

typedef enum { MOOD_CALM, MOOD_SUSPICION, MOOD_ALARM, MOOD_COUNT } Mood;

/* What the creatures that concern the viewer feel. */
Mood music_mood(const View *view, Vec2 listener);

/* All zero has not begun. Release each layer's samples with free(). */
typedef struct {
    Waveform layers[MOOD_COUNT];
    int steps_done;
} Score;

/* True once every layer is whole. */
bool music_render_more(Score *score);
