#include "tests/sim/rules/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/sim/core/bodies.h"

Scene scene_floor(int side)
{
    Scene scene = {.map = map_create("floor", side, side), .tuning = tuning_defaults()};
    map_add_object(scene.map, MAP_SPAWN, tile_centre(side / 2 - 2, side / 2));
    return scene;
}

static void draw(Map *map, int x, int y, char symbol)
{
    if (symbol == '#' || symbol == '-') {
        tile_grid_set(&map->tiles, x, y, symbol == '#' ? TILE_WALL : TILE_LOW_WALL);
    } else if (symbol == 'S' || symbol == 'T') {
        map_add_object(map, symbol == 'S' ? MAP_SPAWN : MAP_TREASURE, tile_centre(x, y));
    } else if (symbol == 'E') {
        map_add_object(map, MAP_EXIT, tile_centre(x, y))->size = vec2(1, 1);
    }
}

Scene scene_drawn(const char *const *rows)
{
    int height = 0;
    while (rows[height] != NULL) {
        height++;
    }
    REQUIRE(height > 0);
    const int width = (int)strlen(rows[0]);
    Scene scene = {.map = map_create("drawn", width, height), .tuning = tuning_defaults()};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            draw(scene.map, x, y, rows[y][x]);
        }
    }
    return scene;
}

void scene_start(Scene *scene, ModeId mode)
{
    const WorldOptions options = {1, SCENE_SEATS, scene->first_tick, scene->tuning, scene->lobby};
    scene->world = world_create(&options, scene->map, mode);
}

Scene scene_range(int side)
{
    Scene scene = scene_floor(side);
    scene_start(&scene, MODE_RANGE);
    return scene;
}

Scene scene_divided(Tile tile)
{
    Scene scene = scene_floor(40);
    for (int y = 0; y < 40; y++) {
        tile_grid_set(&scene.map->tiles, 20, y, tile);
    }
    scene_start(&scene, MODE_RANGE);
    return scene;
}

void scene_end(Scene *scene)
{
    world_destroy(scene->world);
    map_destroy(scene->map);
    free(scene->events);
}

static float next_number(void)
{
    double number = 0;
    assert_true(text_to_number(strtok(NULL, " "), &number));
    return (float)number;
}

EntityId scene_spawn(Scene *scene, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    Spawn spawn = {.kind = kind_by_name(strtok(line, " "))};
    spawn.position.x = next_number();
    spawn.position.y = next_number();
    Error error = {0};
    for (const char *key = strtok(NULL, "="); key != NULL; key = strtok(NULL, "=")) {
        spawn_keys_parse(&spawn.keys, spawn.kind, key, strtok(NULL, " "), &error);
    }
    const EntityId id = world_spawn(scene->world, &spawn, &error);
    assert_string_equal(error.text, "");
    return id;
}

void scene_place(Scene *scene, int seat, Vec2 position)
{
    Player *player = &scene->world->players[seat];
    Entity *body = entity_find(scene->world, player->body);
    REQUIRE(body != NULL);
    pawn_place(&player->pawn, position);
    player->protection_ticks = 0;
    body->flags &= ~(unsigned)ENTITY_PROTECTED;
    body->position = pawn_position(&player->pawn);
    body->facing_deg = input_aim_deg(scene->inputs[seat]);
    bodies_reset_history(scene->world, body);
}

int scene_join(Scene *scene, Vec2 position, float facing_deg)
{
    const int seat = world_join(scene->world, "Player", false);
    scene->inputs[seat] = (Input){0};
    input_set_aim(&scene->inputs[seat], facing_deg);
    scene_place(scene, seat, position);
    return seat;
}

void scene_step(Scene *scene, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        world_step(scene->world, scene->inputs);
        Violation violation;
        if (world_check(scene->world, &violation, 1) > 0) {
            fail_msg("%s: %s", violation.invariant, violation.detail);
        }
        int count = 0;
        const Event *events = world_events(scene->world, &count);
        scene->events = memory_reserve(scene->events, &scene->event_capacity,
                                       scene->event_count + count, sizeof(Event));
        memcpy(scene->events + scene->event_count, events, count * sizeof(Event));
        scene->event_count += count;
    }
}

