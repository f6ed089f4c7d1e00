/* What a brain works with: this tick's view, the input that it is building, and what the bot's
 * abilities remember from tick to tick. */
#pragma once

#include "shared/ai/path.h"
#include "shared/bot/brain.h"
#include "shared/bot/forecast.h"
#include "shared/bot/skill.h"
#include "shared/game/input.h"
#include "shared/game/view.h"
#include "shared/math/rng.h"

typedef struct {
    Path path;
    PathResult result;
    Vec2 goal;
    Tick replan_tick;
    Tick planned_tick;
} Route;

/* A place that matters for a while. */
typedef struct {
    Vec2 place;
    Tick until_tick;
} Landmark;

/* Whether walking is getting the bot anywhere. */
typedef struct {
    Vec2 from;
    Tick since_tick;
    Landmark jam;
    Vec2 refuge;
    Tick yield_until_tick;
} Headway;

typedef struct {
    Tick ready_tick;       /* When it has reacted to the foe. */
    Tick alert_until_tick; /* A foe that shows before this needs no new reaction. */
    float aim_error_deg;
    float strafe; /* -1 or 1. */
    Tick footwork_tick;
    Tick throw_tick;
} Duel;

typedef struct {
    bool onward;    /* Along the route. */
    Vec2 direction; /* Otherwise this way, or nowhere. */
    bool noisy;     /* It runs even within earshot. */
} Move;

typedef struct {
    Forecast forecast;
    Move move;
    Vec2 goal;
    float least_remaining_m; /* The nearest that it has been to this goal, */
    Tick progress_tick;      /* and when. */
    EntityId blocker;
} Prowl;

/* Forgotten with each new body, round or map. */
typedef struct {
    Route route;
    Headway headway;
    Duel duel;
    Landmark roam;
    Landmark trail;
    Prowl prowl;
    EntityId treasure;
    Tick reconsider_tick;
    EntityId ordered_treasure;
    bool following;
    Tick lure_tick;
    Tick flee_tick;
    EntityId grenade; /* The nearest that threatens it. */
    Tick dodge_tick;
} Memory;

struct Pilot {
    const View *view;
    Vec2 position;
    Input input;
    Skill skill;
    bool companion;
    Rng rng;
    Pathfinder *pathfinder;
    Memory memory;
};

static inline Tick pilot_tick_after(const Pilot *pilot, float seconds)
{
    return pilot->view->tick + (Tick)ticks_from_seconds(seconds);
}

static inline bool pilot_is_due(const Pilot *pilot, Tick tick)
{
    return pilot->view->tick >= tick;
}

static inline float pilot_distance_to(const Pilot *pilot, Vec2 point)
{
    return vec2_distance(pilot->position, point);
}

static inline bool pilot_is_carrying(const Pilot *pilot)
{
    return (pilot->view->own.pawn.flags & PAWN_CARRYING) != 0;
}

static inline Circle pilot_body(const Pilot *pilot)
{
    return (Circle){pilot->position, PLAYER_RADIUS_M};
}

static inline void pilot_press(Pilot *pilot, unsigned button)
{
    pilot->input.buttons |= (uint16_t)button;
}

static inline void pilot_face(Pilot *pilot, Vec2 point)
{
    input_set_aim(&pilot->input, vec2_angle(vec2_sub(point, pilot->position)));
}

/* Another player on its side. */
bool pilot_is_teammate(const Pilot *pilot, const EntityView *sighting);

typedef bool SightingFilter(const Pilot *pilot, const EntityView *sighting);

/* The nearest thing in view that passes the filter, or NULL. */
const EntityView *pilot_nearest(const Pilot *pilot, SightingFilter *filter);
