/* An explosion, whether a grenade's or a barrel's. */
#pragma once

#include "shared/sim/core/state.h"

typedef struct {
    float radius_m;
    float centre_damage;
    float edge_damage;
    float height_m;
    bool sparing;
} Blast;

/* Hurts, throws and alarms everything round `source` that no wall or crate shields. */
void blast_explode(World *world, const Entity *source, Blast blast);
