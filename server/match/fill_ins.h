/* The server's own bots, which top the match up and leave as people arrive. */
#pragma once

#include "server/match/match_state.h"

/* Seats set aside for them, so that they never take a client's. */
int fill_ins_seat_count(const MatchOptions *options);

bool fill_ins_init(FillIns *fill_ins, const MatchOptions *options, Error *error);

/* Adds or removes bots until the match has the wanted number of players. */
void fill_ins_balance(Match *match);

/* Chooses each bot's input for the next tick, from the fog as it stands. */
void fill_ins_think(Match *match);
