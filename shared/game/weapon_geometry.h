/* Where muzzles, blades and throws go: the same for the rules, prediction, bots and the HUD. */
#pragma once

#include "shared/game/input.h"
#include "shared/game/tuning.h"
#include "shared/game/weapon.h"
#include "shared/physics/flight.h"

enum { BLASTER_MOUNTS = 2 };

#define BOLT_HEIGHT_M 1.0

Vec2 blaster_mount(Vec2 position, float facing_deg, int mount);

/* Where the blade points with `ticks_left` of a swing to go. */
float sword_blade_deg(float facing_deg, float ticks_left, const Tuning *tuning);

/* The blade's hitbox at that moment. */
TurnedBox sword_blade(Vec2 position, float facing_deg, float ticks_left, const Tuning *tuning);

/* The flight that a thrown weapon starts. Step it with flight_step, a tick at a
 * time, and the previewed arc is the flown arc. */
Flight throw_flight(WeaponId weapon, Vec2 thrower, Input input, const Tuning *tuning);

/* The force, from 10 to 100, that lands nearest to `distance_m` away in still air. */
float throw_force_for(float distance_m, float elevation_deg, const Tuning *tuning);

/* How far away this input's throw lands in still air. */
float throw_distance_m(Input input, const Tuning *tuning);
