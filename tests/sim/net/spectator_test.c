/* A second window must not show a player their rivals. */
#include "tests/sim/net/rig/rig.h"
#include "tests/support/match_change.h"

enum { LATE_TICKS = 15 * TICK_HZ, TICKS_MAX = 60 * TICK_HZ };

static Rig *rig_of_mode(ModeId mode)
{
    MatchOptions options = rig_options(mode == MODE_HEIST ? "manor" : "empty:24");
    options.rotation[0].mode = mode;
    options.spectator_delay_ticks = match_options_defaults().spectator_delay_ticks;
    return rig_create(&options);
}

/* Where the first player was on each tick, as one client was told. */
typedef struct {
    int32_t x_mm[TICKS_MAX];
    int entities[TICKS_MAX];
} Track;

static void note_snapshot(void *context, const Frame *frame, const OwnState *own)
{
    (void)own;
    Track *track = context;
    track->entities[frame->tick] = frame->count;
    for (int i = 0; i < frame->count; i++) {
        EntityState state = frame_state(frame, i);
        if (state.kind == KIND_PLAYER && state.owner == 1) {
            track->x_mm[frame->tick] = state.x_mm;
        }
    }
}

static Guest *add(Rig *rig, bool spectate, Track *track)
{
    SessionOptions options = {.spectate = spectate};
    if (track != NULL) {
        options.hooks = (SessionHooks){.context = track, .on_snapshot = note_snapshot};
    }
    Guest *guest = rig_add_guest(rig, options, PERFECT_LINK);
    rig_await(rig, guest, SESSION_PLAYING, SECONDS(0.5));
    return guest;
}

static void pace(Rig *rig, Guest *player, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        input_set_move(&player->input, vec2(tick / 47 % 2 == 0 ? 1 : -1, 0));
        rig_run(rig, 1);
    }
}

TEST(a_spectator_sees_rivals_exactly_fifteen_seconds_late_and_a_crew_live)
{
    static const struct {
        ModeId mode;
        int late_ticks;
    } CASES[] = {{MODE_DEATHMATCH, LATE_TICKS}, {MODE_TEAMS, LATE_TICKS}, {MODE_HEIST, 0}};
    for (int i = 0; i < 3; i++) {
        static Track played;
        static Track watched;
        played = watched = (Track){0};
        Rig *rig = rig_of_mode(CASES[i].mode);
        Guest *player = add(rig, false, &played);
        Guest *spectator = add(rig, true, &watched);
        const int joined = (int)world_tick(match_world(rig->match));
        pace(rig, player, SECONDS(19));

        const int late = CASES[i].late_ticks;
        for (int tick = joined; tick < joined + late - 10; tick++) {
            assert_int_equal(watched.entities[tick], 0);
        }
        for (int tick = joined; tick < joined + SECONDS(3); tick++) {
            assert_int_not_equal(played.x_mm[tick], 0);
            assert_int_equal(watched.x_mm[tick + late], played.x_mm[tick]);
        }
        assert_int_equal(session_stats(spectator->session).snapshots_lost, 0);
        assert_int_equal(session_status(spectator->session)->spectator_delay.late_s * TICK_HZ,
                         late);
        rig_destroy(rig);
    }
}

typedef struct {
    Tick blast_tick;
    Vec2 grenade_before_blast;
} Throw;

static void note_throw(Guest *guest, const View *view)
{
    Throw *seen = guest->context;
    for (int i = 0; i < view->event_count; i++) {
        seen->blast_tick = view->events[i].kind == EVENT_BLAST ? view->tick : seen->blast_tick;
    }
    for (int i = 0; i < view->entity_count; i++) {
        if (view->entities[i].kind == KIND_GRENADE && seen->blast_tick == 0) {
            seen->grenade_before_blast = view->entities[i].position;
        }
    }
}

