/* Who may hurt whom, and what a hit or a blast does. */
#pragma once

#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"

#define BODY_HEIGHT_M 1.8F

/* A blow by a body, or by something that it made. */
DamageInfo combat_damage_from(const Entity *source, WeaponId weapon, float damage);

/* Teammates never hurt each other, and nor do creatures. A player can hurt themself. */
bool combat_can_hurt(const World *world, const DamageInfo *blow, const Entity *victim);

/* Does nothing unless it can hurt. The victim may be gone afterwards. */
void combat_strike(World *world, const DamageInfo *blow, Entity *victim);

void combat_report_death(World *world, const DamageInfo *blow, const Entity *victim);
void combat_report_break(World *world, const DamageInfo *blow, const Entity *thing);

/* The `die` of a thing that is gone for the rest of the round. */
void combat_shatter(World *world, Entity *thing, const DamageInfo *blow);
