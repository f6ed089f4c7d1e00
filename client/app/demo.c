#include "client/app/demo.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/bot/bot.h"
#include "shared/sim/core/state.h"
#include "shared/sim/fog.h"
#include <stdlib.h>

/* The client has no generator and no Tiled reader, so its one map is drawn here. */
enum { SIDE = 48, ROUTE_POINTS_MAX = 5 };

/* '#' is a wall and '=' a low wall. The legend has the rest. */
static const char rows[SIDE][SIDE + 1] = {
    "################################################",
    "#....S....#.............#..........#........#..#",
    "#.E.......#....x.....*..#.......*..#..==....#..#",
    "#....S....####.....x..x.#.....x.............#..#",
    "#.........#....................................#",
    "#S.S...........................................#",
    "#..................................#...........#",
    "#.............o.........#...=.###..#.*.........#",
    "#.........#..........x..#.o.=......#..x.*....*.#",
    "#.........#.............#..........#...........#",
    "###...#########...###########===##########...###",
    "#.........#..........#..#..#.......#...........#",
    "#.=.......#..o.......#..#..#.##....#..*........#",
    "#.=.....*.#..........#..#..#.##........##......#",
    "#.=....x..#..*..........#.......$....x.##......#",
    "#.......................#...................#..#",
    "#.=.................##..#.*.x...............#..#",
    "#.=.....................#......................#",
    "#.........#....=....x.=.#.............##.......#",
    "#.........#..x.=......=.#..#...##.....##..*.#..#",
    "#..*....*.#....=......=.#cc#...##..#......$.#..#",
    "#.........#.............#cc.......*#........#..#",
    "###.....###########...#####......#######===#####",
    "#.........#.............#..........#........#..#",
    "#.........#....x.o....x.#..........#...$....#..#",
    "#..x.....*#.............#...o....x.......x..#..#",
    "#.........#.............#...........##.........#",
    "#.......o.#...x......x..#.x......T..##..*.*....#",
    "#..x....................#..................###.#",
    "#.......................#......................#",
    "#..o...........................................#",
    "#.........#......................o....#.....##.#",
    "#.x.......#...................x.......#.....##.#",
    "#.........#.........*o..#..x....$..#...........#",
    "#.........#.............#.*........#...........#",
    "###...##########...##########===#########...####",
    "#.........#.............#..........#...........#",
    "#.......*.#.............#.$=..===..#.x.......$.#",
    "#..#......#.o..x....$x.....=.......#....$..###.#",
    "#..#....$.#.....................*..............#",
    "#..............................................#",
    "#.......................#......................#",
    "#.x.....................#..........#...........#",
    "#.......o.#.......o..*..#..........#..*.....##.#",
    "####.=....####..x.......####..$.*.*####.....##.#",
    "#....=....#...........x.#......x...#.......*...#",
    "#.........#.............#.....*....#...........#",
    "################################################",
};

static const struct {
    char symbol;
    const char *class_name;
    float side_m;
} legend[] = {
    {'S', "spawn", 0}, {'E', "exit", 3},   {'$', "treasure", 0}, {'*', "bush", 2.7F},
    {'x', "crate", 1}, {'o', "barrel", 0}, {'c', "crow", 0},     {'T', "turret", 0},
};

/* Each is walked there and back. */
static const struct {
    const char *class_name;
    int count;
    Vec2 points[ROUTE_POINTS_MAX];
} patrols[] = {
    {"guard", 5, {{17.5F, 5.5F}, {24.5F, 5.5F}, {30, 5.5F}, {35.5F, 4.5F}, {41.5F, 5.5F}}},
    {"guard", 5, {{5.5F, 41.5F}, {4.5F, 35.5F}, {5.5F, 29}, {10.5F, 29.5F}, {17.5F, 29}}},
    {"guard", 5, {{5.5F, 16.5F}, {10.5F, 16.5F}, {17.5F, 16.5F}, {20.5F, 22.5F}, {17.5F, 29}}},
    {"troll", 3, {{41.5F, 41.5F}, {42.5F, 35.5F}, {41.5F, 29}}},
    {"guard", 5, {{30, 41.5F}, {24.5F, 39.5F}, {17.5F, 41.5F}, {10.5F, 41.5F}, {5.5F, 41.5F}}},
    {"guard", 5, {{41.5F, 16.5F}, {35.5F, 16.5F}, {30, 16.5F}, {30, 22.5F}, {30, 29}}},
    {"guard", 5, {{17.5F, 16.5F}, {10.5F, 16.5F}, {5.5F, 16.5F}, {5.5F, 22.5F}, {5.5F, 29}}},
};

/* Bit 0 of the layout mirrors x, bit 1 mirrors y, and bit 2 swaps the axes. */
static Vec2 laid_out(Vec2 point, uint64_t layout)
{
    point = vec2(layout & 1 ? SIDE - point.x : point.x, layout & 2 ? SIDE - point.y : point.y);
    return layout & 4 ? vec2(point.y, point.x) : point;
}

static MapObject *add(Map *map, const char *class_name, Vec2 position)
{
    MapObject *object = map_add_object(map, MAP_ENTITY, position);
    bool known = map_class_find(class_name, object);
    REQUIRE(known);
    return object;
}

static void read_symbol(Map *map, char symbol, Vec2 centre)
{
    if (symbol == '#' || symbol == '=') {
        tile_grid_set(&map->tiles, (int)centre.x, (int)centre.y,
                      symbol == '#' ? TILE_WALL : TILE_LOW_WALL);
    }
    for (int i = 0; i < COUNT_OF(legend); i++) {
        if (legend[i].symbol == symbol) {
            add(map, legend[i].class_name, centre)->size = vec2(legend[i].side_m, legend[i].side_m);
        }
    }
}

/* The seed mirrors and turns it. */
static Map *demo_map_create(uint64_t seed)
{
    Map *map = map_create("demo", SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            read_symbol(map, rows[y][x], laid_out(tile_centre(x, y), seed));
        }
    }
    for (int i = 0; i < COUNT_OF(patrols); i++) {
        add(map, patrols[i].class_name, laid_out(patrols[i].points[0], seed));
        for (int k = 0; k < patrols[i].count; k++) {
            map_add_route_point(map, laid_out(patrols[i].points[k], seed));
        }
    }
    return map;
}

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
    int entity_capacity;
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
    demo->entities = memory_reserve(demo->entities, &demo->entity_capacity, view->entity_count + 1,
                                    sizeof(EntityView));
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
