#include "shared/game/kind.h"

#include "shared/base/text.h"

#define INFO(NAME, word, ...) {.name = #word, __VA_ARGS__},
const KindInfo kind_infos[KIND_COUNT] = {{.name = "unknown", .radius_m = 0.4F}, KIND_TABLE(INFO)};

CreatureStats kind_stats(EntityKind kind, const Tuning *tuning)
{
    const KindInfo *info = kind_info(kind);
    return (CreatureStats){
        .fov_deg = tunable_value(info->fov_deg, tuning),
        .range_m = tunable_value(info->range_m, tuning),
        .walk_speed = tunable_value(info->walk_speed, tuning),
        .run_speed = tunable_value(info->run_speed, tuning),
        .turn_rate_deg_s = tunable_value(info->turn_rate_deg_s, tuning),
        .call_m = tunable_value(info->call_m, tuning),
        .reach_m = tunable_value(info->reach_m, tuning),
        .sweep_deg = tunable_value(info->sweep_deg, tuning),
    };
}

const char *kind_name(EntityKind kind)
{
    return kind_info(kind)->name;
}

bool kind_is_creature(EntityKind kind)
{
    return kind_has(kind, TRAIT_CREATURE);
}

bool kind_flies(EntityKind kind)
{
    return kind_has(kind, TRAIT_FLIES);
}

bool kind_is_sign(EntityKind kind)
{
    return kind_has(kind, TRAIT_SIGN);
}

bool kind_is_obstacle(EntityKind kind)
{
    return kind_has(kind, TRAIT_OBSTACLE);
}

bool kind_is_hostile(EntityKind kind)
{
    return kind_is_creature(kind) && !kind_has(kind, TRAIT_TIMID | TRAIT_WIRED);
}

bool kind_hears(EntityKind kind)
{
    return kind_has(kind, TRAIT_HEARS);
}

bool kind_investigates(EntityKind kind)
{
    return kind_is_hostile(kind) && kind_hears(kind);
}

bool kind_sweeps(EntityKind kind)
{
    return kind_has(kind, TRAIT_SWEEPS);
}

bool kind_is_stabbed_if_calm(EntityKind kind)
{
    return kind_has(kind, TRAIT_STABBED_IF_CALM);
}

float kind_turn_rate_deg_s(EntityKind kind, const Tuning *tuning)
{
    return tunable_value(kind_info(kind)->turn_rate_deg_s, tuning);
}

float kind_reach_m(EntityKind kind, const Tuning *tuning)
{
    return tunable_value(kind_info(kind)->reach_m, tuning);
}

float kind_radius_m(EntityKind kind)
{
    return kind_info(kind)->radius_m;
}

bool kind_jostles(EntityKind kind)
{
    return kind_has(kind, TRAIT_JOSTLES);
}

float kind_give(EntityKind kind)
{
    return kind_info(kind)->give;
}

bool kind_is_placeable(EntityKind kind)
{
    return kind_has(kind, TRAIT_PLACEABLE);
}

EntityKind kind_first_with(unsigned traits)
{
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        if (kind_has(kind, traits)) {
            return kind;
        }
    }
    return KIND_NONE;
}

EntityKind kind_by_name(const char *name)
{
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        if (text_equal_ignoring_case(kind_name(kind), name)) {
            return kind;
        }
    }
    return KIND_NONE;
}
