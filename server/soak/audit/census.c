#include "server/soak/audit/census.h"

#define FLIGHT_MAX_S 15.0F

static bool should_pass(EntityKind kind, ModeId mode)
{
    bool is_exhibit = kind == KIND_BALL && mode == MODE_RANGE;
    return (kind_flies(kind) && !is_exhibit) || kind == KIND_LANDING || kind == KIND_PING;
}

/* Longer than any of them can last, however the game is tuned. */
static float longest_life_s(const Tuning *tuning)
{
    return FLIGHT_MAX_S + tuning->blaster_reach / tuning->blaster_speed + tuning->grenade_fuse +
           tuning->decoy_life + tuning->player_ping_time;
}

void census_check(Census *census, const World *world, const Frame *frame, Findings *findings)
{
    float life_s = longest_life_s(world_tuning(world));
    for (int i = 0; i < frame->count; i++) {
        EntityId id = frame->entries[i].id;
        EntityKind kind = (EntityKind)frame_row(frame, i)[FIELD_KIND];
        CensusEntry *entry = &census->slots[entity_id_slot(id)];
        bool is_old = frame->tick > entry->first_seen_tick + (Tick)ticks_from_seconds(life_s);
        if (entry->id == id && is_old && should_pass(kind, world_round(world)->mode)) {
            findings_add(findings, "entity_leaked", frame->tick, "%s %u has lasted over %.0f s",
                         kind_name(kind), id, life_s);
        }
        if (entry->id != id || is_old) {
            *entry = (CensusEntry){id, frame->tick};
        }
    }
    if (frame->count >= world_slot_capacity(world)) {
        findings_add(findings, "entity_leaked", frame->tick, "all %d slots are in use",
                     frame->count);
    }
}
