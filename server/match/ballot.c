#include "server/match/ballot.h"

#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/math/rng.h"

enum { DRAWS_MAX = 64 };

static const ModeId CONTESTS[] = {MODE_HEIST, MODE_DEATHMATCH, MODE_TEAMS};

static ModeId draw_mode(Rng *rng)
{
    return CONTESTS[rng_below(rng, COUNT_OF(CONTESTS))];
}

static BallotChoice choice_of(const char *map, ModeId mode)
{
    BallotChoice choice = {.mode = mode};
    text_copy(choice.map, sizeof choice.map, map);
    return choice;
}

/* Unlike `other` in both map and mode, so that the vote is a real choice. */
static BallotChoice draw_shipped(Rng *rng, const BallotChoice *other)
{
    for (int draw = 0; draw < DRAWS_MAX; draw++) {
        const CatalogueEntry *entry = catalogue_entry(rng_below(rng, catalogue_count()));
        ModeId mode = draw_mode(rng);
        if (catalogue_suits(entry, mode) &&
            (other == NULL || (mode != other->mode && strcmp(entry->name, other->map) != 0))) {
            return choice_of(entry->name, mode);
        }
    }
    return choice_of(CATALOGUE_DEFAULT_MAP, catalogue_find(CATALOGUE_DEFAULT_MAP)->best_mode);
}

void ballot_open(Match *match)
{
    if (!match->options.allow_votes) {
        return;
    }
    Rng rng = rng_make(hash_u64(match->options.seed, world_tick(match->world)));
    Ballot *ballot = &match->ballot;
    ballot->open = true;
    ballot->choices[0] = draw_shipped(&rng, NULL);
    ballot->choices[1] = draw_shipped(&rng, &ballot->choices[0]);
    ballot->choices[2] = choice_of(CATALOGUE_RANDOM_MAP, draw_mode(&rng));
}

void ballot_close(Match *match)
{
    match->ballot = (Ballot){0};
    FOR_EACH_CLIENT (client, match) {
        client->vote = VOTE_NONE;
    }
}

void ballot_cast(Match *match, Client *client, int choice)
{
    if (match->ballot.open && client->seat != SEAT_NONE) {
        client->vote = choice;
        ballot_count(match);
    }
}

void ballot_count(Match *match)
{
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        match->ballot.choices[i].votes = 0;
    }
    FOR_EACH_CLIENT (client, match) {
        if (client->vote != VOTE_NONE) {
            match->ballot.choices[client->vote].votes++;
        }
    }
}

bool ballot_winner(const Match *match, BallotChoice *winner)
{
    *winner = match->ballot.choices[0];
    for (int i = 1; i < BALLOT_CHOICES; i++) {
        if (match->ballot.choices[i].votes > winner->votes) {
            *winner = match->ballot.choices[i];
        }
    }
    return winner->votes > 0;
}
