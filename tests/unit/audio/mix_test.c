/* The music and every effect, mixed on a virtual clock. $SIGHTLINE_MIX names a file for the
 * samples. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/audio/audio.h"
#include "client/platform/sound.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

enum { FRAME = SOUND_RATE_HZ / 60, FRAMES = 45 * 60, LENGTH = (FRAMES + 200) * FRAME };

static Waveform clips[SOUND_CLIPS_MAX];
static float effects[LENGTH];
static float music[LENGTH];
static int now;
static int looped;

SoundDevice *sound_open(Error *error)
{
    (void)error;
    return (SoundDevice *)clips;
}

void sound_close(SoundDevice *device)
{
    (void)device;
    for (int i = 0; i < SOUND_CLIPS_MAX; i++) {
        free(clips[i].samples);
    }
}

void sound_load(SoundDevice *device, int clip, const float *samples, int count)
{
    (void)device;
    clips[clip] =
        (Waveform){memcpy(NEW_ARRAY(float, count), samples, count * sizeof *samples), count};
}

void sound_play(SoundDevice *device, int clip, float left, float right)
{
    (void)device;
    for (int i = 0; i < clips[clip].count; i++) {
        effects[now + i] += maxf(left, right) * clips[clip].samples[i];
    }
}

void sound_loop(SoundDevice *device, int first_clip, const float gains[SOUND_LOOPS])
{
    (void)device;
    for (int i = 0; i < FRAME; i++, looped++) {
        for (int layer = 0; layer < SOUND_LOOPS; layer++) {
            music[now + i] +=
                gains[layer] * clips[first_clip + layer].samples[looped % clips[first_clip].count];
        }
    }
}

static float steepest(const float *samples, int from, int to)
{
    float most = 0;
    for (int i = from + 1; i < to; i++) {
        most = maxf(most, fabsf(samples[i] - samples[i - 1]));
    }
    return most;
}

TEST(a_din_at_full_volume_never_clips_and_nothing_clicks)
{
    Audio *audio = audio_create(&(Error){0});
    audio_set_volume(audio, 1, 1);
    EntityView guard = {.kind = KIND_GUARD};
    const View view = {
        .round.phase = PHASE_PLAY, .seat = SEAT_NONE, .entities = &guard, .entity_count = 1};
    for (int frame = 0; frame < FRAMES; frame++, now += FRAME) {
        guard.state = frame < 24 * 60   ? AWARENESS_PATROL
                      : frame < 28 * 60 ? AWARENESS_SEARCH
                                        : AWARENESS_CHASE;
        audio_update(audio, &view, vec2(0, 0));
        for (int i = 0; i < 3 && frame > 35 * 60; i++) {
            audio_play(audio, (Sound)((3 * frame + i) % SOUND_COUNT));
        }
        audio_compose(audio);
        audio_advance(audio, 1.0F / 60);
    }
    /* The calm layer has no tone above 2 kHz, so a steeper step is a click. It loops once. */
    assert_true(looped > 2 * clips[SOUND_COUNT].count);
    assert_true(steepest(music, 0, 24 * 60 * FRAME) < 0.01F);
    assert_true(steepest(music, 29 * 60 * FRAME, 35 * 60 * FRAME) > 0.01F);
    for (int clip = 0; clip < SOUND_COUNT; clip++) {
        assert_true(fabsf(clips[clip].samples[0]) +
                        fabsf(clips[clip].samples[clips[clip].count - 1]) <
                    0.002F);
    }
    float peak = 0;
    for (int i = 0; i < LENGTH; i++) {
        effects[i] += music[i];
        peak = maxf(peak, fabsf(effects[i]));
    }
    print_message("peak %.2f\n", (double)peak);
    assert_true(peak > 0.3F && peak < 1);
    FILE *file = getenv("SIGHTLINE_MIX") != NULL ? fopen(getenv("SIGHTLINE_MIX"), "wb") : NULL;
    if (file != NULL) {
        assert_int_equal(fwrite(effects, sizeof effects, 1, file), 1);
        assert_int_equal(fclose(file), 0);
    }
    audio_destroy(audio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_din_at_full_volume_never_clips_and_nothing_clicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