TEST(flights_sounds_and_the_clock_are_as_late_as_the_picture)
{
    Rig *rig = rig_of_mode(MODE_DEATHMATCH);
    Guest *player = add(rig, false, NULL);
    Guest *spectator = add(rig, true, NULL);
    rig_walk_to(rig, player, vec2(4, 12));
    Throw played = {0};
    Throw watched = {0};
    player->context = &played;
    spectator->context = &watched;
    player->on_view = spectator->on_view = note_throw;
    player->input =
        (Input){.buttons = BUTTON_WEAPON(WEAPON_GRENADE), .force = 100, .elevation = 45};
    rig_run(rig, 1);
    player->input.buttons = 0;
    rig_run(rig, SECONDS(20));

    assert_int_not_equal(played.blast_tick, 0);
    assert_near((double)(watched.blast_tick - played.blast_tick), LATE_TICKS, 3);
    assert_near(watched.grenade_before_blast.x, played.grenade_before_blast.x, 0.5);
    assert_int_equal(spectator->view->round.phase_end_tick,
                     player->view->round.phase_end_tick + LATE_TICKS);
    rig_destroy(rig);
}

TEST(a_spectator_watches_a_round_to_its_end_before_the_next_map)
{
    Rig *rig = rig_of_mode(MODE_DEATHMATCH);
    Guest *player = add(rig, false, NULL);
    Guest *spectator = add(rig, true, NULL);
    rig_run(rig, SECONDS(16));
    assert_true(change_map_now(rig->match, (RoundSetup){"manor", true, MODE_HEIST}));
    rig_run(rig, SECONDS(14));
    assert_string_equal(player->view->map->name, "manor");
    assert_int_equal(spectator->view->map->tiles.width, 24);
    assert_int_equal(spectator->view->round.mode, MODE_DEATHMATCH);
    assert_int_equal(spectator->view->entity_count, 1);

    rig_run(rig, SECONDS(2));
    assert_string_equal(spectator->view->map->name, "manor");
    assert_int_equal(spectator->view->round.phase_end_tick, player->view->round.phase_end_tick);
    assert_non_null(view_find(spectator->view, player->view->own.body));
    rig_destroy(rig);
}

TEST(a_pause_shows_a_new_spectator_no_rival)
{
    Rig *rig = rig_of_mode(MODE_DEATHMATCH);
    add(rig, false, NULL);
    match_set_paused(rig->match, true);
    Guest *spectator = add(rig, true, NULL);
    rig_run(rig, SECONDS(20));
    assert_int_equal(spectator->view->entity_count, 0);
    rig_destroy(rig);
}

static bool hears(Rig *rig, Guest *speaker, Guest *listener)
{
    ChatLine line;
    while (session_take_chat(listener->session, &line)) {
    }
    session_say(speaker->session, "behind you", false);
    rig_run(rig, 5);
    return session_take_chat(listener->session, &line);
}

TEST(spectators_talk_only_among_themselves_until_the_round_ends)
{
    MatchOptions options = rig_options("empty:24");
    options.tuning.round_length = 2;
    Rig *rig = rig_create(&options);
    Guest *player = add(rig, false, NULL);
    Guest *spectator = add(rig, true, NULL);
    Guest *neighbour = add(rig, true, NULL);
    assert_false(hears(rig, spectator, player));
    assert_true(hears(rig, spectator, neighbour));
    assert_true(hears(rig, player, spectator));
    rig_run(rig, SECONDS(2));
    assert_int_equal(player->view->round.phase, PHASE_RESULTS);
    assert_true(hears(rig, spectator, player));
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spectator_sees_rivals_exactly_fifteen_seconds_late_and_a_crew_live),
        cmocka_unit_test(flights_sounds_and_the_clock_are_as_late_as_the_picture),
        cmocka_unit_test(a_spectator_watches_a_round_to_its_end_before_the_next_map),
        cmocka_unit_test(a_pause_shows_a_new_spectator_no_rival),
        cmocka_unit_test(spectators_talk_only_among_themselves_until_the_round_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
