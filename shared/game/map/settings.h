/* What a map's own properties choose for the whole map. All zero leaves everything to the host. */
#pragma once

#include <stdbool.h>

#include "shared/base/error.h"
#include "shared/math/vec2.h"

/* Its floors, walls and light. Recordings store these numbers: add at the end. */
#define MAP_LOOKS(ROW)    \
    ROW(MANOR, manor)     \
    ROW(HARBOUR, harbour) \
    ROW(CRYPT, crypt)     \
    ROW(GARDEN, garden)   \
    ROW(FIELD, field)     \
    ROW(MUSEUM, museum)   \
    ROW(SNOW, snow)       \
    ROW(DESERT, desert)   \
    ROW(FACTORY, factory) ROW(PALACE, palace) ROW(LIBRARY, library) ROW(MARSH, marsh)

#define LOOK_ENUMERATOR(NAME, name) LOOK_##NAME,
typedef enum { MAP_LOOKS(LOOK_ENUMERATOR) LOOK_COUNT } LookId;
#undef LOOK_ENUMERATOR

enum { MAP_TITLE_BYTES = 64 };

typedef struct {
    /* What clients are sent. */
    char title[MAP_TITLE_BYTES];
    char author[MAP_TITLE_BYTES];
    LookId look;
    int par_s; /* A heist that has one lays each treasure once, and gives stars. */
    /* What only the server needs. */
    unsigned modes; /* A bit for each ModeId that it may be played in, or zero for all. */
    int first_mode; /* Of those, the one that was named first. */
    bool has_wind;
    Vec2 wind;
    float clock_s;
    bool is_dark; /* Even with no lamps. */
} MapSettings;

extern const char *const map_setting_keys[];
extern const int map_setting_count;

const char *look_name(LookId look);

/* Sets one of `map_setting_keys` from text. A failure changes nothing. */
bool map_settings_parse(MapSettings *settings, const char *key, const char *value, Error *error);
