/* A physics engine, as the body benchmark drives it: equal circles among walls. */
#pragma once

#include <stdbool.h>

#define ENGINE_RADIUS_M 0.4F
#define ENGINE_STEP_S (1.0F / 60)

typedef struct {
    float x, y;
} EnginePoint;

typedef struct {
    EnginePoint min, max;
} EngineWall;

typedef struct {
    const EngineWall *walls; /* Runs of tiles, joined as a level designer would. */
    int wall_count;
    const EnginePoint *bodies;
    int body_count;
    const void *terrain; /* The same walls, for our own engine. */
} EngineScene;

typedef struct {
    int setting_count;
    /* Writes what the setting is into `description`, which holds 64 bytes. */
    void *(*create)(const EngineScene *scene, int setting, char *description);
    /* Gives each body its velocity, advances one step, and writes where each is. */
    void (*step)(void *engine, const EnginePoint *velocities, EnginePoint *positions);
    void (*destroy)(void *engine);
} Engine;

extern const Engine engine_sightline;
extern const Engine engine_chipmunk;
extern const Engine engine_box2d;
