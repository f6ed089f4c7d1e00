/* The players' vote for the next map and mode. */
#pragma once

#include "protocol/messages/social.h"
#include "shared/sim/world.h"

enum { VOTE_NONE = -1 };

/* All zero is closed. */
typedef struct {
    Ballot ballot;
    uint8_t choices[SEATS_MAX]; /* By seat: one more than the choice, or zero. */
} MapVote;

/* Offers the same again, another shipped map and a fresh one. One of the last two keeps the mode,
 * and the other changes it. */
void map_vote_open(MapVote *vote, const World *world, uint64_t seed);
void map_vote_offer(MapVote *vote, int choice, const char *map, ModeId mode);
void map_vote_close(MapVote *vote);

/* A player may change their mind, and VOTE_NONE takes their vote back. */
void map_vote_cast(MapVote *vote, int seat, int choice);

/* VOTE_NONE if nobody voted. A tie goes to the first of the tied. */
int map_vote_winner(const MapVote *vote);
