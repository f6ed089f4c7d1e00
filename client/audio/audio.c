#include "client/audio/audio.h"

#include <stdlib.h>

#include "client/audio/cue.h"
#include "client/audio/limiter.h"
#include "client/audio/music.h"
#include "client/platform/sound.h"
#include "shared/base/memory.h"

#define EFFECTS_GAIN 0.6F
#define MUSIC_GAIN 0.2F
#define MUSIC_PEAK 1.3F /* Of its layers together. */
#define RISE_S 0.5F
#define FALL_S 4.0F
#define FAINTEST_GAIN (1 / 255.0F)

_Static_assert(SOUND_COUNT + SOUND_LOOPS <= SOUND_CLIPS_MAX && (int)MOOD_COUNT == SOUND_LOOPS,
               "each sound and each layer is one clip");

struct Audio {
    SoundDevice *device;
    float volume;
    Envelope envelopes[SOUND_COUNT];
    Limiter limiter;

    float music_volume;
    Score score;
    bool has_music;
    Mood mood;
    float layer_levels[MOOD_COUNT];
};

Audio *audio_create(Error *warning)
{
    SoundDevice *device = sound_open(warning);
    if (device == NULL) {
        return NULL;
    }
    Audio *audio = NEW(Audio);
    *audio = (Audio){device, .volume = 1};
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        Waveform waveform = synth_render(sound);
        sound_load(device, (int)sound, waveform.samples, waveform.count);
        audio->envelopes[sound] = envelope_of(waveform);
        free(waveform.samples);
    }
    return audio;
}

static void release_score(Score *score)
{
    for (Mood mood = 0; mood < MOOD_COUNT; mood++) {
        free(score->layers[mood].samples);
    }
    *score = (Score){0};
}

void audio_destroy(Audio *audio)
{
    if (audio != NULL) {
        sound_close(audio->device);
        release_score(&audio->score);
        free(audio);
    }
}

void audio_set_volume(Audio *audio, float volume, float music_volume)
{
    if (audio != NULL) {
        audio->volume = clampf(volume, 0, 1);
        audio->music_volume = clampf(music_volume, 0, 1);
    }
}

static float music_gain(const Audio *audio)
{
    return MUSIC_GAIN * audio->volume * audio->music_volume;
}

bool audio_is_composing(const Audio *audio)
{
    return audio != NULL && !audio->has_music && music_gain(audio) > 0;
}

void audio_compose(Audio *audio)
{
    if (!audio_is_composing(audio)) {
        return;
    }
    audio->has_music = music_render_more(&audio->score);
    for (Mood mood = 0; audio->has_music && mood < MOOD_COUNT; mood++) {
        const Waveform layer = audio->score.layers[mood];
        sound_load(audio->device, SOUND_COUNT + (int)mood, layer.samples, layer.count);
    }
    if (audio->has_music) {
        release_score(&audio->score);
    }
}

void audio_advance(Audio *audio, float elapsed_s)
{
    if (audio == NULL) {
        return;
    }
    limiter_advance(&audio->limiter, elapsed_s);
    if (audio->has_music) {
        float gains[MOOD_COUNT];
        for (Mood mood = 0; mood < MOOD_COUNT; mood++) {
            float *level = &audio->layer_levels[mood];
            *level = clampf(*level + elapsed_s / (mood <= audio->mood ? RISE_S : -FALL_S), 0, 1);
            gains[mood] = *level * music_gain(audio);
        }
        sound_loop(audio->device, SOUND_COUNT, gains);
    }
    audio->mood = MOOD_CALM; /* Until a view says otherwise. */
}

static void play(Audio *audio, Cue cue)
{
    const float louder = maxf(cue.left, cue.right);
    const float wanted = louder * EFFECTS_GAIN * audio->volume * audio->volume;
    const float gain = wanted >= FAINTEST_GAIN
                           ? limiter_admit(&audio->limiter, &audio->envelopes[cue.sound], wanted,
                                           0.98F - MUSIC_PEAK * music_gain(audio))
                           : 0;
    if (gain >= FAINTEST_GAIN) {
        sound_play(audio->device, (int)cue.sound, cue.left * gain / louder,
                   cue.right * gain / louder);
    }
}

void audio_update(Audio *audio, const View *view, Vec2 listener)
{
    if (audio == NULL) {
        return;
    }
    audio->mood = music_mood(view, listener);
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
