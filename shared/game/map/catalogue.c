#include "shared/game/map/catalogue.h"

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"

#define HEIST (1U << MODE_HEIST)
#define ARENA (1U << MODE_DEATHMATCH | 1U << MODE_TEAMS)
#define HUNT (1U << MODE_HUNT)
#define VOLLEYS (1U << MODE_ARTILLERY | 1U << MODE_BARRAGE)
#define RANGE (1U << MODE_RANGE)

/* Each is server/maps/shipped/NAME.tmx. */
static const CatalogueEntry entries[] = {
    {"manor", "A sleepy house in a garden full of cover", MODE_HEIST, HEIST | ARENA, 0},
    {"docks", "Long quays under turrets, with crates to hop between", MODE_HEIST, HEIST | ARENA, 0},
    {"crypt", "Blind corners, trolls in the halls and crows at the doors", MODE_HEIST, HEIST, 0},
    {"cloister", "A tight ring round a garden: swords and ambushes", MODE_DEATHMATCH, ARENA, 0},
    {"trenches", "Two forts and the low walls between: grenades rule", MODE_TEAMS, ARENA, 0},
    {"range", "A one-minute lesson, and five challenges with medals", MODE_RANGE, RANGE, 0},
    {"museum", "Galleries and cameras, with two ways out", MODE_HUNT, HUNT, 0},
    {"orchard", "Hedges, sheds and moonlight", MODE_HUNT, HUNT, 0},
    {"dunes", "Open sand and broken walls, under a strong wind", MODE_ARTILLERY, VOLLEYS, 0},
    {"glacier", "Two forts of ice, with a ridge between", MODE_BARRAGE, VOLLEYS, 0},
    {"gatehouse", "Campaign 1: cones and cover", MODE_HEIST, HEIST, 1},
    {"market", "Campaign 2: decoys", MODE_HEIST, HEIST, 2},
    {"library", "Campaign 3: doors and keys", MODE_HEIST, HEIST, 3},
    {"cellars", "Campaign 4: darkness", MODE_HEIST, HEIST, 4},
    {"foundry", "Campaign 5: cameras and switches", MODE_HEIST, HEIST, 5},
    {"marsh", "Campaign 6: the troll and the wind", MODE_HEIST, HEIST, 6},
    {"bank", "Campaign 7: a safe under a squad's patrol", MODE_HEIST, HEIST, 7},
    {"palace", "Campaign 8: everything at once", MODE_HEIST, HEIST, 8},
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

static bool are_played_alike(const ModeInfo *a, const ModeInfo *b)
{
    const bool a_hunts = a->sides == SIDES_THIEVES_AND_WARDENS;
    const bool b_hunts = b->sides == SIDES_THIEVES_AND_WARDENS;
    return (a->scoring == b->scoring ||
            (a->scoring >= SCORING_KILLS && b->scoring >= SCORING_KILLS)) &&
           a->in_volleys == b->in_volleys && a_hunts == b_hunts;
}

bool catalogue_suits(const CatalogueEntry *entry, ModeId mode)
{
    for (ModeId designed = 0; designed < MODE_COUNT; designed++) {
        if ((entry->modes >> designed & 1U) &&
            are_played_alike(mode_info(designed), mode_info(mode))) {
            return true;
        }
    }
    return false;
}

const CatalogueEntry *catalogue_chapter(int chapter)
{
    REQUIRE(chapter >= 1 && chapter <= CAMPAIGN_CHAPTERS);
    const CatalogueEntry *entry = entries;
    while (entry->chapter != chapter) {
        entry++;
    }
    return entry;
}

const char *catalogue_default_map(const char *mode_word)
{
    ModeId mode;
    const bool has_own_maps =
        mode_word != NULL && mode_by_name(mode_word, &mode) && mode > MODE_RANGE;
    for (int i = 0; has_own_maps && i < COUNT_OF(entries); i++) {
        if (catalogue_suits(&entries[i], mode)) {
            return entries[i].name;
        }
    }
    return CATALOGUE_DEFAULT_MAP;
}
