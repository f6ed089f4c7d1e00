/* What happened on a tick. Sound, particles, the kill feed, logs and reports all read these. */
#pragma once

#include <stdbool.h>

#include "shared/game/ids.h"
#include "shared/game/kind.h"
#include "shared/game/units.h"
#include "shared/game/weapon.h"
#include "shared/math/vec2.h"

/* A row is: enumerator, name, whether it must arrive. The order is on the wire: add at the end. */
#define EVENT_KINDS(ROW)                                                                          \
    ROW(SHOT, "shot", false)           /* amount: the aim in degrees */                           \
    ROW(SWING, "swing", false)         /* amount: the aim in degrees */                           \
    ROW(THROW, "throw", false)         /* weapon: what was thrown */                              \
    ROW(BOUNCE, "bounce", false)       /* actor: what bounced; amount: its speed */               \
    ROW(IMPACT, "impact", false)       /* a bolt ends on the ground; amount: the normal */        \
    ROW(HIT, "hit", false)             /* amount: the damage */                                   \
    ROW(BLAST, "blast", false)         /* amount: its radius */                                   \
    ROW(NOISE, "noise", false)         /* amount: how far it is heard */                          \
    ROW(CALL, "call", false)           /* a shout or a caw; amount: how far it carries */         \
    ROW(SUSPECTED, "suspected", false) /* the actor starts to wonder */                           \
    ROW(SPOTTED, "spotted", true)      /* the actor detects the subject */                        \
    ROW(DEATH, "death", true)          /* the actor is credited; amount: 1 for a backstab */      \
    ROW(SPAWN, "spawn", false)         /* the subject gets a body */                              \
    ROW(REVIVE, "revive", true)        /* the actor revives the subject */                        \
    ROW(PICKUP, "pickup", true)        /* the actor takes a treasure */                           \
    ROW(DROP, "drop", true)            /* the actor loses it */                                   \
    ROW(DELIVERY, "delivery", true)    /* the actor brings it to the exit */                      \
    ROW(ROUND_START, "round_start", true)                                                         \
    ROW(ROUND_END, "round_end", true) /* amount: the Outcome; actor: the winner, if one */        \
    ROW(OBJECTIVE, "objective", true) /* the actor passes one; amount: how many are done */       \
    ROW(ALARM, "alarm", true)         /* the actor kills in the open; amount: seconds lost */     \
    ROW(SETBACK, "setback", true)     /* the actor slips in practice; amount: seconds added */    \
    ROW(CHALLENGE, "challenge", true) /* the actor starts one; amount: which, or -1 on leaving */ \
    ROW(TARGET, "target", true)       /* the actor clears one of its targets; amount: which */    \
    ROW(FINISH, "finish", true)       /* the actor clears the last; amount: seconds taken */      \
    ROW(USE, "use", false)            /* the actor works the subject */                           \
    ROW(BREAK, "break", false)        /* the actor breaks the subject, which is a thing */        \
    ROW(UNLOCK, "unlock", true)       /* the actor takes a key; amount: its Lock */               \
    ROW(VOLLEY, "volley", true)       /* every cannon fires; amount: which volley */

#define EVENT_ENUMERATOR(NAME, ...) EVENT_##NAME,
typedef enum { EVENT_KINDS(EVENT_ENUMERATOR) EVENT_KIND_COUNT } EventKind;
#undef EVENT_ENUMERATOR

/* Someone or something that an event concerns. Any part may be unknown or withheld. */
typedef struct {
    EntityId id;
    EntityKind kind;
    int seat;
} Party;

#define PARTY_NOBODY ((Party){ENTITY_NONE, KIND_NONE, SEAT_NONE})

typedef struct {
    EventKind kind;
    Tick tick;
    bool placed; /* False when it happened nowhere, or the place is withheld. */
    Vec2 position;
    Party actor;
    Party subject;
    WeaponId weapon;
    float amount; /* A tenth is precise enough. */
} Event;

/* These take any number, because a newer server may know more kinds. */
const char *event_name(EventKind kind);
bool event_is_vital(EventKind kind);

bool event_is_backstab(const Event *event);

bool event_equal(const Event *a, const Event *b);
