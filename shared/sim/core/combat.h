/* Who may hurt whom, and what a hit or a blast does. */
#pragma once

#include "shared/sim/core/world_state.h"

#define BODY_HEIGHT_M 1.8F

struct DamageInfo {
    Party attacker;
    Team team;
    WeaponId weapon;
    Vec2 from;
    int damage;
    bool backstab; /* Kills outright. */
    bool sparing;  /* Never kills from full health. */
};

typedef struct {
    float radius_m;
    float centre_damage;
    float edge_damage;
    float height_m;
    bool sparing;
} Blast;

/* A blow by a body, or by something that it made. */
DamageInfo combat_blow(const Entity *source, WeaponId weapon, float damage);

/* Teammates never hurt each other, and nor do creatures. A player can hurt themself. */
bool combat_can_hurt(const World *world, const DamageInfo *blow, const Entity *victim);

/* Does nothing unless it can hurt. The victim may be gone afterwards. */
void combat_strike(World *world, const DamageInfo *blow, Entity *victim);

/* Hurts, throws and alarms everything round `source` that no wall or crate shields. */
void combat_blast(World *world, const Entity *source, Blast blast);

void combat_report_death(World *world, const DamageInfo *blow, const Entity *victim);
