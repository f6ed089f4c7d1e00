/* What is drawn is what is tested: the pixels of a cone, drawn from a decoded snapshot on a decoded
 * map, against the server's own vision at full precision. */
#include "client/render/layers/cones.h"
#include "protocol/messages/map_blob.h"
#include "protocol/session/replica.h"
#include "protocol/snapshot/snapshot_receiver.h"
#include "protocol/snapshot/snapshot_sender.h"
#include "server/maps/generator/generator.h"
#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "shared/sim/fog.h"
#include "shared/sim/inspect.h"
#include "shared/vision/sight.h"
#include "tests/support/check.h"
#include "tests/support/easel.h"

enum {
    CONES = 40,
    POINTS_PER_CONE = 250,
    SIDE_PX = 1280,
    DATAGRAM_BYTES = 1200,
};

#define TOLERANCE_M 0.05F

typedef struct {
    Map *map;
    World *world;
    Fog *fog;
    SentEntityCache *history;
    DeltaCache *deltas;
    SnapshotSender sender;
    SnapshotReceiver *receiver;
    Replica *replica;
} Link;

typedef struct {
    int points, seen, cut_off, differing;
} Tally;

static Link link_make(void)
{
    Error error;
    WorldOptions options = {.seed = 3, .seat_count = 1, .tuning = tuning_defaults()};
    Link link = {.map = map_generate_random(64, options.seed, 20, &options.tuning, &error)};
    assert_non_null(link.map);
    link.world = world_create(&options, link.map, MODE_HEIST);
    world_join(link.world, "watcher", false);
    link.fog = fog_create();
    link.history = sent_entity_cache_create(schema_of_entities());
    link.deltas = delta_cache_create(link.history);
    link.receiver = snapshot_receiver_create();
    link.replica = replica_create();
    MapBlob blob = map_blob_pack(link.map);
    replica_set_map(link.replica, map_cache_unpack(NULL, blob.hash, blob.data, blob.size, &error));
    map_blob_release(&blob);
    return link;
}

static void link_release(Link *link)
{
    replica_destroy(link->replica);
    snapshot_receiver_destroy(link->receiver);
    snapshot_sender_release(&link->sender);
    delta_cache_destroy(link->deltas);
    sent_entity_cache_destroy(link->history);
    fog_destroy(link->fog);
    world_destroy(link->world);
    map_destroy(link->map);
}

/* One tick, from the server's world to a spectator's View. */
static View *link_step(Link *link)
{
    world_step(link->world, &(Input){0});
    fog_update(link->fog, link->world);
    sent_entity_cache_begin(link->history, world_tick(link->world));
    int slot_count = 0;
    const uint16_t *slots = fog_select(link->fog, (Viewer){SEAT_NONE, 0}, &slot_count);
    sent_entity_cache_capture(link->history, link->world, slots, slot_count);
    ChosenEntity entities[SNAPSHOT_ENTITIES_MAX];
    SnapshotContent content = {.entities = entities};
    content.entity_count =
        snapshot_choose(&link->sender, link->history, slots, slot_count, &content.own, entities);
    uint8_t datagram[DATAGRAM_BYTES];
    BitWriter writer = bit_writer(datagram, sizeof datagram);
    snapshot_send(&link->sender, link->deltas, &content, &writer);

    Snapshot snapshot;
    assert_int_equal(
        snapshot_receive(link->receiver, datagram, bits_written_bytes(&writer), &snapshot),
        SNAPSHOT_ACCEPTED);
    baseline_history_acknowledge(&link->sender.baselines, snapshot.frame->tick);
    replica_add_frame(link->replica, snapshot.frame, snapshot.partial);
    return replica_view(link->replica, (Moment){snapshot.frame->tick, 0}, NULL);
}

static const EntityView *nth_watcher(const View *view, int n)
{
    for (int i = 0;; i = (i + 1) % view->entity_count) {
        if (kind_is_creature(view->entities[i].kind) && n-- == 0) {
            return &view->entities[i];
        }
    }
}

