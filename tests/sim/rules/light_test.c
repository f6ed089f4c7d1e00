/* Sight in the dark, and the cone that is drawn for it, against slow geometry. */
#include <string.h>

#include "shared/math/rng.h"
#include "shared/vision/outline.h"
#include "tests/sim/rules/scene.h"
#include "tests/support/slow_geometry.h"

enum { SIDE = 24, LAMPS = 3, DOORS = 12, MARKERS = 130, SCENES = 100 };

#define TOO_CLOSE_TO_CALL_M 0.03

typedef struct {
    Vec2 eye;
    double facing_deg, fov_deg, range_m;
} SlowCone;

/* Positive inside. The ground has each shut door as a wall tile. */
static double margin_in(const Terrain *ground, SlowCone cone, Vec2 place)
{
    const double dx = place.x - cone.eye.x;
    const double dy = place.y - cone.eye.y;
    const double off_deg = fabs(remainder(atan2(dy, dx) * 180 / M_PI - cone.facing_deg, 360));
    const double aside =
        cone.fov_deg < 360 ? (cone.fov_deg / 2 - off_deg) * M_PI / 180 * hypot(dx, dy) : 1;
    const double inside = fmin(cone.range_m - hypot(dx, dy), aside);
    const double clearance =
        inside > -0.1 ? slow_line_clearance(ground, cone.eye, place, RAY_SIGHT) : 1;
    return fmin(inside, clearance < -0.02 ? -1 : clearance);
}

static Vec2 open_place(Rng *rng, const TileGrid *tiles)
{
    for (;;) {
        const int x = rng_below(rng, SIDE);
        const int y = rng_below(rng, SIDE);
        if (tile_grid_at(tiles, x, y) == TILE_FLOOR) {
            const float across = rng_range(rng, 0.45F, 0.55F);
            return vec2((float)x + across, (float)y + rng_range(rng, 0.45F, 0.55F));
        }
    }
}

static bool is_in_triangle(Vec2 a, Vec2 b, Vec2 c, Vec2 p)
{
    return vec2_cross(vec2_sub(b, a), vec2_sub(c, a)) > 1e-7F &&
           vec2_cross(vec2_sub(b, a), vec2_sub(p, a)) >= -1e-5F &&
           vec2_cross(vec2_sub(c, b), vec2_sub(p, b)) >= -1e-5F &&
           vec2_cross(vec2_sub(a, c), vec2_sub(p, c)) >= -1e-5F;
}

static Vec2 places[MARKERS];
static bool painted[MARKERS];

static void paint(void *context, const Vec2 *corners, int count)
{
    (void)context;
    for (int i = 2; i < count; i++) {
        for (int k = 0; k < MARKERS; k++) {
            painted[k] |= is_in_triangle(corners[0], corners[i - 1], corners[i], places[k]);
        }
    }
}

static Fan trace(Outline *outline, const Scene *scene, SlowCone cone)
{
    outline_trace(
        outline, world_terrain(scene->world),
        cone_make(cone.eye, (float)cone.facing_deg, (float)cone.fov_deg, (float)cone.range_m));
    return (Fan){outline->eye, outline->points, outline->count};
}

static void draw(const Scene *scene, SlowCone guard, SlowCone near, const SlowCone *lamps)
{
    static Outline sight;
    static Outline other;
    memset(painted, 0, sizeof painted);
    const Fan close = trace(&other, scene, near);
    for (int i = 1; i < close.count; i++) {
        paint(NULL, (Vec2[]){close.eye, close.points[i - 1], close.points[i]}, 3);
    }
    const Fan whole = trace(&sight, scene, guard);
    for (int i = 0; i < LAMPS; i++) {
        fan_overlap(whole, trace(&other, scene, lamps[i]), paint, NULL);
    }
}

static Terrain *furnish(Scene *scene, Rng *rng)
{
    for (int i = 0; i < 25; i++) {
        const Vec2 at = open_place(rng, &scene->map->tiles);
        tile_grid_set(&scene->map->tiles, (int)at.x, (int)at.y, TILE_WALL);
    }
    scene_start(scene, MODE_RANGE);
    TileGrid shut = tile_grid_copy(&scene->map->tiles);
    for (int i = 0; i < DOORS; i++) {
        const Vec2 at = open_place(rng, &shut);
        scene_spawn(scene, "door %d %d open=%d", (int)at.x, (int)at.y, i % 3 == 0);
        tile_grid_set(&shut, (int)at.x, (int)at.y, i % 3 == 0 ? TILE_FLOOR : TILE_WALL);
    }
    Terrain *ground = terrain_create(&shut, 0);
    tile_grid_destroy(&shut);
    return ground;
}

