#include "shared/game/kind.h"

#include "shared/base/text.h"
#include "shared/sim/core/kind_rules.h"

static const KindRules kind_unknown = {.radius_m = 0.4F};

#define RULES(NAME, name, ...) &kind_##name,
const KindRules *const kind_table[KIND_COUNT] = {&kind_unknown, ENTITY_KINDS(RULES)};

#define NAME_OF(NAME, name, ...) #name,
static const char *const names[] = {"unknown", ENTITY_KINDS(NAME_OF)};

static EntityKind known(EntityKind kind)
{
    return (unsigned)kind < KIND_COUNT ? kind : KIND_NONE;
}

const char *kind_name(EntityKind kind)
{
    return names[known(kind)];
}

bool kind_is_creature(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_CREATURE);
}

bool kind_flies(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_FLIES);
}

bool kind_is_sign(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_SIGN);
}

bool kind_is_obstacle(EntityKind kind)
{
    return kind == KIND_CRATE || kind == KIND_BARREL;
}

bool kind_is_hostile(EntityKind kind)
{
    return kind_is_creature(kind) && !kind_has(kind, TRAIT_TIMID);
}

bool kind_hears(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_HEARS);
}

bool kind_investigates(EntityKind kind)
{
    return kind_is_hostile(kind) && kind_hears(kind);
}

bool kind_sweeps(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_SWEEPS);
}

bool kind_is_stabbed_if_calm(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_STABBED_IF_CALM);
}

float kind_turn_rate_deg_s(EntityKind kind, const Tuning *tuning)
{
    return kind_is_creature(kind) ? kind_table[kind]->breed(tuning).turn_rate_deg_s : 0;
}

float kind_reach_m(EntityKind kind, const Tuning *tuning)
{
    return kind_is_creature(kind) ? kind_table[kind]->breed(tuning).reach_m : 0;
}

float kind_radius_m(EntityKind kind)
{
    return kind_table[known(kind)]->radius_m;
}

bool kind_jostles(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_JOSTLES);
}

float kind_give(EntityKind kind)
{
    return kind_table[known(kind)]->give;
}

bool kind_is_placeable(EntityKind kind)
{
    return kind_has(known(kind), TRAIT_PLACEABLE);
}

EntityKind kind_by_name(const char *name)
{
    for (EntityKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        if (text_equal_ignoring_case(names[kind], name)) {
            return kind;
        }
    }
    return KIND_NONE;
}
