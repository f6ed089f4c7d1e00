/* What a player sees: smooth motion, their own actions at once, and each event once. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "tests/sim/net/rig/rig.h"

typedef struct {
    int events[EVENT_KIND_COUNT];
    int most_bolts;
} Tally;

static void tally_view(Guest *guest, const View *view)
{
    Tally *tally = guest->context;
    for (int i = 0; i < view->event_count; i++) {
        tally->events[view->events[i].kind]++;
    }
    int bolts = 0;
    for (int i = 0; i < view->entity_count; i++) {
        bolts += view->entities[i].kind == KIND_BOLT;
    }
    tally->most_bolts = max_int(tally->most_bolts, bolts);
}

TEST(our_own_attacks_show_on_the_next_frame_and_only_once)
{
    MatchOptions options = rig_options("empty:20");
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(200));
    rig_walk_to(rig, guest, vec2(3, 10));
    Tally tally = {0};
    guest->context = &tally;
    guest->on_view = tally_view;
    input_set_throw(&guest->input, 50, 45);
    static const WeaponId WEAPONS_USED[] = {WEAPON_BLASTER, WEAPON_SWORD, WEAPON_GRENADE};
    static const EventKind SHOWN[] = {EVENT_SHOT, EVENT_SWING, EVENT_THROW};
    for (int i = 0; i < 3; i++) {
        guest->input.buttons = (uint16_t)BUTTON_WEAPON(WEAPONS_USED[i]);
        rig_run(rig, 1);
        guest->input.buttons = 0;
        assert_int_equal(tally.events[SHOWN[i]], 1);
        assert_int_equal(tally.most_bolts, 2);
        assert_int_equal(view_find(guest->view, guest->view->own.body)->action_ticks > 0, i == 1);
        rig_run(rig, SECONDS(3));
        assert_int_equal(tally.events[SHOWN[i]], 1);
    }
    assert_int_equal(tally.events[EVENT_IMPACT], 2);
    assert_int_equal(tally.events[EVENT_BLAST], 1);
    rig_destroy(rig);
}

static void throw_in_one_frame(Guest *guest, const View *view)
{
    (void)view;
    int *frame = guest->context;
    guest->input.buttons = ++*frame == 3 ? BUTTON_WEAPON(WEAPON_DECOY) : 0;
}

TEST(a_press_in_one_frame_of_any_length_throws_once)
{
    static const uint64_t FRAMES_NS[] = {RIG_TICK_NS / 8, 5 * RIG_TICK_NS};
    for (int i = 0; i < 2; i++) {
        MatchOptions options = rig_options("empty:20");
        options.tuning.throw_interval = 0.1F;
        Rig *rig = rig_create(&options);
        Guest *guest = rig_join(rig, "Ann", PERFECT_LINK);
        guest->frame_ns = FRAMES_NS[i];
        rig_run(rig, SECONDS(2));
        int frame = 0;
        guest->context = &frame;
        guest->on_view = throw_in_one_frame;
        rig_run(rig, SECONDS(1));
        float spent_s =
            (float)rig_own_state(rig, guest).pawn.weapons[WEAPON_DECOY].spent_ticks * TICK_S;
        assert_near(spent_s, options.tuning.throw_refill - 0.75, 0.3);
        rig_destroy(rig);
    }
}

typedef struct {
    Vec2 last[2];
    float longest_m[2];
    float shortest_m[2];
    int frames;
} Strides;

static void measure_strides(Guest *guest, const View *view)
{
    Strides *strides = guest->context;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        if (body->kind == KIND_PLAYER && strides->frames > 0) {
            float stride_m = body->position.x - strides->last[body->seat].x;
            strides->longest_m[body->seat] = maxf(strides->longest_m[body->seat], stride_m);
            strides->shortest_m[body->seat] = minf(strides->shortest_m[body->seat], stride_m);
        }
        strides->last[body->seat] = body->position;
    }
    strides->frames++;
}

/* Two players run side by side at 6 m/s, drawn at 144 Hz. */
static void assert_runs_evenly(Tick first_tick, Faults faults)
{
    MatchOptions options = rig_options("empty:100");
    options.first_tick = first_tick;
    Rig *rig = rig_create(&options);
    Guest *guests[] = {rig_join(rig, "Ann", faults), rig_join(rig, "Bob", PERFECT_LINK)};
    rig_walk_to(rig, guests[0], vec2(3, 50));
    rig_walk_to(rig, guests[1], vec2(3, 53));
    guests[0]->frame_ns = 1000000000 / 144;
    guests[0]->input.move_x = guests[1]->input.move_x = INPUT_MOVE_FULL;
    rig_run(rig, SECONDS(2));
    Strides strides = {.shortest_m = {1, 1}};
    guests[0]->context = &strides;
    guests[0]->on_view = measure_strides;
    rig_run(rig, SECONDS(10));
    for (int seat = 0; seat < 2; seat++) {
        assert_near(strides.longest_m[seat], 6.0 / 144, 0.35 * 6 / 144);
        assert_near(strides.shortest_m[seat], 6.0 / 144, 0.35 * 6 / 144);
    }
    rig_destroy(rig);
}

