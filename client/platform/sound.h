/* Plays clips of samples, several at once. */
#pragma once

#include "shared/base/error.h"

enum { SOUND_RATE_HZ = 44100, SOUND_CLIPS_MAX = 64, SOUND_LOOPS = 3 };

typedef struct SoundDevice SoundDevice;

/* NULL if there is no device. */
SoundDevice *sound_open(Error *error);
void sound_close(SoundDevice *device);

/* Copies one channel of samples, each from -1 to 1. Load each clip once, before it is played. */
void sound_load(SoundDevice *device, int clip, const float *samples, int count);

/* Starts a clip at once, with a gain from 0 to 1 for each ear. */
void sound_play(SoundDevice *device, int clip, float left, float right);

/* Repeats SOUND_LOOPS clips of one length, from `first_clip` on, in step. The first call starts
 * them, and later ones only change their gains. */
void sound_loop(SoundDevice *device, int first_clip, const float gains[SOUND_LOOPS]);
