/* The calls that world_step makes for a walking body. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/physics/crowd.h"
#include "tests/bench/speed/engine.h"

typedef struct {
    const Terrain *terrain;
    Crowd *crowd;
    CrowdBody *bodies;
    int count;
} Ours;

static void *create(const EngineScene *scene, int setting, char *description)
{
    (void)setting;
    description[0] = '\0';
    Ours *ours = NEW(Ours);
    *ours = (Ours){scene->terrain, crowd_create(scene->body_count),
                   NEW_ARRAY(CrowdBody, scene->body_count), scene->body_count};
    for (int i = 0; i < ours->count; i++) {
        ours->bodies[i] =
            (CrowdBody){{scene->bodies[i].x, scene->bodies[i].y}, ENGINE_RADIUS_M, 1, 0, 0};
    }
    return ours;
}

static void step(void *engine, const EnginePoint *velocities, EnginePoint *positions)
{
    Ours *ours = engine;
    for (int i = 0; i < ours->count; i++) {
        const Vec2 delta = vec2_scale(vec2(velocities[i].x, velocities[i].y), ENGINE_STEP_S);
        CrowdBody *body = &ours->bodies[i];
        body->centre = terrain_slide(ours->terrain, (Circle){body->centre, body->radius}, delta);
    }
    crowd_separate(ours->crowd, ours->terrain, ours->bodies, ours->count);
    for (int i = 0; i < ours->count; i++) {
        positions[i] = (EnginePoint){ours->bodies[i].centre.x, ours->bodies[i].centre.y};
    }
}

static void destroy(void *engine)
{
    Ours *ours = engine;
    crowd_destroy(ours->crowd);
    free(ours->bodies);
    free(ours);
}

const Engine engine_sightline = {1, create, step, destroy};
