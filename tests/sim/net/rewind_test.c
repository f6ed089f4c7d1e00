/* Lag compensation: what touches on the attacker's screen hits on the server. */
#include "shared/game/weapon_geometry.h"
#include "shared/math/rng.h"
#include "tests/sim/net/rig/rig.h"

enum { SWINGS_MAX = 1000 };

static const Vec2 POST = {20, 20};

typedef struct {
    Rng rng;
    WeaponId weapon;
    float lane_y;
    float trigger_m; /* The attacker strikes when the target is this far from level with them. */
    bool armed;
    int attacks;
    bool touched[SWINGS_MAX];
    bool hit[SWINGS_MAX];
    int attacks_on_server;
} Duel;

/* To and fro past the post, at a different distance each time. */
static void run_laps(Guest *guest, const View *view)
{
    Duel *duel = guest->context;
    Vec2 at = pawn_position(&view->own.pawn);
    float heading = guest->input.move_x < 0 ? -1 : 1;
    if ((at.x - POST.x) * heading > 5) {
        heading = -heading;
        float gap_m = duel->weapon == WEAPON_SWORD ? rng_range(&duel->rng, 0.9F, 2) : 6;
        duel->lane_y = POST.y + gap_m;
        duel->trigger_m = rng_range(&duel->rng, -1.5F, 2.5F);
        duel->armed = true;
    }
    input_set_move(&guest->input, vec2(heading, clampf(4 * (duel->lane_y - at.y), -1, 1)));
}

static const EntityView *rival_in(const View *view)
{
    for (int i = 0; i < view->entity_count; i++) {
        if (view->entities[i].kind == KIND_PLAYER && view->entities[i].seat != view->seat) {
            return &view->entities[i];
        }
    }
    return NULL;
}

static bool weapon_touches(const View *view, const EntityView *own, const EntityView *target)
{
    Shape body = shape_circle((Circle){target->position, PLAYER_RADIUS_M});
    for (int i = 0; i < view->entity_count; i++) {
        /* A drawn bolt ends at the body, so look where it will be in the next frame. */
        const EntityView *bolt = &view->entities[i];
        Vec2 gap = vec2_sub(target->position, bolt->position);
        Vec2 closing = vec2_sub(bolt->velocity, target->velocity);
        if (bolt->kind == KIND_BOLT && vec2_length(gap) < 1.2F &&
            fabsf(vec2_cross(vec2_normalize(closing), gap)) < PLAYER_RADIUS_M) {
            return true;
        }
    }
    TurnedBox blade = sword_blade(own->position, own->facing_deg, own->action_ticks, view->tuning);
    return own->action_ticks > 0 && shape_overlaps(shape_turned_box(blade), body);
}

static void lie_in_wait(Guest *guest, const View *view)
{
    Duel *duel = guest->context;
    const EntityView *own = view_find(view, view->own.body);
    const EntityView *target = rival_in(view);
    guest->input.buttons = 0;
    if (duel->attacks > 0 && weapon_touches(view, own, target)) {
        duel->touched[duel->attacks - 1] = true;
    }
    float to_go_m = (POST.x - target->position.x) * (target->velocity.x < 0 ? -1.0F : 1.0F);
    if (duel->armed && to_go_m < duel->trigger_m && to_go_m > duel->trigger_m - 0.5F) {
        guest->input.buttons = (uint16_t)BUTTON_WEAPON(duel->weapon);
        duel->armed = false;
        duel->attacks++;
    }
}

static void watch_server(void *context, const World *world)
{
    Duel *duel = context;
    int count;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        duel->attacks_on_server += events[i].kind == EVENT_SWING || events[i].kind == EVENT_SHOT;
    }
    for (int i = 0; i < count; i++) {
        if (events[i].kind == EVENT_HIT) {
            duel->hit[duel->attacks_on_server - 1] = true;
        }
    }
}

/* Of the attacks that touch on screen, the share that hits. */
static double hit_rate(WeaponId weapon, float rewind_max_s)
{
    Duel duel = {.rng = rng_make(1), .weapon = weapon, .lane_y = POST.y + 2};
    MatchOptions options = rig_options("empty:40");
    options.hooks = (MatchHooks){.context = &duel, .on_tick = watch_server};
    options.tuning.world_rewind_max = rewind_max_s;
    options.tuning.sword_damage = options.tuning.blaster_damage = 1;
    options.tuning.sword_back_arc = 0;
    options.tuning.player_health = 1000;
    options.check_invariants = false;
    Rig *rig = rig_create(&options);
    Faults link = {.latency_ms = 75, .jitter_ms = 3};
    Guest *attacker = rig_join(rig, "Attacker", link);
    Guest *target = rig_join(rig, "Target", link);
    rig_walk_to(rig, attacker, POST);
    rig_walk_to(rig, target, vec2_add(POST, vec2(0, 3)));
    input_set_aim(&attacker->input, 90);
    attacker->frame_ns -= 50000;
    attacker->context = target->context = &duel;
    attacker->on_view = lie_in_wait;
    target->on_view = run_laps;
    rig_run(rig, SECONDS(400));
    attacker->on_view = NULL;
    rig_run(rig, SECONDS(1));
    rig_destroy(rig);

    assert_int_equal(duel.attacks_on_server, duel.attacks);
    int touches = 0;
    int hits = 0;
    for (int i = 0; i < duel.attacks; i++) {
        touches += duel.touched[i];
        hits += duel.touched[i] && duel.hit[i];
    }
    assert_true(touches > 50 && touches < duel.attacks);
    print_message("%s, rewind %.2f s: %d of %d touches hit\n", weapon_name(weapon),
                  (double)rewind_max_s, hits, touches);
    return (double)hits / touches;
}

TEST(at_150_ms_a_swing_that_touches_on_screen_hits)
{
    assert_true(hit_rate(WEAPON_SWORD, 0.25F) >= 0.95);
    assert_true(hit_rate(WEAPON_SWORD, 0) < 0.8);
}

TEST(at_150_ms_a_bolt_that_touches_on_screen_hits)
{
    assert_true(hit_rate(WEAPON_BLASTER, 0.25F) >= 0.9);
    assert_true(hit_rate(WEAPON_BLASTER, 0) < 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_150_ms_a_swing_that_touches_on_screen_hits),
        cmocka_unit_test(at_150_ms_a_bolt_that_touches_on_screen_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
