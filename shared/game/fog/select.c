/* Which entities each player is sent. */
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/game/fog/fog_state.h"
#include "shared/vision/sight.h"

#define GRID_CELL_M 16.0F

/* The places that a viewer may be looking from. */
typedef struct {
    Vec2 centre;
    float margin_m;
    bool open; /* The dead still know what is nearby, but see nobody. */
} Eye;

Fog *fog_create(void)
{
    return NEW(Fog);
}

static void release_index(Fog *fog)
{
    if (fog->grid != NULL) {
        spatial_grid_destroy(fog->grid);
    }
    free(fog->points);
    free(fog->presences);
    free(fog->found);
    free(fog->slots);
}

void fog_destroy(Fog *fog)
{
    if (fog != NULL) {
        release_index(fog);
        free(fog->sighted);
        free(fog->sightings);
        free(fog->events);
        free(fog);
    }
}

static void make_room(Fog *fog, int capacity)
{
    if (capacity > fog->capacity) {
        release_index(fog);
        fog->capacity = capacity;
        fog->grid = spatial_grid_create(capacity, GRID_CELL_M);
        fog->points = NEW_ARRAY(Vec2, capacity);
        fog->presences = NEW_ARRAY(Presence, capacity);
        fog->found = NEW_ARRAY(int, capacity);
        fog->slots = NEW_ARRAY(uint16_t, capacity);
    }
}

static size_t used_bytes(const Fog *fog)
{
    return (size_t)(fog->world->entities.count / 64 + 1) * sizeof(uint64_t);
}

static Eye eye_of(const World *world, int seat, float margin_m)
{
    const Player *player = &world->players[seat];
    return (Eye){pawn_position(&player->pawn), clampf(margin_m, 0, FOG_MARGIN_MAX_M),
                 player->body != ENTITY_NONE};
}

/* Whether the target shows from as far along `offset` as a body could get. */
static bool shows_from_aside(const Terrain *terrain, Vec2 centre, Vec2 offset, Vec2 target)
{
    const TerrainHit blocked = terrain_ray(terrain, centre, vec2_add(centre, offset), RAY_WALK);
    const Vec2 place = vec2_add_scaled(centre, offset, blocked.hit ? blocked.fraction * 0.9F : 1);
    return sight_is_clear(terrain, place, target);
}

static bool eye_sees(const World *world, Eye eye, Presence presence, Vec2 target)
{
    const Terrain *terrain = world->terrain;
    if (!eye.open || !vec2_within(eye.centre, target, world->tuning.player_sight)) {
        /* Past its range, only a step straight toward the target can help. */
        return eye.open &&
               vec2_within(eye.centre, target, world->tuning.player_sight + eye.margin_m) &&
               !terrain_point_in_bush(terrain, target) &&
               sight_is_clear(terrain, eye.centre, target);
    }
    if ((presence.traits & TRAIT_WALKS) && terrain_point_in_bush(terrain, target)) {
        return vec2_within(eye.centre, target, world->tuning.world_bush_reveal + eye.margin_m) &&
               sight_is_clear(terrain, eye.centre, target);
    }
    if (sight_is_clear(terrain, eye.centre, target)) {
        return true;
    }
    /* A sideways step opens the most, and only a body's late appearance would be noticed. */
    const Vec2 aside = vec2_scale(vec2_perp(vec2_direction(eye.centre, target)), eye.margin_m);
    return eye.margin_m > 0 && (presence.traits & TRAIT_WALKS) &&
           (shows_from_aside(terrain, eye.centre, aside, target) ||
            shows_from_aside(terrain, eye.centre, vec2_scale(aside, -1), target));
}

static int query(Fog *fog, Vec2 centre, float radius_m)
{
    return spatial_grid_query(fog->grid, centre, radius_m, fog->found, fog->capacity);
}

static void share_sight(Fog *fog, int seat, SlotSet *shared)
{
    const World *world = fog->world;
    const Eye eye = eye_of(world, seat, 0);
    const int count = eye.open ? query(fog, eye.centre, world->tuning.player_sight) : 0;
    for (int i = 0; i < count; i++) {
        const Presence presence = fog->presences[fog->found[i]];
        if (!slot_set_has(shared, presence.slot) &&
            (presence.needs_sight || (presence.traits & TRAIT_CREATURE)) &&
            eye_sees(world, eye, presence, fog->points[fog->found[i]])) {
            slot_set_add(shared, presence.slot);
        }
    }
}

