/* What the fields of an entity that a client is sent may say of a rival whom it is not. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/sim/inspect.h"
#include "tests/sim/net/rig/rig.h"

enum { TICKS_KEPT = 64, SLOTS_KEPT = 16 };

static const Vec2 WATCHER_PLACE = {30, 50};
static const Vec2 RIVAL_PLACE = {60, 50};

typedef struct {
    Vec3 places[TICKS_KEPT][SLOTS_KEPT];
    float gravity;
    Vec2 wind;
} Truth;

/* What one client's snapshots have held. */
typedef struct {
    const Truth *truth;
    int rival_seat;
    int flights;
    int relaunches;
    int rings;
    int alert_guards;
    int namings;
    float furthest_launch_m;
    float worst_miss_m;
    int oldest_launch_ticks; /* On the tick that a thing first came. */
    EntityState last[SLOTS_KEPT];
} Notes;

typedef struct {
    Rig *rig;
    Guest *watcher;
    Guest *rival;
    Truth truth;
    Notes watcher_notes;
    Notes rival_notes;
} Duel;

static void note_flight(Notes *notes, Tick tick, const EntityState *state)
{
    const Truth *truth = notes->truth;
    const int slot = entity_id_slot(state->id);
    const Vec3 place = truth->places[tick % TICKS_KEPT][slot];
    const EntityView seen = entity_view_from_state(state, tick, 0, truth->gravity, truth->wind);
    notes->worst_miss_m = maxf(notes->worst_miss_m, vec2_distance(seen.position, vec3_flat(place)) +
                                                        fabsf(seen.z - (float)place.z));
    notes->furthest_launch_m =
        maxf(notes->furthest_launch_m,
             vec2_distance(vec2_from_mm(state->x_mm, state->y_mm), WATCHER_PLACE));
    if (notes->last[slot].id != state->id) {
        notes->flights++;
        notes->oldest_launch_ticks =
            max_int(notes->oldest_launch_ticks, (uint16_t)(tick - (Tick)state->launch_tick));
    } else {
        notes->relaunches += notes->last[slot].launch_tick != state->launch_tick;
    }
    notes->last[slot] = *state;
}

static void note_snapshot(void *context, const Frame *frame, const OwnState *own)
{
    (void)own;
    Notes *notes = context;
    for (int i = 0; i < frame->count; i++) {
        const EntityState state = frame_state(frame, i);
        if (kind_flies((EntityKind)state.kind)) {
            note_flight(notes, frame->tick, &state);
        }
        notes->rings += state.kind == KIND_LANDING;
        notes->alert_guards += state.kind == KIND_GUARD && state.state == AWARENESS_CHASE;
        /* A bolt is drawn in its shooter's colour. */
        notes->namings +=
            state.kind != KIND_BOLT && state.kind != KIND_PLAYER &&
            (state.owner == notes->rival_seat + 1 || state.subject == notes->rival_seat + 1);
    }
}

static void note_truth(void *context, const World *world)
{
    Truth *truth = context;
    truth->gravity = world_tuning(world)->world_gravity;
    truth->wind = world_round(world)->wind;
    for (int slot = 0; slot < min_int(world_slot_count(world), SLOTS_KEPT); slot++) {
        EntityReport report;
        if (world_report(world, slot, &report)) {
            truth->places[world_tick(world) % TICKS_KEPT][slot] = report.position;
        }
    }
}

static Guest *join_at(Duel *duel, Notes *notes, Vec2 place)
{
    notes->truth = &duel->truth;
    const SessionOptions options = {.hooks = {.context = notes, .on_snapshot = note_snapshot}};
    Guest *guest = rig_add_guest(duel->rig, options, PERFECT_LINK);
    rig_await(duel->rig, guest, SESSION_PLAYING, SECONDS(3));
    rig_walk_to(duel->rig, guest, place);
    return guest;
}

/* Two rivals who stand 6 m too far apart to see each other. */
static Duel *duel_start(void)
{
    Duel *duel = NEW(Duel);
    MatchOptions options = rig_options("empty:100");
    options.hooks.context = &duel->truth;
    options.hooks.on_tick = note_truth;
    duel->rig = rig_create(&options);
    duel->watcher = join_at(duel, &duel->watcher_notes, WATCHER_PLACE);
    duel->rival = join_at(duel, &duel->rival_notes, RIVAL_PLACE);
    duel->watcher_notes.rival_seat = duel->rival_notes.rival_seat = guest_seat(duel->rival);
    world_set_wind(match_world(duel->rig->match), vec2(-1, 0.5F));
    input_set_aim(&duel->rival->input, 180);
    input_set_throw(&duel->rival->input, 100, 40);
    return duel;
}

