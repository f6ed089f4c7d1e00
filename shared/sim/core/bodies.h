/* What can be hurt: the broadphase, past positions for lag compensation, and separation. */
#pragma once

#include "shared/sim/core/state.h"

/* The world has one such list, so it holds only until the next query. */
typedef struct {
    Entity *const *bodies;
    int count;
} Nearby;

typedef struct {
    Vec2 position;
    float facing_deg;
} BodyPose;

Bodies *bodies_create(int capacity);
void bodies_destroy(Bodies *bodies);

/* Starts a tick: sorts the bodies into the grid. */
void bodies_index(World *world);

/* The bodies whose centres are now within `radius_m`. */
void bodies_near(const World *world, Vec2 centre, float radius_m, Nearby *nearby);

/* The bodies that may have touched that circle `rewind_ticks` ago. */
void bodies_near_then(const World *world, Circle area, float rewind_ticks, Nearby *nearby);

/* How many queries there have been, to check that a list still holds. */
unsigned bodies_query_count(const World *world);

/* How far back an input may make the server look, within the host's limit. */
float bodies_rewind_ticks(const World *world, Input input);
BodyPose bodies_pose_then(const World *world, const Entity *body, float rewind_ticks);

void bodies_separate(World *world);

/* Moves a body by `delta`, as far as the ground allows. */
void bodies_slide(World *world, Entity *body, Vec2 delta);

/* Lifts a body clear of whatever has closed over it. */
void bodies_depenetrate(World *world, Entity *body);

/* Forgets where it has been: it is new, or has jumped. */
void bodies_reset_history(World *world, const Entity *entity);

/* Ends a tick: remembers each pose, and sets each velocity from the way that it really moved. */
void bodies_record(World *world);

uint64_t bodies_hash(const World *world, uint64_t hash);
