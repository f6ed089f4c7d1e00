#include "tests/sim/determinism/scene.h"

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/hash.h"
#include "shared/math/rng.h"
#include "shared/sim/inspect.h"
#include "tests/sim/determinism/arena.h"

enum {
    SEATS = 6,
    MODE_TICKS = 25 * TICK_HZ,
    WHIM_TICKS = 20, /* A player keeps to one input for this long. */
    SPAWN_TICK = 10 * TICK_HZ,
};

typedef struct {
    World *world;
    Rng script;
    Input inputs[SEATS];
    uint64_t hash;
    bool kinds_seen[KIND_COUNT];
    bool weapons_seen[WEAPON_COUNT];
    bool events_seen[EVENT_KIND_COUNT];
} Scene;

/* One draw to a statement, because C leaves the order within an initialiser open. */
static Input draw_input(Rng *script)
{
    Input input = {0};
    input.move_x = (int8_t)(rng_below(script, 228) - 100);
    input.move_y = (int8_t)(rng_below(script, 238) - 110);
    input.aim = (uint16_t)rng_below(script, INPUT_AIM_STEPS);
    input.buttons = (uint16_t)(BUTTON_WEAPON(rng_below(script, 2 * WEAPON_COUNT)));
    input.buttons |= rng_below(script, 5) == 0 ? BUTTON_SNEAK : 0;
    input.buttons |= rng_below(script, 3) == 0 ? BUTTON_USE : 0;
    input.force = (uint16_t)(INPUT_FORCE_MIN + rng_below(script, 900));
    input.elevation = (uint8_t)(INPUT_ELEVATION_MIN + rng_below(script, 70));
    input.rewind = (uint16_t)rng_below(script, 10 * INPUT_REWIND_STEPS);
    return input;
}

static void spawn_what_no_map_holds(World *world)
{
    Spawn attractor = {.kind = KIND_ATTRACTOR, .position = {15.5F, 9.5F}};
    spawn_keys_put(&attractor.keys, SPAWN_STRENGTH, 20);
    Spawn ball = {.kind = KIND_BALL, .position = {13.5F, 9.5F}};
    spawn_keys_put(&ball.keys, SPAWN_Z, 2);
    spawn_keys_put(&ball.keys, SPAWN_VY, 3);
    spawn_keys_put(&ball.keys, SPAWN_BOUNCE, 0.9);
    Spawn crate = {.kind = KIND_CRATE, .position = {8.5F, 9.5F}};
    Error error;
    REQUIRE(world_spawn(world, &crate, &error) != ENTITY_NONE);
    REQUIRE(world_spawn(world, &attractor, &error) != ENTITY_NONE);
    REQUIRE(world_spawn(world, &ball, &error) != ENTITY_NONE);
}

/* So that a new creature is in the scene without a place in the arena. */
static void spawn_other_creatures(World *world)
{
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        if (kind_is_creature(kind) && !arena_has(kind)) {
            Spawn creature = {.kind = kind, .position = {5.5F, 9.5F}};
            Error error;
            REQUIRE(world_spawn(world, &creature, &error) != ENTITY_NONE);
        }
    }
}

static void act(Scene *scene, int tick)
{
    for (int seat = 0; seat < SEATS; seat++) {
        if ((tick + seat) % WHIM_TICKS == 0) {
            scene->inputs[seat] = draw_input(&scene->script);
        }
    }
    if (tick == SPAWN_TICK) {
        spawn_what_no_map_holds(scene->world);
        spawn_other_creatures(scene->world);
        world_ping(scene->world, 0, vec2(7, 7));
        world_set_wind(scene->world, vec2(-1.25F, 0.5F));
    }
}

static void observe(Scene *scene)
{
    const World *world = scene->world;
    scene->hash = hash_u64(scene->hash, world_hash(world));
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        EntityState state;
        if (world_capture(world, slot, &state)) {
            scene->hash = hash_bytes(scene->hash, &state, sizeof state);
            scene->kinds_seen[state.kind] = true;
        }
    }
    int count;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        scene->events_seen[events[i].kind] = true;
        if (events[i].weapon != WEAPON_NONE) {
            scene->weapons_seen[events[i].weapon] = true;
        }
    }
}

static bool play_mode(Scene *scene, Error *error)
{
    for (int tick = 0; tick < MODE_TICKS; tick++) {
        act(scene, tick);
        world_step(scene->world, scene->inputs);
        observe(scene);
        Violation violation;
        if (world_check(scene->world, &violation, 1) > 0) {
            return error_set(error, "%s: %s", violation.invariant, violation.detail);
        }
    }
    return true;
}

static bool saw_everything(const Scene *scene, Error *error)
{
    static const EventKind events[] = {EVENT_BOUNCE, EVENT_HIT,    EVENT_BLAST,    EVENT_SPOTTED,
                                       EVENT_DEATH,  EVENT_PICKUP, EVENT_ROUND_END};
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        if (!scene->kinds_seen[kind]) {
            return error_set(error, "the scene has no %s: add one to it", kind_name(kind));
        }
    }
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (!scene->weapons_seen[weapon]) {
            return error_set(error, "nobody in the scene uses the %s", weapon_name(weapon));
        }
    }
    for (int i = 0; i < COUNT_OF(events); i++) {
        if (!scene->events_seen[events[i]]) {
            return error_set(error, "the scene has no '%s' event", event_name(events[i]));
        }
    }
    return true;
}

bool scene_play(const Tuning *tuning, uint64_t hashes[MODE_COUNT], Error *error)
{
    Map *map = arena_create();
    WorldOptions options = {.seed = 1, .seat_count = SEATS, .tuning = *tuning};
    Scene scene = {world_create(&options, map, MODE_HEIST), rng_make(2), .hash = HASH_START};
    for (int seat = 0; seat < SEATS; seat++) {
        world_join(scene.world, "Player", false);
    }
    bool sound = true;
    for (ModeId mode = 0; sound && mode < MODE_COUNT; mode++) {
        world_load(scene.world, map, mode);
        sound = play_mode(&scene, error);
        hashes[mode] = scene.hash;
    }
    world_destroy(scene.world);
    map_destroy(map);
    return sound && saw_everything(&scene, error);
}
