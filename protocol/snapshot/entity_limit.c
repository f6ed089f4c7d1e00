#include "protocol/snapshot/entity_limit.h"

/* Past the limit, the lowest ranks are kept. The rest rank by their distance in metres. */
enum { RANK_OWN_BODY, RANK_PLAYER, RANK_GOAL, RANK_NEAREST, RANK_COUNT = 256 };

static int rank_of(const SentEntityCache *history, Occupant occupant, const OwnState *own)
{
    if (occupant.kind == KIND_PLAYER) {
        return occupant.id == own->body ? RANK_OWN_BODY : RANK_PLAYER;
    }
    if (kind_has((EntityKind)occupant.kind, TRAIT_LOOT) ||
        kind_info((EntityKind)occupant.kind)->relevance == RELEVANT_TO_TEAM) {
        return RANK_GOAL;
    }
    const Vec2 eye = pawn_position(&own->pawn);
    if (vec2_equal(eye, vec2(0, 0))) {
        return RANK_NEAREST; /* A spectator is in no place. */
    }
    const int32_t *fields = sent_entity_cache_row(history, occupant.row)->fields;
    Vec2 place = vec2_from_mm(fields[FIELD_X], fields[FIELD_Y]);
    if (kind_flies(occupant.kind)) {
        const uint16_t age =
            (uint16_t)(sent_entity_cache_tick(history) - (Tick)fields[FIELD_LAUNCH_TICK]);
        const Vec2 velocity = vec2_from_mm(fields[FIELD_LAUNCH_VX], fields[FIELD_LAUNCH_VY]);
        place = vec2_add_scaled(place, velocity, (float)age * TICK_S);
    }
    return (int)minf(RANK_NEAREST + vec2_distance(eye, place), RANK_COUNT - 1);
}

int entity_limit_apply(const SentEntityCache *history, const uint16_t *slots, int slot_count,
                       const OwnState *own, uint16_t kept[SNAPSHOT_ENTITIES_MAX])
{
    const Occupant *occupants = sent_entity_cache_occupants(history);
    int room[RANK_COUNT] = {0};
    for (int i = 0; i < slot_count; i++) {
        if (occupants[slots[i]].id != ENTITY_NONE) {
            room[rank_of(history, occupants[slots[i]], own)]++;
        }
    }
    for (int rank = 0, left = SNAPSHOT_ENTITIES_MAX; rank < RANK_COUNT; rank++) {
        room[rank] = min_int(room[rank], left);
        left -= room[rank];
    }
    int count = 0;
    for (int i = 0; i < slot_count; i++) {
        Occupant occupant = occupants[slots[i]];
        if (occupant.id != ENTITY_NONE && room[rank_of(history, occupant, own)]-- > 0) {
            kept[count++] = slots[i];
        }
    }
    return count;
}
