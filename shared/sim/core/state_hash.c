/* One number for the whole state. Structs with padding are hashed member by member. */
#include <string.h>

#include "shared/math/hash.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/inspect.h"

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

static uint64_t hash_missile(uint64_t hash, const Missile *missile)
{
    const Flight *flight = &missile->flight;
    hash = hash_vec3(hash_vec3(hash, flight->position), flight->velocity);
    hash = hash_u64(hash_float(hash, flight->bounce), flight->resting);
    hash = hash_vec3(hash_vec3(hash, missile->launch_position), missile->launch_velocity);
    hash = hash_u64(hash_u64(hash, missile->launch_tick), missile->landing);
    hash = hash_u64(hash, (uint64_t)missile->age_ticks);
    return hash_float(hash_u64(hash, (uint64_t)missile->damage), missile->rewind_ticks);
}

static uint64_t hash_round(uint64_t hash, const Round *round)
{
    const int figures[] = {round->mode,    round->phase,        round->number,      round->goal,
                           round->outcome, round->winning_team, round->winning_seat};
    hash = hash_bytes(hash, figures, sizeof figures);
    hash = hash_bytes(hash, round->team_scores, sizeof round->team_scores);
    return hash_vec2(hash_u64(hash, round->phase_end_tick), round->wind);
}

static uint64_t hash_standing(uint64_t hash, const PlayerInfo *standing)
{
    const bool presence[] = {standing->taken, standing->away, standing->bot};
    hash = hash_bytes(hash, presence, sizeof presence);
    hash = hash_bytes(hash, standing->name, strlen(standing->name));
    return hash_bytes(hash, &standing->team, sizeof *standing - offsetof(PlayerInfo, team));
}

uint64_t world_hash(const World *world)
{
    uint64_t hash = hash_u64(hash_u64(HASH_START, world->tick), world->rng.state);
    hash = hash_bytes(hash, &world->tuning, sizeof world->tuning);
    hash = hash_u64(hash_round(hash, &world->round), (uint64_t)world->treasures_out);
    hash = hash_u64(hash, world->station_wind);
    hash = hash_bytes(hash, world->vacancies, world->vacancy_count * sizeof(Vacancy));
    for (int seat = 0; seat < world->seats_used; seat++) {
        hash = hash_standing(hash, &world->standings[seat]);
        hash = hash_bytes(hash, &world->players[seat], sizeof(Player));
    }
    FOR_EACH_ENTITY (entity, world) {
        hash = hash_bytes(hash, entity, ENTITY_PLAIN_BYTES);
        if (kind_has(entity->kind, TRAIT_CREATURE)) {
            hash = hash_mind(hash, &entity->mind);
        } else if (kind_has(entity->kind, TRAIT_FLIES)) {
            hash = hash_missile(hash, &entity->missile);
        } else if (entity->kind == KIND_PLAYER && entity->action_ticks > 0) {
            hash = hash_bytes(hash, swing_victims_of(world, entity->maker.seat),
                              (size_t)swing_victim_words(world) * sizeof(uint64_t));
        }
    }
    return bodies_hash(world, hash);
}
