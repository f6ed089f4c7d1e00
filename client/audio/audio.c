#include "client/audio/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>

#include "client/audio/cue.h"
#include "shared/base/memory.h"

enum { CHANNELS = 24, BUFFER_FRAMES = 512 };

#define HEADROOM 0.7F /* So that a few loud sounds together do not clip. */

struct Audio {
    Waveform waveforms[SOUND_COUNT];
    Mix_Chunk chunks[SOUND_COUNT];
    float volume;
};

/* SDL converts to whatever the device wants, so the waveforms need only one format. */
static bool open_device(void)
{
    return Mix_OpenAudioDevice(SOUND_RATE_HZ, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
}

Audio *audio_create(Error *warning)
{
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (!started || !open_device()) {
        error_set(warning, "no sound, because no audio device opened: %s", SDL_GetError());
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
        return NULL;
    }
    Mix_AllocateChannels(CHANNELS);
    Audio *audio = NEW(Audio);
    audio->volume = 1;
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        Waveform waveform = audio->waveforms[sound] = sound_synthesise(sound);
        audio->chunks[sound] =
            (Mix_Chunk){.abuf = (Uint8 *)waveform.samples,
                        .alen = (Uint32)(2 * sizeof(int16_t) * waveform.frame_count),
                        .volume = MIX_MAX_VOLUME};
    }
    return audio;
}

void audio_destroy(Audio *audio)
{
    if (audio == NULL) {
        return;
    }
    Mix_CloseAudio();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        free(audio->waveforms[sound].samples);
    }
    free(audio);
}

void audio_set_volume(Audio *audio, float volume)
{
    if (audio != NULL) {
        audio->volume = clampf(volume, 0, 1);
    }
}

/* With every channel busy, it takes the one that has played longest. */
static void play(Audio *audio, Cue cue)
{
    float gain = 255 * HEADROOM * audio->volume * audio->volume;
    if (maxf(cue.left, cue.right) * gain < 1) {
        return;
    }
    int channel = Mix_GroupAvailable(-1);
    channel = channel >= 0 ? channel : max_int(Mix_GroupOldest(-1), 0);
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, (Uint8)(cue.left * gain), (Uint8)(cue.right * gain));
    Mix_PlayChannel(channel, &audio->chunks[cue.sound], 0);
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
