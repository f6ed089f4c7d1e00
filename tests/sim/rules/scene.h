/* A small world for one test. It checks the invariants on every tick, and keeps every event. */
#pragma once

#include "shared/sim/inspect.h"
#include "tests/support/check.h"
#include <stdio.h>

enum { SCENE_SEATS = 8 };

typedef struct {
    Map *map;
    Tuning tuning;
    Tick first_tick;
    bool lobby;
    World *world;
    Input inputs[SCENE_SEATS];
    Event *events;
    int event_count;
    int event_capacity;
} Scene;

/* Bare floor, with a spawn in the middle. Change its map or tuning, then call scene_start. */
Scene scene_floor(int side);

/* One string a row, ended by NULL: '#' wall, '-' low wall, 'S' spawn, 'T' treasure, 'E' exit. */
Scene scene_drawn(const char *const *rows);

void scene_start(Scene *scene, ModeId mode);

/* A started range on bare floor. */
Scene scene_range(int side);

/* A started range, 40 a side, with a full-height column of that tile from x = 20 to 21. */
Scene scene_divided(Tile tile);

void scene_end(Scene *scene);

/* As the console's `spawn`: "guard 20 20 facing=90". */
__attribute__((format(printf, 2, 3))) EntityId scene_spawn(Scene *scene, const char *format, ...);

/* Seats a player just there, facing that way, with no protection. */
int scene_join(Scene *scene, Vec2 position, float facing_deg);
void scene_place(Scene *scene, int seat, Vec2 position);

void scene_step(Scene *scene, int ticks);

/* Places the player there, and steps once. */
void scene_visit(Scene *scene, int seat, float x, float y);

/* Kills the player with grenades that nobody threw. */
void scene_shell(Scene *scene, int seat);

/* Steps through the warm-up and the protection that follows it. */
void scene_reach_play(Scene *scene);

/* The ticks that pass until an event of this kind. The test fails if none comes within `limit`. */
int scene_step_until(Scene *scene, EventKind kind, int limit);

/* Presses a weapon's button for one tick. */
void scene_use(Scene *scene, int seat, WeaponId weapon);

const Round *scene_round(const Scene *scene);
PlayerInfo scene_standing(const Scene *scene, int seat);

bool scene_has(const Scene *scene, EntityId id);
EntityReport scene_report(const Scene *scene, EntityId id);
Vec2 scene_position(const Scene *scene, EntityId id);
EntityId scene_body(const Scene *scene, int seat);
int scene_health(const Scene *scene, EntityId id); /* Zero once it is gone. */
bool scene_sees(const Scene *scene, EntityId watcher, EntityId target);
EntityView scene_entity(const Scene *scene, EntityId id);

/* Writes the entities of a kind, in slot order, and returns how many there are. */
int scene_find(const Scene *scene, EntityKind kind, EntityId *ids, int capacity);
EntityId scene_only(const Scene *scene, EntityKind kind);

int scene_events(const Scene *scene, EventKind kind);
Event scene_last_event(const Scene *scene, EventKind kind);

#define assert_state(scene, id, name) assert_string_equal(scene_report(scene, id).state, name)
