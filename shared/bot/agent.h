/* What a brain works with: this tick's view, the input that it is building, and its memory. */
#pragma once

#include "shared/ai/path.h"
#include "shared/bot/forecast.h"
#include "shared/game/input.h"
#include "shared/game/view.h"
#include "shared/math/rng.h"

typedef struct Skill {
    float reaction_s;    /* From a foe coming into view to the first answer. */
    float aim_error_deg; /* The most that its aim strays. */
    float lead;          /* The share of a target's motion that it allows for. */
} Skill;

typedef struct {
    Path path;
    PathResult result;
    Vec2 goal;
    Tick replan_tick;
    Tick planned_tick;
} AgentRoute;

/* A place that matters for a while. */
typedef struct {
    Vec2 place;
    Tick until_tick;
} TimedPlace;

/* Whether walking is getting the bot anywhere. */
typedef struct {
    Vec2 from;
    Tick since_tick;
    TimedPlace jam;
    Vec2 refuge;
    Tick yield_until_tick;
} StuckDetector;

typedef struct {
    Tick ready_tick;       /* When it has reacted to the foe. */
    Tick alert_until_tick; /* A foe that shows before this needs no new reaction. */
    float aim_error_deg;
    float strafe; /* -1 or 1. */
    Tick strafe_tick;
    Tick throw_tick;
} CombatMemory;

typedef struct {
    bool onward;    /* Along the route. */
    Vec2 direction; /* Otherwise this way, or nowhere. */
    bool noisy;     /* It runs even within earshot. */
} StealthMove;

typedef struct {
    Forecast forecast;
    StealthMove move;
    Vec2 goal;
    float least_remaining_m; /* The nearest that it has been to this goal, */
    Tick progress_tick;      /* and when. */
    EntityId blocker;
} StealthMemory;

typedef struct {
    EntityId last_ping;
    Order order; /* It outlasts its ping, until it is done or `until_tick`. */
    EntityId target;
    Vec2 place;
    Tick given_tick;
    Tick until_tick;
    bool waits;
    bool following;
} CompanionMemory;

typedef struct {
    int volley;
    Tick settled_tick; /* It walks until then. */
    Vec2 walk;
    Vec2 miss; /* Where its shot strays, for each metre of its error. */
    ShellType shell;
} GunneryMemory;

enum { SHUT_OFF_KEPT = 12 };

/* Forgotten with each new body, round or map. */
typedef struct {
    AgentRoute route;
    StuckDetector stuck;
    CombatMemory combat;
    TimedPlace roam;
    TimedPlace trail;
    StealthMemory stealth;
    EntityId treasure;
    Tick reconsider_tick;
    CompanionMemory companion;
    Tick lure_tick;
    Tick flee_tick;
    EntityId hazard; /* The nearest that threatens it. */
    Tick dodge_tick;
    Tick use_tick;
    EntityId shut_off[SHUT_OFF_KEPT]; /* What it has lately found no way to. */
    int shut_off_count;
    GunneryMemory gunnery;
} AgentMemory;

typedef struct Agent {
    const View *view;
    Vec2 position;
    Input input;
    Skill skill;
    bool companion;
    Rng rng;
    Pathfinder *pathfinder;
    AgentMemory memory;
} Agent;

static inline Tick agent_tick_after(const Agent *agent, float seconds)
{
    return agent->view->tick + (Tick)ticks_from_seconds(seconds);
}

static inline bool agent_is_due(const Agent *agent, Tick tick)
{
    return agent->view->tick >= tick;
}

static inline float agent_distance_to(const Agent *agent, Vec2 point)
{
    return vec2_distance(agent->position, point);
}

static inline bool agent_is_carrying(const Agent *agent)
{
    return (agent->view->own.pawn.flags & PAWN_CARRYING) != 0;
}

static inline Circle agent_body(const Agent *agent)
{
    return (Circle){agent->position, PLAYER_RADIUS_M};
}

static inline void agent_press(Agent *agent, unsigned button)
{
    agent->input.buttons |= (uint16_t)button;
}

static inline void agent_face(Agent *agent, Vec2 point)
{
    input_set_aim(&agent->input, vec2_angle(vec2_sub(point, agent->position)));
}

/* The mode is won by carrying treasure to an exit. Any other is played as a fight. */
static inline bool agent_plays_for_deliveries(const Agent *agent)
{
    return mode_info(agent->view->round.mode)->scoring == SCORING_DELIVERIES;
}

static inline bool agent_is_warden(const Agent *agent)
{
    const PlayerInfo *own = view_player_info(agent->view, agent->view->seat);
    return mode_info(agent->view->round.mode)->sides == SIDES_THIEVES_AND_WARDENS && own != NULL &&
           own->team == TEAM_ORANGE;
}

/* A number from a weapon's row. */
static inline float agent_tuned(const Agent *agent, Tunable number)
{
    return tunable_value(number, agent->view->tuning);
}

/* Whether pressing its button now would use it. */
bool agent_weapon_is_ready(const Agent *agent, WeaponId weapon);

/* Of the weapons whose rows give that use, the first that is ready and reaches `distance_m`, or
 * failing that the first that reaches, or just the first. WEAPON_NONE if no row does. */
WeaponId agent_weapon_for(const Agent *agent, BotUse use, float distance_m);

/* Another player on its side. */
bool agent_is_teammate(const Agent *agent, const EntityView *entity);

typedef bool EntityFilter(const Agent *agent, const EntityView *entity);

/* The nearest thing in view that passes the filter, or NULL. */
const EntityView *agent_nearest(const Agent *agent, EntityFilter *filter);

/* How many standing teammates with none of these flags are nearer to the place than the bot. */
int agent_count_nearer(const Agent *agent, Vec2 place, unsigned busy_flags);

/* Faces the thing and presses the use button, now and then or all the while. False if it is not the
 * nearest thing in reach. */
bool agent_use(Agent *agent, const EntityView *thing, bool hold);