TEST(motion_is_even_when_snapshots_are_lost_repeated_or_overtaken)
{
    assert_runs_evenly(0, (Faults){.latency_ms = 40,
                                   .jitter_ms = 10,
                                   .loss_percent = 5,
                                   .duplicate_percent = 30,
                                   .reorder_percent = 10});
}

typedef struct {
    uint64_t hash;
    int blasts;
    int lives;
    EntityId body;
} Film;

static void film_view(Guest *guest, const View *view)
{
    Film *film = guest->context;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *entity = &view->entities[i];
        film->hash = film->hash * 31 + entity->id +
                     (uint64_t)lroundf(20 * (entity->position.x + 3 * entity->z));
    }
    for (int i = 0; i < view->event_count; i++) {
        film->blasts += view->events[i].kind == EVENT_BLAST;
    }
    film->lives += view->own.body != film->body && view->own.body != ENTITY_NONE;
    film->body = view->own.body;
}

/* At tick 300 of the film, a grenade is in flight and the player is waiting to respawn. */
static Film film_from(Tick first_tick)
{
    MatchOptions options = rig_options("empty:20");
    options.first_tick = first_tick;
    options.tuning.player_health = 1;
    Rig *rig = rig_create(&options);
    World *world = match_world(rig->match);
    Guest *guest = rig_join(rig, "Ann", LINK_OF_PING_MS(60));
    Film film = {0};
    guest->context = &film;
    guest->on_view = film_view;
    rig_run(rig, (int)(first_tick + 200 - world_tick(world)));
    Error error;
    Spawn grenade = {.kind = KIND_GRENADE, .position = rig_position(rig, guest)};
    spawn_keys_put(&grenade.keys, SPAWN_FUSE, 0.5);
    assert_int_not_equal(world_spawn(world, &grenade, &error), ENTITY_NONE);
    grenade = (Spawn){.kind = KIND_GRENADE, .position = grenade.position};
    spawn_keys_put(&grenade.keys, SPAWN_VZ, 18);
    assert_int_not_equal(world_spawn(world, &grenade, &error), ENTITY_NONE);
    rig_run(rig, 100);
    assert_int_equal(guest->view->own.body, ENTITY_NONE);
    rig_run(rig, 400);
    assert_int_equal(match_counters(rig->match).missed_inputs, 0);
    assert_int_equal(session_stats(guest->session).snapshots_lost, 0);
    rig_destroy(rig);
    return film;
}

TEST(nothing_shows_when_the_tick_passes_a_power_of_two)
{
    Film plain = film_from(1000);
    assert_true(plain.blasts == 2 && plain.lives == 2);
    static const int POWERS[] = {16, 31, 32};
    for (int i = 0; i < 3; i++) {
        Film film = film_from((UINT64_C(1) << POWERS[i]) - 300);
        assert_true(film.blasts == 2 && film.lives == 2);
        assert_int_equal(film.hash, plain.hash);
    }
}

enum { BASELINE_HISTORY_TICKS = 40 * TICK_HZ };

typedef struct {
    uint8_t counts[BASELINE_HISTORY_TICKS][EVENT_KIND_COUNT];
} EventCounts;

static void count_events(EventCounts *counts, const Event *events, int count)
{
    for (int i = 0; i < count; i++) {
        if (events[i].tick >= TICK_HZ * 5 && events[i].tick < BASELINE_HISTORY_TICKS) {
            counts->counts[events[i].tick][events[i].kind]++;
        }
    }
}

static void count_on_server(void *counts, const World *world)
{
    int count;
    const Event *events = world_events(world, &count);
    count_events(counts, events, count);
}

