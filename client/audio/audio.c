#include "client/audio/audio.h"

#include <stdlib.h>

#include "client/audio/cue.h"
#include "client/platform/sound.h"
#include "shared/base/memory.h"

#define HEADROOM 0.7F /* So that a few loud sounds together do not clip. */
#define FAINTEST_GAIN (1 / 255.0F)

_Static_assert((int)SOUND_COUNT <= (int)SOUND_CLIPS_MAX, "each sound is one clip");

struct Audio {
    SoundDevice *device;
    float volume;
};

Audio *audio_create(Error *warning)
{
    SoundDevice *device = sound_open(warning);
    if (device == NULL) {
        return NULL;
    }
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        Waveform waveform = synth_render(sound);
        sound_load(device, (int)sound, waveform.samples, waveform.count);
        free(waveform.samples);
    }
    Audio *audio = NEW(Audio);
    *audio = (Audio){device, 1};
    return audio;
}

void audio_destroy(Audio *audio)
{
    if (audio != NULL) {
        sound_close(audio->device);
        free(audio);
    }
}

void audio_set_volume(Audio *audio, float volume)
{
    if (audio != NULL) {
        audio->volume = clampf(volume, 0, 1);
    }
}

static void play(Audio *audio, Cue cue)
{
    float gain = HEADROOM * audio->volume * audio->volume;
    if (maxf(cue.left, cue.right) * gain >= FAINTEST_GAIN) {
        sound_play(audio->device, (int)cue.sound, cue.left * gain, cue.right * gain);
    }
}

void audio_update(Audio *audio, const View *view, Vec2 listener)
{
    if (audio == NULL) {
        return;
    }
    /* Copies of one sound that start together would only add up to a louder one. */
    Cue loudest[SOUND_COUNT] = {0};
    for (int i = 0; i < view->event_count; i++) {
        Cue cue = cue_of_event(view, &view->events[i], listener);
        Cue *kept = &loudest[cue.sound];
        *kept = (Cue){cue.sound, maxf(kept->left, cue.left), maxf(kept->right, cue.right)};
    }
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        play(audio, loudest[sound]);
    }
}

void audio_play(Audio *audio, Sound sound)
{
    if (audio != NULL) {
        play(audio, (Cue){sound, 1, 1});
    }
}
