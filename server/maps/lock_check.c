#include "server/maps/lock_check.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/regions.h"
#include "shared/base/memory.h"
#include "shared/game/use.h"

/* Each stage floods the whole map. */
enum { STAGES_MAX = 16, WIRES_CHECKED_MAX = 1000 };

static bool is_barred(const MapObject *object)
{
    return map_object_has(object, TRAIT_OPENS) && map_object_lock(object) != LOCK_NONE &&
           spawn_keys_get(&object->keys, SPAWN_OPEN, 0) == 0;
}

static bool opens(const MapObject *opener, const MapObject *door)
{
    return map_object_is(opener, KIND_KEY)
               ? map_object_lock(opener) == map_object_lock(door)
               : map_object_is(opener, KIND_SWITCH) && door->keys.wired_to[0] != '\0' &&
                     strcmp(opener->keys.name, door->keys.wired_to) == 0;
}

static bool is_goal(const MapObject *object)
{
    return object->role == MAP_TREASURE || object->role == MAP_EXIT ||
           map_object_is(object, KIND_KEY) || map_object_is(object, KIND_SWITCH) ||
           map_object_is(object, KIND_SAFE);
}

static bool reaches(const WalkGrid *walk, int region, const Map *map, const MapObject *goal)
{
    if (goal->role == MAP_EXIT) {
        return walk_grid_enters(walk, region, map, goal);
    }
    if (!map_object_has(goal, TRAIT_BOX)) {
        const float reach_m =
            map_object_has(goal, TRAIT_USABLE) ? USE_REACH_M : 2 * PLAYER_RADIUS_M;
        return walk_grid_touches(walk, region, goal->position, reach_m);
    }
    for (int side = 0; side < 4; side++) {
        const Vec2 way = vec2_from_angle(1, 90 * (float)side);
        const Vec2 beside =
            vec2(way.x * (goal->size.x / 2 + 0.1F), way.y * (goal->size.y / 2 + 0.1F));
        if (walk_grid_touches(walk, region, vec2_mount(goal->position, goal->facing_deg, beside),
                              1)) {
            return true;
        }
    }
    return false;
}

/* Returns whether any door opened. A door's tag is one more than its index. */
static bool advance(const Map *map, Terrain *terrain, Vec2 start, bool *reached)
{
    WalkGrid walk = walk_grid_create(terrain, KIND_PLAYER);
    const int region = walk_grid_region_at(&walk, start);
    bool *fresh = NEW_ARRAY(bool, map->object_count);
    for (int i = 0; i < map->object_count; i++) {
        fresh[i] = !reached[i] && is_goal(&map->objects[i]) &&
                   reaches(&walk, region, map, &map->objects[i]);
        reached[i] |= fresh[i];
    }
    walk_grid_destroy(&walk);
    bool opened = false;
    for (int i = 0; i < map->object_count; i++) {
        for (int door = 0;
             fresh[i] && map->objects[i].role == MAP_ENTITY && door < map->object_count; door++) {
            if (is_barred(&map->objects[door]) && opens(&map->objects[i], &map->objects[door])) {
                opened |= terrain_remove_obstacle(terrain, (uint32_t)door + 1);
            }
        }
    }
    free(fresh);
    return opened;
}

static void check_wires(const Map *map, Notes *warnings)
{
    for (int i = 0, checked = 0; i < map->object_count && checked < WIRES_CHECKED_MAX; i++) {
        const MapObject *thing = &map->objects[i];
        bool is_fed = thing->keys.wired_to[0] == '\0' && !is_barred(thing);
        checked += !is_fed;
        for (int other = 0; other < map->object_count && !is_fed; other++) {
            is_fed = opens(&map->objects[other], thing);
        }
        if (!is_fed && thing->keys.wired_to[0] != '\0') {
            notes_add(warnings, "%s is wired to \"%s\", and no switch has that name",
                      map_label(thing).text, thing->keys.wired_to);
        } else if (!is_fed) {
            notes_add(warnings, "%s has a %s lock, and there is no such key", map_label(thing).text,
                      lock_name(map_object_lock(thing)));
        }
    }
}

static void warn_of_no_way_back(const Map *map, const bool *reached, Notes *warnings)
{
    const MapObject *loot = NULL;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (reached[i] && object->role == MAP_EXIT) {
            return;
        }
        const bool is_loot = object->role == MAP_TREASURE || map_object_is(object, KIND_SAFE);
        loot = loot == NULL && reached[i] && is_loot ? object : loot;
    }
    if (loot != NULL && map_count(map, MAP_EXIT) > 0) {
        notes_add(warnings, "%s has no way back: every exit is locked away", map_label(loot).text);
    }
}

void lock_check(const Map *map, Notes *warnings)
{
    check_wires(map, warnings);
    const MapObject *start = NULL;
    int barred = 0;
    bool has_more = false;
    for (int k = 0; k < map->object_count; k++) {
        const MapObject *object = &map->objects[k];
        start = start == NULL && object->role == MAP_SPAWN && !object->arena_only ? object : start;
        barred += is_barred(object);
        has_more |= object->role == MAP_ENTITY && is_goal(object);
    }
    if (start == NULL || (barred == 0 && !has_more)) {
        return;
    }
    Terrain *terrain = map_build_crates(map, barred);
    for (int i = 0; i < map->object_count; i++) {
        if (is_barred(&map->objects[i])) {
            terrain_add_crate(terrain, map_object_turned_box(&map->objects[i]), (uint32_t)i + 1);
        }
    }
    bool *reached = NEW_ARRAY(bool, map->object_count);
    for (int stage = 0; stage < STAGES_MAX && advance(map, terrain, start->position, reached);
         stage++) {
    }
    for (int i = 0; i < map->object_count; i++) {
        if (is_goal(&map->objects[i]) && !reached[i]) {
            notes_add(warnings, "%s cannot be reached with the keys and switches that can be",
                      map_label(&map->objects[i]).text);
        }
    }
    warn_of_no_way_back(map, reached, warnings);
    free(reached);
    terrain_destroy(terrain);
}
