/* Sound through SDL_mixer. */
#include "client/platform/sound.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

enum { CHANNELS = 24, BUFFER_FRAMES = 512, EFFECTS = 1 };

struct SoundDevice {
    Mix_Chunk clips[SOUND_CLIPS_MAX];
};

SoundDevice *sound_open(Error *error)
{
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    /* SDL converts to whatever the device wants, so the clips need only one format. */
    if (!started ||
        Mix_OpenAudioDevice(SOUND_RATE_HZ, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        error_set(error, "no sound, because no audio device opened: %s", SDL_GetError());
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
        return NULL;
    }
    Mix_AllocateChannels(CHANNELS + SOUND_LOOPS);
    Mix_GroupChannels(0, CHANNELS - 1, EFFECTS);
    return NEW(SoundDevice);
}

void sound_close(SoundDevice *device)
{
    Mix_CloseAudio();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    for (int clip = 0; clip < SOUND_CLIPS_MAX; clip++) {
        free(device->clips[clip].abuf);
    }
    free(device);
}

void sound_load(SoundDevice *device, int clip, const float *samples, int count)
{
    REQUIRE(clip >= 0 && clip < SOUND_CLIPS_MAX && device->clips[clip].abuf == NULL);
    int16_t *stereo = NEW_ARRAY(int16_t, 2 * count);
    for (int i = 0; i < count; i++) {
        stereo[2 * i] = stereo[2 * i + 1] = (int16_t)(samples[i] * INT16_MAX);
    }
    device->clips[clip] = (Mix_Chunk){.abuf = (Uint8 *)stereo,
                                      .alen = (Uint32)(2 * sizeof *stereo * count),
                                      .volume = MIX_MAX_VOLUME};
}

/* With every channel busy, it takes the one that has played longest. */
void sound_play(SoundDevice *device, int clip, float left, float right)
{
    int channel = Mix_GroupAvailable(EFFECTS);
    channel = channel >= 0 ? channel : max_int(Mix_GroupOldest(EFFECTS), 0);
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, (Uint8)(255 * left), (Uint8)(255 * right));
    Mix_PlayChannel(channel, &device->clips[clip], 0);
}

void sound_loop(SoundDevice *device, int first_clip, const float gains[SOUND_LOOPS])
{
    for (int i = 0; i < SOUND_LOOPS; i++) {
        Mix_Volume(CHANNELS + i, (int)(gains[i] * MIX_MAX_VOLUME));
        if (!Mix_Playing(CHANNELS + i)) {
            Mix_PlayChannel(CHANNELS + i, &device->clips[first_clip + i], -1);
        }
    }
}
