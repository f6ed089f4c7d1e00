/* The game's sounds, each a few swept tones and bursts of noise. */
#pragma once

#include <stdint.h>

typedef enum {
    SOUND_MENU_MOVE,
    SOUND_MENU_CHOOSE,
    SOUND_CHAT,
    SOUND_SHOT,
    SOUND_CREATURE_SHOT,
    SOUND_SWING,
    SOUND_THROW,
    SOUND_BOUNCE,
    SOUND_IMPACT,
    SOUND_HIT,
    SOUND_HURT,
    SOUND_BLAST,
    SOUND_STEP,
    SOUND_SHOUT,
    SOUND_CAW,
    SOUND_SUSPECTED,
    SOUND_SPOTTED,
    SOUND_ALARM,
    SOUND_DEATH,
    SOUND_SPAWN,
    SOUND_REVIVE,
    SOUND_PICKUP,
    SOUND_DROP,
    SOUND_DELIVERY,
    SOUND_ROUND_START,
    SOUND_VICTORY,
    SOUND_DEFEAT,
    SOUND_COUNT
} Sound;

enum { SOUND_RATE_HZ = 44100 };

/* Left and right in turn, the same in both. Release `samples` with free(). */
typedef struct {
    int16_t *samples;
    int frame_count;
} Waveform;

Waveform sound_synthesise(Sound sound);
