#include "client/audio/synth.h"

#include <math.h>

#include "client/platform/sound.h"
#include "shared/base/memory.h"
#include "shared/math/angle.h"
#include "shared/math/rng.h"
#include "shared/math/scalar.h"

enum { VOICES_MAX = 4 };

#define PEAK 0.915F

/* clang-format off */
static const Voice recipes[SOUND_COUNT][VOICES_MAX] = {
    [SOUND_MENU_MOVE] = {{WAVE_SINE, 0.12F, 880, 880, 0.06F, 0, 0}},
    [SOUND_MENU_CHOOSE] = {{WAVE_BELL, 0.2F, 659, 659, 0.1F, 0, 0},
                           {WAVE_BELL, 0.2F, 988, 988, 0.2F, 0.06F, 0}},
    [SOUND_CHAT] = {{WAVE_SINE, 0.2F, 700, 1100, 0.09F, 0, 0}},
    [SOUND_SHOT] = {{WAVE_REED, 0.26F, 1500, 190, 0.16F, 0, 0},
                    {WAVE_REED, 0.16F, 1320, 170, 0.15F, 0.018F, 0},
                    {WAVE_NOISE, 0.2F, 6000, 900, 0.06F, 0, 0}},
    [SOUND_CREATURE_SHOT] = {{WAVE_REED, 0.36F, 620, 80, 0.22F, 0, 0},
                             {WAVE_NOISE, 0.45F, 3500, 300, 0.14F, 0, 0}},
    [SOUND_SWING] = {{WAVE_NOISE, 0.5F, 500, 5000, 0.2F, 0, 0.07F},
                     {WAVE_SINE, 0.04F, 2600, 3100, 0.2F, 0.05F, 0.02F}},
    [SOUND_THROW] = {{WAVE_NOISE, 0.4F, 300, 1600, 0.2F, 0, 0.05F},
                     {WAVE_SINE, 0.16F, 220, 440, 0.12F, 0, 0}},
    [SOUND_BOUNCE] = {{WAVE_BELL, 0.36F, 560, 420, 0.14F, 0, 0},
                      {WAVE_NOISE, 0.15F, 2500, 600, 0.03F, 0, 0}},
    [SOUND_LATCH] = {{WAVE_NOISE, 0.25F, 3000, 900, 0.04F, 0, 0},
                     {WAVE_SINE, 0.22F, 210, 140, 0.12F, 0.03F, 0}},
    [SOUND_SMASH] = {{WAVE_NOISE, 0.5F, 7000, 1500, 0.25F, 0, 0},
                     {WAVE_BELL, 0.14F, 2900, 2500, 0.2F, 0.03F, 0}},
    [SOUND_IMPACT] = {{WAVE_NOISE, 0.2F, 5000, 1000, 0.06F, 0, 0}},
    [SOUND_HIT] = {{WAVE_SINE, 0.4F, 340, 130, 0.1F, 0, 0},
                   {WAVE_NOISE, 0.3F, 3000, 700, 0.06F, 0, 0}},
    [SOUND_HURT] = {{WAVE_REED, 0.5F, 190, 60, 0.26F, 0, 0},
                    {WAVE_NOISE, 0.5F, 1500, 200, 0.18F, 0, 0}},
    [SOUND_BLAST] = {{WAVE_NOISE, 1.5F, 1500, 50, 1.3F, 0, 0},
                     {WAVE_SINE, 0.9F, 120, 28, 0.8F, 0, 0},
                     {WAVE_NOISE, 0.5F, 8000, 1200, 0.12F, 0, 0}},
    [SOUND_STEP] = {{WAVE_NOISE, 0.2F, 700, 200, 0.07F, 0, 0},
                    {WAVE_SINE, 0.12F, 130, 70, 0.06F, 0, 0}},
    [SOUND_SHOUT] = {{WAVE_BELL, 0.14F, 2100, 2350, 0.12F, 0, 0.02F},
                     {WAVE_BELL, 0.16F, 2100, 2500, 0.34F, 0.13F, 0.03F}},
    [SOUND_CAW] = {{WAVE_REED, 0.2F, 820, 540, 0.2F, 0, 0.03F},
                   {WAVE_REED, 0.16F, 880, 585, 0.2F, 0, 0.03F},
                   {WAVE_REED, 0.2F, 780, 500, 0.24F, 0.23F, 0.03F},
                   {WAVE_REED, 0.16F, 838, 545, 0.24F, 0.23F, 0.03F}},
    [SOUND_SUSPECTED] = {{WAVE_BELL, 0.26F, 392, 392, 0.14F, 0, 0},
                         {WAVE_BELL, 0.26F, 466, 587, 0.32F, 0.11F, 0}},
    [SOUND_SPOTTED] = {{WAVE_REED, 0.26F, 880, 880, 0.55F, 0, 0},
                       {WAVE_REED, 0.22F, 1245, 1245, 0.55F, 0.02F, 0},
                       {WAVE_REED, 0.3F, 147, 139, 0.6F, 0, 0}},
    [SOUND_ALARM] = {{WAVE_REED, 0.26F, 740, 760, 0.3F, 0, 0.01F},
                     {WAVE_REED, 0.26F, 554, 570, 0.3F, 0.2F, 0.01F},
                     {WAVE_REED, 0.26F, 740, 760, 0.3F, 0.4F, 0.01F},
                     {WAVE_REED, 0.26F, 554, 570, 0.45F, 0.6F, 0.01F}},
    [SOUND_DEATH] = {{WAVE_REED, 0.36F, 440, 55, 0.5F, 0, 0},
                     {WAVE_NOISE, 0.45F, 2400, 120, 0.4F, 0, 0}},
    [SOUND_SPAWN] = {{WAVE_SINE, 0.2F, 260, 780, 0.35F, 0, 0.1F}},
    [SOUND_REVIVE] = {{WAVE_BELL, 0.26F, 440, 440, 0.3F, 0, 0},
                      {WAVE_BELL, 0.26F, 554, 554, 0.3F, 0.09F, 0},
                      {WAVE_BELL, 0.26F, 659, 659, 0.5F, 0.18F, 0}},
    [SOUND_PICKUP] = {{WAVE_BELL, 0.28F, 1175, 1175, 0.15F, 0, 0},
                      {WAVE_BELL, 0.28F, 1568, 1568, 0.55F, 0.07F, 0}},
    [SOUND_DROP] = {{WAVE_BELL, 0.26F, 1175, 1175, 0.15F, 0, 0},
                    {WAVE_BELL, 0.26F, 784, 740, 0.35F, 0.08F, 0}},
    [SOUND_DELIVERY] = {{WAVE_BELL, 0.28F, 784, 784, 0.3F, 0, 0},
                        {WAVE_BELL, 0.28F, 988, 988, 0.3F, 0.08F, 0},
                        {WAVE_BELL, 0.28F, 1175, 1175, 0.4F, 0.16F, 0},
                        {WAVE_BELL, 0.3F, 1568, 1568, 0.9F, 0.24F, 0}},
    [SOUND_ROUND_START] = {{WAVE_BELL, 0.3F, 294, 294, 0.4F, 0, 0},
                           {WAVE_BELL, 0.3F, 440, 440, 0.4F, 0.14F, 0},
                           {WAVE_BELL, 0.34F, 587, 587, 0.9F, 0.28F, 0}},
    [SOUND_VICTORY] = {{WAVE_REED, 0.2F, 392, 392, 1.4F, 0, 0.01F},
                       {WAVE_REED, 0.2F, 523, 523, 1.3F, 0.15F, 0.01F},
                       {WAVE_REED, 0.2F, 659, 659, 1.3F, 0.3F, 0.01F},
                       {WAVE_BELL, 0.34F, 1047, 1047, 1.5F, 0.45F, 0}},
    [SOUND_DEFEAT] = {{WAVE_REED, 0.24F, 330, 330, 0.6F, 0, 0.02F},
                      {WAVE_REED, 0.24F, 262, 262, 0.6F, 0.28F, 0.02F},
                      {WAVE_REED, 0.28F, 220, 208, 1.3F, 0.56F, 0.02F}},
};
/* clang-format on */

