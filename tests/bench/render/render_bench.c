/* What a frame costs at 1280 by 720, as this thread's CPU time. "Build" is all of our own work up
 * to the finished batch of triangles, and "fill" is the software rasteriser's after that.
 * `render_bench FOLDER` also saves the last frame of each scene there. `render_bench --window`
 * shows the crowded one in the game's own window, by the wall clock, and "fill" includes
 * presenting. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "client/platform/sdl/window.h"
#include "server/maps/mapload.h"
#include "shared/base/memory.h"
#include "shared/bot/bot.h"
#include "shared/math/rng.h"
#include "shared/platform/histogram.h"
#include "shared/sim/fog.h"
#include "tests/support/easel.h"
#include "tests/support/projector.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    CROWD_PLAYERS = 32,
    CROWD_CREATURES = 100,
    CROWD_WIDTH = 40, /* The whole map is on screen. */
    CROWD_HEIGHT = 22,
    HEIST_PLAYERS = 4,
    WARM_UP_FRAMES = 30,
    FRAMES = 200,
};

typedef struct {
    const char *name;
    Map *map;
    World *world;
    Bot *bots[CROWD_PLAYERS];
    int ticks_per_frame;
    bool follows;
    bool is_portable;
    EntityView *entities;
    int capacity;
} Show;

typedef struct {
    Histogram build_us, fill_us, frame_us, bodies, triangles;
} Samples;

static uint64_t now_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static void seat_bots(Show *show, ModeId mode, int count, Tuning tuning)
{
    WorldOptions options = {.seed = 1, .seat_count = count, .tuning = tuning};
    show->world = world_create(&options, show->map, mode);
    for (int seat = 0; seat < count; seat++) {
        world_join(show->world, "Player", true);
        show->bots[seat] = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, (uint64_t)seat);
    }
}

static Vec2 crowd_place(Rng *rng)
{
    float x = rng_range(rng, 2, CROWD_WIDTH - 2);
    return vec2(x, rng_range(rng, 2, CROWD_HEIGHT - 2));
}

static Map *crowd_map(Rng *rng)
{
    Map *map = map_create("crowd", CROWD_WIDTH, CROWD_HEIGHT);
    for (int wall = 0; wall < 12; wall++) {
        for (int along = 0; along < 4; along++) {
            tile_grid_set(&map->tiles, 5 + wall % 4 * 9 + along * (wall % 2),
                          2 + wall / 4 * 7 + along * (1 - wall % 2), TILE_WALL);
        }
    }
    for (int i = 0; i < 8; i++) {
        map_add_object(map, MAP_SPAWN, vec2(3 + 4.5F * (float)i, 7.5F + 7 * (float)(i % 2)));
        map_add_object(map, MAP_BUSH, crowd_place(rng))->size = vec2(2.5F, 2.5F);
    }
    return map;
}

/* Two teams fight among the creatures, and nobody can be hurt, so that all stay in view. */
static Show crowd_make(void)
{
    static const EntityKind kinds[] = {KIND_GUARD, KIND_GUARD, KIND_GUARD, KIND_TROLL, KIND_TURRET};
    Rng rng = rng_make(1);
    Show show = {"32 players, 100 creatures", crowd_map(&rng), .ticks_per_frame = 1};
    Tuning tuning = tuning_defaults();
    tuning.round_warmup = tuning.round_protection = tuning.sword_back_arc = tuning.sword_damage = 0;
    tuning.blaster_damage = tuning.grenade_damage = tuning.grenade_edge_damage = 0;
    tuning.guard_damage = tuning.troll_damage = tuning.turret_damage = 0;
    seat_bots(&show, MODE_TEAMS, CROWD_PLAYERS, tuning);
    for (int made = 0; made < CROWD_CREATURES;) {
        Error error;
        Spawn spawn = {kinds[made % COUNT_OF(kinds)], .position = crowd_place(&rng)};
        spawn_keys_put(&spawn.keys, SPAWN_FACING, rng_range(&rng, -180, 180));
        made += world_spawn(show.world, &spawn, &error) != ENTITY_NONE;
    }
    return show;
}

static Show heist_make(void)
{
    Error error;
    MapOptions options = map_options_defaults();
    Show show = {"a heist for four", mapload("manor", &options, NULL, &error),
                 .ticks_per_frame = 12, .follows = true};
    REQUIRE(show.map != NULL);
    seat_bots(&show, MODE_HEIST, HEIST_PLAYERS, options.tuning);
    return show;
}

static void show_release(Show *show)
{
    for (int seat = 0; seat < world_seat_count(show->world); seat++) {
        bot_destroy(show->bots[seat]);
    }
    free(show->entities);
    world_destroy(show->world);
    map_destroy(show->map);
}

