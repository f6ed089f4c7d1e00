#include "shared/sim/objects/treasure.h"

#include "shared/sim/core/bodies.h"
#include "shared/sim/core/player.h"
#include "shared/vision/sight.h"

/* A new treasure does not appear at anyone's feet. */
#define LAYING_CLEARANCE_M 4.0F

static Pawn *pawn_of(const World *world, const Entity *body)
{
    return &world->players[body->maker.seat].pawn;
}

static void set_carrying(World *world, Entity *body, bool carrying, EventKind event)
{
    Pawn *pawn = pawn_of(world, body);
    pawn->flags = (pawn->flags & ~PAWN_CARRYING) | (carrying ? PAWN_CARRYING : 0);
    body->flags = (body->flags & ~(unsigned)ENTITY_CARRYING) | (carrying ? ENTITY_CARRYING : 0);
    world_emit_by(world, event, body, WEAPON_NONE, 0);
}

static bool lay(World *world, Vec2 place, unsigned flags)
{
    Entity *treasure = entity_spawn(world, &(Spawn){.kind = KIND_TREASURE, .position = place});
    if (treasure != NULL) {
        treasure->flags = flags;
    }
    return treasure != NULL;
}

void treasure_add(World *world, Vec2 place)
{
    world->treasures_out += lay(world, place, 0);
}

static bool is_free(const World *world, Vec2 place)
{
    FOR_EACH_ENTITY (entity, world) {
        const float clearance_m = entity->kind == KIND_PLAYER ? LAYING_CLEARANCE_M : 0.5F;
        if ((entity->kind == KIND_TREASURE || entity->kind == KIND_PLAYER) &&
            vec2_within(entity->position, place, clearance_m)) {
            return false;
        }
    }
    return true;
}

/* The `index`th of the map's places. */
static Vec2 place_at(const Map *map, int index)
{
    const MapObject *object = map->objects;
    for (; object->role != MAP_TREASURE || index > 0; object++) {
        index -= object->role == MAP_TREASURE;
    }
    return object->position;
}

static bool has_free_place(const World *world)
{
    for (int i = 0; i < world->map->object_count; i++) {
        const MapObject *object = &world->map->objects[i];
        if (object->role == MAP_TREASURE && is_free(world, object->position)) {
            return true;
        }
    }
    return false;
}

/* A crew that waits beside every place would otherwise wait until the clock ran out. */
static bool may_lay_at(const World *world, Vec2 place)
{
    return is_free(world, place) || (world->treasures_out == 0 && !has_free_place(world));
}

void treasures_lay_out(World *world, int count)
{
    const int places = world->treasures_out < count ? map_count(world->map, MAP_TREASURE) : 0;
    /* One draw for each that is missing. Those that fail are drawn again on the next tick. */
    for (int draws = min_int(count, places) - world->treasures_out; draws > 0; draws--) {
        const Vec2 place = place_at(world->map, rng_below(&world->rng, places));
        world->treasures_out += may_lay_at(world, place) && lay(world, place, 0);
    }
}

int treasures_deliver(World *world)
{
    int delivered = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        Entity *body = player_standing_body(world, seat);
        if (body != NULL && (body->flags & ENTITY_CARRYING) &&
            map_area_at(world->map, MAP_EXIT, body->position) != NULL) {
            set_carrying(world, body, false, EVENT_DELIVERY);
            delivered++;
        }
    }
    world->treasures_out -= delivered;
    return delivered;
}

static void drop(World *world, Entity *body)
{
    if (pawn_of(world, body)->flags & PAWN_CARRYING) {
        set_carrying(world, body, false, EVENT_DROP);
        world->treasures_out -= !lay(world, body->position, ENTITY_DROPPED);
    }
}

static void step(World *world, Entity *treasure)
{
    if (world->round.phase != PHASE_PLAY) {
        return;
    }
    Nearby nearby;
    bodies_near(world, treasure->position, kind_radius_m(treasure->kind) + PLAYER_RADIUS_M,
                &nearby);
    for (int i = 0; i < nearby.count; i++) {
        Entity *body = nearby.bodies[i];
        if (body->kind == KIND_PLAYER &&
            !(body->flags & (ENTITY_CARRYING | ENTITY_DOWNED | ENTITY_WARDEN)) &&
            sight_is_clear(world->terrain, body->position, treasure->position)) {
            set_carrying(world, body, true, EVENT_PICKUP);
            entity_remove(world, treasure);
            return;
        }
    }
}

const KindRules kind_treasure = {.step = step, .drop = drop};
