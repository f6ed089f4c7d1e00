#include "shared/sim/inspect.h"

#include <stdio.h>
#include <string.h>

#include "shared/game/visibility.h"
#include "shared/math/hash.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/senses.h"
#include "shared/vision/sight.h"

#define WALL_TOLERANCE_M 0.01F

bool world_report(const World *world, int slot, EntityReport *report)
{
    const Entity *entity = &world->entities.slots[slot];
    if (entity->id == ENTITY_NONE || kind_has(entity->kind, TRAIT_SIGN)) {
        return false;
    }
    const bool flies = kind_has(entity->kind, TRAIT_FLIES);
    const bool creature = kind_has(entity->kind, TRAIT_CREATURE);
    *report = (EntityReport){
        .id = entity->id,
        .kind = entity->kind,
        .position = flies ? entity->projectile.flight.position : vec3_lift(entity->position, 0),
        .velocity = flies ? entity->projectile.flight.velocity : vec3_lift(entity->velocity, 0),
        .facing_deg = entity->facing_deg,
        .name = entity->name[0] != '\0' ? entity->name : NULL,
        .state = creature ? awareness_state_name(entity->mind.awareness.state) : NULL,
        .has_health = kind_has(entity->kind, TRAIT_HURTABLE),
        .health = entity->health,
        .has_eyes = creature || entity->kind == KIND_PLAYER,
        .seat = entity_party(entity).seat,
    };
    return true;
}

/* A player's all-round sight is not part of the batch, since no rule waits on it. */
static int player_sees(const World *world, const Entity *body, EntityId *ids, int capacity)
{
    const Cone cone = cone_make(body->position, 0, 360, world->tuning.player_sight);
    Eye eye = {world->terrain, &world->tuning, body->position,
               .is_torch = (body->flags & ENTITY_WARDEN) != 0, .facing_deg = body->facing_deg};
    int count = 0;
    FOR_EACH_WITH (TRAIT_VISIBLE, other, world) {
        if (count < capacity && other != body &&
            (!eye.is_torch || eye_sees(&eye, other->position, true, NULL)) &&
            sight_sees(world->terrain, cone, other->position, world->tuning.world_bush_reveal)) {
            ids[count++] = other->id;
        }
    }
    return count;
}

int world_sees(const World *world, int slot, EntityId *ids, int capacity)
{
    const Entity *watcher = &world->entities.slots[slot];
    if (watcher->id != ENTITY_NONE && watcher->kind == KIND_PLAYER) {
        return player_sees(world, watcher, ids, capacity);
    }
    return watcher->id != ENTITY_NONE ? senses_seen(world, watcher, ids, capacity) : 0;
}

