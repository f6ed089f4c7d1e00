#include "tests/sim/determinism/arena.h"

#include <string.h>

#include "shared/base/memory.h"

/* '#' wall, '-' low wall, 'S' spawn, 'T' treasure, 'E' exit, '*' bush, 'X' crate, 'o' barrel,
 * 'd' dummy, 'm' marker, 'g' guard, 'q' squad, 'r' troll, 'c' crow, 't' turret, 'D' door, 'k' key,
 * 'w' switch, '$' safe, 'l' lamp, '%' rampart, 'j' cell. */
static const char *const ROWS[] = {
    "################################", /**/
    "#..l.k.w.$#.........#.......%..#", /**/
    "#.STT.ST.....g......#...q......#", /**/
    "#.TTETT...-.........-..........#", /**/
    "#.STT.ST.....*..X..............#", /**/
    "#....o.........................#", /**/
    "#..d......#...c..o..#....T.....#", /**/
    "#.ST..STc.#.........#..........#", /**/
    "###--DD####....--...#####..#####", /**/
    "#..............................#", /**/
    "#..*...X....m..oo.......r....j.#", /**/
    "#.........#.........#..........#", /**/
    "#..g......#...T.....#.......t..#", /**/
    "#.........#.........#..........#", /**/
    "################################",
};

static void add_patrol(Map *map, MapObject *walker, bool loops)
{
    Vec2 start = walker->position;
    walker->route_loops = loops;
    map_add_route_point(map, start);
    map_add_route_point(map, vec2(start.x + 4, start.y));
    map_add_route_point(map, vec2(start.x + 4, start.y + 1));
}

static const char SIGNS[] = "XodmgrctDkw$l%j";
static const EntityKind KINDS[] = {KIND_CRATE,  KIND_BARREL, KIND_DUMMY,  KIND_MARKER,  KIND_GUARD,
                                   KIND_TROLL,  KIND_CROW,   KIND_TURRET, KIND_DOOR,    KIND_KEY,
                                   KIND_SWITCH, KIND_SAFE,   KIND_LAMP,   KIND_RAMPART, KIND_CELL};

static EntityKind kind_of(char sign)
{
    const char *found = strchr(SIGNS, sign);
    return found != NULL ? KINDS[found - SIGNS] : KIND_NONE;
}

bool arena_has(EntityKind kind)
{
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i] == kind) {
            return true;
        }
    }
    return false;
}

static void add_entity(Map *map, EntityKind kind, Vec2 position)
{
    MapObject *object = map_add_entity(map, kind, position);
    object->facing_deg = kind == KIND_CRATE ? 30 : 180;
    object->size = vec2(1, 1);
    if (kind == KIND_CRATE) {
        object->size = vec2(1.6F, 0.9F);
    } else if (kind == KIND_GUARD) {
        add_patrol(map, object, false);
    }
}

static void add_object(Map *map, char sign, Vec2 position)
{
    if (sign == 'S' || sign == 'T') {
        map_add_object(map, sign == 'S' ? MAP_SPAWN : MAP_TREASURE, position);
    } else if (sign == 'E' || sign == '*') {
        map_add_object(map, sign == 'E' ? MAP_EXIT : MAP_BUSH, position)->size = vec2(1.5F, 1.5F);
    } else if (sign == 'q') {
        add_patrol(map, map_add_object(map, MAP_SQUAD, position), true);
    } else if (kind_of(sign) != KIND_NONE) {
        add_entity(map, kind_of(sign), position);
    }
}

Map *arena_create(void)
{
    int width = (int)strlen(ROWS[0]);
    Map *map = map_create("arena", width, COUNT_OF(ROWS));
    for (int y = 0; y < COUNT_OF(ROWS); y++) {
        for (int x = 0; x < width; x++) {
            char sign = ROWS[y][x];
            map->tiles.tiles[y * width + x] = sign == '#'   ? TILE_WALL
                                              : sign == '-' ? TILE_LOW_WALL
                                                            : TILE_FLOOR;
            add_object(map, sign, vec2((float)x + 0.5F, (float)y + 0.5F));
        }
    }
    return map;
}
