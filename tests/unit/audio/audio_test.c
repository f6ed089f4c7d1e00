#include "client/audio/audio.h"

#include <SDL_mixer.h>

#include "client/audio/cue.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"
#include "tests/support/fake_view.h"
#include "tests/support/projector.h"

static Event shot_at(Vec2 position)
{
    return (Event){EVENT_SHOT, .placed = true, .position = position, .actor = PARTY_NOBODY,
                   .subject = PARTY_NOBODY};
}

TEST(with_no_device_there_is_one_warning_and_then_silent_play)
{
    SDL_setenv("SDL_AUDIODRIVER", "absent", 1);
    Error warning = {0};
    Audio *audio = audio_create(&warning);
    assert_null(audio);
    assert_non_null(strstr(warning.text, "no sound"));
    assert_int_equal(SDL_WasInit(SDL_INIT_AUDIO), 0);

    FakeView *fake = fake_view_create(MODE_HEIST);
    fake_view_raise(fake, shot_at(vec2(20, 20)));
    audio_set_volume(audio, 1, 0);
    audio_update(audio, &fake->view, vec2(20, 20));
    audio_play(audio, SOUND_CHAT);
    audio_destroy(audio);
    fake_view_destroy(fake);
}

TEST(a_shot_and_its_noise_are_one_sound_and_no_volume_is_none)
{
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    Error warning;
    Audio *audio = audio_create(&warning);
    assert_non_null(audio);

    FakeView *fake = fake_view_create(MODE_HEIST);
    Event events[] = {shot_at(vec2(20, 20)), shot_at(vec2(20, 20))};
    events[1].kind = EVENT_NOISE;
    fake->view.events = events;
    fake->view.event_count = 2;

    audio_set_volume(audio, 0, 0);
    audio_update(audio, &fake->view, vec2(20, 20));
    assert_null(Mix_GetChunk(0));
    audio_set_volume(audio, 1, 0);
    audio_update(audio, &fake->view, vec2(20, 20));
    assert_non_null(Mix_GetChunk(0));
    assert_null(Mix_GetChunk(1));
    fake_view_destroy(fake);
    audio_destroy(audio);
}

static Cue shot_heard_from(Vec2 offset)
{
    Event shot = shot_at(offset);
    return cue_of_event(&(View){0}, &shot, vec2(0, 0));
}

TEST(sounds_are_panned_and_fade_with_distance)
{
    Cue east = shot_heard_from(vec2(10, 0));
    Cue west = shot_heard_from(vec2(-10, 0));
    assert_true(east.right > 2 * east.left);
    assert_near(east.right, west.left, 0);
    assert_near(shot_heard_from(vec2(0, 1)).left, 1, 0);
    assert_true(shot_heard_from(vec2(0, 20)).left < shot_heard_from(vec2(0, 10)).left);
    assert_near(shot_heard_from(vec2(0, 60)).left, 0, 0);
}

TEST(each_waveform_is_audible_and_starts_and_ends_without_a_click)
{
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        Waveform waveform = synth_render(sound);
        float peak = 0;
        for (int i = 0; i < waveform.count; i++) {
            peak = maxf(peak, fabsf(waveform.samples[i]));
        }
        assert_true(peak > 0.061F && peak < 0.976F);
        assert_near(waveform.samples[0], 0, 0.0009);
        assert_near(waveform.samples[waveform.count - 1], 0, 0.0009);
        free(waveform.samples);
    }
}

/* The picture a tenth of a second after the View's events. */
static void photograph_aftermath(Easel *easel, View view)
{
    Projector projector = projector_make();
    projector.camera.shakes = false;
    projector_show(&projector, easel->canvas, &view, 0);
    view.event_count = 0;
    projector_show(&projector, easel->canvas, &view, 0.1F);
    easel_finish(easel);
    projector_release(&projector);
}

/* The phase that a real world is in on the tick before this event, and on its tick. */
static void find_phases(EventKind kind, Phase *before, Phase *after)
{
    WorldOptions options = {.seat_count = 1, .tuning = tuning_defaults()};
    options.tuning.round_length = 1;
    Map *map = map_create("floor", 16, 16);
    map_add_object(map, MAP_SPAWN, vec2(8, 8));
    World *world = world_create(&options, map, MODE_DEATHMATCH);
    world_join(world, "Fox", false);
    bool raised = false;
    for (int tick = 0; tick < 10 * TICK_HZ && !raised; tick++) {
        *before = world_round(world)->phase;
        world_step(world, &(Input){0});
        *after = world_round(world)->phase;
        int count = 0;
        const Event *events = world_events(world, &count);
        for (int i = 0; i < count; i++) {
            raised |= events[i].kind == kind;
        }
    }
    assert_true(raised);
    world_destroy(world);
    map_destroy(map);
}

TEST(every_sound_also_has_a_visual)
{
    Easel plain = easel_make(320, 180);
    Easel easel = easel_make(320, 180);
    FakeView *fake = fake_view_create(MODE_HEIST);
    Party viewer = fake_view_party(&fake->entities[0]);
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        fake_view_raise(fake,
                        (Event){kind, 0, true, {17, 20}, viewer, PARTY_NOBODY, WEAPON_NONE, 5});
        Cue cue = cue_of_event(&fake->view, &fake->event, vec2(20, 20));
        assert_true(cue.left > 0);
        View with = fake->view;
        View without = fake->view;
        without.event_count = 0;
        if (kind == EVENT_ROUND_START || kind == EVENT_ROUND_END) {
            find_phases(kind, &without.round.phase, &with.round.phase);
        }
        photograph_aftermath(&plain, without);
        photograph_aftermath(&easel, with);
        if (easel_equal(&easel, &plain)) {
            fail_msg("%s is heard but not seen", event_name(kind));
        }
    }
    fake_view_destroy(fake);
    easel_release(&easel);
    easel_release(&plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_device_there_is_one_warning_and_then_silent_play),
        cmocka_unit_test(a_shot_and_its_noise_are_one_sound_and_no_volume_is_none),
        cmocka_unit_test(sounds_are_panned_and_fade_with_distance),
        cmocka_unit_test(each_waveform_is_audible_and_starts_and_ends_without_a_click),
        cmocka_unit_test(every_sound_also_has_a_visual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
