/* Synthesises the game's sounds, each a few swept tones and bursts of noise. */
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
    SOUND_LATCH,
    SOUND_SMASH,
    SOUND_COUNT
} Sound;

/* One channel at SOUND_RATE_HZ, from -1 to 1. Release `samples` with free(). */
typedef struct {
    float *samples;
    int count;
} Waveform;

Waveform synth_render(Sound sound);

typedef enum {
    WAVE_SINE,
    WAVE_BELL,  /* A sine with a bright partial that dies first. */
    WAVE_REED,  /* A few odd harmonics. */
    WAVE_NOISE, /* The frequency is its filter's. */
} Wave;

/* It glides from one frequency to the other while it dies away. */
typedef struct {
    Wave wave;
    float gain;
    float from_hz, to_hz;
    float length_s;
    float start_s;
    float attack_s;
} Voice;

/* Adds it to the samples, which must reach its end. The seed is for noise. */
void synth_add_voice(float *mix, Voice voice, uint64_t seed);
