#include "client/app/demo.h"

#include <stdlib.h>

#include "client/app/demo_map.h"
#include "shared/base/memory.h"
#include "shared/bot/bot.h"
#include "shared/sim/fog.h"

enum {
    THIEVES = 3,
    EVENTS_MAX = 64,
    HEAD_START_TICKS = 5 * TICK_HZ, /* So that the first frame finds the thieves on their way. */
};

struct Demo {
    Map *map;
    World *world;
    Fog *fog;
    Bot *bots[THIEVES];
    float unplayed_s;
    View view;
    EntityView *entities;
    int sighting_capacity;
    Event events[EVENTS_MAX];
    int event_count;
};

static void step(Demo *demo)
{
    Input inputs[THIEVES];
    for (int seat = 0; seat < THIEVES; seat++) {
        inputs[seat] = bot_think(demo->bots[seat], fog_view(demo->fog, seat));
    }
    world_step(demo->world, inputs);
    fog_update(demo->fog, demo->world);
    int count = 0;
    const Event *events = world_events(demo->world, &count);
    for (int i = 0; i < count && demo->event_count < EVENTS_MAX; i++) {
        demo->events[demo->event_count++] = events[i];
    }
}

Demo *demo_create(uint64_t seed)
{
    static const char *const names[THIEVES] = {"Fox", "Moth", "Wren"};
    WorldOptions options = {.seed = seed, .seat_count = THIEVES, .tuning = tuning_defaults()};
    options.tuning.round_warmup = 0;
    options.tuning.round_results = 1;
    Demo *demo = NEW(Demo);
    demo->map = demo_map_create(seed);
    demo->world = world_create(&options, demo->map, MODE_HEIST);
    demo->fog = fog_create();
    for (int seat = 0; seat < THIEVES; seat++) {
        world_join(demo->world, names[seat], true);
        demo->bots[seat] = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, seed + (uint64_t)seat);
    }
    fog_update(demo->fog, demo->world);
    for (int tick = 0; tick < HEAD_START_TICKS; tick++) {
        step(demo);
    }
    return demo;
}

void demo_destroy(Demo *demo)
{
    for (int seat = 0; seat < THIEVES; seat++) {
        bot_destroy(demo->bots[seat]);
    }
    fog_destroy(demo->fog);
    world_destroy(demo->world);
    map_destroy(demo->map);
    free(demo->entities);
    free(demo);
}

/* Everything is carried on past the last tick, so that it moves smoothly at any refresh rate. */
const View *demo_advance(Demo *demo, float elapsed_s)
{
    demo->event_count = 0;
    demo->unplayed_s += elapsed_s;
    while (demo->unplayed_s >= TICK_S) {
        demo->unplayed_s -= TICK_S;
        step(demo);
    }
    View *view = &demo->view;
    *view = *fog_view(demo->fog, SEAT_NONE);
    demo->entities = memory_reserve(demo->entities, &demo->sighting_capacity,
                                    view->entity_count + 1, sizeof(EntityView));
    for (int i = 0; i < view->entity_count; i++) {
        EntityView *moved = &demo->entities[i];
        *moved = view->entities[i];
        moved->position = vec2_add_scaled(moved->position, moved->velocity, demo->unplayed_s);
    }
    view->entities = demo->entities;
    view->events = demo->events;
    view->event_count = demo->event_count;
    return view;
}