static SlowCone spawn_cone(Scene *scene, Rng *rng, const TileGrid *tiles, bool is_guard,
                           EntityId *id)
{
    SlowCone cone = {open_place(rng, tiles), 0, 0, 0};
    cone.facing_deg = rng_below(rng, 360);
    cone.fov_deg = is_guard ? 90 + rng_below(rng, 200) : rng_below(rng, 2) ? 360 : 100;
    cone.range_m = (is_guard ? 12 : 5) + rng_below(rng, 6);
    *id = scene_spawn(scene, "%s %f %f facing=%f fov=%f range=%f", is_guard ? "guard" : "lamp",
                      cone.eye.x, cone.eye.y, cone.facing_deg, cone.fov_deg, cone.range_m);
    return cone;
}

TEST(sight_and_the_drawn_cone_agree_with_slow_geometry_in_10000_cases)
{
    int judged = 0;
    int seen_by_light = 0;
    int saved_by_dark = 0;
    for (int seed = 0; seed < SCENES; seed++) {
        Rng rng = rng_make((uint64_t)seed);
        Scene scene = scene_floor(SIDE);
        Terrain *ground = furnish(&scene, &rng);
        EntityId watcher;
        EntityId markers[MARKERS];
        SlowCone lamps[LAMPS];
        for (int i = 0; i < LAMPS; i++) {
            lamps[i] = spawn_cone(&scene, &rng, terrain_tiles(ground), false, &watcher);
        }
        const SlowCone guard = spawn_cone(&scene, &rng, terrain_tiles(ground), true, &watcher);
        const SlowCone near = {guard.eye, guard.facing_deg, guard.fov_deg, 0.4 * guard.range_m};
        for (int i = 0; i < MARKERS; i++) {
            places[i] = open_place(&rng, terrain_tiles(ground));
            markers[i] = scene_spawn(&scene, "marker %f %f", places[i].x, places[i].y);
        }
        scene_step(&scene, 1);
        draw(&scene, guard, near, lamps);
        for (int i = 0; i < MARKERS; i++) {
            double lit = -1;
            for (int k = 0; k < LAMPS; k++) {
                lit = fmax(lit, margin_in(ground, lamps[k], places[i]));
            }
            const double whole = margin_in(ground, guard, places[i]);
            const double close = margin_in(ground, near, places[i]);
            const double margin = fmax(close, fmin(whole, lit));
            if (fabs(margin) > TOO_CLOSE_TO_CALL_M) {
                assert_int_equal(scene_sees(&scene, watcher, markers[i]), margin > 0);
                assert_int_equal(painted[i], margin > 0);
                judged++;
                seen_by_light += margin > 0 && close < 0;
                saved_by_dark += margin < 0 && whole > 0;
            }
        }
        terrain_destroy(ground);
        scene_end(&scene);
    }
    print_message("%d cases: %d seen by light, %d hidden by the dark\n", judged, seen_by_light,
                  saved_by_dark);
    assert_true(judged >= 10000 && seen_by_light > 300 && saved_by_dark > 300);
}

TEST(a_map_is_dark_from_its_first_lamp_on_and_a_shot_lights_its_place)
{
    Scene scene = scene_range(40);
    const EntityId guard = scene_spawn(&scene, "guard 10 20 facing=0 frozen=1");
    scene_join(&scene, vec2(18, 20), 90);
    const EntityId body = scene_body(&scene, 0);
    scene_step(&scene, 1);
    assert_true(scene_sees(&scene, guard, body));
    const EntityId lamp = scene_spawn(&scene, "lamp 18.3 23");
    scene_step(&scene, 1);
    assert_true(scene_sees(&scene, guard, body));
    scene_use(&scene, 0, WEAPON_BLASTER);
    scene_step(&scene, 10);
    assert_int_equal(scene_health(&scene, lamp), 0);
    assert_true(scene_sees(&scene, guard, body));
    scene_step(&scene, 10);
    assert_false(scene_sees(&scene, guard, body));
    scene_end(&scene);
}

TEST(a_camera_calls_the_guards_and_never_attacks)
{
    Scene scene = scene_range(40);
    scene_spawn(&scene, "camera 20 20 facing=0");
    const EntityId guard = scene_spawn(&scene, "guard 2 20 facing=180");
    scene_join(&scene, vec2(23, 20), 0);
    scene_step_until(&scene, EVENT_CALL, 2 * TICK_HZ);
    scene_step(&scene, 2);
    assert_state(&scene, guard, "search");
    assert_int_equal(scene_events(&scene, EVENT_SHOT), 0);
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_and_the_drawn_cone_agree_with_slow_geometry_in_10000_cases),
        cmocka_unit_test(a_map_is_dark_from_its_first_lamp_on_and_a_shot_lights_its_place),
        cmocka_unit_test(a_camera_calls_the_guards_and_never_attacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
