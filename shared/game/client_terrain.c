#include "shared/game/client_terrain.h"

#include <stdlib.h>

#include "shared/base/memory.h"

static bool is_solid(const EntityView *thing)
{
    return kind_is_obstacle(thing->kind) &&
           !(kind_has(thing->kind, TRAIT_OPENS) && (thing->flags & ENTITY_OPEN));
}

bool obstacle_add(Terrain *terrain, const EntityView *thing)
{
    if (!is_solid(thing)) {
        return true;
    }
    if (!kind_has(thing->kind, TRAIT_BOX)) {
        const Circle circle = {thing->position, kind_radius_m(thing->kind)};
        return terrain_add_barrel(terrain, circle, thing->id);
    }
    const TurnedBox box = turned_box_make(thing->position, thing->size, thing->facing_deg);
    const bool yields = kind_has(thing->kind, TRAIT_OPENS) && !(thing->flags & ENTITY_LOCKED);
    return kind_info(thing->kind)->is_wall ? terrain_add_wall(terrain, box, thing->id, yields)
                                           : terrain_add_crate(terrain, box, thing->id);
}

/* A predicted walk stays within this of its start, and so takes one turn. */
#define SPARE_RADIUS_M 1.0F

typedef struct {
    Terrain *terrain;
    int fixed_count; /* The map's own obstacles, which come first. */
    int user_count;
    const ClientTerrain *shown; /* Whose loose obstacles it holds, or NULL. */
    Circle shown_area;          /* Those outside may be missing. */
} SharedGround;

struct ClientTerrain {
    SharedGround *shared;
    EntityView *solids; /* The obstacles in view, which never move. */
    int solid_count;
    int solid_capacity;
};

static ClientTerrain *add_user(SharedGround *shared)
{
    ClientTerrain *ground = NEW(ClientTerrain);
    ground->shared = shared;
    shared->user_count++;
    return ground;
}

ClientTerrain *client_terrain_create(const Map *map)
{
    SharedGround *shared = NEW(SharedGround);
    shared->terrain = map_build_terrain(map, LOOSE_OBSTACLES_MAX);
    shared->fixed_count = terrain_obstacle_count(shared->terrain);
    return add_user(shared);
}

ClientTerrain *client_terrain_share(const ClientTerrain *other)
{
    return add_user(other->shared);
}

static void mark_stale(const ClientTerrain *ground)
{
    if (ground->shared->shown == ground) {
        ground->shared->shown = NULL;
    }
}

void client_terrain_destroy(ClientTerrain *ground)
{
    if (ground == NULL) {
        return;
    }
    mark_stale(ground);
    if (--ground->shared->user_count == 0) {
        terrain_destroy(ground->shared->terrain);
        free(ground->shared);
    }
    free(ground->solids);
    free(ground);
}

static void put_solid(ClientTerrain *ground, int index, const EntityView *solid)
{
    ground->solids =
        memory_reserve(ground->solids, &ground->solid_capacity, index + 1, sizeof *solid);
    ground->solids[index] = *solid;
    mark_stale(ground);
}

void client_terrain_update(ClientTerrain *ground, const EntityView *entities, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const EntityView *seen = &entities[i];
        if (!is_solid(seen) || seen->id == ENTITY_NONE) {
            continue;
        }
        if (kept >= ground->solid_count || ground->solids[kept].id != seen->id ||
            ((ground->solids[kept].flags ^ seen->flags) & ENTITY_LOCKED) != 0) {
            put_solid(ground, kept, seen);
        }
        kept++;
    }
    if (kept < ground->solid_count) {
        mark_stale(ground);
    }
    ground->solid_count = kept;
}

void client_terrain_set_door(ClientTerrain *ground, const EntityView *door)
{
    int index = 0;
    while (index < ground->solid_count && ground->solids[index].id != door->id) {
        index++;
    }
    if (index < ground->solid_count && !is_solid(door)) {
        put_solid(ground, index, &ground->solids[--ground->solid_count]);
    } else if (index == ground->solid_count && is_solid(door) && door->id != ENTITY_NONE) {
        put_solid(ground, ground->solid_count++, door);
    }
}

static void show(const ClientTerrain *ground, Circle area)
{
    SharedGround *shared = ground->shared;
    for (int i = terrain_obstacle_count(shared->terrain) - 1; i >= shared->fixed_count; i--) {
        terrain_remove_obstacle(shared->terrain, terrain_obstacle(shared->terrain, i)->tag);
    }
    for (int i = 0; i < ground->solid_count; i++) {
        const EntityView *solid = &ground->solids[i];
        const float extent_m = kind_radius_m(solid->kind) + (solid->size.x + solid->size.y) / 2;
        if (vec2_within(solid->position, area.centre, area.radius + extent_m)) {
            obstacle_add(shared->terrain, solid);
        }
    }
    shared->shown = ground;
    shared->shown_area = area;
}

const Terrain *client_terrain_get(const ClientTerrain *ground)
{
    const SharedGround *shared = ground->shared;
    if (shared->shown != ground || shared->shown_area.radius < INFINITY) {
        show(ground, (Circle){.radius = INFINITY});
    }
    return shared->terrain;
}

const Terrain *client_terrain_get_within(const ClientTerrain *ground, Circle area)
{
    const SharedGround *shared = ground->shared;
    if (shared->user_count == 1) {
        return client_terrain_get(ground);
    }
    if (shared->shown != ground ||
        vec2_distance(area.centre, shared->shown_area.centre) + area.radius >
            shared->shown_area.radius) {
        show(ground, (Circle){area.centre, area.radius + SPARE_RADIUS_M});
    }
    return shared->terrain;
}
