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
    PAWN_DOWNED = 1 << 1,  /* Can neither move nor attack. */
    PAWN_UNARMED = 1 << 2, /* Can move, but not attack. */
} PawnFlag;

typedef struct {
    int32_t x_mm;
    int32_t y_mm;
    int32_t push_x_mm; /* Thrown by a blast, in mm a tick. It fades by itself. */
    int32_t push_y_mm;
    int32_t flags;
    WeaponState weapons[WEAPON_COUNT];
} Pawn;

/* One tick. Returns the BUTTON_WEAPON bits of the weapons that went off. */
unsigned pawn_step(Pawn *pawn, Input input, const Tuning *tuning, const Terrain *terrain);

/* The velocity that the input asks for, before walls and pushes. */
Vec2 pawn_gait(const Pawn *pawn, Input input, const Tuning *tuning);

Vec2 pawn_position(const Pawn *pawn);
void pawn_place(Pawn *pawn, Vec2 position);
