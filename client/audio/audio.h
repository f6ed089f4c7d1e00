/* Plays the game's sounds, which are synthesised at the start. */
#pragma once

#include "client/audio/synth.h"
#include "shared/base/error.h"
#include "shared/game/view.h"

typedef struct Audio Audio;

/* With no device it returns NULL and one warning to log. Every function
 * here takes NULL, and is then silent. */
Audio *audio_create(Error *warning);
void audio_destroy(Audio *audio);

/* From 0 to 1. The first is of everything, and the second of the music within that. */
void audio_set_volume(Audio *audio, float volume, float music_volume);

/* Call at the end of each frame. */
void audio_advance(Audio *audio, float elapsed_s);

/* Synthesises a frame's worth more of the music, which starts when it is whole. */
void audio_compose(Audio *audio);
bool audio_is_composing(const Audio *audio);

/* Call once for each View. Its events are heard from `listener`, which is the camera's centre. */
void audio_update(Audio *audio, const View *view, Vec2 listener);

/* From nowhere in particular, for menus and chat. */
void audio_play(Audio *audio, Sound sound);