typedef struct {
    float phase_deg;
    float filtered[2];
    Rng rng;
} Oscillator;

static float oscillate(Oscillator *oscillator, Wave wave, float hz, float left)
{
    float phase = oscillator->phase_deg =
        fmodf(oscillator->phase_deg + 360 * hz / SOUND_RATE_HZ, 360);
    if (wave == WAVE_NOISE) {
        float share = minf(6.28F * hz / SOUND_RATE_HZ, 1);
        float *filtered = oscillator->filtered;
        filtered[0] = lerpf(filtered[0], rng_range(&oscillator->rng, -1, 1), share);
        filtered[1] = lerpf(filtered[1], filtered[0], share);
        /* A narrow filter lets less through, which this makes up for. */
        return filtered[1] / sqrtf(share);
    }
    if (wave == WAVE_REED) {
        return angle_sin(phase) + angle_sin(3 * phase) / 3 + angle_sin(5 * phase) / 6;
    }
    return angle_sin(phase) + (wave == WAVE_BELL ? 0.35F * left * left * angle_sin(3 * phase) : 0);
}

static int frames_in(float seconds)
{
    return (int)(seconds * SOUND_RATE_HZ);
}

void synth_add_voice(float *mix, Voice voice, uint64_t seed)
{
    const float click_free_attack_s = 0.003F;
    int frames = frames_in(voice.length_s);
    float attack_frames = maxf(voice.attack_s, click_free_attack_s) * SOUND_RATE_HZ;
    float glide = powf(voice.to_hz / voice.from_hz, 1 / (float)frames);
    float hz = voice.from_hz;
    Oscillator oscillator = {.rng = rng_make(seed)};
    mix += frames_in(voice.start_s);
    for (int frame = 0; frame < frames; frame++) {
        float left = 1 - (float)frame / (float)frames;
        float envelope = minf((float)frame / attack_frames, 1) * left * left;
        mix[frame] += voice.gain * envelope * oscillate(&oscillator, voice.wave, hz, left);
        hz *= glide;
    }
}

Waveform synth_render(Sound sound)
{
    const Voice *voices = recipes[sound];
    int frames = 1;
    for (int i = 0; i < VOICES_MAX; i++) {
        frames = max_int(frames, frames_in(voices[i].start_s) + frames_in(voices[i].length_s));
    }
    float *mix = NEW_ARRAY(float, frames);
    for (int i = 0; i < VOICES_MAX && voices[i].gain > 0; i++) {
        synth_add_voice(mix, voices[i], (uint64_t)sound * VOICES_MAX + (uint64_t)i);
    }
    for (int frame = 0; frame < frames; frame++) {
        mix[frame] = PEAK * tanhf(mix[frame]);
    }
    return (Waveform){mix, frames};
}