static bool is_finite(Vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool is_in_wall(const World *world, const Entity *entity, Vec3 position)
{
    /* A bolt is a point that ends where it touches, and flies over low walls. */
    const bool solid = kind_has(entity->kind, TRAIT_WALKS | TRAIT_FLIES);
    if (!solid || kind_has(entity->kind, TRAIT_BULLET)) {
        return false;
    }
    const float height_m = (float)position.z + WALL_TOLERANCE_M;
    return terrain_depth(world->terrain, entity_circle(entity), height_m) > WALL_TOLERANCE_M;
}

/* The name of the first invariant that the entity breaks, or NULL. */
static const char *broken_by(const World *world, const Entity *entity, const EntityReport *report)
{
    if (!is_finite(report->position) || !is_finite(report->velocity) ||
        !isfinite(report->facing_deg)) {
        return "not_a_number";
    }
    const Vec3 at = report->position;
    const TileGrid *tiles = &world->map->tiles;
    if (at.x < 0 || at.y < 0 || at.x > tiles->width || at.y > tiles->height ||
        at.z < -WALL_TOLERANCE_M) {
        return "outside_map";
    }
    if (is_in_wall(world, entity, at)) {
        return "body_in_wall";
    }
    if (entity->health < 0 || entity->health > entity->full_health) {
        return "health_out_of_range";
    }
    if (entity->kind == KIND_PLAYER && world->players[entity->maker.seat].body != entity->id) {
        return "body_without_player";
    }
    return NULL;
}

int world_check(const World *world, Violation *violations, int capacity)
{
    int count = 0;
    FOR_EACH_WITH (TRAIT_SENT, entity, world) {
        EntityReport report;
        if (count == capacity || !world_report(world, entity_id_slot(entity->id), &report)) {
            continue;
        }
        const char *invariant = broken_by(world, entity, &report);
        if (invariant != NULL) {
            Violation *violation = &violations[count++];
            *violation = (Violation){.invariant = invariant, .tick = world->tick};
            (void)snprintf(violation->detail, sizeof violation->detail,
                           "%s %u at (%.3f, %.3f, %.3f)", kind_name(entity->kind), entity->id,
                           report.position.x, report.position.y, report.position.z);
        }
    }
    if (count < capacity && world->events.vital_lost > 0) {
        violations[count++] =
            (Violation){"vital_event_lost", world->tick, "a tick had more events than fit"};
    }
    return count;
}

/* Structs with padding are hashed member by member. */

static uint64_t hash_vec2(uint64_t hash, Vec2 v)
{
    return hash_float(hash_float(hash, v.x), v.y);
}

static uint64_t hash_vec3(uint64_t hash, Vec3 v)
{
    return hash_double(hash_double(hash_double(hash, v.x), v.y), v.z);
}

static uint64_t hash_mind(uint64_t hash, const Mind *mind)
{
    const Stimuli *s = &mind->stimuli;
    const bool felt[] = {s->seen, s->heard, s->told, s->hurt, s->arrived};
    const Vec2 places[] = {s->seen_at, s->seen_velocity, s->heard_at, s->told_at, s->hurt_from};
    hash = hash_bytes(hash, mind, offsetof(Mind, stimuli));
    hash = hash_bytes(hash, felt, sizeof felt);
    hash = hash_bytes(hash, places, sizeof places);
    return hash_float(hash, s->seen_range_fraction);
}

static uint64_t hash_projectile(uint64_t hash, const Projectile *projectile)
{
    const Flight *flight = &projectile->flight;
    hash = hash_vec3(hash_vec3(hash, flight->position), flight->velocity);
    hash = hash_u64(hash_float(hash, flight->bounce), flight->resting);
    hash = hash_vec3(hash_vec3(hash, projectile->launch_position), projectile->launch_velocity);
    hash = hash_u64(hash_u64(hash, projectile->launch_tick), projectile->landing);
    hash = hash_u64(hash, (uint64_t)projectile->age_ticks);
    hash = hash_u64(hash, (uint64_t)projectile->bounces_left);
    return hash_float(hash_u64(hash, (uint64_t)projectile->damage), projectile->rewind_ticks);
}

static uint64_t hash_round(uint64_t hash, const Round *round)
{
    const int figures[] = {round->mode,    round->phase,        round->number,       round->goal,
                           round->outcome, round->winning_team, round->winning_seat, round->is_dark,
                           round->stage,   round->to_beat,      (int)round->stars};
    hash = hash_float(hash_u64(hash, round->stage_end_tick), round->field_m);
    hash = hash_bytes(hash, figures, sizeof figures);
    hash = hash_bytes(hash, round->team_scores, sizeof round->team_scores);
    return hash_vec2(hash_u64(hash, round->phase_end_tick), round->wind);
}

static uint64_t hash_standing(uint64_t hash, const PlayerInfo *standing)
{
    const bool entry[] = {standing->taken, standing->away, standing->bot};
    hash = hash_bytes(hash, entry, sizeof entry);
    hash = hash_bytes(hash, standing->name, strlen(standing->name));
    return hash_bytes(hash, &standing->team, sizeof *standing - offsetof(PlayerInfo, team));
}

uint64_t world_hash(const World *world)
{
    uint64_t hash = hash_u64(hash_u64(HASH_START, world->tick), world->rng.state);
    hash = hash_bytes(hash, &world->tuning, sizeof world->tuning);
    hash = hash_u64(hash_round(hash, &world->round), (uint64_t)world->treasures_out);
    hash = hash_u64(hash, (uint64_t)world->mode_value);
    hash = hash_u64(hash, (uint64_t)world->next_warden);
    hash = hash_bytes(hash, world->replacements, world->replacement_count * sizeof(Replacement));
    for (int seat = 0; seat < world->seats_used; seat++) {
        hash = hash_standing(hash, &world->player_infos[seat]);
        hash = hash_bytes(hash, &world->players[seat], sizeof(Player));
    }
    FOR_EACH_ENTITY (entity, world) {
        hash = hash_bytes(hash, entity, ENTITY_PLAIN_BYTES);
        if (kind_has(entity->kind, TRAIT_CREATURE)) {
            hash = hash_mind(hash, &entity->mind);
        } else if (kind_has(entity->kind, TRAIT_FLIES)) {
            hash = hash_projectile(hash, &entity->projectile);
        } else if (entity->kind == KIND_PLAYER && entity->action_ticks > 0) {
            hash = hash_bytes(hash, swing_victims_of(world, entity->maker.seat),
                              (size_t)swing_victim_words(world) * sizeof(uint64_t));
        }
    }
    return bodies_hash(world, hash);
}
