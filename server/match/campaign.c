#include "server/match/campaign.h"

static int chapter_of(const char *map)
{
    const CatalogueEntry *entry = catalogue_find(map);
    return entry != NULL ? entry->chapter : 0;
}

bool campaign_record(Campaign *campaign, const char *map, const Round *round)
{
    const int chapter = chapter_of(map);
    if (chapter == 0 || (round->stars & ~campaign->stars[chapter - 1]) == 0) {
        return false;
    }
    campaign->stars[chapter - 1] |= round->stars;
    return true;
}

const char *campaign_next(const Campaign *campaign)
{
    int best = 0;
    for (int i = 1; i < CAMPAIGN_CHAPTERS; i++) {
        if (__builtin_popcount(campaign->stars[i]) < __builtin_popcount(campaign->stars[best])) {
            best = i;
        }
    }
    return catalogue_chapter(best + 1)->name;
}

const char *campaign_earlier(const Campaign *campaign, const char *map)
{
    for (int back = 2; back <= CAMPAIGN_CHAPTERS; back++) {
        const int index = (chapter_of(map) - back + 2 * CAMPAIGN_CHAPTERS) % CAMPAIGN_CHAPTERS;
        if (campaign->stars[index] != 0) {
            return catalogue_chapter(index + 1)->name;
        }
    }
    return map;
}

int campaign_star_count(const Campaign *campaign)
{
    int count = 0;
    for (int i = 0; i < CAMPAIGN_CHAPTERS; i++) {
        count += __builtin_popcount(campaign->stars[i]);
    }
    return count;
}
