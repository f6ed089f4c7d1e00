/* The part of a player that their own input drives. The server steps it, and a client predicts it
 * with the same function. It is all integers, so a clean link predicts exactly. */
#pragma once

#include <stdint.h>

#include "shared/game/input.h"
#include "shared/game/tuning.h"
#include "shared/game/weapon.h"
#include "shared/physics/terrain.h"

/* The most that a rival pushes a player on one tick. No client can predict a rival's shove, so it
 * is kept gentle enough that the correction goes unnoticed. */
#define PLAYER_PARTING_M 0.025F
/* Standing this near to a downed teammate revives them. */
#define REVIVE_REACH_M 1.5F

typedef enum {
    PAWN_CARRYING = 1 << 0,
    PAWN_DOWNED = 1 << 1,   /* Can neither move nor attack. */
    PAWN_UNARMED = 1 << 2,  /* Can move, but not attack. */
    PAWN_USING = 1 << 3,    /* The use button was down on the last tick. */
    PAWN_RATIONED = 1 << 4, /* Walks slowly, and only while it has steps left. */
} PawnFlag;

/* The rest of the flags: a bit for each weapon that it does not have, and its steps, in ticks. */
#define PAWN_LACKS(weapon) (1 << (8 + (weapon)))
enum { PAWN_STEPS_SHIFT = 8 + WEAPONS_MAX, PAWN_STEPS_MAX = 255 };
#define PAWN_RATIONED_SPEED 2.5F

typedef struct {
    int32_t x_mm;
    int32_t y_mm;
    int32_t push_x_mm; /* Thrown by a blast, in mm a tick. It fades by itself. */
    int32_t push_y_mm;
    int32_t flags;
    WeaponState weapons[WEAPON_COUNT];
} Pawn;

/* One tick. Returns the BUTTON_WEAPON bits of the weapons that went off, and BUTTON_USE for a
 * fresh press of that. */
unsigned pawn_step(Pawn *pawn, Input input, const Tuning *tuning, const Terrain *terrain);

/* The velocity that the input asks for, before walls and pushes. */
Vec2 pawn_gait(const Pawn *pawn, Input input, const Tuning *tuning);

/* How far it tries to go on its next step, with any push. */
Vec2 pawn_stride(const Pawn *pawn, Input input, const Tuning *tuning);

Vec2 pawn_position(const Pawn *pawn);
void pawn_place(Pawn *pawn, Vec2 position);

/* From now on it can walk only this far. */
void pawn_ration(Pawn *pawn, float distance_m);
float pawn_ration_left_m(const Pawn *pawn);
