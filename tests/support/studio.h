/* A View put together by hand: an empty map, and the viewer in seat 0 at its middle. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/view.h"

enum {
    STUDIO_SIDE = 40,
    STUDIO_WALL_X = 24, /* A wall runs down this column, from the top to the middle row. */
    STUDIO_SEATS = 40,
    STUDIO_SIGHTINGS_MAX = 256
};

typedef struct {
    View view;
    Map *map;
    Terrain *terrain;
    Tuning tuning;
    Standing standings[STUDIO_SEATS];
    Sighting sightings[STUDIO_SIGHTINGS_MAX];
    Event event;
} Studio;

static inline Sighting *studio_add(Studio *studio, EntityKind kind, Vec2 position)
{
    int slot = studio->view.sighting_count++;
    studio->sightings[slot] = (Sighting){.id = 1U << 16 | (EntityId)slot,
                                         .kind = kind,
                                         .position = position,
                                         .health = 100,
                                         .seat = SEAT_NONE,
                                         .subject_seat = SEAT_NONE};
    return &studio->sightings[slot];
}

static inline Sighting *studio_add_player(Studio *studio, int seat, Team team, Vec2 position)
{
    studio->standings[seat] = (Standing){.taken = true, .team = team};
    snprintf(studio->standings[seat].name, NAME_BYTES, "Seat %d", seat);
    Sighting *body = studio_add(studio, KIND_PLAYER, position);
    body->seat = seat;
    body->team = team;
    return body;
}

static inline Party studio_party(const Sighting *sighting)
{
    return (Party){sighting->id, sighting->kind, sighting->seat};
}

/* Makes it the View's only event. */
static inline void studio_raise(Studio *studio, Event event)
{
    studio->event = event;
    studio->view.event_count = 1;
}

static inline Studio *studio_create(ModeId mode)
{
    Studio *studio = NEW(Studio);
    studio->map = map_create("studio", STUDIO_SIDE, STUDIO_SIDE);
    for (int y = 0; y <= STUDIO_SIDE / 2; y++) {
        tile_grid_set(&studio->map->tiles, STUDIO_WALL_X, y, TILE_WALL);
    }
    studio->terrain = map_build_terrain(studio->map, 0);
    studio->tuning = tuning_defaults();
    studio->view =
        (View){.map = studio->map,
               .terrain = studio->terrain,
               .tuning = &studio->tuning,
               .round = {.mode = mode, .phase = PHASE_PLAY, .goal = 3, .winning_seat = SEAT_NONE},
               .standings = studio->standings,
               .seat_count = STUDIO_SEATS,
               .sightings = studio->sightings,
               .events = &studio->event};
    Team team = mode == MODE_DEATHMATCH ? TEAM_NONE : TEAM_BLUE;
    studio->view.own.body = studio_add_player(studio, 0, team, vec2(20, 20))->id;
    return studio;
}

static inline void studio_destroy(Studio *studio)
{
    terrain_destroy(studio->terrain);
    map_destroy(studio->map);
    free(studio);
}
