#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "tests/bench/speed/engine.h"

typedef struct {
    cpSpace *space;
    cpBody **bodies;
    int body_count;
    cpShape **shapes;
    int shape_count;
} Chipmunk;

/* A cell of zero is the bounding-box tree. */
static const struct {
    double hash_cell_m;
    int iterations;
} settings[] = {{0, 4}, {1, 4}, {2, 4}, {2, 10}, {2, 1}};

static void add_shape(Chipmunk *chipmunk, cpShape *shape)
{
    chipmunk->shapes[chipmunk->shape_count++] = cpSpaceAddShape(chipmunk->space, shape);
}

static void *create(const EngineScene *scene, int setting, char *description)
{
    const double cell_m = settings[setting].hash_cell_m;
    (void)snprintf(description, 64, "%s, %d iterations", cell_m > 0 ? "spatial hash" : "tree",
                   settings[setting].iterations);
    Chipmunk *chipmunk = NEW(Chipmunk);
    chipmunk->space = cpSpaceNew();
    chipmunk->bodies = NEW_ARRAY(cpBody *, scene->body_count);
    chipmunk->body_count = scene->body_count;
    chipmunk->shapes = NEW_ARRAY(cpShape *, scene->body_count + scene->wall_count);
    cpSpaceSetIterations(chipmunk->space, settings[setting].iterations);
    /* Its default suits pixels. This is Box2D's, for metres. */
    cpSpaceSetCollisionSlop(chipmunk->space, 0.005);
    if (cell_m > 0) {
        cpSpaceUseSpatialHash(chipmunk->space, cell_m, 10 * scene->body_count);
    }
    for (int i = 0; i < scene->wall_count; i++) {
        const EngineWall wall = scene->walls[i];
        const cpBB box = cpBBNew(wall.min.x, wall.min.y, wall.max.x, wall.max.y);
        add_shape(chipmunk, cpBoxShapeNew2(cpSpaceGetStaticBody(chipmunk->space), box, 0));
    }
    for (int i = 0; i < scene->body_count; i++) {
        cpBody *body = cpSpaceAddBody(chipmunk->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(scene->bodies[i].x, scene->bodies[i].y));
        add_shape(chipmunk, cpCircleShapeNew(body, ENGINE_RADIUS_M, cpvzero));
        chipmunk->bodies[i] = body;
    }
    return chipmunk;
}

/* It moves bodies before it solves, so a velocity set from outside would skip the solver and walk
 * through walls. So it is set here, between the two. */
static void keep_walking(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt)
{
    (void)gravity;
    (void)damping;
    (void)dt;
    const EnginePoint *velocity = cpBodyGetUserData(body);
    cpBodySetVelocity(body, cpv(velocity->x, velocity->y));
}

static void step(void *engine, const EnginePoint *velocities, EnginePoint *positions)
{
    Chipmunk *chipmunk = engine;
    for (int i = 0;
         i < chipmunk->body_count && cpBodyGetUserData(chipmunk->bodies[i]) != &velocities[i];
         i++) {
        cpBodySetUserData(chipmunk->bodies[i], (void *)&velocities[i]);
        cpBodySetVelocityUpdateFunc(chipmunk->bodies[i], keep_walking);
    }
    cpSpaceStep(chipmunk->space, ENGINE_STEP_S);
    for (int i = 0; i < chipmunk->body_count; i++) {
        const cpVect position = cpBodyGetPosition(chipmunk->bodies[i]);
        positions[i] = (EnginePoint){(float)position.x, (float)position.y};
    }
}

static void destroy(void *engine)
{
    Chipmunk *chipmunk = engine;
    cpSpaceFree(chipmunk->space);
    for (int i = 0; i < chipmunk->shape_count; i++) {
        cpShapeFree(chipmunk->shapes[i]);
    }
    for (int i = 0; i < chipmunk->body_count; i++) {
        cpBodyFree(chipmunk->bodies[i]);
    }
    free(chipmunk->shapes);
    free(chipmunk->bodies);
    free(chipmunk);
}

const Engine engine_chipmunk = {COUNT_OF(settings), create, step, destroy};