static Cone server_cone(const World *world, EntityId id)
{
    const Tuning *tuning = world_tuning(world);
    const Vec2 fov_and_range[KIND_COUNT] = {
        [KIND_GUARD] = {tuning->guard_fov, tuning->guard_range},
        [KIND_TROLL] = {tuning->troll_fov, tuning->troll_range},
        [KIND_TURRET] = {tuning->turret_fov, tuning->turret_range},
        [KIND_CROW] = {360, tuning->crow_range}};
    EntityReport report;
    assert_true(world_report(world, entity_id_slot(id), &report));
    return cone_make(vec3_flat(report.position), report.facing_deg, fov_and_range[report.kind].x,
                     fov_and_range[report.kind].y);
}

/* Draws the light of that one cone on black, filling the picture. Returns the ground shown. */
static Box draw_cone(Easel *easel, View view, const EntityView *watcher)
{
    view.entities = watcher;
    view.entity_count = 1;
    EntityRenderStates states = {0};
    Cones cones = {0};
    render_states_update(&states, &view, 0);
    RenderContext scene = {easel->canvas, &view, &states,
                           .bounds = box_around(watcher->position, watcher->range_m * 1.05F)};
    float scale = SIDE_PX / (scene.bounds.max.x - scene.bounds.min.x);
    canvas_begin(easel->canvas, PALETTE_BLACK);
    canvas_set_transform(easel->canvas, (Transform){vec2_scale(scene.bounds.min, -scale), scale});
    cones_trace(&cones, &scene);
    cones_draw_light(&cones, &scene);
    easel_finish(easel);
    cones_release(&cones);
    render_states_release(&states);
    return scene.bounds;
}

static bool server_sees(const Terrain *terrain, Cone cone, Vec2 point)
{
    return sight_sees(terrain, cone, point, INFINITY);
}

static bool is_near_an_edge(const Terrain *terrain, Cone cone, Vec2 point)
{
    for (int degrees = 0; degrees < 360; degrees += 5) {
        Vec2 beside = vec2_add(point, vec2_from_angle(TOLERANCE_M, (float)degrees));
        if (server_sees(terrain, cone, beside) != server_sees(terrain, cone, point)) {
            return true;
        }
    }
    return false;
}

static void compare(Tally *tally, Rng *rng, const Easel *easel, Box shown, const Terrain *terrain,
                    Cone cone)
{
    float pixel_m = (shown.max.x - shown.min.x) / SIDE_PX;
    for (int end = tally->points + POINTS_PER_CONE; tally->points < end;) {
        int x = rng_below(rng, SIDE_PX);
        int y = rng_below(rng, SIDE_PX);
        Vec2 point = vec2_add_scaled(shown.min, vec2((float)x + 0.5F, (float)y + 0.5F), pixel_m);
        bool in_cone = cone_contains(cone, point);
        /* Most of the picture is far from the cone, and tells little. */
        if (terrain_point_in_bush(terrain, point) || (!in_cone && rng_chance(rng, 0.8F))) {
            continue;
        }
        bool seen = sight_sees(terrain, cone, point, 0);
        bool drawn = easel_pixel(easel, x, y) != 0;
        if (seen != drawn && !is_near_an_edge(terrain, cone, point)) {
            fail_msg("(%g, %g) is only %s", point.x, point.y, seen ? "seen" : "drawn");
        }
        tally->points++;
        tally->seen += seen;
        tally->cut_off += in_cone && !seen;
        tally->differing += seen != drawn;
    }
}

TEST(the_drawn_cone_is_the_server_s_vision_to_within_5_cm)
{
    Link link = link_make();
    Easel easel = easel_make(SIDE_PX, SIDE_PX);
    Rng rng = rng_make(9);
    Tally tally = {0};
    for (int cone = 0; cone < CONES; cone++) {
        const View *view = NULL;
        for (int tick = 0; tick < 23; tick++) {
            view = link_step(&link);
        }
        const EntityView *watcher = nth_watcher(view, cone);
        Box shown = draw_cone(&easel, *view, watcher);
        compare(&tally, &rng, &easel, shown, world_terrain(link.world),
                server_cone(link.world, watcher->id));
    }
    print_message("%d points: %d seen, %d cut off by walls, %d differing at an edge\n",
                  tally.points, tally.seen, tally.cut_off, tally.differing);
    assert_int_equal(tally.points, 10000);
    assert_true(tally.seen > 1500 && tally.cut_off > 1000);
    easel_release(&easel);
    link_release(&link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drawn_cone_is_the_server_s_vision_to_within_5_cm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
