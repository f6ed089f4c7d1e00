/* What a mode adds to the common rules. Each defines one of these in modes/. */
#pragma once

#include "shared/game/input.h"
#include "shared/game/mode.h"
#include "shared/sim/core/entity.h"

/* Any of the functions may be NULL. */
typedef struct {
    float replace_s;             /* Overrides the wait for a killed creature's replacement. */
    void (*begin)(World *world); /* Play starts. */
    void (*step)(World *world);  /* Each tick of play, once this tick's events are known. */
    void (*judge)(World *world, bool time_up); /* After that: ends the round if it is decided. */
    /* May change what a player's input means. */
    Input (*intercept)(World *world, Entity *body, Input input);
} ModeRules;

#define DECLARE_RULES(NAME, name, ...) extern const ModeRules mode_##name;
MODE_TABLE(DECLARE_RULES)
#undef DECLARE_RULES

extern const ModeRules *const mode_table[MODE_COUNT];
