/* Bots in the seats of a scene. Each is given only its own view. */
#pragma once

#include "shared/bot/bot.h"
#include "shared/sim/fog.h"
#include "tests/sim/rules/scene.h"

enum { CREW_LAG_TICKS_MAX = 16 };

typedef struct {
    Scene scene;
    Fog *fog;
    Bot *bots[SCENE_SEATS];
    int lag_ticks; /* From a view to the input that answers it. */
    Input in_transit[CREW_LAG_TICKS_MAX][SCENE_SEATS];
} Crew;

static inline Crew crew_start(Scene scene, ModeId mode)
{
    scene_start(&scene, mode);
    return (Crew){.scene = scene, .fog = fog_create()};
}

/* A heist with one treasure to deliver. */
static inline Crew crew_start_small_heist(Scene scene)
{
    scene.tuning.heist_treasures = 1;
    scene.tuning.heist_treasures_each = 0;
    return crew_start(scene, MODE_HEIST);
}

static inline void crew_end(Crew *crew)
{
    for (int seat = 0; seat < SCENE_SEATS; seat++) {
        bot_destroy(crew->bots[seat]);
    }
    fog_destroy(crew->fog);
    scene_end(&crew->scene);
}

static inline int crew_add(Crew *crew, BrainId brain, SkillId skill)
{
    int seat = world_join(crew->scene.world, "Bot", true);
    crew->bots[seat] = bot_create(brain, skill, (uint64_t)seat);
    return seat;
}

static inline void crew_step(Crew *crew, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        Tick tick = world_tick(crew->scene.world);
        fog_update(crew->fog, crew->scene.world);
        for (int seat = 0; seat < SCENE_SEATS; seat++) {
            if (crew->bots[seat] != NULL) {
                crew->in_transit[(tick + crew->lag_ticks) % CREW_LAG_TICKS_MAX][seat] =
                    bot_think(crew->bots[seat], fog_view(crew->fog, seat));
                crew->scene.inputs[seat] = crew->in_transit[tick % CREW_LAG_TICKS_MAX][seat];
            }
        }
        scene_step(&crew->scene, 1);
    }
}

/* False if no event of that kind comes in time. */
static inline bool crew_play_until(Crew *crew, EventKind kind, int seconds)
{
    for (int tick = 0; tick < seconds * TICK_HZ; tick++) {
        int seen = crew->scene.event_count;
        crew_step(crew, 1);
        for (; seen < crew->scene.event_count; seen++) {
            if (crew->scene.events[seen].kind == kind) {
                return true;
            }
        }
    }
    return false;
}

static inline Vec2 crew_position(const Crew *crew, int seat)
{
    return scene_position(&crew->scene, scene_body(&crew->scene, seat));
}
