#include "shared/game/map/catalogue.h"

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"

#define HEIST (1U << MODE_HEIST)
#define ARENA (1U << MODE_DEATHMATCH | 1U << MODE_TEAMS)
#define RANGE (1U << MODE_RANGE)

/* Each is server/maps/shipped/NAME.tmx. */
static const CatalogueEntry entries[] = {
    {"manor", "A sleepy house in a garden full of cover", MODE_HEIST, HEIST | ARENA},
    {"docks", "Long quays under turrets, with crates to hop between", MODE_HEIST, HEIST | ARENA},
    {"crypt", "Blind corners, trolls in the halls and crows at the doors", MODE_HEIST, HEIST},
    {"cloister", "A tight ring round a garden: swords and ambushes", MODE_DEATHMATCH, ARENA},
    {"trenches", "Two forts and the low walls between: grenades rule", MODE_TEAMS, ARENA},
    {"range", "A one-minute lesson, and five challenges with medals", MODE_RANGE, RANGE},
};

int catalogue_count(void)
{
    return COUNT_OF(entries);
}

const CatalogueEntry *catalogue_entry(int index)
{
    REQUIRE(index >= 0 && index < COUNT_OF(entries));
    return &entries[index];
}

const CatalogueEntry *catalogue_find(const char *name)
{
    for (int i = 0; i < COUNT_OF(entries); i++) {
        if (text_equal_ignoring_case(entries[i].name, name)) {
            return &entries[i];
        }
    }
    return NULL;
}

static Scoring played_for(ModeId mode)
{
    Scoring scoring = mode_info(mode)->scoring;
    return scoring == SCORING_POINTS ? SCORING_KILLS : scoring;
}

bool catalogue_suits(const CatalogueEntry *entry, ModeId mode)
{
    for (ModeId designed = 0; designed < MODE_COUNT; designed++) {
        if ((entry->modes >> designed & 1U) && played_for(designed) == played_for(mode)) {
            return true;
        }
    }
    return false;
}
