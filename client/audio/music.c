#include "client/audio/music.h"

#include "client/platform/sound.h"
#include "shared/base/memory.h"
#include "shared/game/visibility.h"

enum {
    STEPS_PER_BAR = 16,
    BARS = 8,
    STEPS = BARS * STEPS_PER_BAR,
    STEP_FRAMES = 6615,
    TAIL_FRAMES = 4 * SOUND_RATE_HZ
};

#define STEP_S ((float)STEP_FRAMES / SOUND_RATE_HZ)
#define CONCERN_M 20.0F

/* In semitones from the A below middle C: D minor, B flat, G minor and A, two bars each. */
static const int chords[BARS / 2][3] = {{5, 8, 12}, {1, 5, 8}, {-2, 1, 5}, {0, 4, 7}};

Mood music_mood(const View *view, Vec2 listener)
{
    Mood mood = MOOD_CALM;
    for (int i = 0; i < view->entity_count && view->round.phase == PHASE_PLAY; i++) {
        const EntityView *other = &view->entities[i];
        if (!vec2_within(other->position, listener, CONCERN_M)) {
            continue;
        }
        if (kind_is_hostile(other->kind) && other->state == AWARENESS_CHASE) {
            return MOOD_ALARM;
        }
        const bool is_roused = kind_is_hostile(other->kind) &&
                               (other->suspicion > 0 || other->state == AWARENESS_SUSPICIOUS ||
                                other->state == AWARENESS_SEARCH);
        const bool is_rival = other->kind == KIND_PLAYER &&
                              mode_info(view->round.mode)->sides != SIDES_ALL_TOGETHER &&
                              !view_is_friendly(view, other) && view_shows(view, other);
        mood = is_roused || is_rival ? MOOD_SUSPICION : mood;
    }
    return mood;
}

static Voice note(Wave wave, float gain, int semitones, float steps, float attack_s)
{
    const float hz = 220 * exp2f((float)semitones / 12);
    return (Voice){wave, gain, hz, hz, steps * STEP_S, .attack_s = attack_s};
}

/* A slow pad, a walking bass, and now and then a bell. */
static void play_calm(float *at, int step, const int *chord)
{
    static const int tune[2 * STEPS_PER_BAR] = {[6] = 3, [10] = 2, [16] = 1, [22] = 2, [28] = 3};
    if (step % STEPS_PER_BAR < 3) {
        synth_add_voice(at, note(WAVE_SINE, 0.16F, chord[step % STEPS_PER_BAR], 24, 0.7F), 0);
    }
    if (step % 8 == 0 || step % STEPS_PER_BAR == 14) {
        synth_add_voice(
            at, note(WAVE_BELL, 0.26F, chord[step % STEPS_PER_BAR == 8 ? 2 : 0] - 24, 6, 0.01F), 0);
    }
    const int pick = tune[step % COUNT_OF(tune)];
    if (pick > 0) {
        synth_add_voice(at, note(WAVE_BELL, 0.09F, chord[(pick + step / 64) % 3] + 12, 7, 0), 0);
    }
}

/* A heartbeat, and tiptoeing plucks. */
static void play_suspicion(float *at, int step, const int *chord)
{
    if (step % 8 == 0 || step % 8 == 2) {
        synth_add_voice(
            at, (Voice){WAVE_SINE, step % 8 == 0 ? 0.4F : 0.25F, 95, 48, .length_s = 0.2F}, 0);
    }
    if (step % 2 == 0) {
        synth_add_voice(
            at,
            note(WAVE_BELL, 0.16F, step % 8 == 6 ? chord[2] + 1 : chord[step / 2 % 2 * 2], 1.2F, 0),
            0);
    }
}

/* Drums, and a driving bass. */
static void play_alarm(float *at, int step, const int *chord)
{
    if (step % 4 == 0) {
        synth_add_voice(at, (Voice){WAVE_SINE, 0.34F, 150, 45, .length_s = 0.16F}, 0);
    }
    synth_add_voice(at,
                    step % 4 == 2 ? (Voice){WAVE_NOISE, 0.3F, 3500, 1500, .length_s = 0.13F}
                                  : (Voice){WAVE_NOISE, 0.07F, 7000, 6000, .length_s = 0.04F},
                    (uint64_t)step);
    synth_add_voice(at, note(WAVE_REED, 0.2F, chord[0] - (step % 4 == 3 ? 0 : 12), 1, 0), 0);
    if (step % 8 == 0 || step % 8 == 3) {
        synth_add_voice(at, note(WAVE_REED, 0.12F, chord[step / 8 % 3] + 12, 2.5F, 0), 0);
    }
}

bool music_render_more(Score *score)
{
    static void (*const players[MOOD_COUNT])(float *, int,
                                             const int *) = {play_calm, play_suspicion, play_alarm};
    const int step = score->steps_done++;
    for (Mood mood = 0; mood < MOOD_COUNT; mood++) {
        Waveform *layer = &score->layers[mood];
        if (step == 0) {
            *layer =
                (Waveform){NEW_ARRAY(float, STEPS *STEP_FRAMES + TAIL_FRAMES), STEPS * STEP_FRAMES};
        }
        players[mood](layer->samples + step * STEP_FRAMES, step,
                      chords[step / (2 * STEPS_PER_BAR)]);
        /* What rings on past the end sounds over the start, so that the loop has no seam. */
        for (int i = 0; step + 1 == STEPS && i < TAIL_FRAMES; i++) {
            layer->samples[i] += layer->samples[layer->count + i];
        }
    }
    return score->steps_done == STEPS;
}
