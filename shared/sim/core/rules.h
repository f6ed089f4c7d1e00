/* What content gives the core to call: the rules of a kind, a weapon and a mode. */
#pragma once

#include "shared/game/input.h"
#include "shared/sim/core/state.h"

typedef struct {
    Party attacker;
    Team team;
    WeaponId weapon;
    Vec2 from;
    int damage;
    bool backstab; /* Kills outright. */
    bool sparing;  /* Never kills from full health. */
    bool is_blast;
} DamageInfo;

/* Any of the functions may be NULL, but for the step of what flies. */
struct KindRules {
    void (*start)(World *world, Entity *entity, const SpawnKeys *keys);
    void (*step)(World *world, Entity *entity);
    /* Its health has run out. With none, it is removed, and replaced later if the map placed it.
     * Its attacker may be part way through a Nearby, so a noise or a blast waits for its step. */
    void (*die)(World *world, Entity *entity, const DamageInfo *blow);
    /* It is about to be removed, for whatever reason. */
    void (*stop)(World *world, Entity *entity);
    /* A player's body is about to fall or leave, and lets go of any of this kind that it carries.
     */
    void (*drop)(World *world, Entity *body);
    /* A player or a creature works it: on each tick of a press, of which the first is `fresh`. */
    void (*use)(World *world, Entity *entity, Entity *user, bool fresh);
    /* The switch that it is wired to was thrown. */
    void (*toggle)(World *world, Entity *entity);
};

struct WeaponRules {
    /* The use itself, on the server alone. */
    void (*use)(World *world, Entity *user, Input input);
    /* Optional: runs on every tick, for a use that lasts. */
    void (*step)(World *world, Entity *user);
};

/* Any of the functions may be NULL. */
struct ModeRules {
    float replace_s; /* Overrides the wait for a killed creature's replacement. */
    bool has_no_creatures;
    /* A round is being laid out, after this one. */
    void (*prepare)(World *world, const Round *last);
    void (*begin)(World *world); /* Play starts. */
    void (*step)(World *world);  /* Each tick of play, once this tick's events are known. */
    void (*judge)(World *world, bool time_up); /* After that: ends the round if it is decided. */
    /* May change what a player's input means. */
    Input (*intercept)(World *world, Entity *body, Input input);
};