static void count_on_client(Guest *guest, const View *view)
{
    count_events(guest->context, view->events, view->event_count);
}

TEST(vital_events_come_exactly_once_and_cosmetic_ones_at_most_once)
{
    EventCounts *happened = NEW(EventCounts);
    EventCounts *seen = NEW(EventCounts);
    MatchOptions options = rig_options("empty:20");
    options.rotation[options.rotation_count++] = (RoundSetup){"empty:24", true, MODE_TEAMS};
    options.bots = 6;
    options.tuning.round_length = 12;
    options.tuning.round_results = 1;
    options.hooks = (MatchHooks){.context = happened, .on_tick = count_on_server};
    Rig *rig = rig_create(&options);
    Faults faults = {
        .latency_ms = 50, .loss_percent = 15, .duplicate_percent = 30, .reorder_percent = 10};
    Guest *guest = rig_add_guest(rig, (SessionOptions){.spectate = true, .patient = true}, faults);
    guest->context = seen;
    guest->on_view = count_on_client;
    rig_run(rig, BASELINE_HISTORY_TICKS + SECONDS(4));

    int totals[EVENT_KIND_COUNT] = {0};
    for (int tick = 0; tick < BASELINE_HISTORY_TICKS; tick++) {
        for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
            int most = happened->counts[tick][kind];
            assert_in_range(seen->counts[tick][kind], event_is_vital(kind) ? most : 0, most);
            totals[kind] += seen->counts[tick][kind];
        }
    }
    assert_true(totals[EVENT_DEATH] > 5 && totals[EVENT_ROUND_END] >= 2 && totals[EVENT_SHOT] > 20);
    rig_destroy(rig);
    free(happened);
    free(seen);
}

typedef struct {
    int fewest_entities;
} Crowd;

static void watch_crowd(Guest *guest, const View *view)
{
    Crowd *crowd = guest->context;
    crowd->fewest_entities = min_int(crowd->fewest_entities, view->entity_count);
}

TEST(a_crowd_too_large_for_one_datagram_holds_no_snapshot_up)
{
    enum { GUARDS = 600 };
    MatchOptions options = rig_options("empty:60");
    options.tuning.guard_damage = 0;
    Rig *rig = rig_create(&options);
    Guest *guest = rig_add_guest(rig, (SessionOptions){.spectate = true},
                                 (Faults){.latency_ms = 30, .loss_percent = 5});
    Error error;
    Spawn quarry = {.kind = KIND_MARKER, .position = {55, 55}, .keys.name = "quarry"};
    assert_int_not_equal(world_spawn(match_world(rig->match), &quarry, &error), ENTITY_NONE);
    for (int i = 0; i < GUARDS; i++) {
        Spawn guard = {.kind = KIND_GUARD, .position = tile_centre(2 + i % 25, 2 + i / 25)};
        guard.keys = (SpawnKeys){.target = "quarry"};
        assert_int_not_equal(world_spawn(match_world(rig->match), &guard, &error), ENTITY_NONE);
    }
    rig_run(rig, SECONDS(2));
    Crowd crowd = {.fewest_entities = GUARDS};
    guest->context = &crowd;
    guest->on_view = watch_crowd;
    SessionStats before = session_stats(guest->session);
    uint64_t deferred = match_counters(rig->match).deferred_entities;
    for (int tick = 0; tick < SECONDS(4); tick++) {
        rig_run(rig, 1);
        /* Two ticks on the way, and up to three lost in a row: never the wait for a resend. */
        assert_true(
            world_tick(match_world(rig->match)) - session_stats(guest->session).newest_tick <= 5);
    }
    uint64_t lost = session_stats(guest->session).snapshots_lost - before.snapshots_lost;
    assert_in_range(lost, 3, 25);
    assert_true(match_counters(rig->match).deferred_entities > deferred + 1000);
    assert_int_equal(crowd.fewest_entities, GUARDS);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_attacks_show_on_the_next_frame_and_only_once),
        cmocka_unit_test(a_press_in_one_frame_of_any_length_throws_once),
        cmocka_unit_test(motion_is_even_when_snapshots_are_lost_repeated_or_overtaken),
        cmocka_unit_test(nothing_shows_when_the_tick_passes_a_power_of_two),
        cmocka_unit_test(vital_events_come_exactly_once_and_cosmetic_ones_at_most_once),
        cmocka_unit_test(a_crowd_too_large_for_one_datagram_holds_no_snapshot_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
