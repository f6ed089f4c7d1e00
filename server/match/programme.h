/* Which map and mode come next: the host's rotation, and the loading of maps by name. */
#pragma once

#include "server/mapload/mapload.h"
#include "server/match/match_options.h"

/* A Stage that owns its text. */
typedef struct {
    char *map;
    bool has_mode;
    ModeId mode;
} Billing;

typedef struct {
    Billing rotation[MATCH_ROTATION_MAX];
    int count;
    int position;
    char *wall_layer;
    int enemies;
    uint64_t seed;
    /* The map that is loaded. */
    char *loaded_name;
    uint64_t loaded_seed;
} Programme;

void programme_init(Programme *programme, const MatchOptions *options);
void programme_release(Programme *programme);

/* The host's choice for this round. Its text lasts until the rotation is replaced. */
Stage programme_current(const Programme *programme);
void programme_advance(Programme *programme);
void programme_replace(Programme *programme, Stage stage);

Map *programme_load(const Programme *programme, const char *name, uint64_t seed,
                    const Tuning *tuning, Notes *warnings, Error *error);

void programme_note_loaded(Programme *programme, const char *name, uint64_t seed);
bool programme_is_loaded(const Programme *programme, const char *name, uint64_t seed);