static void duel_end(Duel *duel)
{
    rig_destroy(duel->rig);
    free(duel);
}

static void attack(Duel *duel, WeaponId weapon)
{
    duel->rival->input.buttons = (uint16_t)BUTTON_WEAPON(weapon);
    rig_run(duel->rig, 3);
    duel->rival->input.buttons = 0;
    rig_run(duel->rig, SECONDS(7));
}

static void assert_launches_were_in_view(const Duel *duel)
{
    const Notes *notes = &duel->watcher_notes;
    const float sight_m = world_tuning(match_world(duel->rig->match))->player_sight;
    assert_true(notes->furthest_launch_m <= sight_m + 1.5F);
    assert_near(notes->worst_miss_m, 0, 0.01);
    assert_near(duel->rival_notes.worst_miss_m, 0, 0.01);
    assert_true(duel->rival_notes.furthest_launch_m > 28);
}

TEST(a_bolt_starts_where_and_when_it_came_into_view_and_is_sent_once)
{
    Duel *duel = duel_start();
    attack(duel, WEAPON_BLASTER);
    assert_int_equal(duel->watcher_notes.flights, 2);
    assert_launches_were_in_view(duel);
    assert_int_equal(duel->watcher_notes.oldest_launch_ticks, 0);
    assert_int_equal(duel->watcher_notes.relaunches, 0);
    /* Or the shooter would learn that somebody had just seen it. */
    assert_int_equal(duel->rival_notes.relaunches, 0);
    duel_end(duel);
}

TEST(so_does_a_throw_and_neither_it_nor_its_ring_names_the_thrower)
{
    Duel *duel = duel_start();
    attack(duel, WEAPON_GRENADE);
    attack(duel, WEAPON_DECOY);
    assert_int_equal(duel->watcher_notes.flights, 2);
    assert_true(duel->watcher_notes.rings > 0);
    assert_launches_were_in_view(duel);
    assert_int_equal(duel->watcher_notes.oldest_launch_ticks, 0);
    assert_int_equal(duel->watcher_notes.namings, 0);
    assert_true(duel->rival_notes.namings > 0);
    duel_end(duel);
}

TEST(lost_and_late_snapshots_give_no_launch_away)
{
    Duel *duel = duel_start();
    guest_set_faults(duel->watcher,
                     (Faults){.latency_ms = 100, .jitter_ms = 20, .loss_percent = 30});
    for (int i = 0; i < 6; i++) {
        attack(duel, i % 2 == 0 ? WEAPON_DECOY : WEAPON_BLASTER);
    }
    assert_int_equal(duel->watcher_notes.flights, 9);
    assert_launches_were_in_view(duel);
    duel_end(duel);
}

TEST(a_guard_names_whom_it_watches_only_to_those_who_are_sent_that_player)
{
    Duel *duel = duel_start();
    Spawn guard = {.kind = KIND_GUARD, .position = {56, 50}};
    spawn_keys_put(&guard.keys, SPAWN_FROZEN, 1);
    Error error;
    assert_int_not_equal(world_spawn(match_world(duel->rig->match), &guard, &error), ENTITY_NONE);
    rig_run(duel->rig, SECONDS(3));
    assert_true(duel->watcher_notes.alert_guards > 0);
    assert_int_equal(duel->watcher_notes.namings, 0);
    assert_true(duel->rival_notes.namings > 0);
    rig_walk_to(duel->rig, duel->watcher, vec2(40, 50));
    assert_true(duel->watcher_notes.namings > 0);
    duel_end(duel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_starts_where_and_when_it_came_into_view_and_is_sent_once),
        cmocka_unit_test(so_does_a_throw_and_neither_it_nor_its_ring_names_the_thrower),
        cmocka_unit_test(lost_and_late_snapshots_give_no_launch_away),
        cmocka_unit_test(a_guard_names_whom_it_watches_only_to_those_who_are_sent_that_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