/* Seat 0's view, but of everything and with everyone on its team, so that nothing is hidden. */
static View show_step(Show *show, Fog *fog)
{
    for (int tick = 0; tick < show->ticks_per_frame; tick++) {
        Input inputs[CROWD_PLAYERS];
        fog_update(fog, show->world);
        for (int seat = 0; seat < world_seat_count(show->world); seat++) {
            inputs[seat] = bot_think(show->bots[seat], fog_view(fog, seat));
        }
        world_step(show->world, inputs);
    }
    fog_update(fog, show->world);
    View view = *fog_view(fog, SEAT_NONE);
    view.seat = 0;
    view.own = world_own_state(show->world, 0);
    show->entities =
        memory_reserve(show->entities, &show->capacity, view.entity_count, sizeof(EntityView));
    for (int i = 0; i < view.entity_count; i++) {
        show->entities[i] = view.entities[i];
        show->entities[i].team = view.player_infos[0].team;
    }
    view.entities = show->entities;
    return view;
}

static int count_shown(const Projector *projector, const View *view)
{
    int count = 0;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        count += (body->kind == KIND_PLAYER || kind_is_creature(body->kind)) &&
                 world_renderer_presence(projector->renderer, body) > 0 &&
                 box_overlaps(camera_bounds(&projector->camera, 0), box_around(body->position, 0));
    }
    return count;
}

static const char *quality_name(Quality quality)
{
    return quality == QUALITY_LOW ? "low" : "high";
}

static void print_row(const char *name, Quality quality, const Samples *samples)
{
    const Histogram *times[] = {&samples->build_us, &samples->fill_us, &samples->frame_us};
    printf("%-26s %-7s %6d %9d", name, quality_name(quality),
           (int)histogram_quantile(&samples->bodies, 0.5),
           (int)histogram_quantile(&samples->triangles, 0.5));
    for (int i = 0; i < COUNT_OF(times); i++) {
        printf(" %6.2f %6.2f", (double)histogram_quantile(times[i], 0.5) / 1000,
               (double)histogram_quantile(times[i], 0.99) / 1000);
    }
    printf("\n");
}

static void save_picture(const Easel *easel, const char *folder, const char *name, Quality quality)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s, %s.bmp", folder, name, quality_name(quality));
    if (SDL_SaveBMP(easel->surface, path) != 0) {
        (void)fprintf(stderr, "render_bench: %s\n", SDL_GetError());
        exit(EXIT_FAILURE);
    }
}

static void play(Show *show, Quality quality, Easel *easel, clockid_t clock)
{
    Samples samples = {0};
    Projector projector = projector_make();
    projector.options.quality = quality;
    Fog *fog = fog_create();
    for (int frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
        View view = show_step(show, fog);
        if (show->follows) {
            camera_follow(&projector.camera, &view, 0, vec2(0, 0), 1);
        }
        uint64_t start_us = now_us(clock);
        projector_show(&projector, easel->canvas, &view, TICK_S);
        uint64_t built_us = now_us(clock);
        easel_finish(easel);
        if (frame >= 0) {
            const uint64_t filled_us = now_us(clock);
            histogram_add(&samples.frame_us, filled_us - start_us);
            histogram_add(&samples.fill_us, filled_us - built_us);
            histogram_add(&samples.build_us, built_us - start_us);
            histogram_add(&samples.bodies, count_shown(&projector, &view));
            histogram_add(&samples.triangles, canvas_triangle_count(easel->canvas));
        }
    }
    print_row(show->name, quality, &samples);
    fog_destroy(fog);
    projector_release(&projector);
    show_release(show);
}

static void measure(Show show, Quality quality, const char *folder)
{
    Easel easel = easel_make(WIDTH, HEIGHT);
    graphics_use_avx2(easel.graphics, !show.is_portable);
    play(&show, quality, &easel, CLOCK_THREAD_CPUTIME_ID);
    if (folder != NULL) {
        save_picture(&easel, folder, show.name, quality);
    }
    easel_release(&easel);
}

static int measure_in_window(void)
{
    Error error;
    if (!window_open(WIDTH, HEIGHT, &error)) {
        (void)fprintf(stderr, "render_bench: %s\n", error.text);
        return EXIT_FAILURE;
    }
    Easel easel = {.renderer = window_renderer(), .graphics = graphics_create(window_renderer())};
    easel.canvas = canvas_create(easel.graphics, NULL, &error);
    REQUIRE(easel.canvas != NULL);
    Show show = crowd_make();
    play(&show, QUALITY_HIGH, &easel, CLOCK_MONOTONIC);
    canvas_destroy(easel.canvas);
    graphics_destroy(easel.graphics);
    window_close();
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    const char *folder = argc > 1 ? argv[1] : NULL;
    printf("%-26s %-7s %6s %9s %13s %13s %13s\n", "", "", "", "", "build, ms", "fill, ms",
           "both, ms");
    printf("%-26s %-7s %6s %9s %6s %6s %6s %6s %6s %6s\n", "scene", "quality", "bodies",
           "triangles", "median", "p99", "median", "p99", "median", "p99");
    if (folder != NULL && strcmp(folder, "--window") == 0) {
        return measure_in_window();
    }
    measure(crowd_make(), QUALITY_HIGH, folder);
    measure(crowd_make(), QUALITY_LOW, folder);
    Show portable = crowd_make();
    portable.name = "the same without AVX2";
    portable.is_portable = true;
    measure(portable, QUALITY_HIGH, folder);
    measure(heist_make(), QUALITY_HIGH, folder);
    measure(heist_make(), QUALITY_LOW, folder);
    return 0;
}
