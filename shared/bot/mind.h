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

/* Whether walking is getting the bot anywhere. */
typedef struct {
    Vec2 from;
    Tick since_tick;
    Vec2 refuge;
    Tick yield_until_tick;
} Headway;

typedef struct {
    EntityId foe;
    Tick ready_tick; /* When it has reacted to this foe. */
    Tick seen_tick;
    Vec2 seen_at;
    float aim_error_deg;
    float strafe; /* -1 or 1. */
    Tick footwork_tick;
    bool charging;
    Tick throw_tick;
} Duel;

typedef struct {
    Vec2 goal;
    Tick until_tick;
} Errand;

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
    Errand roam;
    Prowl prowl;
    EntityId treasure;
    Tick reconsider_tick;
    EntityId ordered_treasure;
    bool following;
    Tick lure_tick;
    EntityId grenade; /* The nearest that threatens it. */
    Tick dodge_tick;
} Memory;

struct Mind {
    const View *view;
    Vec2 position;
    Input input;
    Skill skill;
    bool companion;
    Rng rng;
    Pathfinder *pathfinder;
    Memory memory;
};

static inline Tick mind_tick_after(const Mind *mind, float seconds)
{
    return mind->view->tick + (Tick)ticks_from_seconds(seconds);
}

static inline bool mind_is_due(const Mind *mind, Tick tick)
{
    return mind->view->tick >= tick;
}

static inline float mind_distance_to(const Mind *mind, Vec2 point)
{
    return vec2_distance(mind->position, point);
}

static inline bool mind_is_carrying(const Mind *mind)
{
    return (mind->view->own.pawn.flags & PAWN_CARRYING) != 0;
}

static inline Circle mind_body(const Mind *mind)
{
    return (Circle){mind->position, PLAYER_RADIUS_M};
}

static inline void mind_press(Mind *mind, unsigned button)
{
    mind->input.buttons |= (uint16_t)button;
}

static inline void mind_face(Mind *mind, Vec2 point)
{
    input_set_aim(&mind->input, vec2_angle(vec2_sub(point, mind->position)));
}

/* Another player on its side. */
bool mind_is_teammate(const Mind *mind, const Sighting *sighting);

typedef bool SightingFilter(const Mind *mind, const Sighting *sighting);

/* The nearest thing in view that passes the filter, or NULL. */
const Sighting *mind_nearest(const Mind *mind, SightingFilter *filter);