static void index_entity(Fog *fog, const Entity *entity, int *indexed)
{
    const int slot = entity_id_slot(entity->id);
    const Shown shown = kind_table[entity->kind]->shown;
    for (Team team = TEAM_NONE; shown != SHOWN_NEARBY && team < TEAM_COUNT; team++) {
        if (shown == SHOWN_TO_ALL || team_is_shared(team, entity->team)) {
            slot_set_add(&fog->shared[team], slot);
        }
    }
    if (shown == SHOWN_NEARBY || shown == SHOWN_IN_SIGHT) {
        fog->longest_cone_m = maxf(fog->longest_cone_m, entity->range_m);
        fog->presences[*indexed] =
            (Presence){(uint16_t)slot, fog->world->entities.traits[slot],
                       (int16_t)entity->maker.seat, shown == SHOWN_IN_SIGHT, entity->range_m};
        fog->points[(*indexed)++] = entity->position;
    }
}

void fog_update(Fog *fog, const World *world)
{
    fog->world = world;
    make_room(fog, world->entities.capacity);
    for (Team team = TEAM_NONE; team < TEAM_COUNT; team++) {
        memset(&fog->shared[team], 0, used_bytes(fog));
    }
    memset(&fog->is_sighted, 0, used_bytes(fog));
    fog->longest_cone_m = 0;
    int indexed = 0;
    FOR_EACH_WITH (TRAIT_SENT, entity, world) {
        index_entity(fog, entity, &indexed);
    }
    spatial_grid_build(fog->grid, fog->points, indexed);
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Team team = world->standings[seat].team;
        if (team != TEAM_NONE) {
            share_sight(fog, seat, &fog->shared[team]);
        }
    }
}

static bool is_known(const World *world, int seat, Eye eye, Presence presence, Vec2 position)
{
    if (presence.needs_sight) {
        return presence.seat == seat || eye_sees(world, eye, presence, position);
    }
    return vec2_within(eye.centre, position,
                       world->tuning.player_sight + presence.cone_m + eye.margin_m);
}

static void select_for_player(Fog *fog, Viewer viewer)
{
    const World *world = fog->world;
    const Eye eye = eye_of(world, viewer.seat, viewer.margin_m);
    memcpy(&fog->selected, &fog->shared[world->standings[viewer.seat].team], used_bytes(fog));
    const Entity *ping = entity_find(world, world->players[viewer.seat].ping);
    if (ping != NULL) {
        slot_set_add(&fog->selected, entity_id_slot(ping->id));
    }
    const float reach_m = world->tuning.player_sight + fog->longest_cone_m + eye.margin_m;
    const int count = query(fog, eye.centre, reach_m);
    for (int i = 0; i < count; i++) {
        const Presence presence = fog->presences[fog->found[i]];
        const bool known = is_known(world, viewer.seat, eye, presence, fog->points[fog->found[i]]);
        fog->selected.words[presence.slot / 64] |= (uint64_t)known << presence.slot % 64;
    }
}

const uint16_t *fog_select(Fog *fog, Viewer viewer, int *count)
{
    const World *world = fog->world;
    *count = 0;
    if (viewer.seat == SEAT_NONE) {
        FOR_EACH_WITH (TRAIT_SENT, entity, world) {
            fog->slots[(*count)++] = (uint16_t)entity_id_slot(entity->id);
        }
        return fog->slots;
    }
    select_for_player(fog, viewer);
    for (int word = 0; word * 64 < world->entities.count; word++) {
        for (uint64_t bits = fog->selected.words[word]; bits != 0; bits &= bits - 1) {
            fog->slots[(*count)++] = (uint16_t)(word * 64 + __builtin_ctzll(bits));
        }
    }
    return fog->slots;
}

float fog_margin_m(const Tuning *tuning, float latency_s)
{
    return clampf(tuning->player_run_speed * latency_s, 0, FOG_MARGIN_MAX_M);
}
