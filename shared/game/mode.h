/* What everyone may know of a game mode: its row in tables/modes.h. */
#pragma once

#include <stdbool.h>

#include "shared/game/event.h"

#define MODE_ENUMERATOR(NAME, ...) MODE_##NAME,
typedef enum { MODE_TABLE(MODE_ENUMERATOR) MODE_COUNT } ModeId;
#undef MODE_ENUMERATOR

typedef enum {
    SIDES_EACH_ALONE,
    SIDES_ALL_TOGETHER,
    SIDES_TWO_TEAMS,
    SIDES_THIEVES_AND_WARDENS, /* Blue and orange, whom the mode's rules deal. */
} Sides;

/* What a score counts, and so what the HUD shows and bots go after. With SIDES_TWO_TEAMS the teams'
 * scores are shown, and otherwise the players'. */
typedef enum {
    SCORING_NONE,
    SCORING_DELIVERIES, /* Treasures brought to an exit, by the blue team. */
    SCORING_KILLS,      /* A point for each rival. */
    SCORING_POINTS,     /* Whatever the mode's rules award. Shown and fought for as kills are. */
} Scoring;

/* What a map may have for a mode. */
typedef enum {
    FEATURE_TREASURE = 1 << 0,
    FEATURE_EXIT = 1 << 1,
    FEATURE_STATIONS = 1 << 2,
} MapFeature;

enum { OBJECTIVES_MAX = 255 };

/* One step of a list that each player works through. OwnState.objective_step says how far. */
typedef struct {
    const char *name;
    const char *help;
    unsigned button; /* The BUTTON_* bit that does it, if one does. */
    /* It is done by the player's event of this kind, with that button's weapon and at least this
     * amount. EVENT_KIND_COUNT leaves it to the mode's rules. */
    EventKind event;
    float least_amount;
} Objective;

typedef struct {
    const char *name;
    const char *help; /* One sentence that tells a newcomer what to do. */
    Sides sides;
    Scoring scoring;
    bool on_ballot;   /* Players may vote for it, and the rotation plays it. */
    bool endless;     /* Always in play, with no warm-up, clock or results. */
    bool revives;     /* The fallen lie where they fell, for a teammate to revive. */
    bool in_volleys;  /* Everyone sees the whole field, aims a cannon, and fires at once. */
    Tunable length_s; /* Its own clock, if it has one. */
    unsigned uses;    /* The MapFeature bits that it puts to use and shows, */
    unsigned needs;   /* and those of them that it cannot be played without. */

    const Objective *objectives;
    int objective_count;
    const char *objectives_name;
    const char *objectives_station; /* The list shows only in this station, or anywhere if NULL. */
} ModeInfo;

/* These take any number. What is not a mode is named "unknown", and has empty help. */
const ModeInfo *mode_info(ModeId mode);
const char *mode_name(ModeId mode);
const char *mode_goal(ModeId mode);

/* In any letter case. */
bool mode_by_name(const char *name, ModeId *mode);