void scene_reach_play(Scene *scene)
{
    scene_step_until(scene, EVENT_ROUND_START, 60 * TICK_HZ);
    scene_step(scene, ticks_from_seconds(scene->tuning.round_protection));
}

int scene_step_until(Scene *scene, EventKind kind, int limit)
{
    const int before = scene_events(scene, kind);
    int ticks = 0;
    while (scene_events(scene, kind) == before) {
        if (ticks++ == limit) {
            fail_msg("no %s within %d ticks", event_name(kind), limit);
        }
        scene_step(scene, 1);
    }
    return ticks;
}

void scene_use(Scene *scene, int seat, WeaponId weapon)
{
    scene->inputs[seat].buttons |= (uint16_t)BUTTON_WEAPON(weapon);
    scene_step(scene, 1);
    scene->inputs[seat].buttons &= (uint16_t)~BUTTON_WEAPON(weapon);
}

bool scene_has(const Scene *scene, EntityId id)
{
    return entity_find(scene->world, id) != NULL;
}

EntityReport scene_report(const Scene *scene, EntityId id)
{
    EntityReport report = {0};
    assert_true(scene_has(scene, id) && world_report(scene->world, entity_id_slot(id), &report));
    return report;
}

Vec2 scene_position(const Scene *scene, EntityId id)
{
    return vec3_flat(scene_report(scene, id).position);
}

EntityId scene_body(const Scene *scene, int seat)
{
    return world_own_state(scene->world, seat).body;
}

int scene_health(const Scene *scene, EntityId id)
{
    return scene_has(scene, id) ? scene_report(scene, id).health : 0;
}

bool scene_sees(const Scene *scene, EntityId watcher, EntityId target)
{
    EntityId ids[64];
    const int count = world_sees(scene->world, entity_id_slot(watcher), ids, COUNT_OF(ids));
    for (int i = 0; i < count; i++) {
        if (ids[i] == target) {
            return true;
        }
    }
    return false;
}

EntityView scene_entity(const Scene *scene, EntityId id)
{
    const World *world = scene->world;
    EntityState state = {0};
    assert_true(scene_has(scene, id) && world_capture(world, entity_id_slot(id), &state));
    return entity_view_from_state(&state, world->tick, 0, world->tuning.world_gravity,
                                  world->round.wind);
}

int scene_find(const Scene *scene, EntityKind kind, EntityId *ids, int capacity)
{
    int count = 0;
    FOR_EACH_ENTITY (entity, scene->world) {
        if (entity->kind == kind && count++ < capacity) {
            ids[count - 1] = entity->id;
        }
    }
    return count;
}

EntityId scene_only(const Scene *scene, EntityKind kind)
{
    EntityId id = ENTITY_NONE;
    assert_int_equal(scene_find(scene, kind, &id, 1), 1);
    return id;
}

int scene_events(const Scene *scene, EventKind kind)
{
    int count = 0;
    for (int i = 0; i < scene->event_count; i++) {
        count += scene->events[i].kind == kind;
    }
    return count;
}

Event scene_last_event(const Scene *scene, EventKind kind)
{
    for (int i = scene->event_count - 1; i >= 0; i--) {
        if (scene->events[i].kind == kind) {
            return scene->events[i];
        }
    }
    fail_msg("there was no %s", event_name(kind));
    return (Event){0};
}

const Round *scene_round(const Scene *scene)
{
    return world_round(scene->world);
}

PlayerInfo scene_standing(const Scene *scene, int seat)
{
    return world_standings(scene->world)[seat];
}

void scene_visit(Scene *scene, int seat, float x, float y)
{
    scene_place(scene, seat, vec2(x, y));
    scene_step(scene, 1);
}

void scene_shell(Scene *scene, int seat)
{
    const Vec2 at = scene_position(scene, scene_body(scene, seat));
    scene_spawn(scene, "grenade %f %f fuse=0", at.x, at.y);
    scene_spawn(scene, "grenade %f %f fuse=0", at.x, at.y);
    scene_step_until(scene, EVENT_DEATH, 2);
}
