/* The world at full precision, for the console's `dump`, tests and soak checks. */
#pragma once

#include "shared/math/vec3.h"
#include "shared/sim/world.h"

typedef struct {
    EntityId id;
    EntityKind kind;
    Vec3 position;
    Vec3 velocity;
    float facing_deg; /* Above -180, up to 180. */
    const char *name; /* NULL where it does not apply, as is `state`. */
    const char *state;
    bool has_health;
    int health;
    bool has_eyes;
    int seat;
} EntityReport;

/* False for an empty slot, or a mere sign such as a ping or a landing ring. */
bool world_report(const World *world, int slot, EntityReport *report);

/* Writes the players, dummies and markers in a slot's sight on this tick. Returns how many. */
int world_sees(const World *world, int slot, EntityId *ids, int capacity);

/* Covers all simulation state. */
uint64_t world_hash(const World *world);

typedef struct {
    const char *invariant; /* Such as "body_in_wall". */
    Tick tick;
    char detail[120];
} Violation;

/* Writes up to `capacity` broken invariants of the present state. Returns how many it wrote. */
int world_check(const World *world, Violation *violations, int capacity);
