/* A throw as its maker sees it, against the path that the server flies. */
#include <stdlib.h>

#include "tests/sim/net/rig/rig.h"

enum { POINTS_MAX = 2000 };

typedef struct {
    Vec3 points[POINTS_MAX];
    int count;
} Trace;

static Trace drawn;
static Trace flown;
static int frames;

static void note_drawn(Guest *guest, const View *view)
{
    (void)guest;
    int count = 0;
    frames++;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *each = &view->entities[i];
        if (kind_flies(each->kind)) {
            drawn.points[drawn.count++] = vec3_lift(each->position, each->z);
            count++;
        }
    }
    assert_in_range(count, 0, 1);
}

static void note_flown(void *context, const World *world)
{
    (void)context;
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        EntityReport report;
        if (world_report(world, slot, &report) && kind_flies(report.kind)) {
            flown.points[flown.count++] = report.position;
        }
    }
}

static double apart(Vec3 a, Vec3 b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

static double distance_to_flown(Vec3 point)
{
    double least = INFINITY;
    for (int i = 1; i < flown.count; i++) {
        for (int part = 0; part <= 16; part++) {
            least = fmin(
                least, apart(point, vec3_add_scaled(flown.points[i - 1],
                                                    vec3_sub(flown.points[i], flown.points[i - 1]),
                                                    part / 16.0)));
        }
    }
    return least;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(at_150_ms_it_shows_at_once_never_jumps_and_keeps_within_20_cm)
{
    static double errors[40 * POINTS_MAX];
    int count = 0;
    MatchOptions options = rig_options("random:32");
    options.tuning.throw_refill = 1;
    options.tuning.grenade_damage = options.tuning.grenade_edge_damage =
        options.tuning.barrel_damage = options.tuning.guard_damage = 0;
    options.tuning.decoy_life = 3;
    options.hooks.on_tick = note_flown;

    options.enemies = 0;
    Rig *rig = rig_create(&options);
    Guest *guest = rig_join(rig, "Ada", (Faults){.latency_ms = 75, .jitter_ms = 5});
    guest->on_view = note_drawn;
    rig_run(rig, SECONDS(3));
    Rng rng = rng_make(7);
    for (int i = 0; i < 40; i++) {
        drawn.count = flown.count = frames = 0;
        input_set_move(&guest->input, vec2_from_angle(1, rng_range(&rng, 0, 360)));
        input_set_aim(&guest->input, rng_range(&rng, 0, 360));
        const float angle = rng_range(&rng, 15, 70);
        input_set_throw(&guest->input, rng_range(&rng, 30, 100), angle);
        guest->input.buttons = (uint16_t)BUTTON_WEAPON(i % 2 ? WEAPON_DECOY : WEAPON_GRENADE);
        while (frames < 2) {
            rig_run(rig, 1);
        }
        assert_true(drawn.count > 0);
        guest->input = (Input){0};
        rig_run(rig, SECONDS(5));
        for (int k = 0; k < drawn.count; k++) {
            errors[count++] = distance_to_flown(drawn.points[k]);
            /* Nothing flies faster than 18 m/s, which is 0.3 m a frame. */
            assert_true(k == 0 || apart(drawn.points[k - 1], drawn.points[k]) < 0.4);
        }
    }
    qsort(errors, (size_t)count, sizeof *errors, by_size);
    print_message("p99 %.3f m\n", errors[count * 99 / 100]);
    assert_true(errors[count * 99 / 100] < 0.2);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_150_ms_it_shows_at_once_never_jumps_and_keeps_within_20_cm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
