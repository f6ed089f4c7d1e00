/* What a creature believes, and what it means to do about it. Stimuli in, a decision out: it has
 * no dice, and knows only what it was given. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/math/vec2.h"

typedef enum {
    AWARENESS_IDLE,
    AWARENESS_PATROL,
    AWARENESS_SUSPICIOUS, /* It glimpsed or heard something, and goes to look. */
    AWARENESS_CHASE,
    AWARENESS_SEARCH, /* It lost its quarry, or was told of one, and goes to the last known place.
                       */
    AWARENESS_RETURN,
    AWARENESS_STATE_COUNT
} AwarenessState;

/* Every member is 4 bytes, so it can be hashed as bytes. */
typedef struct {
    AwarenessState state;
    AwarenessState calm_state; /* Idle or patrol: what it goes back to. */
    float suspicion;           /* From 0 to 1, where a chase starts. */
    Vec2 focus;                /* The last place where it saw, heard or was told of something. */
    Vec2 seen_velocity;        /* The quarry's, when last seen. */
    float quiet_s;             /* Since the last stimulus or change of state. */
    float looked_s;            /* Spent looking round at the focus. */
} Awareness;

typedef struct {
    float detect_near_s; /* Suspicion fills in this long, point-blank. */
    float detect_far_s;  /* And at the cone's end. It drains at half this pace. */
    float pause_s;       /* It stands and stares for this long before it goes to look. */
    float persist_s;     /* A chase outlasts sight by this long. */
    float look_s;        /* It looks round for this long where it was suspicious. */
    float search_s;      /* And where it lost its quarry. */
    float give_up_s;     /* It stops trying to reach the focus after this long. */
} AwarenessParameters;

/* What reached the creature during one tick. All zeroes is nothing. */
typedef struct {
    bool seen;
    Vec2 seen_at;
    Vec2 seen_velocity;
    float seen_range_fraction; /* The distance over the cone's range. */
    bool heard;                /* Or smelt. */
    Vec2 heard_at;
    bool told; /* By an ally, of a quarry. */
    Vec2 told_at;
    bool hurt;
    Vec2 hurt_from;
    bool arrived; /* It is where the last decision sent it, or as near as it can get. */
} Stimuli;

typedef enum {
    INTENT_ROUTINE,     /* Stand at the post, or walk the patrol. */
    INTENT_STARE,       /* Stand, and turn to the focus. */
    INTENT_INVESTIGATE, /* Walk to the focus. */
    INTENT_PURSUE,      /* Run to the focus. */
    INTENT_LOOK_AROUND, /* Stand, and turn about. */
    INTENT_GO_HOME      /* Walk back to the post or the patrol. */
} Intent;

typedef struct {
    Intent intent;
    bool may_attack; /* It is chasing, and sees its quarry now. */
    bool spotted;    /* Sight began a chase on this tick: the moment to call others. */
} Decision;

Awareness awareness_make(bool patrols);
AwarenessParameters awareness_default_parameters(void);

Decision awareness_step(Awareness *awareness, const AwarenessParameters *parameters,
                        const Stimuli *stimuli, float dt_s);

/* Starts a chase at once, seen or not. */
void awareness_hunt(Awareness *awareness, Vec2 quarry, Vec2 quarry_velocity);

/* Chasing or searching: it knows that somebody is there. */
bool awareness_is_alert(AwarenessState state);

/* "idle", "patrol", "suspicious", "chase", "search" or "return". */
const char *awareness_state_name(AwarenessState state);
