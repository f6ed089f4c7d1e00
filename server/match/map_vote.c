#include "server/match/map_vote.h"

#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/math/rng.h"

static ModeId draw_other_mode(Rng *rng, ModeId played)
{
    ModeId others[MODE_COUNT];
    int count = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_info(mode)->on_ballot && mode != played) {
            others[count++] = mode;
        }
    }
    return others[rng_below(rng, count)];
}

static BallotChoice choice_of(const char *map, ModeId mode)
{
    BallotChoice choice = {.mode = mode};
    text_copy(choice.map, sizeof choice.map, map);
    return choice;
}

/* Each that suits the mode is as likely as the next, but for the one just played. */
static BallotChoice draw_shipped(Rng *rng, ModeId mode, const char *played)
{
    const char *drawn = CATALOGUE_RANDOM_MAP;
    int candidates = 0;
    for (int i = 0; i < catalogue_count(); i++) {
        const CatalogueEntry *entry = catalogue_entry(i);
        if (catalogue_suits(entry, mode) && entry->chapter == 0 &&
            strcmp(entry->name, played) != 0 && rng_below(rng, ++candidates) == 0) {
            drawn = entry->name;
        }
    }
    return choice_of(drawn, mode);
}

void map_vote_open(MapVote *vote, const World *world, uint64_t seed)
{
    Rng rng = rng_make(hash_u64(seed, world_tick(world)));
    Ballot *ballot = &vote->ballot;
    ballot->open = true;
    ModeId played = world_round(world)->mode;
    ModeId other = draw_other_mode(&rng, played);
    bool fresh_keeps_mode = rng_chance(&rng, 0.5F);
    /* The map's own name, because the one that it was loaded by may be a path on the host. */
    const char *name = world_map(world)->name;
    ballot->choices[BALLOT_PLAY_AGAIN] = choice_of(name, played);
    ballot->choices[1] = draw_shipped(&rng, fresh_keeps_mode ? other : played, name);
    ballot->choices[2] = choice_of(CATALOGUE_RANDOM_MAP, fresh_keeps_mode ? played : other);
}

void map_vote_offer(MapVote *vote, int choice, const char *map, ModeId mode)
{
    vote->ballot.choices[choice] = choice_of(map, mode);
}

void map_vote_close(MapVote *vote)
{
    *vote = (MapVote){0};
}

void map_vote_cast(MapVote *vote, int seat, int choice)
{
    if (!vote->ballot.open) {
        return;
    }
    if (vote->choices[seat] > 0) {
        vote->ballot.choices[vote->choices[seat] - 1].votes--;
    }
    vote->choices[seat] = (uint8_t)(choice + 1);
    if (choice != VOTE_NONE) {
        vote->ballot.choices[choice].votes++;
    }
}

int map_vote_winner(const MapVote *vote)
{
    int winner = VOTE_NONE;
    int most_votes = 0;
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        if (vote->ballot.choices[i].votes > most_votes) {
            winner = i;
            most_votes = vote->ballot.choices[i].votes;
        }
    }
    return winner;
}
