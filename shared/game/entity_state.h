/* An entity at wire precision: what frames, snapshots and recordings hold. */
#pragma once

#include <stdint.h>

#include "shared/game/ids.h"

typedef enum {
    ENTITY_DOWNED = 1 << 0,
    ENTITY_SNEAKING = 1 << 1,
    ENTITY_PROTECTED = 1 << 2,
    ENTITY_CARRYING = 1 << 3, /* A player with a treasure, which is no entity until dropped. */
    ENTITY_AIMING = 1 << 4,   /* A creature showing that it is about to attack. */
    ENTITY_HAS_FOCUS = 1 << 5,
    ENTITY_FALLING = 1 << 6, /* Gravity and wind act on its launch state. */
    ENTITY_LIT = 1 << 7,     /* A marker in someone's cone. */
    ENTITY_IN_SQUAD = 1 << 8,
    ENTITY_LEADER = 1 << 9,
    ENTITY_HOSTILE = 1 << 10,     /* A bolt that a creature fired. */
    ENTITY_UNPREDICTED = 1 << 11, /* A player's bolt that their client does not predict. */
    ENTITY_DROPPED = 1 << 12,     /* A treasure that fell from someone's hands. */
    ENTITY_OPEN = 1 << 13,        /* A door or a safe. */
    ENTITY_LOCKED = 1 << 14,      /* A door that the use button does not open. */
    ENTITY_OFF = 1 << 15,         /* A lamp or a camera, or a switch that has been thrown. */
    ENTITY_WARDEN = 1 << 16,      /* A player who sees only inside their cone. */
    ENTITY_READY = 1 << 17,       /* A gunner whose aim is set. */
} EntityFlag;

/* The variants of doors and keys, and then of shells. Recordings store these numbers. */
typedef enum { LOCK_NONE, LOCK_RED, LOCK_GREEN, LOCK_BLUE, LOCK_SWITCH, LOCK_COUNT } Lock;
typedef enum { SHELL_PLAIN, SHELL_TWIN, SHELL_BOUNCING, SHELL_WELL, SHELL_COUNT } ShellType;

/* What a ping asks of the team. Recordings store these numbers. */
typedef enum {
    ORDER_GO,
    ORDER_WAIT,
    ORDER_FOLLOW,
    ORDER_FETCH,
    ORDER_DISTRACT,
    ORDER_ATTACK,
    ORDER_COUNT
} Order;

/* A field that does not apply to a kind is zero. The order is on the wire: add at the end.
 *
 * A thing that flies is its launch state, which changes only at a bounce: it was at x, y, z with
 * the launch velocity on the tick whose low 16 bits are `launch_tick`. */
#define ENTITY_FIELDS(ROW)                                                         \
    ROW(KIND, kind)                                                                \
    ROW(FLAGS, flags)                                                              \
    ROW(X, x_mm)                                                                   \
    ROW(Y, y_mm)                                                                   \
    ROW(STEP_X, step_x_mm) /* How far a walker moved on this tick. */              \
    ROW(STEP_Y, step_y_mm)                                                         \
    ROW(FACING, facing_decideg) /* 0 to 3599. */                                   \
    ROW(HEALTH, health)                                                            \
    ROW(ACTION, action_ticks) /* Left of a swing, an aim or a door's opening. */   \
    ROW(STATE, state)         /* An AwarenessState. */                             \
    ROW(SUSPICION, suspicion_percent)                                              \
    ROW(SUBJECT, subject)    /* One more than the seat that a creature watches. */ \
    ROW(FOCUS_X, focus_x_dm) /* The spot that it is going to look at. */           \
    ROW(FOCUS_Y, focus_y_dm)                                                       \
    ROW(PROGRESS, progress_percent) /* Of a revival or a safe. */                  \
    ROW(Z, z_mm)                                                                   \
    ROW(LAUNCH_VX, launch_vx_mm_s)                                                 \
    ROW(LAUNCH_VY, launch_vy_mm_s)                                                 \
    ROW(LAUNCH_VZ, launch_vz_mm_s)                                                 \
    ROW(LAUNCH_TICK, launch_tick)                                                  \
    ROW(OWNER, owner) /* One more than the seat that is it, or made it. */         \
    ROW(TEAM, team)                                                                \
    ROW(FOV, fov_decideg)                                                          \
    ROW(RANGE, range_cm)                                                           \
    ROW(WIDTH, width_mm) /* Of a crate, or across a landing ring. */               \
    ROW(HEIGHT, height_mm)                                                         \
    ROW(VARIANT, variant) /* Which sort of its kind it is, such as a ping's Order. */

#define FIELD_ENUMERATOR(NAME, member) FIELD_##NAME,
typedef enum { ENTITY_FIELDS(FIELD_ENUMERATOR) FIELD_COUNT } EntityField;
#undef FIELD_ENUMERATOR

#define FIELD_MEMBER(NAME, member) int32_t member;
typedef struct {
    EntityId id;
    union {
        struct {
            ENTITY_FIELDS(FIELD_MEMBER)
        };
        int32_t fields[FIELD_COUNT];
    };
} EntityState;
#undef FIELD_MEMBER
