/* Keeps the sum of all that is playing from clipping, by starting a sound only as loud as fits. */
#pragma once

#include "client/audio/synth.h"

enum { LIMITER_SLOTS = 64 };
#define LIMITER_SLOT_S 0.04F

/* The most that a waveform reaches in or beside each slot of its time. */
typedef struct {
    float peaks[LIMITER_SLOTS];
} Envelope;

Envelope envelope_of(Waveform waveform);

/* All zero is silence. */
typedef struct {
    Envelope playing;
    float into_slot_s;
} Limiter;

void limiter_advance(Limiter *limiter, float elapsed_s);

/* Takes room for a sound that starts now, and returns its gain: `wanted`, or less. */
float limiter_admit(Limiter *limiter, const Envelope *sound, float wanted, float ceiling);
