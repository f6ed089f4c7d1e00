/* All that one player may know at one moment. The renderer draws a View and a bot thinks about
 * one, whether it came from the world, the network or a recording. */
#pragma once

#include "shared/ai/awareness.h"
#include "shared/game/entity_state.h"
#include "shared/game/event.h"
#include "shared/game/map/map.h"
#include "shared/game/pawn.h"
#include "shared/game/scoreboard.h"
#include "shared/game/tuning.h"
#include "shared/game/units.h"
#include "shared/physics/terrain.h"

/* What only its player is told. Every member is a 32-bit integer. */
typedef struct {
    EntityId body; /* None while dead. Each life has a new one, so a respawn is never blended. */
    int32_t respawn_ticks;
    int32_t objective_step; /* How many of the mode's objectives they have done. */
    Pawn pawn;
} OwnState;

/* An EntityState in metres, seconds and degrees. */
typedef struct {
    EntityId id;
    EntityKind kind; /* From a newer server it may be KIND_COUNT or more. */
    unsigned flags;  /* EntityFlag bits. */
    Vec2 position;
    float z;
    Vec2 velocity;
    float vz;
    float facing_deg;
    int health;
    float action_ticks;
    int seat; /* Who it is, or who made it. */
    Team team;
    AwarenessState state;
    float suspicion; /* 0 to 1. */
    int subject_seat;
    Vec2 focus;
    float progress; /* 0 to 1. */
    float fov_deg;  /* Zero for what has no cone. */
    float range_m;
    Vec2 size;
    unsigned variant;
} EntityView;

typedef struct Story Story;

/* Borrowed: valid until its source next advances. */
typedef struct {
    Tick tick;
    int seat; /* SEAT_NONE for a spectator. */
    OwnState own;
    int map_serial; /* Changes whenever `map` does. */
    const Map *map;
    const Terrain *terrain; /* The map's, with the barrels and loose crates that are in view. */
    const Tuning *tuning;
    Round round;
    const PlayerInfo *player_infos; /* By seat. */
    int seat_count;
    const EntityView *entities; /* In slot order, with the player's own body among them. */
    int entity_count;
    const Event *events; /* Each appears in exactly one View. */
    int event_count;
    const Story *story; /* Of this round so far. NULL where none is kept. */
} View;

/* The part of an EntityView that changes smoothly from one tick to the next. */
typedef struct {
    Vec2 position;
    Vec2 velocity;
    float facing_deg;
    float suspicion;
    float progress;
} Bearing;

/* `fields` are an EntityState's. Things in flight are put where they are at `tick` plus `fraction`
 * of a tick. Safe for any values: `state` and `team` come out in range, but check `seat` with
 * view_player_info. */
void entity_view_read(EntityView *entity, EntityId id, const int32_t *fields, Tick tick,
                      float fraction, float gravity, Vec2 wind);
EntityView entity_view_from_state(const EntityState *state, Tick tick, float fraction,
                                  float gravity, Vec2 wind);

/* Of a thing that does not fly. */
static inline Bearing bearing_read(const int32_t *fields)
{
    return (Bearing){
        .position = vec2_from_mm(fields[FIELD_X], fields[FIELD_Y]),
        .velocity = vec2_scale(vec2_from_mm(fields[FIELD_STEP_X], fields[FIELD_STEP_Y]), TICK_HZ),
        .facing_deg = angle_wrap((float)fields[FIELD_FACING] / 10),
        .suspicion = clampf((float)fields[FIELD_SUSPICION] / 100, 0, 1),
        .progress = clampf((float)fields[FIELD_PROGRESS] / 100, 0, 1),
    };
}

/* The lobby of an artillery mode is walked about in like any other. */
static inline bool view_is_in_volleys(const View *view)
{
    return mode_info(view->round.mode)->in_volleys && view->round.phase != PHASE_LOBBY;
}

/* NULL if it is not in view. */
const EntityView *view_find(const View *view, EntityId id);

/* NULL for any number that is not a taken seat. */
const PlayerInfo *view_player_info(const View *view, int seat);

/* Whether it is the viewer's own, or a teammate's. */
bool view_is_friendly(const View *view, const EntityView *entity);

/* What that player's health is when it is full. */
float view_full_health(const View *view, const EntityView *body);
