/* A View put together by hand: an empty map, and the viewer in seat 0 at its middle. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/view.h"

enum {
    FAKE_SIDE = 40,
    FAKE_WALL_X = 24, /* A wall runs down this column, from the top to the middle row. */
    FAKE_SEATS = 40,
    FAKE_ENTITIES_MAX = 256
};

typedef struct {
    View view;
    Map *map;
    Terrain *terrain;
    Tuning tuning;
    PlayerInfo player_infos[FAKE_SEATS];
    EntityView entities[FAKE_ENTITIES_MAX];
    Event event;
} FakeView;

static inline EntityView *fake_view_add(FakeView *fake, EntityKind kind, Vec2 position)
{
    int slot = fake->view.entity_count++;
    fake->entities[slot] = (EntityView){.id = 1U << 16 | (EntityId)slot,
                                        .kind = kind,
                                        .position = position,
                                        .health = 100,
                                        .seat = SEAT_NONE,
                                        .subject_seat = SEAT_NONE};
    return &fake->entities[slot];
}

static inline EntityView *fake_view_add_player(FakeView *fake, int seat, Team team, Vec2 position)
{
    fake->player_infos[seat] = (PlayerInfo){.taken = true, .team = team};
    snprintf(fake->player_infos[seat].name, NAME_BYTES, "Seat %d", seat);
    EntityView *body = fake_view_add(fake, KIND_PLAYER, position);
    body->seat = seat;
    body->team = team;
    return body;
}

static inline Party fake_view_party(const EntityView *entity)
{
    return (Party){entity->id, entity->kind, entity->seat};
}

/* Makes it the View's only event. */
static inline void fake_view_raise(FakeView *fake, Event event)
{
    fake->event = event;
    fake->view.event_count = 1;
}

static inline FakeView *fake_view_create(ModeId mode)
{
    FakeView *fake = NEW(FakeView);
    fake->map = map_create("fake", FAKE_SIDE, FAKE_SIDE);
    for (int y = 0; y <= FAKE_SIDE / 2; y++) {
        tile_grid_set(&fake->map->tiles, FAKE_WALL_X, y, TILE_WALL);
    }
    fake->terrain = map_build_terrain(fake->map, 0);
    fake->tuning = tuning_defaults();
    fake->view =
        (View){.map = fake->map,
               .terrain = fake->terrain,
               .tuning = &fake->tuning,
               .round = {.mode = mode, .phase = PHASE_PLAY, .goal = 3, .winning_seat = SEAT_NONE},
               .player_infos = fake->player_infos,
               .seat_count = FAKE_SEATS,
               .entities = fake->entities,
               .events = &fake->event};
    Team team = mode == MODE_DEATHMATCH ? TEAM_NONE : TEAM_BLUE;
    fake->view.own.body = fake_view_add_player(fake, 0, team, vec2(20, 20))->id;
    return fake;
}

static inline void fake_view_destroy(FakeView *fake)
{
    terrain_destroy(fake->terrain);
    map_destroy(fake->map);
    free(fake);
}
